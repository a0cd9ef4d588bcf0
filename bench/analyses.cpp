#include <benchmark/benchmark.h>

#include "duels.hpp"
#include "ratios.hpp"
#include "sandtable/experiments/audit.hpp"
#include "sandtable/experiments/balance.hpp"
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

}  // namespace

void register_analyses() {
  const auto balance = [](const Study& study, const Options& options) {
    return balance_ancestries(study, {"minotaur"}, options);
  };
  const auto loadouts = [](const Study& study, const Options& options) {
    return compare_loadouts(study, {}, options);
  };
  measure_analysis("analysis/balance",
                   "ancestries.minotaur = {attack = 3, damage = 5, defense = 11, health = 22, "
                   "morale = 6, movement = 5, tier = 1}",
                   2, balance);
  measure_analysis("analysis/loadouts_60000", "loadouts.budget = 60_000", 2, loadouts);
  measure_analysis("analysis/loadouts_all", "", 0.5, loadouts);
  measure_analysis("analysis/audit", "", 0.5, audit_ratings);
}

}  // namespace sandtable::bench
