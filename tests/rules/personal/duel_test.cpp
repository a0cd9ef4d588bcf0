#include <random>

#include <doctest/doctest.h>

#include "engine/solver/solver.hpp"
#include "rules/personal/duel.hpp"
#include "support/chi_square.hpp"
#include "support/duels.hpp"

namespace sandtable::test {
namespace {

/// Side a leads. Each number of the script is a whole roll: 3d6 to land, and then one die of damage
/// if it does.
std::vector<personal::Exchange> blows_of(const Fighter& a, const std::vector<int>& script,
                                         Ending* ending = nullptr,
                                         const Rules& rules = builtin_rules()) {
  std::vector<personal::Exchange> blows;
  std::size_t next = 0;
  int sixes = 0;
  const auto die = [&](int sides) {
    if (sides == 6 && ++sixes % 3 != 0) return 0;
    return next < script.size() ? script[next++] : -100;
  };
  const Fighter b{.health = 30, .damage = {1, 20}};
  const Ending end = fight(personal::make_duel(rules, a, b, First::a), Side::a, die,
                           [&](const personal::Exchange& blow) { blows.push_back(blow); });
  if (ending != nullptr) *ending = end;
  return blows;
}

Fighter aiming_at(Location aim) { return {.health = 30, .damage = {1, 20}, .aim = aim}; }

}  // namespace

TEST_CASE("dice are read as people write them") {
  CHECK(parse_dice("2d6+1") == Dice{2, 6, 1});
  CHECK(parse_dice("d8") == Dice{1, 8, 0});
  CHECK(parse_dice("1D10 - 2") == Dice{1, 10, -2});
  CHECK(parse_dice("20d100") == Dice{20, 100, 0});
  for (const std::string nonsense :
       {"", "d", "2d", "0d6", "2d0", "21d6", "1d101", "2d6+", "2d6+1+1", "1 2d6", "1.5d6", "-1d6",
        "99999999999999999999d6", "sword"}) {
    CAPTURE(nonsense);
    CHECK_THROWS_AS(parse_dice(nonsense), InputError);
  }
}

TEST_CASE("a blow lands on 3d6 and its aim against DV") {
  for (const auto& [aim, least] : {std::pair(Location::head, 12),
                                   {Location::torso, 10},
                                   {Location::arms, 9},
                                   {Location::legs, 11}}) {
    CHECK(blows_of(aiming_at(aim), {least, 1}).front().landed);
    CHECK_FALSE(blows_of(aiming_at(aim), {least - 1}).front().landed);
  }
}

TEST_CASE("a blow of more than 5 ruins the part") {
  Ending ending;
  blows_of(aiming_at(Location::head), {18, 5}, &ending);
  CHECK(ending.outcome == Outcome::stalemate);
  blows_of(aiming_at(Location::head), {18, 6}, &ending);
  CHECK((std::tuple(ending.outcome, ending.rounds, ending.lost) ==
         std::tuple(Outcome::a_win, 1, BySide<int>{{0, 6}})));
  blows_of(aiming_at(Location::head), {18, 20}, &ending,
           rules_with({"rules.personal.hit_locations=false"}));
  CHECK(ending.outcome == Outcome::stalemate);
  blows_of(aiming_at(Location::legs), {18, 6, 3, 18, 6}, &ending);
  CHECK((std::tuple(ending.outcome, ending.rounds, ending.lost) ==
         std::tuple(Outcome::a_win, 2, BySide<int>{{0, 12}})));
}

TEST_CASE("each ruin has its penalty") {
  struct Case {
    Location aim;
    int b_needs, a_needs;
  };
  for (const auto& [aim, b_needs, a_needs] :
       {Case{Location::torso, 12, 8}, {Location::arms, 14, 9}, {Location::legs, 10, 7}}) {
    CHECK(blows_of(aiming_at(aim), {18, 6, b_needs, 1}).at(1).landed);
    CHECK_FALSE(blows_of(aiming_at(aim), {18, 6, b_needs - 1}).at(1).landed);
    CHECK(blows_of(aiming_at(aim), {18, 6, 3, a_needs, 1}).at(2).landed);
    CHECK_FALSE(blows_of(aiming_at(aim), {18, 6, 3, a_needs - 1}).at(2).landed);
  }
}

TEST_CASE("small combats have the odds that are worked out by hand") {
  // 3d6 makes 11 half the time, and any blow fells. The leader wins 1/2 + 1/8 + ... = 2/3.
  const Fighter frail{.dv = 11, .health = 1};
  CHECK(solve(Engagement(personal::make_duel(builtin_rules(), frail, frail, First::a)))
            .chance(Outcome::a_win) == Near{2.0 / 3});

  // A blow at the head needs 13, which is 56 in 216. Past AV 1 and Con 1 it needs 10 on a d12 to
  // ruin it, which is 1 in 4.
  const Fighter axeman{.damage = {1, 12}, .aim = Location::head};
  const Fighter giant{.ov = -100, .dv = 11, .av = 1, .con = 1, .health = 100};
  const Distribution round = solve(Engagement(
      personal::make_duel(rules_with({"rules.max_rounds=1"}), axeman, giant, First::random)));
  CHECK(round.chance(Outcome::a_win) == Near{56.0 / 216 / 4});
  CHECK(round.chance(Outcome::b_win) == 0);
}

TEST_CASE("the sampler and the solver agree on random fighters") {
  std::mt19937 random(4);
  const auto between = [&](int least, int most) {
    return least + static_cast<int>(random() % static_cast<unsigned>(most - least + 1));
  };
  const auto fighter = [&] {
    return Fighter{"",
                   between(-2, 4),
                   between(8, 15),
                   between(-1, 4),
                   between(-3, 2),
                   between(1, 25),
                   {between(1, 3), between(2, 10), between(-2, 2)},
                   static_cast<Location>(between(0, 3))};
  };
  for (int number = 0; number < 60; ++number) {
    CAPTURE(number);
    Rules rules = builtin_rules();
    rules.max_rounds = between(1, 30);
    rules.personal.hit_locations = between(0, 3) > 0;
    rules.personal.ruins_to_fall = between(1, 3);
    const Fighter a = fighter();
    const Fighter b = fighter();
    const Job job{personal::make_duel(rules, a, b, static_cast<First>(number % 3)), {1, random()}};
    CHECK(worst_fit(sample(job, 20'000), solve(job.engagement)) > implausible);
  }
}

}  // namespace sandtable::test
