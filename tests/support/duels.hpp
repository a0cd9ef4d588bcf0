#pragma once

#include "engine/schedule/runner.hpp"
#include "support/support.hpp"

namespace sandtable::test {

inline Job job_between(System system, std::string_view a, std::string_view b,
                       const Rules& rules = builtin_rules()) {
  return {make_engagement(system, rules, unit(a, rules), unit(b, rules), default_terms(rules)),
          stream_of(1, name_of(system), "test")};
}

inline Distribution sample(const Job& job, std::int64_t trials, const Machine& machine = {}) {
  return Runner(machine).fight({&job, 1}, {.trials = trials}).front();
}

}  // namespace sandtable::test
