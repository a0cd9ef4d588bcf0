#include <doctest/doctest.h>

#include "battle/scripted.hpp"

namespace sandtable::test {
namespace {

const std::string square = "...../...../...../...../.....";
constexpr D20Faces<int> lands{15, 20, 15};

TEST_CASE("a splash strikes friend and foe round the target, before the retaliation") {
  const Played cleaving({{"cleave hold @ C3", "hold artillery ballista @ D2"},
                         {"hold @ C2", "hold @ B2", "hold @ A2"},
                         square});
  CHECK(cleaving.story().starts_with("0 melee 2, 0 melee 3, 0 melee 1, 2 retaliation 0"));
  Stepped battle({{"longbow fireball @ C5"},
                  {"hold @ C1", "hold @ D1", "hold @ C3"},
                  "...^./...../...../...../....."});
  battle.faces = lands;
  REQUIRE(battle.foul_of(0, grid::Deed::shoot, "C5", "C1").empty());
  CHECK(battle[2].health == battle[1].health);
  CHECK(battle[2].health < battle[3].health);
  CHECK(battle[2].engaged == 0);
}

TEST_CASE("a fire mage keeps its splash off friends, and finds the crowd") {
  const auto first_shot = [](std::vector<std::string> friends,
                             const std::vector<std::string>& enemies) {
    friends.insert(friends.begin(), "longbow fireball hold @ D6");
    const std::string story =
        Played({friends, enemies, "......./......./......./......./......./......."}, {},
               Doctrine::combined)
            .story();
    return story.substr(story.find("0 shot"), 8);
  };
  CHECK(first_shot({"hold @ C3", "hold @ E3"}, {"hold @ D3", "hold @ D1"}) == "0 shot 4");
  CHECK(first_shot({}, {"hold @ D4", "hold @ A1", "hold @ B1", "hold @ C1"}) == "0 shot 3");
}

TEST_CASE("a unit with one great shot keeps it for a target that is worth it") {
  const std::vector<std::string> settings{"qualities.slayer.effects='+40 damage once'"};
  const Played battle({{"shortbow slayer hold @ A1"},
                       {"health=2 damage=1 hold @ D1", "veteran advance @ P1"},
                       lane,
                       3,
                       settings},
                      {}, Doctrine::combined);
  CHECK(battle.story() == Has{"0 shot 2"});
  CHECK(battle.story().find("0 shot 2") < battle.story().find("0 shot 1"));
  const Played alone(
      {{"shortbow slayer hold @ A1"}, {"health=2 damage=1 hold @ D1"}, lane, 1, settings}, {},
      Doctrine::combined);
  CHECK(alone.story() == "0 shot 1");
}

TEST_CASE("a ward that can be used up is attacked, and one that cannot is not") {
  const auto story_with = [](const std::string& ward) {
    return Played({{"longbow hold @ A1"},
                   {"ward hold @ E1"},
                   lane,
                   1,
                   {"qualities.ward.effects='" + ward + "'"}},
                  {}, Doctrine::combined)
        .story();
  };
  CHECK(story_with("takes no damage 2 times") == "0 shot 1");
  CHECK(story_with("takes no damage").empty());
}

TEST_CASE("an aura for enemies reaches those within its tiles that do not ignore it") {
  const auto attack_of = [](const std::string& unit, const std::string& giver) {
    return sum_of(Played({{unit + " hold @ A1"},
                          {"hold @ B1", "dread hold @ " + giver},
                          lane,
                          1,
                          {"qualities.bold.effects='ignores dread'"}})
                      .blow(0)
                      .modifiers.attack);
  };
  CHECK(attack_of("human", "C1") == 1);
  CHECK(attack_of("human", "D1") == 2);
  CHECK(attack_of("bold", "C1") == 2);
  CHECK(attack_of("fearless", "C1") == 2);
}

TEST_CASE("a unit that is out of reach is struck in melee only once it has engaged") {
  const auto foul_for = [](const std::string& unit) {
    return Stepped({{unit + " @ A1"}, {"soaring @ C1"}, lane})
        .foul_of(0, grid::Deed::melee, "B1", "C1");
  };
  CHECK(foul_for("human") == "the target is out of reach of melee");
  CHECK(foul_for("flying").empty());
  for (const Doctrine doctrine : {Doctrine::nearest, Doctrine::combined})
    CHECK(Played({{"hold @ A1"}, {"soaring hold @ B1"}, lane, 2}, {}, doctrine)
              .story()
              .starts_with("1 melee 0, 0 retaliation 1, 0 melee 1"));
}

TEST_CASE("on the grid a unit can lose its turn, or be rooted to its tile") {
  const std::vector<std::string> settings{"qualities.slow.effects='cannot move once'",
                                          "qualities.asleep.effects='loses its turn 2 times'"};
  CHECK(Stepped({{"slow @ A1"}, {"hold @ E1"}, lane, 1, settings})
            .foul_of(0, grid::Deed::wait, "B1") == "it cannot move in this turn");
  CHECK(Played({{"asleep advance @ A1"}, {"hold @ E1"}, lane, 2, settings}, {}, Doctrine::combined)
            .tile_of(0) == "A1");
  CHECK(Played({{"asleep advance @ A1"}, {"hold @ E1"}, lane, 3, settings}, {}, Doctrine::combined)
            .tile_of(0) == "D1");
}

TEST_CASE("an effect can ask who strikes at a flank or the rear, or at a unit that leaves") {
  const std::vector<std::string> settings{
      "qualities.sly.effects='+1 damage while at flank; +3 damage while at_rear; takes no damage "
      "against parting'"};
  const auto damage_from = [&](const char* to) {
    Stepped battle({{"sly @ B3"}, {"hold health=40 @ C3"}, square, 1, settings});
    battle.game.board.unit(1).facing = Edge::south;
    REQUIRE(battle.foul_of(0, grid::Deed::melee, to, "C3").empty());
    const int health = battle[0].health;
    if (battle[0].has_move)
      CHECK((battle.foul_of(0, grid::Deed::wait, "A3").empty() && battle[0].health == health));
    return 40 - battle[1].health;
  };
  CHECK(damage_from("B3") == 4);
  CHECK(damage_from("C2") == 6);
  CHECK(
      Played({{"sly movement=6 @ C5"}, {"hold @ C3"}, square, 1, settings}, {}, Doctrine::combined)
          .story()
          .starts_with("0 advance C2, 0 melee 1"));
}

TEST_CASE("the table has the mean of a blow with damage dice") {
  Stepped battle({{"damage=2d6 @ A1"}, {"health=100 @ B1"}, lane});
  const grid::TabledBlow& blow =
      battle.game.blows.between(battle[0], battle[1], d20::Attack::melee);
  // Nine faces glance for half, rounded down, ten hit, and one doubles.
  const double mean = (9 * 3.25 + 10 * 7 + 14) / 20;
  CHECK(blow.mean_damage == Near{mean * grid::health_parts, 1});
  double by_rows = 0;
  for (const auto& [damage, chance] : blow.rows) by_rows += damage * chance / 400.0;
  CHECK(by_rows == Near{mean, 0.2});
}

}  // namespace
}  // namespace sandtable::test
