#pragma once

#include <string_view>

#include "engine/schedule/runner.hpp"
#include "sandtable/study/load.hpp"

namespace sandtable::bench {

/// The benchmark that other work is measured against: the textbook's d20 duel, human against orc.
inline constexpr const char* baseline_duel = "d20/melee/textbook";

inline detail::Job job_between(System system, std::string_view a, std::string_view b) {
  const Rules& rules = builtin_rules();
  return {detail::make_engagement(system, rules, parse_unit(rules, a), parse_unit(rules, b),
                                  default_terms(rules)),
          detail::stream_of(1, name_of(system), "bench")};
}

}  // namespace sandtable::bench
