#pragma once

#include "experiments/jobs.hpp"
#include "random_armies.hpp"
#include "support/files.hpp"
#include "support/support.hpp"

namespace sandtable::test {

using bench::RandomArmies;

inline Study case_study(const std::string& name, const std::vector<std::string>& settings = {}) {
  return load_study(source_path("tests/cases/" + name + ".toml"), settings);
}

inline std::string only(System system) { return fmt::format("systems={}", name_of(system)); }

inline std::vector<Distribution> results_of(const Study& study,
                                            std::optional<std::int64_t> trials = {},
                                            const Machine& machine = {}) {
  std::vector<Distribution> results;
  OddsFinder finder(machine, {.trials = trials}, Method::sample);
  fight_study(study, finder, [&](std::span<const Job>, std::span<FoughtMatchup> some) {
    for (FoughtMatchup& result : some) results.push_back(std::move(result.distribution));
  });
  return results;
}

/// Side a's, in the study's first match-up.
inline double score_in(const Study& study, std::optional<std::int64_t> trials = {}) {
  return score(odds_of(results_of(study, trials).front()));
}

}  // namespace sandtable::test
