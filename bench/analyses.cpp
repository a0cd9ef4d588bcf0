#include <benchmark/benchmark.h>

#include "duels.hpp"
#include "ratios.hpp"
#include "sandtable/experiments/audit.hpp"
#include "sandtable/experiments/balance.hpp"
#include "sandtable/experiments/encounter.hpp"
#include "sandtable/experiments/loadouts.hpp"

namespace sandtable::bench {
namespace {

// An analysis counts as 100 million trials, so the ratio is how many fit in the time of those.
template <class Analyse>
void measure_analysis(const std::string& name, const char* toml, double target, Analyse analyse) {
  measure(name, 1e8, [=, study = parse_study(toml)] {
    benchmark::DoNotOptimize(analyse(study, Options{{.threads = 2}}));
  });
  compare(name, baseline_duel, target);
}

constexpr const char* setting = R"(systems = ["d20"]
[ancestries]
minotaur = {attack = 3, damage = 5, defense = 11, health = 22, morale = 6, movement = 5, tier = 1}
troll = {like = "ogre", health = 20, tier = 1, effects = ["heals 3 unless burning"]}
kobold = {like = "goblin", health = 11, movement = 5, qualities = ["poison", "ambush"]}
wight = {like = "human", tier = 1, qualities = ["undead", "life_drain"]}
harpy = {like = "elf", attack = 6, qualities = ["flying"]})";

/// All five need a fix, and one alone costs their mean.
void register_setting() {
  const std::vector<std::string> names{"minotaur", "troll", "kobold", "wight", "harpy"};
  const Study study = parse_study(setting);
  const auto balance = [=](const std::vector<std::string>& together) {
    benchmark::DoNotOptimize(balance_ancestries(study, {.ancestries = together}, {{.threads = 2}}));
  };
  measure("setting/one_at_a_time", 5, [=] {
    for (const std::string& name : names) balance({name});
  });
  measure("setting/five_together", 1, [=] { balance(names); });
  compare_cost("setting/five_together", "setting/one_at_a_time", 8);
}

Figures cost_of_an_encounter(const std::string& question) {
  const Work work = find_encounters(load_study(SANDTABLE_SOURCE_DIR "/configs/tonight.toml",
                                               {"encounter.against=party", question}))
                        .work;
  return {{"battles", static_cast<double>(work.battles_tried + work.engagements)},
          {"target", 200'000}};
}

}  // namespace

void register_analyses() {
  register_setting();
  count("encounter/score", [] { return cost_of_an_encounter("encounter.score=0.65"); });
  count("encounter/budget", [] { return cost_of_an_encounter("encounter.budget=40000"); });
  const auto balance = [](const Study& study, const Options& options) {
    return balance_ancestries(study, {{"minotaur"}}, options);
  };
  const auto loadouts = [](const Study& study, const Options& options) {
    return compare_loadouts(study, {}, options);
  };
  measure_analysis("analysis/balance",
                   "ancestries.minotaur = {attack = 3, damage = 5, defense = 11, health = 22, "
                   "morale = 6, movement = 5, tier = 1}",
                   2, balance);
  measure_analysis("analysis/loadouts_60000", "loadouts = {budget = 60_000, cycles = 10}", 2,
                   loadouts);
  measure_analysis("analysis/loadouts_all", "", 0.5, loadouts);
  measure_analysis("analysis/audit", "", 0.5, audit_ratings);
}

}  // namespace sandtable::bench
