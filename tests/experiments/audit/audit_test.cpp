#include <algorithm>
#include <random>

#include "analysis/logistic.hpp"
#include "analysis/rating_terms.hpp"
#include "engine/solver/solver.hpp"
#include "experiments/audit/build_sample.hpp"
#include "sandtable/experiments/audit.hpp"
#include "support/duels.hpp"

namespace sandtable::test {
namespace {

TermWeight term_of(const SystemAudit& audit, std::string_view name) {
  return *std::ranges::find(audit.terms, name, &TermWeight::term);
}

/// An audit of scores that follow from planted weights, and from a random quirk of each build.
SystemAudit synthetic_audit(int seed, double quirks) {
  const Study study = parse_study("", {"seed=" + std::to_string(seed)});
  const std::vector<Unit> builds = sample_builds(study, 400);
  std::mt19937 twister(static_cast<unsigned>(seed));
  std::vector<double> strengths;
  for (const Unit& unit : builds) {
    const Build& build = unit.build;
    const double tiers = study.rules.d20.veterancy.at(build.veterancy).tier +
                         0.25 * build.weapon_tier + 0.75 * build.armor_tier +
                         (build.ranged == "longbow" ? -1.5 : 0);
    strengths.push_back(0.6 * tiers + quirks * std::normal_distribution()(twister));
  }
  std::vector<Contest> contests;
  for (std::size_t a = 0; a < builds.size(); ++a) {
    for (std::size_t b = a + 1; b % 10 != 0; ++b)
      contests.push_back({a, b, logistic(strengths[a] - strengths[b]), a / 10});
  }
  return weigh_terms(study, System::d20, builds, std::span(contests).first(1350),
                     std::span(contests).subspan(1350));
}

TEST_CASE("the audit recovers the weights of synthetic data") {
  const SystemAudit audit = synthetic_audit(1, 0);
  const std::map<std::string, double> planted{
      {"veterancy_tier", 1}, {"weapon_tier", 0.25}, {"armor_tier", 0.75}, {"longbow", -1.5}};
  for (const TermWeight& term : audit.terms)
    CHECK(term.fitted == Near{planted.contains(term.term) ? planted.at(term.term) : 0, 1e-3});
  CHECK(audit.formulas[1].error < 1e-4);
  CHECK(audit.formulas[0].error > 0.1);
}

TEST_CASE("its intervals cover the planted weights, although builds have quirks" *
          doctest::test_suite("long")) {
  double covered = 0;
  for (int seed = 1; seed <= 150; ++seed) {
    const Interval interval = term_of(synthetic_audit(seed, 0.4), "armor_tier").interval;
    covered += interval.low <= 0.75 && 0.75 <= interval.high ? 1 : 0;
  }
  CHECK(covered / 150 == Near{0.94, 0.055});
}

TEST_CASE("on real duels the simple formula beats the book, and the cycles are real") {
  const AuditResult audit =
      audit_ratings(parse_study("audit.builds = 800"), {.effort = {.trials = 500}});
  const SystemAudit& d20 = audit.systems[0];
  CHECK(d20.formulas[1].error < 0.9 * d20.formulas[0].error);
  const auto wins = [&](System system, std::size_t a, std::size_t b) {
    return score(
        odds_of(solve(job_between(system, audit.builds[a].name, audit.builds[b].name).engagement)));
  };
  const CounterCycle& cycle = d20.cycles.at(0);
  for (std::size_t i = 0; i < 3; ++i)
    CHECK(wins(System::d20, cycle.builds[i], cycle.builds[(i + 1) % 3]) > 0.55);
  const Disagreement& disagreement = audit.disagreements.at(0);
  CHECK(wins(System::d20, disagreement.a, disagreement.b) > 0.9);
  CHECK(wins(System::us3d6, disagreement.a, disagreement.b) < 0.1);

  // A weapon tier is no part of Unit Strength, and an armor tier adds 1.
  CHECK(term_of(audit.systems[1], "weapon_tier").fitted == Near{0, 0.1});
  CHECK(term_of(audit.systems[1], "armor_tier").unit_strength.value_or(0) == Near{1, 0.15});
}

}  // namespace
}  // namespace sandtable::test
