#pragma once

#include <functional>

#include "engine/schedule/runner.hpp"

namespace sandtable::test {

/// A property test over `cases` match-ups of random legal units, terms and switches. True if
/// `holds` for all; otherwise it prints the smallest study for which it does not.
bool for_random_duels(int cases, const std::function<bool(const detail::Job&)>& holds);

}  // namespace sandtable::test
