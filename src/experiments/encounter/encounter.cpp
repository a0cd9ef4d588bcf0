#include "sandtable/experiments/encounter.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "analysis/target.hpp"
#include "base/contains.hpp"
#include "base/text.hpp"
#include "experiments/armies/army_search.hpp"
#include "experiments/jobs.hpp"
#include "experiments/plans/plan_search.hpp"
#include "experiments/search_battles.hpp"

namespace sandtable {
namespace {

using namespace detail;

constexpr std::size_t armies_wanted = 5;
constexpr std::int64_t trials_reported = 5'000;
// A large battle gets fewer, unless it is close.
constexpr std::int64_t fewest_trials_reported = 50;
constexpr std::int64_t fewest_trials_if_close = 1'000;

// Best play costs about as much as the whole search, for each army that it is found for.
constexpr std::size_t armies_wanted_with_best_play = EncounterResult::fewest_kinds;
constexpr int most_resizings = 3;

void require_question(const EncounterSettings& settings, const Effort& effort) {
  if (!settings.against) throw InputError("the option against is missing: name the party's army");
  if (!settings.score && !settings.budget) {
    throw InputError(
        "give a score for how well the party should do, such as 0.65, or a budget for the army to "
        "buy against it");
  }
  if (effort.method == Method::exact) throw InputError("the method exact cannot solve battles");
}

std::vector<std::size_t> units_to_choose_from(const Study& study) {
  const EncounterSettings& settings = study.encounter;
  std::set<std::size_t> units(settings.units.begin(), settings.units.end());
  if (units.empty()) {
    const std::vector<std::size_t>& party = study.armies.at(*settings.against).units;
    for (std::size_t unit = 0; unit < study.units.size(); ++unit) {
      if (!contains(party, unit)) units.insert(unit);
    }
    if (units.empty()) units.insert(party.begin(), party.end());
  }
  for (const auto& [unit, least] : settings.least) units.insert(unit);
  for (const auto& [unit, most] : settings.most) {
    if (most == 0) units.erase(unit);
  }
  if (units.empty()) throw InputError("every unit is excluded, so no army can be made");
  return {units.begin(), units.end()};
}

/// A recruit's kind is its index among the study's units.
std::vector<Recruit> pool_of(const Study& study, const std::vector<std::size_t>& units) {
  const EncounterSettings& settings = study.encounter;
  std::vector<Recruit> pool;
  Gold required = 0;
  for (const std::size_t unit : units) {
    Recruit& recruit = pool.emplace_back(Recruit{&study.units[unit], study.units[unit].cost, unit});
    if (settings.least.contains(unit)) recruit.least = settings.least.at(unit);
    if (settings.most.contains(unit)) recruit.most = settings.most.at(unit);
    required += recruit.least * recruit.price;
  }
  const Gold least =
      settings.least.empty() ? std::ranges::min(pool, {}, &Recruit::price).price : required;
  if (least > settings.budget.value_or(least)) {
    throw InputError(
        fmt::format("a budget of {} gp buys no army: {} {} gp", with_commas(*settings.budget),
                    settings.least.empty() ? "the cheapest unit costs" : "the required units cost",
                    with_commas(least)));
  }
  return pool;
}

class EncounterFinder {
 public:
  EncounterFinder(const Study& study, const Options& options)
      : result_{.system = unit_systems(study).front(),
                .study = study,
                .ground = study.encounter.matchup
                              ? study.encounter.matchup
                              : usual_matchup_for(study, *study.encounter.against),
                .units = units_to_choose_from(study)},
        study_(result_.study),
        party_(*study.encounter.against),
        ground_(study_, result_.system, result_.ground, party_),
        pool_(pool_of(study_, result_.units)),
        finder_(options.machine, options.effort, Method::sample),
        has_best_play_((result_.ground ? study.matchups[*result_.ground].terms.play : study.play) ==
                       Play::best),
        wanted_{.pool = pool_,
                .opponents = {{&ground_, force_of(study_, study_.armies[party_])}},
                .budget = study.encounter.budget,
                .score = study.encounter.score,
                .count = has_best_play_ ? armies_wanted_with_best_play : armies_wanted,
                .battles = study.search.battles,
                .dice = "encounter"} {
    result_.party_side = ground_.opponents_side();
    result_.room = ground_.room_for(party(), *pool_.front().unit);
    int required = 0;
    for (const Recruit& recruit : pool_) required += recruit.least;
    if (required > result_.room)
      throw InputError(fmt::format("the {} required do not fit on the map, which has room for {}",
                                   count_of(required, "unit"), result_.room));
  }

  EncounterResult find() && {
    const double searching_share = has_best_play_ ? 0.2 : 0.85;
    const std::vector<ArmyList> lists = search(wanted_, searching_share);
    if (lists.empty()) {
      throw InputError(
          "no army of these units can fight there: the party does not fit on the map, or the "
          "attacker could never win its objective");
    }
    for (const ArmyList& list : lists) {
      const Stage stage(finder_.progress(),
                        (1 - searching_share) / static_cast<double>(lists.size()));
      report(has_best_play_ ? played_best(list) : Planned{list});
    }
    std::ranges::stable_sort(result_.armies, {}, &SuggestedArmy::miss);
    while (wanted_.score && result_.armies.size() > EncounterResult::fewest_kinds &&
           result_.armies.back().miss > EncounterResult::near_enough)
      result_.armies.pop_back();
    result_.work = finder_.work();
    return std::move(result_);
  }

