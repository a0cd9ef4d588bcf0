#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "duels.hpp"
#include "experiments/advice/advice.hpp"
#include "experiments/jobs.hpp"
#include "ratios.hpp"
#include "sandtable/commands/ask.hpp"
#include "sandtable/experiments/campaign.hpp"

namespace sandtable::bench {
namespace {

/// Humans against orcs, each in tens of six infantry, three archers and one cavalry.
std::string armies_of(int tens) {
  return fmt::format(R"(
    units.foot = {{melee = "shield", armor = "light"}}
    units.bows = {{type = "ranged", ranged = "longbow"}}
    units.horse = {{type = "cavalry"}}
    units.orc_foot = {{ancestry = "orc", melee = "two_handed"}}
    units.orc_bows = {{ancestry = "orc", type = "ranged", ranged = "shortbow"}}
    units.orc_horse = {{ancestry = "orc", type = "cavalry"}}
    armies.humans.units = ["{0} x foot", "{1} x bows", "{2} x horse"]
    armies.orcs.units = ["{0} x orc_foot", "{1} x orc_bows", "{2} x orc_horse"]
    matchups = [{{a = "humans", b = "orcs"}}]
  )",
                     6 * tens, 3 * tens, tens);
}

void measure_matchup(const std::string& name, const std::string& toml, System system,
                     std::int64_t trials) {
  const Study study = parse_study(toml);
  measure(name, static_cast<double>(trials),
          [trials, job = detail::job_of(study, system, study.matchups.front())] {
            benchmark::DoNotOptimize(detail::Runner({.threads = 1, .backend = Backend::scalar})
                                         .fight({&job, 1}, {.trials = trials}));
          });
}

/// The whole command, from the study's text to its answer.
void measure_first_advice(const std::string& system) {
  const std::string name = "advice/" + system;
  measure(name, 1, [system] {
    benchmark::DoNotOptimize(ask(
        {"advise",
         {"s.toml"},
         {{"system", system}, {"trials", std::to_string(detail::first_advice)}, {"threads", "1"}}},
        MemoryFiles{{"s.toml", armies_of(1)}}));
  });
  compare_cost(name, fmt::format("battle/{}/10", system), detail::first_advice);
}

/// Losses are made good and nobody is promoted, so that every battle is the one that it is measured
/// against.
void measure_campaign(const std::string& name, const std::string& toml, const std::string& against,
                      const std::vector<std::pair<const char*, int>>& force, std::int64_t trials) {
  std::string events;
  for (const auto& [unit, count] : force)
    events += fmt::format("{{action = 'form', every = 1, unit = '{}', up_to = {}}}, ", unit, count);
  events += fmt::format("{{action = 'battle', every = 1, against = '{}'}}", against);
  const Study study = parse_study(toml + fmt::format(R"(
    rules.d20.campaign = {{victory = 0, other_battle = 0}}
    campaign = {{cycles = 10, treasury = 10_000_000, events = [{}]}}
  )",
                                                     events));
  measure(name, static_cast<double>(10 * trials), [=] {
    benchmark::DoNotOptimize(run_campaign(study, {{.threads = 1}, {.trials = trials}}));
  });
}

}  // namespace

void register_battles() {
  for (const System system : {System::d20, System::us3d6}) {
    const std::string small = fmt::format("battle/{}/10", name_of(system));
    const std::string large = fmt::format("battle/{}/100", name_of(system));
    measure_matchup(small, armies_of(1), system, 1'024);
    measure_matchup(large, armies_of(10), system, 64);
    compare_cost(small, baseline_duel, system == System::d20 ? 250 : 50);
    compare_cost(large, small, 30);
  }
  measure_matchup(
      "battle/d20/10/nearest",
      armies_of(1) + "armies.humans.doctrine = 'nearest'\narmies.orcs.doctrine = 'nearest'",
      System::d20, 2'048);
  compare_cost("battle/d20/10/nearest", baseline_duel, 80);
  for (const char* system : {"d20", "3d6"}) measure_first_advice(system);
  measure_campaign("campaign/armies", armies_of(1), "orcs",
                   {{"foot", 6}, {"bows", 3}, {"horse", 1}}, 100);
  compare_cost("campaign/armies", "battle/d20/10", 1.5);

  const std::string pair = "units = {human = {}, orc = {ancestry = 'orc'}}\n";
  measure_matchup("campaign/duels_alone", pair, System::d20, 500'000);
  measure_campaign("campaign/duels", pair, "orc", {{"human", 1}}, 50'000);
  compare_cost("campaign/duels", "campaign/duels_alone", 2);
}

}  // namespace sandtable::bench
