#include <array>

#include <fmt/format.h>

#include "rules/us3d6/fight.hpp"
#include "support/support.hpp"

namespace sandtable::test {
namespace {

/// Both sides roll 10 every round, so leadership sets the difference. Both have Unit Strength 20.
us3d6::Fight level_dice(const std::string& a, const std::string& b, const Terms& terms = {},
                        const std::vector<std::string>& settings = {}) {
  const Rules rules = rules_with(settings);
  const auto of_20 = [&](const std::string& words) {
    Unit built = unit(words, rules);
    built.unit_strength = 20;
    return built;
  };
  return fight(us3d6::make_duel(rules, of_20(a), of_20(b), terms), [] {
    return D6Faces<int>{{1, 3, 6}, {2, 4, 4}};
  });
}

using Losses = std::array<int, 2>;

Losses first_losses(const us3d6::Fight& fight) {
  return {20 - fight.events[0].left[Side::a], 20 - fight.events[0].left[Side::b]};
}

int bonus(const us3d6::Fight& fight, Side side, std::size_t round) {
  return sum_of(fight.events[round - 1].modifiers[side]);
}

TEST_CASE("each column of the loss table, at both of its ends and for both sides") {
  const std::vector<std::array<int, 3>> columns{{0, 1, 1},  {8, 1, 1},  {9, 1, 2},  {13, 1, 2},
                                                {14, 1, 3}, {16, 1, 3}, {17, 0, 3}, {18, 0, 4},
                                                {19, 0, 4}, {20, 0, 5}, {900, 0, 5}};
  for (const auto& [difference, winner, loser] : columns) {
    const std::string leader = fmt::format("leadership={}", difference);
    CHECK(first_losses(level_dice(leader, "human")) == Losses{winner, loser});
    CHECK(first_losses(level_dice("human", leader)) == Losses{loser, winner});
  }
}

TEST_CASE("in a tie both take the loser's loss, and losses come off together") {
  CHECK(first_losses(level_dice("human", "human", {}, {"rules.3d6.losses.even.loser=2"})) ==
        Losses{2, 2});
  CHECK(level_dice("human", "human").ending == Ending{Outcome::mutual, 20, {{20, 20}}});
  CHECK(level_dice("human", "human", {}, {"rules.max_rounds=3"}).ending ==
        Ending{Outcome::stalemate, 3, {{3, 3}}, {{17, 17}}});
  CHECK(level_dice("human", "leadership=30").ending ==
        Ending{Outcome::b_win, 4, {{20, 0}}, {{0, 20}}});
}

TEST_CASE("in a volley only a unit that is shot at loses, by its side of the table") {
  const Terms two{.volleys = 2};
  CHECK(first_losses(level_dice("longbow leadership=17", "human", two)) == Losses{0, 3});
  CHECK(first_losses(level_dice("longbow", "leadership=9", two)) == Losses{0, 1});
  CHECK(first_losses(level_dice("longbow", "leadership=9", two,
                                {"rules.3d6.winning_target_loses=false"})) == Losses{0, 0});
  CHECK(level_dice("longbow", "human", two).events[1].phase == us3d6::Phase::volley);
  CHECK(level_dice("longbow", "human", two).events[2].phase == us3d6::Phase::first_melee);
  CHECK(level_dice("human", "human", two).events[0].phase == us3d6::Phase::first_melee);
  CHECK(level_dice("hybrid", "ballista").events.back().phase == us3d6::Phase::volley);
  CHECK(bonus(level_dice("cavalry", "longbow", {.volleys = 1, .angle = Angle::rear}), Side::a, 1) ==
        0);
}

TEST_CASE("flank and rear count in the first melee round") {
  CHECK(bonus(level_dice("human", "human", {.angle = Angle::flank}), Side::a, 1) == 5);
  const us3d6::Fight rear = level_dice("human", "longbow", {.volleys = 1, .angle = Angle::rear});
  CHECK(bonus(rear, Side::a, 2) == 10);
  CHECK(bonus(rear, Side::b, 2) == 0);
  CHECK(bonus(rear, Side::a, 3) == 0);
}

TEST_CASE("cavalry, charges and pikes") {
  const Terms flank{.angle = Angle::flank};
  CHECK(bonus(level_dice("cavalry", "human"), Side::a, 1) == 8);
  CHECK(bonus(level_dice("cavalry", "human"), Side::a, 2) == 5);
  CHECK(bonus(level_dice("cavalry", "formation"), Side::a, 1) == 5);
  CHECK(bonus(level_dice("cavalry charging=false", "human"), Side::a, 1) == 5);
  CHECK(bonus(level_dice("cavalry", "cavalry pikes"), Side::a, 1) == 0);
  CHECK(bonus(level_dice("cavalry", "pikes"), Side::a, 1) == -5);
  CHECK(bonus(level_dice("cavalry", "pikes", flank), Side::a, 1) == 5 + 8);
  CHECK(bonus(level_dice("cavalry", "pikes", flank), Side::a, 2) == -5);
  CHECK(bonus(level_dice("human", "cavalry", flank), Side::b, 1) == 5);
  CHECK(bonus(level_dice("pikes", "cavalry", flank), Side::b, 1) == -5);
}

TEST_CASE("a missile unit's lead in melee is halved") {
  const auto difference = [](const char* a, const char* b, const char* halving) {
    return level_dice(a, b, {}, {std::string("rules.3d6.missile_halving=") + halving})
        .events[0]
        .difference;
  };
  CHECK(difference("longbow leadership=19", "human", "wins") == 9);
  CHECK(difference("human", "ballista leadership=19", "wins") == 9);
  CHECK(difference("hybrid leadership=19", "human", "wins") == 19);
  CHECK(difference("longbow", "leadership=19", "wins") == 19);
  CHECK(difference("longbow", "leadership=19", "always") == 9);
}

}  // namespace
}  // namespace sandtable::test
