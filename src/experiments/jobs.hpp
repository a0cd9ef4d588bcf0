#pragma once

#include <string_view>

#include "engine/runner.hpp"
#include "sandtable/study/study.hpp"

namespace sandtable::detail {

inline Stream stream_of(const Study& study, System system, std::string_view matchup) {
  return stream_of(static_cast<std::uint64_t>(study.seed), name_of(system), matchup);
}

inline Job job_of(const Study& study, System system, const Matchup& matchup) {
  return {make_engagement(system, study.rules, study.units.at(matchup.a), study.units.at(matchup.b),
                          matchup.terms),
          stream_of(study, system, matchup.name)};
}

inline void require_matchups(const Study& study) {
  if (!study.matchups.empty()) return;
  throw InputError("the study has nothing to fight: it needs two units, or a [[matchups]] entry");
}

}  // namespace sandtable::detail
