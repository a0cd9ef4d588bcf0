#include <doctest/doctest.h>

#include "rules/d20/scripted.hpp"

namespace sandtable::test {
namespace {

// A human recruit has attack 2, damage 3, defense 12, health 15 and morale 5.
constexpr D20Faces<int> whiff{-20, 20, -20};
constexpr D20Faces<int> glance{5, 20, 5};
constexpr D20Faces<int> plain_hit{12, 20, 12};

/// Side a has the quality `own` with these effects, and b has `theirs`.
d20::Fight with_effects(const std::string& a_effects, const std::string& b_effects, int rounds,
                        const std::vector<D20Faces<int>>& script, const std::string& a = "",
                        const std::string& b = "") {
  return scripted({a + " own",
                   b + " theirs",
                   1,
                   rounds,
                   {"qualities.own.effects='" + a_effects + "'",
                    "qualities.theirs.effects='" + b_effects + "'"}},
                  script);
}

std::vector<int> damage_by(Side side, const d20::Fight& fight) {
  std::vector<int> damage;
  for (const d20::Event& event : fight.events) {
    const auto* blow = std::get_if<d20::Exchange>(&event);
    if (blow != nullptr && blow->turn.striker() == side) damage.push_back(blow->struck.damage);
  }
  return damage;
}

TEST_CASE("bonuses add up, and the enemy's count from the other end") {
  const d20::Exchange blow =
      blow_number(0, with_effects("+2 attack; +1 attack; enemy -1 defense",
                                  "enemy -4 attack; +5 defense in shots", 1, {plain_hit}));
  CHECK(blow.struck.margin == 12 + 2 + 2 + 1 - 4 - (12 - 1));
}

TEST_CASE("damage is floored before the multiple, and no grade bypasses reduction") {
  CHECK(damage_by(Side::a, with_effects("+2 damage", "", 1, {{20, 20, 1}}))[0] == 10);
  CHECK(damage_by(Side::a, with_effects("-9 damage", "", 1, {{20, 20, 1}}))[0] == 1);
  CHECK(damage_by(Side::a, with_effects("", "reduction 2", 1, {plain_hit}, "weapon_tier=5"))[0] ==
        3 + 4 - 2);
  CHECK(damage_by(Side::a, with_effects("", "reduction 1", 1, {{16, 20, 1}}, "",
                                        "light armor_tier=3"))[0] == 3 - 1 - 1);
}

TEST_CASE("any advantage cancels any disadvantage") {
  const auto roll = [](const char* a, const char* b) {
    return blow_number(0, with_effects(a, b, 1, {{10, 20, 4}})).struck.roll;
  };
  CHECK(roll("disadvantage", "") == 4);
  CHECK(roll("advantage; advantage", "enemy disadvantage") == 10);
}

TEST_CASE("extra attacks come at once, and one retaliation follows") {
  CHECK(story_of(with_effects("extra attack; extra attack once", "", 2, std::vector(20, whiff))) ==
        "a melee, a melee, a melee, b retaliation, b melee, a retaliation, "
        "a melee, a melee, b retaliation, b melee, a retaliation");
}

TEST_CASE("cavalry steps back only if its last blow hit") {
  CHECK(story_of(with_effects("extra attack", "", 1, {plain_hit, whiff, whiff}, "cavalry"))
            .find("back") == std::string::npos);
  CHECK(story_of(with_effects("extra attack", "", 1, {whiff, plain_hit, whiff}, "cavalry")) ==
        Has{"a back 1"});
}

TEST_CASE("a limited effect is spent by a miss, and comes back on the owner's Nth turn") {
  const std::vector hits(20, plain_hit);
  CHECK(damage_by(Side::a, with_effects("+4 damage every 2 rounds", "", 3, hits, "health=99",
                                        "health=99")) == std::vector{7, 3, 3, 3, 7, 3});
  CHECK(damage_by(Side::a, with_effects("+4 damage once", "", 1,
                                        {whiff, whiff, whiff, plain_hit})) == std::vector{0, 3});
}

TEST_CASE("an inflicted quality needs a hit, lasts its turns, and is not doubled") {
  const auto story = [](const char* b_effects, std::vector<D20Faces<int>> script) {
    script.resize(20, whiff);
    return story_of(with_effects("inflicts bleeding for 1 turn", b_effects, 2, script));
  };
  CHECK(story("", {plain_hit}) ==
        "a melee, b retaliation, b health 10, b melee, a retaliation, a melee, b retaliation, b "
        "recover, b melee, a retaliation");
  CHECK(story("", {whiff, whiff, whiff, plain_hit, plain_hit}) == Has{"b health 7"});
  CHECK(story("", {glance}).find("health") == std::string::npos);
  CHECK(story("ignores bleeding", {plain_hit}).find("health") == std::string::npos);
}

TEST_CASE("a unit bleeds before it heals, and at 0 it is too late") {
  const std::vector misses(9, whiff);
  CHECK(with_effects("bleeds 2; heals 9", "", 1, misses, "health_left=3").ending.left[Side::a] ==
        10);
  CHECK(with_effects("bleeds 2; heals 9", "", 1, misses, "health_left=2").ending ==
        Ending{Outcome::b_win, 1, {{2, 0}}, {{0, 15}}});
  CHECK(with_effects("heals 9", "", 1, misses, "health_left=9").ending ==
        Ending{Outcome::stalemate, 1, {{0, 0}}, {{15, 15}}});
}

TEST_CASE("a unit that crumbles stands, and a drain counts with the last blow") {
  const D20Faces<int> breaking{12, 1, 12};
  CHECK(with_effects("", "crumbles 3", 1, {breaking, whiff, whiff, whiff}, "", "health_left=7")
            .ending == Ending{Outcome::stalemate, 1, {{0, 6}}, {{15, 1}}});
  CHECK(with_effects("drains 9", "crumbles 4", 1, {breaking}, "health_left=9", "health_left=7")
            .ending == Ending{Outcome::a_win, 1, {{0, 7}}, {{15, 0}}});
}

TEST_CASE("the blow that diminishes a unit does not yet find it diminished") {
  CHECK(damage_by(Side::a, with_effects("+2 damage against diminished", "", 1,
                                        {plain_hit, whiff, whiff, plain_hit}, "",
                                        "health_left=9")) == std::vector{3, 5});
}

TEST_CASE("room cuts a skirmisher's steps short, and ground that it has gained counts") {
  const auto story = [](int distance) {
    return story_of(scripted({"longbow skirmish",
                              "human",
                              distance,
                              3,
                              {"rules.d20.room=1", "ancestries.human.movement=2"}},
                             std::vector(9, whiff)));
  };
  CHECK(story(8) ==
        "a shot, a back 1, b advance 4, a shot, b advance 4, a shot, b melee, a retaliation");
  CHECK(story(12).starts_with(
      "a advance 2, a shot, b advance 4, a shot, a back 2, b advance 4, a shot, a back 1"));
}

}  // namespace
}  // namespace sandtable::test