 private:
  struct Planned {
    ArmyList list;
    Plans plans;
  };

  [[nodiscard]] const Force& party() const { return wanted_.opponents.front().force; }

  [[nodiscard]] double score_in(const Odds& odds) const {
    return seen_by(result_.party_side, score(odds));
  }

  [[nodiscard]] double miss_of(const Odds& odds) const {
    if (!wanted_.score) return score_in(odds);
    return miss_of_target(*wanted_.score, score_in(odds), odds.chance[Outcome::stalemate]);
  }

  std::vector<ArmyList> search(const ArmyWanted& wanted, double part_of_the_work) {
    const Stage stage(finder_.progress(), part_of_the_work);
    return search_armies(wanted, finder_);
  }

  /// Adds the army to the study.
  Matchup enlist(const ArmyList& list) {
    Army army;
    std::vector<std::string> parts;
    for (const auto& [recruit, count] : list) {
      army.units.insert(army.units.end(), static_cast<std::size_t>(count), pool_[recruit].kind);
      parts.push_back(fmt::format("{} x {}", count, pool_[recruit].unit->name));
    }
    army.name = join(parts, ", ");
    Matchup matchup = ground_.matchup_for(ground_.forces(party(), wanted_.muster(list))).value();
    matchup.name = "encounter with " + army.name;
    matchup.a = matchup.b = study_.armies.size();
    (result_.party_side == Side::a ? matchup.a : matchup.b) = party_;
    study_.armies.push_back(std::move(army));
    return matchup;
  }

  [[nodiscard]] BySide<Force> forces_of(const Matchup& matchup, const Plans& plans) const {
    const BySide<Force> planned = forces_in(study_, matchup, plans);
    return ground_.forces(planned[result_.party_side], planned[enemy_of(result_.party_side)]);
  }

  /// Best play moves the odds. So it resizes the army for the plans found, and finds them again.
  Planned played_best(ArmyList list) {
    Planned best;
    double least_miss = 2;
    for (int resizings = 0;; ++resizings) {
      const Matchup matchup = enlist(list);
      const Plans plans = search_plans(study_, result_.system, matchup, finder_);
      const BySide<Force> forces = forces_of(matchup, plans);
      study_.armies.pop_back();
      const double miss = miss_of(rough_odds_of(forces, trials_for_a_guarantee));
      if (miss < least_miss) best = {list, plans};
      least_miss = std::min(least_miss, miss);
      if (!wanted_.score || miss <= EncounterResult::near_enough / 2 || resizings == most_resizings)
        return best;
      const ArmyList next = resized(list, forces);
      if (next == list || next == best.list) return best;
      list = next;
    }
  }

  /// The best army of the same kinds, if both sides keep to their plans.
  ArmyList resized(const ArmyList& list, const BySide<Force>& planned) {
    std::vector<Recruit> pool;
    for (const auto& [recruit, count] : list)
      pool.emplace_back(pool_[recruit]).least = std::max(1, pool_[recruit].least);
    ArmyWanted wanted = wanted_;
    wanted.pool = pool;
    wanted.opponents.front().force = planned[result_.party_side];
    wanted.pattern = planned[enemy_of(result_.party_side)];
    wanted.pattern.units.clear();
    wanted.count = 1;
    wanted.battles /= 8;
    const std::vector<ArmyList> found = search(wanted, Stage::unforeseen);
    ArmyList next = list;
    for (std::size_t i = 0; auto& [recruit, count] : next)
      count = found.empty() ? count : found.front().at(i++);
    return next;
  }

  Odds rough_odds_of(const BySide<Force>& forces, std::int64_t trials) {
    Odds found;
    finder_.try_out(
        1,
        [&](std::size_t) {
          return Job{ground_.battle_of(forces), stream_of(study_, result_.system, "rough")};
        },
        {Method::sample, trials}, [&](const Distribution& result) { found = odds_of(result); });
    return found;
  }

  bool is_close(const BySide<Force>& forces) {
    const Odds rough = rough_odds_of(forces, fewest_trials_reported);
    return std::ranges::max(rough.chance.values) < 1;
  }

  void report(const Planned& planned) {
    SuggestedArmy& army = result_.armies.emplace_back(SuggestedArmy{enlist(planned.list)});
    const BySide<Force> forces = forces_of(army.matchup, planned.plans);
    const double weight = weight_of_battle(forces);
    const Job job{ground_.battle_of(forces), stream_of(study_, result_.system, army.matchup.name)};
    std::int64_t trials =
        std::max(fewest_trials_reported, static_cast<std::int64_t>(trials_reported / weight));
    if (trials < fewest_trials_if_close && is_close(forces)) trials = fewest_trials_if_close;
    army.result = std::move(finder_.fight({&job, 1}, trials).front());
    army.plans = planned.plans;
    army.cost = contender(study_, army.matchup, enemy_of(result_.party_side)).cost;
    const Odds odds = odds_of(army.result);
    army.score = {score_in(odds), std::sqrt(score_variance(odds))};
    army.miss = miss_of(odds);
  }

  EncounterResult result_;
  Study& study_;
  std::size_t party_;
  Battleground ground_;
  std::vector<Recruit> pool_;
  OddsFinder finder_;
  bool has_best_play_;
  ArmyWanted wanted_;
};

}  // namespace

EncounterResult find_encounters(const Study& study, const Options& options) {
  require_question(study.encounter, options.effort);
  return EncounterFinder(study, options).find();
}

}  // namespace sandtable
