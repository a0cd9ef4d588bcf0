#include <doctest/doctest.h>

#include "rules/d20/scripted.hpp"

namespace sandtable::test {
namespace {

constexpr D20Faces<int> ordinary_hit{12, 20, 12};
constexpr D20Faces<int> critical_hit{19, 20, 19};

/// Of the first blow of a human with these effects, on a target that is never diminished.
int damage_with(const std::string& effects, D20Faces<int> faces, const std::vector<int>& dice = {},
                const std::string& keys = "") {
  const d20::Fight fight = scripted({"trait " + keys,
                                     "health=100 defense=11",
                                     1,
                                     1,
                                     {"qualities.trait.effects='" + effects + "'"}},
                                    {faces}, dice);
  return blow_number(0, fight).struck.damage;
}

TEST_CASE("damage dice add to the stat before its floor and the attack table") {
  CHECK(damage_with("+2d6 damage", ordinary_hit, {2, 5}) == 10);
  CHECK(damage_with("+2d6+1 damage", critical_hit, {2, 5}) == 16);
  CHECK(damage_with("-6 damage; +1d8 damage", ordinary_hit, {2}) == 0);
  CHECK(damage_with("-6 damage; +1d8 damage", ordinary_hit, {8}) == 5);
  CHECK(damage_with("+1d4 damage", ordinary_hit, {6, 6, 3}, "damage=2d6-2") == 13);
}

TEST_CASE("damage on a natural 20 counts in that row alone") {
  CHECK(damage_with("+5 damage on a natural 20", {20, 20, 20}) == 16);
  CHECK(damage_with("+5 damage on a natural 20", critical_hit) == 4);
}

TEST_CASE("a unit that drains all regains what its blow has taken") {
  const auto health_after = [](const std::string& target) {
    return blow_number(0, scripted({"trait health_left=2 damage=6",
                                    target,
                                    1,
                                    1,
                                    {"qualities.trait.effects='drains all; drains 1'"}},
                                   {ordinary_hit}))
        .struck.striker_health;
  };
  CHECK(health_after("human") == 9);
  CHECK(health_after("health=2") == 5);
}

TEST_CASE("effects change movement for a turn") {
  const auto story_with = [](const std::string& effects) {
    return story_of(
        scripted({"trait", "hold", 40, 2, {"qualities.trait.effects='" + effects + "'"}}));
  };
  CHECK(story_with("+3 movement once") == Has{"a advance 14, b hold, a advance 8"});
  CHECK(story_with("+3 movement; half movement") == Has{"a advance 6"});
}

TEST_CASE("half, double and no damage come after the table and before reduction") {
  CHECK(damage_with("enemy takes half damage", critical_hit) == 2);
  CHECK(damage_with("enemy takes double damage; enemy reduction 1", critical_hit) == 7);
  CHECK(damage_with("enemy takes double damage; enemy takes half damage; enemy takes half damage",
                    critical_hit) == 4);
  CHECK(damage_with("enemy takes double damage; enemy takes no damage", critical_hit) == 0);
}

TEST_CASE("a stat's dice go with it, add up with those of the gear, and have a mean") {
  const Rules rules =
      rules_with({"ancestries.giant={like='human', damage='1d6+1'}",
                  "ancestries.cousin.like='giant'", "rules.d20.melee.maul.damage='1d4'"});
  const Weapon maul = *unit("cousin veteran maul", rules).melee;
  CHECK(maul.dice == std::vector<Dice>{{1, 6, 0}, {1, 4, 3}});
  CHECK(maul.damage == 9);
  CHECK(unit("cousin damage=5", rules).melee->dice.empty());
  const Unit hybrid = unit("hybrid damage=2d6 ranged_damage=3", rules);
  CHECK(hybrid.melee->dice == std::vector<Dice>{{2, 6, 0}});
  CHECK(hybrid.ranged->dice.empty());
  CHECK(error_in("\n[units.x]\ndamage = '21d6'") ==
        Has{":3: units.x.damage = \"21d6\": is past the limit"});
}

TEST_CASE("the chances of a sum of dice are those that can be counted") {
  std::vector<double> chances{1};
  for (const int sides : {6, 6, 4}) d20::add_die(chances, sides);
  std::vector<int> ways(14);
  for (std::size_t roll = 0; roll < 144; ++roll) ++ways[roll % 6 + roll / 6 % 6 + roll / 36];
  REQUIRE(chances.size() == ways.size());
  for (std::size_t total = 0; total < ways.size(); ++total)
    CHECK(chances[total] == Near{ways[total] / 144.0, 1e-15});
}

TEST_CASE("each chance to inflict has a roll of its own") {
  const auto story_with = [](const std::vector<int>& dice) {
    return story_of(scripted({"trait",
                              "health=100",
                              1,
                              1,
                              {"qualities.trait.effects='inflicts bleeding 30% of the time; "
                               "inflicts stunned 50% of the time'"}},
                             {ordinary_hit}, dice));
  };
  CHECK(story_with({31, 51}) == "a melee, b retaliation, b melee, a retaliation");
  CHECK(story_with({30, 51}) == "a melee, b retaliation, b health 95, b melee, a retaliation");
  CHECK(story_with({31, 50}) == "a melee, b retaliation, b health 97");
}

TEST_CASE("house rules of the attack table and of retaliation") {
  const auto first_blow = [](const std::string& rule, int face, const std::string& target) {
    return blow_number(0,
                       scripted({"human", target, 1, 1, {"rules.d20." + rule}}, {{face, 20, face}}))
        .struck;
  };
  CHECK(first_blow("natural_20_from=19", 19, "defense=40").damage == 6);
  CHECK(first_blow("natural_20_from=19", 18, "defense=40").damage == 0);
  CHECK(first_blow("natural_1_misses=false", 1, "defense=1").hit);
  CHECK_FALSE(first_blow("natural_1_misses=true", 1, "defense=1").hit);
  CHECK(first_blow("natural_1_misses=true", 1, "defense=1").damage == 0);
  CHECK(first_blow("damage.least_after_reduction=1", 12, "defense=12 armor=light armor_tier=5")
            .damage == 1);
  CHECK(story_of(scripted({"human", "human", 1, 1, {"rules.d20.retaliations=0"}})) ==
        "a melee, b melee");
  CHECK_FALSE(
      blow_number(0, scripted({"charge", "hold", 3, 1, {"rules.d20.charge_gives_advantage=false"}}))
          .blow.advantage);
}

}  // namespace
}  // namespace sandtable::test
