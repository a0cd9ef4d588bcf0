// The studies of tests/cases, and their kinds over random armies.

#include <doctest/doctest.h>

#include "analysis/losses.hpp"
#include "support/battles.hpp"

namespace sandtable::test {

TEST_CASE("a table has an edge, unless the study asks for an endless one") {
  CHECK(score_in(case_study("endless-lane"), 20'000) > 0.999);
  CHECK(score_in(case_study("endless-lane", {"rules.d20.room=endless"}), 20'000) < 0.001);
}

TEST_CASE("any order of a list gives the same counts, unless the army asks" *
          doctest::test_suite("long")) {
  RandomArmies armies(1);
  for (int number = 0; number < 200; ++number) {
    auto [x, y] = armies.rivals();
    const std::vector<Distribution> listed =
        results_of(parse_study(RandomArmies::study_of(x, y)), 20);
    std::ranges::reverse(x);
    std::ranges::rotate(y, y.begin() + 1);
    const std::vector<Distribution> shuffled =
        results_of(parse_study(RandomArmies::study_of(x, y)), 20);
    for (std::size_t system = 0; system < 2; ++system) {
      CHECK(listed[system].outcomes == shuffled[system].outcomes);
      CHECK(listed[system].sides == shuffled[system].sides);
    }
  }
  const auto scores = [](const std::string& deploy) {
    const std::vector<Distribution> results = results_of(
        case_study("order",
                   {"armies.elite_first.deploy=" + deploy, "armies.elite_last.deploy=" + deploy}),
        4'000);
    return std::pair(results[0].chance(Outcome::a_win), results[1].chance(Outcome::a_win));
  };
  CHECK(scores("as_listed").first == Near{0.28, 0.03});
  CHECK(scores("as_listed").second == Near{0.80, 0.03});
  CHECK(scores("foot").first == Near{0.80, 0.03});
}

TEST_CASE("copies that are placed by hand act in the order of their tiles") {
  const auto result = [](const std::string& tiles) {
    return results_of(case_study("shot-standing", {"units.guard.veterancy=conscript",
                                                   "matchups.'raiders vs garrison'.b_at=" + tiles}),
                      200)
        .front()
        .sides;
  };
  CHECK(result("['C2', 'D2', 'F3']") == result("['F3', 'C2', 'D2']"));
}

TEST_CASE("one more unit does not make these armies worse" * doctest::test_suite("long")) {
  const std::vector<Distribution> results = results_of(case_study("unhelpful-friend"), 2'000);
  CHECK(results[1].chance(Outcome::a_win) > results[0].chance(Outcome::a_win) - 0.03);
  CHECK(results[3].chance(Outcome::a_win) > results[2].chance(Outcome::a_win));
}

// It does in a few battles of a thousand, which the benchmarks count.
TEST_CASE("one more unit hardly ever costs 5 points" * doctest::test_suite("long")) {
  RandomArmies armies(2);
  ByEnum<System, int> falls{};
  for (int number = 0; number < 100; ++number) {
    const std::pair rivals = armies.rivals();
    bench::UnitList more = rivals.first;
    more.push_back(armies.kind());
    for (const System system : {System::d20, System::us3d6}) {
      const auto fall_in = [&](std::int64_t trials) {
        const auto score_of = [&](const bench::UnitList& x) {
          return score_in(parse_study(RandomArmies::study_of(x, rivals.second), {only(system)}),
                          trials);
        };
        return score_of(rivals.first) - score_of(more);
      };
      falls[system] += fall_in(150) > 0 && fall_in(1'500) > 0.05 ? 1 : 0;
    }
  }
  CHECK(falls[System::us3d6] <= 2);
  CHECK(falls[System::d20] <= 2);
}

TEST_CASE("guards do not stand to be shot, and nobody breaches its own wall") {
  CHECK(results_of(case_study("shot-standing")).front().chance(Outcome::b_win) > 0.99);
  CHECK(results_of(case_study("own-wall"), 300).front().chance(Outcome::a_win) == 0);
}

TEST_CASE("blows that only missed are no harmless stalemate") {
  const Distribution result = results_of(case_study("stalemate-cause")).front();
  CHECK(result.outcomes[Outcome::stalemate] > 0);
  CHECK(result.battle->stalemates[Stalemate::out_of_time] == result.outcomes[Outcome::stalemate]);
}

TEST_CASE("wrecked equipment is gold lost") {
  const Study study = case_study("lost-ram");
  const Distribution result = results_of(study, 20'000).front();
  CHECK(mean_loss_of_member(0, Side::a, study, study.matchups.front(), result).gold ==
        Near{1'650, 60});
  CHECK(mean(result, result.battle->armies[Side::a].gold_lost) / ArmyResult::whole *
            static_cast<double>(contender(study, study.matchups.front(), Side::a).cost) ==
        Near{1'650, 60});
}

TEST_CASE("archers shoot past a unit that they cannot hurt, whatever makes it so" *
          doctest::test_suite("long")) {
  const std::vector<Distribution> results = results_of(case_study("blind-to-traits"), 1'000);
  // The plated unit cannot be hurt in a melee either, so only the longbows' fate is the same.
  for (const Distribution& result : results) {
    CHECK(result.chance(Outcome::b_win) < 0.2);
    CHECK(result.chance(result.battle->armies[Side::b].units.back().fates[Fate::standing]) < 0.1);
  }
}

TEST_CASE("a wounded decoy draws no arrows") {
  for (const Distribution& result : results_of(case_study("wounded-decoy"), 100))
    CHECK(result.chance(Outcome::a_win) > 0.95);
}

TEST_CASE("a queue goes round by a bridge that is free") {
  for (const Distribution& result : results_of(case_study("second-bridge"), 100))
    CHECK(result.chance(Outcome::a_win) > 0.9);
}

TEST_CASE("a guard holds a gap without being told" * doctest::test_suite("long")) {
  for (const Distribution& result : results_of(case_study("hold-the-gap"), 200))
    CHECK(result.chance(Outcome::b_win) > 0.9);
}

TEST_CASE("a drummer keeps behind the line, and its drums count" * doctest::test_suite("long")) {
  const Distribution result = results_of(case_study("drummer-attacks"), 1'000).front();
  // It falls only with its army.
  CHECK(result.chance(result.battle->armies[Side::a].units.front().fates[Fate::standing]) >
        result.chance(Outcome::a_win) - 0.02);
  CHECK(result.chance(Outcome::a_win) >
        score_in(case_study("drummer-attacks", {"qualities.drums.effects=[]"}), 1'000) + 0.1);
}

TEST_CASE("two careful sides come to blows" * doctest::test_suite("long")) {
  RandomArmies armies(4);
  double stalemates = 0;
  for (int number = 0; number < 40; ++number) {
    const bench::UnitList army = armies.army(5);
    stalemates +=
        results_of(parse_study(RandomArmies::study_of(army, army), {only(System::d20)}), 25)
            .front()
            .outcomes[Outcome::stalemate];
  }
  CHECK(stalemates <= 5);
}

namespace {

Study mirror_with(int budget) {
  const bench::UnitList army{"foot", "orcs", "riders", "bows"};
  return parse_study(RandomArmies::study_of(army, army),
                     {only(System::d20), "armies.x.doctrine=lookahead",
                      fmt::format("armies.x.search_budget={}", budget)});
}

}  // namespace

TEST_CASE("a side that looks ahead gains" * doctest::test_suite("long")) {
  CHECK(score_in(mirror_with(200), 100) > 0.62);
  // In 3d6 it finds that the elite should be left spare.
  CHECK(score_in(case_study("order", {"armies.elite_first.doctrine=lookahead"}), 100) > 0.7);
}

TEST_CASE("a side that looks ahead plays by its budget, on any threads") {
  CHECK(results_of(mirror_with(10), 6, {.threads = 1}) ==
        results_of(mirror_with(10), 6, {.threads = 3}));
  CHECK(results_of(mirror_with(10), 6) != results_of(mirror_with(50), 6));
}

}  // namespace sandtable::test
