#include <fmt/format.h>

#include "sandtable/experiments/run.hpp"
#include "support/files.hpp"
#include "support/support.hpp"

namespace sandtable::test {
namespace {

/// A number of the reference, and the variance of one trial's part in it.
struct Estimate {
  double value;
  double variance;
};

Estimate mean_of(const Distribution& result, const Histogram& histogram) {
  const double centre = mean(result, histogram);
  double variance = 0;
  for (const Bin& bin : histogram)
    variance += result.chance(bin.weight) * std::pow(bin.value - centre, 2);
  return {centre, variance};
}

std::map<std::string, Estimate> estimates_of(const Distribution& result) {
  const auto chance = [&](double weight) {
    const double share = result.chance(weight);
    return Estimate{share, share * (1 - share)};
  };
  std::map<std::string, Estimate> estimates{{"mean_rounds", mean_of(result, result.rounds)}};
  for (const Outcome outcome : every<Outcome>())
    estimates[std::string(name_of(outcome))] = chance(result.outcomes[outcome]);
  for (const Side side : every<Side>()) {
    estimates[fmt::format("{}_mean_lost", name_of(side))] =
        mean_of(result, result.sides[side].lost);
    for (const Fate fate : {Fate::withdrew, Fate::shattered, Fate::destroyed}) {
      estimates[fmt::format("{}_{}", name_of(side), name_of(fate))] =
          chance(result.sides[side].fates[fate]);
    }
  }
  return estimates;
}

void check_reference(const RunOptions& options) {
  constexpr double trials = 100'000;
  for (const std::string name :
       {"book-rules", "house-rules", "edge-cases", "edge-switches", "effects-bestiary",
        "effects-random", "effects-later", "effects-later-edges"}) {
    const Study study = load_study(source_path("tests/reference/" + name + ".toml"));
    const std::vector<Row> rows =
        parse_csv(read_file(source_path("tests/reference/" + name + ".odds.csv")));
    const RunResult run = run_study(study, options);
    REQUIRE(rows.size() == run.matchups.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const MatchupResult& result = run.matchups[i];
      REQUIRE(rows[i].at("system") == name_of(result.system));
      REQUIRE(rows[i].at("matchup") == study.matchups[result.matchup].name);
      for (const auto& entry : estimates_of(result.distribution)) {
        // Five standard errors, and room for an event too rare to have come up.
        const double error = 5 * std::sqrt(entry.second.variance / trials) + 15 / trials;
        const Near expected{number(rows[i], entry.first),
                            result.distribution.is_exact() ? 1e-9 : error};
        CHECK_MESSAGE(entry.second.value == expected, name, " row ", i, " ", entry.first);
      }
    }
  }
}

TEST_CASE("the solver equals the reference within 1e-9") {
  check_reference({.effort = {Method::exact}});
}

TEST_CASE("every back end agrees with the reference within sampling error") {
  for (const Backend backend : available_backends()) check_reference({{.backend = backend}});
}

}  // namespace
}  // namespace sandtable::test
