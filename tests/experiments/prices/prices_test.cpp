#include <algorithm>

#include <fmt/format.h>

#include "sandtable/experiments/balance.hpp"
#include "sandtable/experiments/prices.hpp"
#include "sandtable/experiments/run.hpp"
#include "support/files.hpp"
#include "support/support.hpp"

namespace sandtable::test {
namespace {

constexpr std::string_view small_roster = R"(systems = "d20"
prices = {battles = 200, size = 5}
[units]
militia = {}
spears = {veterancy = "regular", melee = "shield"}
ogres = {ancestry = "ogre"}
)";

PriceList list_for(std::string_view more, const std::vector<std::string>& settings = {},
                   int threads = 0) {
  return find_prices(parse_study(std::string(small_roster) + std::string(more), settings),
                     {.threads = threads})
      .systems.at(0);
}

double price_of(const PriceList& list, std::size_t study_unit) {
  return static_cast<double>(
      std::ranges::find(list.units, study_unit, &UnitPrice::unit)->price.value());
}

/// By a plain run, which shares no code with the fit.
double score_of(const std::string& study, const std::string& army, const std::string& enemy) {
  const Study battle =
      parse_study(study, {"armies.one.units=" + army, "armies.other.units=" + enemy,
                          "matchups=[{a='one', b='other'}]", "trials=600"});
  return score(run_study(battle).systems.at(0).odds.back());
}

TEST_CASE("equal gold is an even battle, twins cost the same, and the level of prices is kept" *
          doctest::test_suite("long")) {
  const std::string more =
      "twins = {cost = 22_000}\nknights = {type = 'cavalry', veterancy = 'regular'}";
  const PriceList list = list_for(more, {"prices={battles=3000, size=8}"});
  CHECK(price_of(list, 3) / price_of(list, 0) == Near{1, 0.05});
  double sum = 0;
  for (std::size_t i = 0; const UnitPrice& row : list.units) {
    sum += price_of(list, row.unit);
    CHECK(row.low < row.price);
    CHECK(row.price < row.high);
    CHECK(list.at_price.scores[i++].value().value == Near{0.5, 0.05});
  }
  CHECK(sum == Near{5'000 + 7'000 + 5'000 + 22'000 + 20'000, 30});
  CHECK(list.at_cost.lopsided.value().value > 0.6);
  CHECK(list.at_price.lopsided.value().value < 0.15);
  CHECK(list.battles <= 3'000 * 8 * 1.05);

  const double militia =
      (2 * price_of(list, 1) + 2 * price_of(list, 2) - 2 * price_of(list, 4)) / price_of(list, 0);
  const auto against = [&](double count) {
    return score_of(std::string(small_roster) + more, "2 x spears, 2 x ogres",
                    fmt::format("2 x knights, {:.0f} x militia", count));
  };
  CHECK(against(militia - 2) > 0.6);
  CHECK(against(militia + 2) < 0.4);
}

TEST_CASE("pins set the level, prices keep to their step, and threads change nothing") {
  const std::vector<std::string> settings{"prices={pin={spears=101}, step=5, cap='2 x ogres'}"};
  const PriceList list = list_for("", settings, 1);
  CHECK(list.units[1].price == 101);
  CHECK(list.units[0].price.value() % 5 == 0);
  CHECK(price_of(list, 0) == Near{50, 20});
  REQUIRE(!list.units[2].score_by_count.empty());
  CHECK(list.units[2].score_by_count.rbegin()->first == 2);
  const PriceList again = list_for("", settings, 3);
  CHECK(std::ranges::equal(list.units, again.units, {}, &UnitPrice::high, &UnitPrice::high));
  CHECK(list.exploit.value().army == again.exploit.value().army);
  CHECK(!list.exploit->counter.contains(list.exploit->mainstay));
}

TEST_CASE("a unit that is decisive in numbers is found by the attack, and gets a limit" *
          doctest::test_suite("long")) {
  const PriceList list = list_for(R"(wolves = {damage = 1, qualities = "pack"}
orcs = {ancestry = "orc"}
[qualities.pack]
effects = "allies within 9: +12 damage while pack")",
                                  {"prices={battles=2000, size=6}"});
  const UnitPrice& wolves = list.units[3];
  CHECK(wolves.flaw == PriceFlaw::best_massed);
  CHECK(wolves.suggested_limit < wolves.score_by_count.rbegin()->first);
  CHECK(wolves.score_by_count.at(1).value < 0.4);
  CHECK(list.exploit.value().army.at(3) > 1);
  CHECK(list.exploit->score.value > 0.65);
}

TEST_CASE("a setting that is asked for counts in the price") {
  const auto ratio_in = [](const char* setting) {
    const PriceList list =
        list_for("owls = {qualities = 'owl'}\n[qualities.owl]\neffects = '+9 damage in night'",
                 {"settings=night,day", std::string("prices.setting=") + setting,
                  "prices.units=militia,owls"});
    return price_of(list, 3) / price_of(list, 0);
  };
  CHECK(ratio_in("day") == Near{1, 0.12});
  CHECK(ratio_in("night") > 1.5);
}

TEST_CASE(
    "a unit that cannot hurt or be hurt has no price, and one that is off the scale has a bound") {
  const std::string odd = R"(ghosts = {qualities = "ghost"}
doves = {damage = 0}
[qualities.ghost]
effects = "reduction 900"
[rules.d20.damage]
least_critical = 0)";
  const PriceList list = list_for(odd);
  REQUIRE(list.units.size() == 5);
  CHECK(list.units[2].price > 0);
  CHECK(list.units[3].flaw == PriceFlaw::unhurt);
  CHECK(list.units[4].flaw == PriceFlaw::harmless);
  CHECK(!list.units[3].price);
  CHECK(error_of([&] { list_for(odd, {"prices.units=ghosts,militia"}); }) ==
        Has{R"("ghosts" cannot be hurt, so no price is right for it)"});
  CHECK(error_of([&] { list_for(odd, {"prices.pin.doves=9"}); }) ==
        Has{R"("doves" cannot hurt any unit)"});

  const PriceList vast = list_for("titan = {attack = 40, damage = 60, health = 3000, morale = 40}",
                                  {"prices={size=4, battles=2000}"});
  CHECK(vast.units[3].flaw == PriceFlaw::too_strong);
  CHECK(vast.units[3].price > vast.units[2].price.value() * 5);
  CHECK(!vast.units[3].high);
}

TEST_CASE("what cannot be priced is refused, with the cause") {
  CHECK(error_of([] { list_for("", {"prices.units=ogres"}); }) ==
        Has{R"(two units or more, and there is only "ogres")"});
  std::string many;
  for (int i = 0; i < 198; ++i) many += fmt::format("u{} = {{}}\n", i);
  CHECK(error_of([&] { list_for(many); }) == Has{"201 units are past the limit of 200"});
  CHECK(error_of([] {
          list_for(
              "[armies]\nx.units = 'ogres'\ny.units = 'ogres'\n[[matchups]]\nname = 'cell'\na = "
              "'x'\nb = 'y'\nmap = ['.', '.']",
              {"prices.matchup=cell"});
        }) == Has{R"(do not fit on the map of "cell")"});
  const auto error_with = [](const char* keys) {
    return error_in(std::string("units = {Spears = {}, ogres = {}}\n[prices]\n") + keys);
  };
  CHECK(error_with("pin = {Spears = 0}") == Has{":3: prices.pin.Spears = 0: must be above 0"});
  CHECK(error_with("pin = 'spear = 5'") == Has{R"(no such unit; did you mean "Spears"?)"});
  CHECK(error_with("pin = 'Spears'") == Has{"needs a unit and its price"});
  CHECK(error_with("pin = 'Spears=5, Spears=6'") == Has{"pinned twice"});
  CHECK(error_with("pin = 'Spears=5'\nexclude = 'Spears'") == Has{"not among the units to price"});
  CHECK(parse_study("units = {'Spears, Royal' = {}, '300 men' = {}, c = {}}\nprices.pin = 'Spears, "
                    "Royal=1,000 gp, c = 5, 300 men = 2 500'")
            .prices.pins == std::map<std::size_t, Gold>{{0, 1'000}, {1, 2'500}, {2, 5}});
  CHECK(error_with("pin = 'Spears=1,5'") == Has{"needs a unit and its price"});
  CHECK(error_with("fewest_kinds = 5") == Has{"is above most_kinds"});
  CHECK(error_with("matchup = 'ford'") == Has{"no such match-up of armies"});
}

FairPrice price_of_trait(const Study& study, const std::string& trait) {
  return balance_ancestries(study, {.qualities = {trait}}, {.effort = {.trials = 200}})
      .qualities.at(0)
      .price.value();
}

const std::vector<std::string> one_peer{
    "balance={peers='human', kits=['infantry'], veterancies=1}"};

TEST_CASE("a trait's price makes its owners even at equal gold" * doctest::test_suite("long")) {
  const std::string text = read_file(source_path("tests/cases/trait-price.toml"));
  const Study study = parse_study(text, one_peer);
  const FairPrice price = price_of_trait(study, "regeneration");
  CHECK(price.example == "regenerators");
  CHECK(price.fair_cost == 5'000 + price.added);
  const auto recruits = [](Gold cost) {
    return fmt::format("{} x recruits", (10 * cost + 2'500) / 5'000);
  };
  CHECK(score_of(text, "10 x regenerators", recruits(price.fair_cost)) == Near{0.5, 0.2});
  CHECK(!price.is_needed);
}

TEST_CASE("a trait that is aimed at one creature is priced against it") {
  const FairPrice price = price_of_trait(
      parse_study("systems = 'd20'\nqualities.bane.effects = '+9 damage against orc'", one_peer),
      "bane");
  CHECK(price.cost_multiple > Decimal(11) / 10);
  CHECK(price.targets == std::vector<std::string>{"recruit orc infantry"});
}

TEST_CASE("a verdict has its price, which its remedy sets") {
  const Study study = parse_study(
      "systems = 'd20'\nbalance.max_changes = 0\nancestries = {troll = {like = 'ogre', cost = 1}, "
      "twin.like = 'human'}",
      one_peer);
  const BalanceResult result =
      balance_ancestries(study, {{"troll", "twin"}}, {.effort = {.trials = 100}});
  const Rules fixed = with_remedies(study.rules, result.remedies);
  CHECK(static_cast<double>(unit("troll", fixed).cost) / 5'000 == Near{1.9, 0.3});
  CHECK(fixed.ancestries.at("troll").cost == 0);
  CHECK(unit("twin", fixed).cost == 5'000);
}

}  // namespace
}  // namespace sandtable::test
