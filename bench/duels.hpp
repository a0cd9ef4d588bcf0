#pragma once

#include <string_view>

#include "engine/runner.hpp"
#include "sandtable/study/load.hpp"

namespace sandtable::bench {

inline detail::Job job_between(System system, std::string_view a, std::string_view b) {
  const Rules& rules = builtin_rules();
  return {detail::make_engagement(system, rules, parse_unit(rules, a), parse_unit(rules, b),
                                  default_terms(rules)),
          detail::stream_of(1, name_of(system), "bench")};
}

}  // namespace sandtable::bench
