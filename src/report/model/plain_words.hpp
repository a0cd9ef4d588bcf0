#pragma once

#include <string>

#include "rules/behaviours.hpp"
#include "sandtable/rules/effect.hpp"

// Traits for a player who has not read the manual.
namespace sandtable::detail {

/// Its phrase, with the terms of our own spelled out.
std::string plain_words(const Effect& effect);

std::string plain_words(Behaviour behaviour, const Rules& rules);

}  // namespace sandtable::detail
