#pragma once

#include <span>
#include <string>

#include "rules/effects/coded.hpp"
#include "study/schema/writer.hpp"

namespace sandtable::detail {

/// "troll and healer": where those of one kind came from. Empty if there are none.
std::string sources_of(std::span<const CodedEffect> effects, EffectKind kind);

int amount_of(std::span<const CodedEffect> effects, EffectKind kind);

/// Adds the list "effects", unless it is empty.
void write_effects(Writer& data, const std::vector<CodedEffect>& effects);

}  // namespace sandtable::detail
