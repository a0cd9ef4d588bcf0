#include "experiments/balance/judge.hpp"

#include <algorithm>
#include <array>

#include "analysis/idleness.hpp"
#include "experiments/panel.hpp"
#include "rules/systems.hpp"
#include "study/read/unit_words.hpp"

namespace sandtable::detail {
namespace {

/// Engagements a rung, by Accuracy. The last of the duels gives a worth to about ±0.003, and the
/// last of the battles to about ±0.02.
constexpr std::array<std::int64_t, 3> duels_a_rung{24'000, 200'000, 2'000'000};
constexpr std::array<std::int64_t, 3> battles_a_rung{400, 3'000, 14'000};

constexpr double widest_interval = 0.01;

}  // namespace

Judge::Judge(const Study& study, OddsFinder& finder)
    : study_(study), finder_(finder), kits_(kits_of(study)) {
  const int distance = study.balance.distance.value_or(study.rules.d20.distance);
  scenarios_ = {{.distance = distance},
                {.distance = 1},
                {.distance = std::min(3 * distance, limits::distance)},
                {.distance = distance, .shooters_skirmish = true},
                {.distance = distance, .is_crowd = true}};
  for (std::size_t i = 0; i < scenarios_.size(); ++i) scenarios_[i].name = balance_scenarios.at(i);
  for (const std::string& veterancy : study.balance.veterancies) panel_of(study, veterancy);
}

std::vector<Unit> Judge::in_every_kit(const Subject& subject) const {
  std::vector<Unit> units;
  for (const Build& kit : kits_) {
    Build build = subject.in(kit);
    for (const std::string& veterancy : study_.balance.veterancies) {
      build.veterancy = veterancy;
      units.push_back(build_unit(study_.rules, words_of(build), build));
    }
  }
  return units;
}

std::vector<std::string> Judge::battle_traits_of(const Subject& subject) const {
  std::vector<std::string> traits = idle_but_in_battles(
      study_.rules, in_every_kit(subject), panel_of(study_, study_.balance.veterancies.front()));
  // The peers have what the kits have.
  for (const Build& kit : kits_) {
    for (const std::string& quality : kit.qualities) std::erase(traits, quality);
  }
  return traits;
}

Scenario Judge::deciding_for(const Subject& subject, System system) const {
  if (!facts_of(system).has_tiles)
    return {.distance = scenarios_.front().distance, .system = system};
  return battle_traits_of(subject).empty() ? scenarios_.front() : scenarios_.back();
}

Ladder::Fight Judge::fight_for(const Scenario& scenario, Accuracy accuracy,
                               std::int64_t multiple) const {
  const bool is_crowd = scenario.is_crowd;
  const std::int64_t a_rung =
      multiple * (is_crowd ? battles_a_rung : duels_a_rung).at(static_cast<std::size_t>(accuracy));
  return [=, &finder = finder_](std::size_t jobs, const OddsFinder::MakeJob& make_job) {
    const Stage stage(finder.progress(), Stage::unforeseen);
    const std::int64_t trials = a_rung / static_cast<std::int64_t>(jobs) + 1;
    // A battle takes a thousand times as long as a duel, so --trials can only cut them short.
    if (is_crowd) return finder.rough_odds(jobs, make_job, finder.no_more_than_told(trials));
    return accuracy == Accuracy::full ? finder.odds(jobs, make_job, trials)
                                      : finder.rough_odds(jobs, make_job, trials);
  };
}

Ladder Judge::ladder(const Rules& rules, const Subject& subject, const Scenario& scenario,
                     Accuracy accuracy) const {
  return {study_, rules, kits_, subject, scenario, fight_for(scenario, accuracy, 1)};
}

// Where a point changes the score little, the same trials place the crossing less well.
Ladder Judge::judge(const Rules& rules, const Subject& subject, const Scenario& scenario,
                    std::int64_t multiple) const {
  const bool is_refined =
      !scenario.is_crowd && facts_of(scenario.system).has_tiles && !finder_.is_told();
  for (;; multiple *= 8) {
    Ladder ladder(study_, rules, kits_, subject, scenario,
                  fight_for(scenario, Accuracy::full, multiple));
    const Worth worth = ladder.worth();
    if (!is_refined || !worth.value || *worth.high - *worth.low <= widest_interval ||
        multiple >= 64)
      return ladder;
  }
}

Ladder Judge::measure(const Subject& subject, const Scenario& scenario, bool decides) const {
  return scenario.is_crowd && !decides ? ladder(study_.rules, subject, scenario, Accuracy::medium)
                                       : judge(study_.rules, subject, scenario);
}

}  // namespace sandtable::detail
