#include "experiments/jobs.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "battle/battle.hpp"
#include "engine/solver/solver.hpp"
#include "study/contenders.hpp"

namespace sandtable::detail {

Stream stream_of(const Study& study, System system, std::string_view matchup) {
  return stream_of(static_cast<std::uint64_t>(study.seed), name_of(system), matchup);
}

Job job_of(const Study& study, System system, const Matchup& matchup) {
  const Stream stream = stream_of(study, system, matchup.name);
  if (matchup.between == Between::armies) {
    return {std::make_shared<const Battle>(system, study.rules, forces_in(study, matchup),
                                           matchup.field ? *matchup.field : Field(), matchup.terms),
            stream};
  }
  if (matchup.between == Between::fighters) {
    return {personal::make_duel(study.rules, study.fighters.at(matchup.a),
                                study.fighters.at(matchup.b), matchup.terms.first),
            stream};
  }
  return {make_engagement(system, study.rules, study.units.at(matchup.a), study.units.at(matchup.b),
                          matchup.terms),
          stream};
}

void require_fightable(const Study& study, Method method) {
  if (study.matchups.empty()) {
    throw InputError("the study has nothing to fight: it needs two units, or a [[matchups]] entry");
  }
  const std::vector<Bout> bouts = bouts_of(study);
  if (bouts.empty()) {
    throw InputError(
        "no match-up is in the systems asked for: fighters meet in personal, and units and armies "
        "in d20 and 3d6");
  }
  if (method != Method::exact) return;
  for (const auto& [system, index] : bouts) {
    const Matchup& matchup = study.matchups[index];
    require_solvable(job_of(study, system, matchup).engagement,
                     fmt::format("{} in {}", in_quotes(matchup.name), name_of(system)));
  }
}

void fight_study(const Study& study, OddsFinder& finder, double share, const TakeResults& take) {
  require_fightable(study, finder.method());
  const std::vector<Bout> bouts = bouts_of(study);
  for (std::size_t next = 0; next < bouts.size();) {
    std::vector<Job> jobs;
    std::vector<MatchupResult> results;
    const System system = bouts[next].system;
    for (std::int64_t size = 0;
         next < bouts.size() && bouts[next].system == system && size < most_size_at_a_time;
         ++next) {
      size +=
          size_of(jobs.emplace_back(job_of(study, system, study.matchups[bouts[next].matchup])));
      results.push_back({system, bouts[next].matchup});
    }
    std::vector<Distribution> fought =
        finder.fight(jobs, study.trials,
                     share * static_cast<double>(jobs.size()) / static_cast<double>(bouts.size()));
    for (std::size_t i = 0; i < fought.size(); ++i) results[i].distribution = std::move(fought[i]);
    take(jobs, results);
  }
}

}  // namespace sandtable::detail

std::vector<sandtable::Bout> sandtable::bouts_of(const Study& study) {
  std::vector<Bout> bouts;
  for (const System system : study.systems) {
    for (std::size_t i = 0; i < study.matchups.size(); ++i) {
      if (detail::is_fought_in(system, study.matchups[i].between)) bouts.push_back({system, i});
    }
  }
  return bouts;
}
