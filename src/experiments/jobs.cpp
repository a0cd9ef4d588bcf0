#include "experiments/jobs.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "battle/battle.hpp"
#include "engine/solver/solver.hpp"
#include "experiments/plans/plan_search.hpp"
#include "experiments/search_battles.hpp"
#include "study/contenders.hpp"

namespace sandtable::detail {

namespace {

OpenJob duel_job_of(const Study& study, System system, const Matchup& matchup) {
  return duel_job(system, study.rules, study.units.at(matchup.a), study.units.at(matchup.b),
                  matchup.terms, stream_of(study, system, matchup.name));
}

/// The plan that was fought is one of the replies, and a long run measures it best.
void heed_result(FoughtMatchup& fought) {
  const Distribution& result = fought.distribution;
  if (!result.battle || !fought.plans || result.trials < trials_for_a_guarantee) return;
  for (const Side side : every<Side>()) {
    double& guarantee = (*fought.plans)[side].guarantee;
    guarantee = std::min(guarantee, seen_by(side, score(odds_of(result))));
  }
}

}  // namespace

Stream stream_of(const Study& study, System system, std::string_view matchup) {
  return stream_of(static_cast<std::uint64_t>(study.seed), name_of(system), matchup);
}

SharedBattle battle_of(const Study& study, System system, const Matchup& matchup,
                       const BySide<Force>& forces) {
  return std::make_shared<const Battle>(system, study.rules, forces,
                                        matchup.field ? *matchup.field : Field(), matchup.terms);
}

Job job_of(const Study& study, System system, const Matchup& matchup, const Plans& plans) {
  const Stream stream = stream_of(study, system, matchup.name);
  if (matchup.between == Between::armies)
    return {battle_of(study, system, matchup, forces_in(study, matchup, plans)), stream};
  if (matchup.between == Between::fighters) {
    return {personal::make_duel(study.rules, study.fighters.at(matchup.a),
                                study.fighters.at(matchup.b), matchup.terms.first),
            stream};
  }
  OpenJob open = duel_job_of(study, system, matchup);
  if (plans)
    take_stances(
        open, {{*(*plans)[Side::a].units.front().stance, *(*plans)[Side::b].units.front().stance}});
  return std::move(open.job);
}

std::vector<Plans> choose_plans(const Study& study, System system,
                                std::span<const Matchup* const> matchups, OddsFinder& finder) {
  std::vector<Plans> plans(matchups.size());
  std::vector<OpenJob> duels;
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < matchups.size(); ++i) {
    if (matchups[i]->terms.play != Play::best) continue;
    if (matchups[i]->between == Between::armies)
      plans[i] = search_plans(study, system, *matchups[i], finder);
    if (matchups[i]->between != Between::units) continue;
    duels.push_back(duel_job_of(study, system, *matchups[i]));
    places.push_back(i);
  }
  for (auto place = places.begin();
       Plans & chosen : choose_stances(duels, exactly_if_possible, finder)) {
    for (const Side side : every<Side>()) {
      if (chosen) (*chosen)[side].units.front().unit = matchups[*place]->unit(side);
    }
    plans[*place++] = std::move(chosen);
  }
  return plans;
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

void fight_study(const Study& study, OddsFinder& finder, const TakeResults& take) {
  require_fightable(study, finder.method());
  const std::vector<Bout> bouts = bouts_of(study);
  for (std::size_t next = 0; next < bouts.size();) {
    std::vector<Job> jobs;
    std::vector<FoughtMatchup> results;
    std::vector<const Matchup*> matchups;
    const System system = bouts[next].system;
    for (std::int64_t size = 0;
         next < bouts.size() && bouts[next].system == system && size < most_size_at_a_time;
         ++next) {
      matchups.push_back(&study.matchups[bouts[next].matchup]);
      size += size_of(jobs.emplace_back(job_of(study, system, *matchups.back())));
      results.push_back({{system, bouts[next].matchup}});
    }
    std::vector<Plans> plans = choose_plans(study, system, matchups, finder);
    for (std::size_t i = 0; i < jobs.size(); ++i) {
      if (plans[i]) jobs[i] = job_of(study, system, *matchups[i], plans[i]);
    }
    const Stage stage(finder.progress(), jobs.size(), bouts.size());
    std::vector<Distribution> fought = finder.fight(jobs, study.trials);
    for (std::size_t i = 0; i < fought.size(); ++i) {
      results[i].distribution = std::move(fought[i]);
      results[i].plans = std::move(plans[i]);
      heed_result(results[i]);
    }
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
