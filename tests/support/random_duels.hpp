#pragma once

#include <functional>

#include "engine/schedule/runner.hpp"
#include "sandtable/study/study.hpp"

namespace sandtable::test {

/// The textbook knows neither effects nor room.
enum class Homebrew : bool { without, with };

/// A property test over `cases` studies of one match-up of random legal units, terms and switches.
/// True if `holds` for all; otherwise it prints the smallest study for which it does not.
bool for_random_studies(int cases, const std::function<bool(const Study&)>& holds,
                        Homebrew homebrew = Homebrew::with);

/// The same for that match-up's job.
bool for_random_duels(int cases, const std::function<bool(const detail::Job&)>& holds,
                      Homebrew homebrew = Homebrew::with);

}  // namespace sandtable::test
