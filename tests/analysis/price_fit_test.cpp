#include <array>
#include <cmath>
#include <random>

#include "analysis/logistic.hpp"
#include "analysis/price_fit.hpp"
#include "analysis/price_terms.hpp"
#include "sandtable/analysis/statistics.hpp"
#include "support/support.hpp"

namespace sandtable::test {
namespace {

const std::vector<double> true_prices{100, 250, 40, 700};

/// Armies whose odds are just as the model says, with a steepness of 5.
std::vector<ArmyContest> model_contests(std::mt19937& random, bool has_dice) {
  std::vector<ArmyContest> contests;
  while (contests.size() < 400) {
    std::array<ArmyList, 2> armies;
    std::array<double, 2> gold{};
    for (std::size_t draw = 0; draw < 4; ++draw) {
      const std::size_t unit = random() % true_prices.size();
      const auto count = static_cast<int>(1 + random() % 9);
      armies.at(draw % 2)[unit] += count;
      gold.at(draw % 2) += count * true_prices[unit];
    }
    const double chance = logistic(5 * std::log(gold[0] / gold[1]));
    const double won = static_cast<double>(random() % 10'000) < 10'000 * chance ? 1 : 0;
    if (std::abs(chance - 0.5) < 0.45)
      contests.emplace_back(armies[0], armies[1], has_dice ? won : chance);
  }
  return contests;
}

TEST_CASE("a fit finds the prices that made its scores, and keeps those that are pinned") {
  std::mt19937 random(1);  // NOLINT(cert-*, bugprone-random-generator-seed)
  const std::vector<ArmyContest> contests = model_contests(random, false);
  const PriceFit free = fit_prices({{150, 150, 60, 500}}, std::vector<bool>(4), contests);
  const PriceFit pinned = fit_prices({{100, 150, 40, 500}}, {true, false, true, false}, contests);
  for (std::size_t unit = 0; unit < true_prices.size(); ++unit) {
    CHECK(free.prices[unit] / free.prices[0] * 100 / true_prices[unit] == Near{1, 0.03});
    CHECK(pinned.prices[unit] / true_prices[unit] == Near{1, 0.03});
  }
  CHECK(free.steepness == Near{5, 0.2});
  CHECK(pinned.prices[2] == Near{40});
  CHECK(pinned.errors[2] == Near{0, 1e-6});
}

TEST_CASE("a price's interval holds the true one 19 times in 20") {
  std::mt19937 random(2);  // NOLINT(cert-*, bugprone-random-generator-seed)
  int held = 0;
  for (int fit = 0; fit < 100; ++fit) {
    const PriceFit found =
        fit_prices({true_prices, 5}, {true, false, false, false}, model_contests(random, true));
    held += std::abs(std::log(found.prices[3] / true_prices[3])) <= z_95 * found.errors[3] ? 1 : 0;
  }
  CHECK(held == Near{94, 5});
}

TEST_CASE("a unit that always wins gets a finite price") {
  const std::vector contests(50, ArmyContest({{0, 1}}, {{1, 9}}, 1));
  const PriceFit fit = fit_prices({{1, 1}}, {false, true}, contests);
  CHECK(fit.prices[0] > 9);
  CHECK(fit.prices[0] < 100);
}

TEST_CASE(
    "a formula finds the factors that made its prices, and owns up to a unit that it cannot "
    "foresee") {
  std::vector<Unit> units;
  for (int i = 0; i < 40; ++i)
    units.push_back(
        build_unit(builtin_rules(), "", {.given = {.attack = i % 7, .health = 10 + 5 * (i % 5)}}));
  std::vector<PricedUnit> priced;
  for (const Unit& one : units)
    priced.push_back({&one,
                      1000 * std::pow(1.1, one.melee->attack - 2) * std::sqrt(one.health / 15.0),
                      priced.size() % 10});
  const PriceFormula formula = fit_price_formula(builtin_rules(), System::d20, priced).formula;
  REQUIRE(formula.terms.size() == 2);
  CHECK(formula.base == Near{1000, 1});
  CHECK(formula.terms[0].name == "attack");
  CHECK(formula.terms[0].factor == Near{1.1, 1e-3});
  CHECK(formula.terms[1].factor == Near{std::sqrt(2), 1e-3});
  CHECK(formula.worst_error < 0.002);

  for (PricedUnit& one : priced) one.price *= one.family == 3 ? 2 : 1;
  CHECK(fit_price_formula(builtin_rules(), System::d20, priced).formula.worst_error ==
        Near{0.5, 0.002});
}

}  // namespace
}  // namespace sandtable::test
