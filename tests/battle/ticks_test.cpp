#include <doctest/doctest.h>

#include "battle/scripted.hpp"

namespace sandtable::test {
namespace {

using grid::Deed;

const std::string five_by_five = "...../...../...../...../.....";

Scene scene_with(const std::string& effects, std::vector<std::string> a, std::vector<std::string> b,
                 int rounds = 3) {
  return {std::move(a),
          std::move(b),
          five_by_five,
          rounds,
          {"qualities.trait.effects='" + effects + "'"}};
}

// Any die but a blow's shows its middle, so a morale check by an effect rolls 10.

TEST_CASE("panic spreads from unit to unit, as far as it reaches") {
  Stepped battle(
      scene_with("allies within 1: checks morale when it falls", {"damage=50 @ A2"},
                 {"trait @ A1", "trait @ B1", "trait @ C1", "trait morale=10 @ D1", "human @ E1"}));
  REQUIRE(battle.foul_of(0, Deed::melee, "A2", "A1").empty());
  CHECK(battle[2].fate == Fate::withdrew);
  CHECK(battle[3].fate == Fate::withdrew);
  CHECK(battle[4].stands());
  CHECK(battle[5].stands());
}

TEST_CASE("a broken unit that rallies has its turn, and one that fails leaves") {
  for (const bool is_brave : {false, true}) {
    Stepped battle(
        scene_with(is_brave ? "allies within 4: rallies at +5" : "allies within 4: rallies at +4",
                   {"human @ A2"}, {"health_left=8 @ A1", "trait @ E1"}));
    battle.faces.morale = 1;
    REQUIRE(battle.foul_of(0, Deed::melee, "A2", "A1").empty());
    REQUIRE(battle[1].is_broken());
    REQUIRE(battle.foul_of(0, Deed::wait, "A2").empty());
    CHECK(battle[1].stands() == is_brave);
    CHECK(battle[1].is_fresh() == is_brave);
  }
}

TEST_CASE("a unit that heals when destroyed stays, and sends no burst until it falls") {
  Stepped battle(scene_with("heals 4 when destroyed once; all within 1: bleeds 3 when destroyed",
                            {"damage=50 @ C2", "damage=50 @ B1"},
                            {"trait damage=0 @ C1", "human @ D1", "human @ E1"}));
  REQUIRE(battle
              .foul_among(
                  {battle.action(0, Deed::melee, "C2", "C1"), battle.action(0, Deed::wait, "C2")})
              .empty());
  CHECK(battle[2].health == 4);
  CHECK(battle[3].health == 15);
  REQUIRE(battle.foul_of(1, Deed::melee, "B1", "C1").empty());
  CHECK(battle[2].fate == Fate::destroyed);
  for (const int id : {0, 1, 3}) CHECK(battle[id].health == 12);
  CHECK(battle[4].health == 15);
}

TEST_CASE("the last unit of a side takes nobody with it") {
  Stepped battle(
      scene_with("all within 1: bleeds 99 when destroyed", {"damage=50 @ C2"}, {"trait @ C1"}));
  REQUIRE(battle.foul_of(0, Deed::melee, "C2", "C1").empty());
  CHECK(battle.game.board.state().outcome == Outcome::a_win);
  CHECK(battle[0].health == 15);
}

TEST_CASE("a kill sets off its trigger") {
  Stepped battle(scene_with("heals 5 when it kills except against undead",
                            {"trait damage=50 health_left=8 @ C2"}, {"human @ C1", "human @ E5"}));
  REQUIRE(battle.foul_of(0, Deed::melee, "C2", "C1").empty());
  CHECK(battle[0].health == 13);
}

TEST_CASE("a push ends the melee, unless something is in the way") {
  Stepped battle(scene_with("enemy is pushed 2 when it hits", {"trait @ C5", "trait @ A2"},
                            {"human @ C4", "human @ A1", "human @ C2"}));
  REQUIRE(battle
              .foul_among({battle.action(0, Deed::melee, "C5", "C4"),
                           battle.action(0, Deed::wait, "C5"),
                           battle.action(1, Deed::melee, "A2", "A1")})
              .empty());
  CHECK(battle[2].tile == tile("C3"));
  CHECK(battle[0].engaged == 0);
  CHECK(battle[0].health == 15);
  CHECK(battle[3].tile == tile("A1"));
  CHECK(battle[1].engaged != 0);
}

TEST_CASE("a power takes the action, and reaches only whom it says") {
  Stepped battle(scene_with(
      "one enemy within 3 and all within 1: bleeds 2d6 unless undead instead of attacking once",
      {"trait @ C5", "human @ C3"}, {"human @ C2", "undead @ B2", "human @ C1", "human @ E2"}));
  CHECK(battle.foul_of(0, Deed::use, "C5", "C3") == "the power reaches nobody there");
  CHECK(battle.foul_of(0, Deed::use, "C5", "C1") == "the power reaches nobody there");
  CHECK(battle.foul_of(1, Deed::use, "C3", "C2") == "it has no such power ready");
  REQUIRE(battle.foul_of(0, Deed::use, "C5", "C2").empty());
  for (const int id : {1, 2, 4}) CHECK(battle[id].health == 9);
  for (const int id : {0, 3, 5}) CHECK(battle[id].health == 15);
  CHECK(battle[0].dealt == 12);
  CHECK(battle.foul_of(0, Deed::use, "C5", "C2") == "it has used its action");
}

TEST_CASE("a healer goes to the ally that needs it, and fights if none does") {
  const auto story_with = [](const std::string& ally) {
    return Played(scene_with("one ally within 1: heals 9 instead of attacking",
                             {"trait damage=1 @ A5", "hold @ B5", ally + " veteran hold @ E5"},
                             {"hold @ A1"}, 1),
                  {}, Doctrine::combined)
        .story();
  };
  CHECK(story_with("health_left=3") == Has{"0 use"});
  CHECK(story_with("health_left=3") == Has{"2 health 12"});
  CHECK_FALSE(story_with("") == Has{"0 use"});
}

TEST_CASE("a shooter closes on an enemy that it cannot attack from afar") {
  const Played battle({{"longbow @ A1"}, {"stealth hold @ P1"}, lane, 8}, {}, Doctrine::combined);
  CHECK(battle.story() == Has{"0 shot 1"});
  CHECK(battle.blow(0).turn.distance <= 2);
}

TEST_CASE("a unit that always retaliates answers every attack, from any side") {
  const std::string story =
      Played(scene_with("always retaliates", {"human @ C2", "human @ B1", "human @ D1"},
                        {"trait @ C1"}, 1))
          .story();
  for (const char* answer : {"3 retaliation 0", "3 retaliation 1", "3 retaliation 2"})
    CHECK(story == Has{answer});
}

TEST_CASE("conditions see the friends round a target, and the tags that auras give") {
  const auto damage_with = [](const std::string& effects, const std::string& ally) {
    Stepped battle(scene_with(effects, {"trait @ C4", "trait @ " + ally}, {"human @ C3"}));
    REQUIRE(battle.foul_of(0, Deed::melee, "C4", "C3").empty());
    return 15 - battle[2].health;
  };
  CHECK(damage_with("+1 damage while outnumbering; +2 damage while surrounding", "A1") == 3);
  CHECK(damage_with("+1 damage while outnumbering; +2 damage while surrounding", "B3") == 4);
  CHECK(damage_with("+1 damage while outnumbering; +2 damage while surrounding", "C2") == 6);
  CHECK(damage_with("allies within 1: counts as holy; +1 damage unless holy", "C5") == 3);
  CHECK(damage_with("allies within 1: counts as holy; +1 damage unless holy", "A5") == 4);
}

TEST_CASE("with a roll for initiative, a side may act twice in a row") {
  const Job job =
      job_in({{"hold @ A1"}, {"hold @ Z1"}, lane, 3, {"rules.d20.battle.rolls_initiative=true"}});
  grid::DiceFrom dice([] { return D20Faces<int>{}; }, [](int /*sides*/) { return 2; });
  grid::Game game(setup_in(job));
  game.board.deploy({});
  game.referee.begin_battle(dice);
  std::string turns;
  for (; !game.is_over(); game.referee.apply(game.policy.choose(), dice))
    turns += name_of(game.board.state().acting);
  CHECK(turns == "abbaab");
}

TEST_CASE("a cone widens, a line does not, and what is suffered meets resistance and morale") {
  const auto healths_after = [](const std::string& shape) {
    Stepped battle(scene_with(shape + " of 3: suffers 8 instead of attacking",
                              {"trait fire @ C5", "health=20 @ B3"},
                              {"fireproof @ C4", "human @ B4", "thick_hide @ C3", "human @ A2",
                               "morale=10 @ C2", "human @ C1"}));
    REQUIRE(battle.foul_of(0, Deed::use, "C5", "C4").empty());
    std::string healths;
    for (int id = 1; id < 8; ++id)
      healths += fmt::format("{}{} ", battle[id].health, battle[id].is_broken() ? "!" : "");
    return healths;
  };
  CHECK(healths_after("cone") == "12 11 15 8 7! 7 15 ");
  CHECK(healths_after("line") == "20 11 15 8 15 7 15 ");
}

TEST_CASE("a blow that an effect gives reaches over a friend, and is not answered") {
  Stepped battle(scene_with("one enemy within 2: is struck instead of attacking",
                            {"trait damage=3 @ C4", "human @ C3"}, {"human @ C2"}));
  REQUIRE(battle.foul_of(0, Deed::use, "C4", "C2").empty());
  CHECK(battle[2].health == 12);
  CHECK(battle[2].engaged == 0);
  CHECK(battle[0].health == 15);
}

TEST_CASE("after a kill, the free blow falls on the most wounded enemy, and only once a round") {
  Stepped battle(scene_with("+0 attack", {"overrun damage=50 @ C3"},
                            {"human @ C2", "human @ B3", "health_left=12 @ D3"}));
  REQUIRE(battle.foul_of(0, Deed::melee, "C3", "C2").empty());
  CHECK(battle[2].health == 15);
  CHECK(battle[3].fate == Fate::destroyed);
}

TEST_CASE("a unit tramples those of a sort that it passes, and no others") {
  const auto scene = [](const std::string& blocker) {
    return Scene{{"trample @ A1"}, {blocker + " @ B1", "human @ Z1"}, lane, 3};
  };
  Stepped battle(scene("hold"));
  REQUIRE(battle.foul_of(0, Deed::wait, "C1").empty());
  CHECK(battle[1].health == 12);
  CHECK(Stepped(scene("cavalry")).foul_of(0, Deed::wait, "C1") == "it cannot get that far");
}

TEST_CASE("a guard takes the blow for its ward, if its chance comes up") {
  for (const int percent : {49, 50}) {
    Stepped battle(scene_with(fmt::format("allies within 1: is shielded {}% of the time", percent),
                              {"damage=3 @ C3"}, {"human @ C2", "trait @ C1"}));
    REQUIRE(battle.foul_of(0, Deed::melee, "C3", "C2").empty());
    CHECK(battle[1].health == (percent == 50 ? 15 : 12));
    CHECK(battle[2].health == (percent == 50 ? 12 : 15));
  }
}

TEST_CASE("a trigger may wait for a natural roll, or come before the attack") {
  const auto healths_after = [](const std::string& effects, int roll) {
    Stepped battle(scene_with(effects + "; enemy cannot retaliate", {"trait damage=2 @ C3"},
                              {"human @ C2", "human @ A1"}));
    battle.faces.attack = roll;
    REQUIRE(battle.foul_of(0, Deed::melee, "C3", "C2").empty());
    return fmt::format("{} {}", battle[0].health, battle[1].health);
  };
  CHECK(healths_after("bleeds 4 when it rolls a natural 1", 1) == "11 14");
  CHECK(healths_after("bleeds 4 when it rolls a natural 1", 12) == "15 13");
  CHECK(healths_after("enemy checks morale when it attacks", 12) == "15 15");
  CHECK(healths_after("enemy checks morale at +10 when it attacks", 12) == "15 13");
}

TEST_CASE("a morale check halves what is suffered, rounded down") {
  for (const int modifier : {9, 10}) {
    Stepped battle(scene_with(
        fmt::format("line of 3: suffers 1d6+2 instead of attacking halved by a morale check at +{}",
                    modifier),
        {"trait @ C3"}, {"morale=0 @ C2"}));
    REQUIRE(battle.foul_of(0, Deed::use, "C3", "C2").empty());
    CHECK(battle[1].health == (modifier == 10 ? 13 : 10));
  }
}

TEST_CASE("a unit may be kept from a parting attack") {
  const Played battle({{"hit_and_run @ A1"},
                       {"human @ B1"},
                       lane,
                       3,
                       {},
                       {},
                       {},
                       {.distance = 1},
                       {{Force{.retreat = {1}}, Force{}}}});
  CHECK(battle.story().find("retreat") != std::string::npos);
  CHECK(battle.story().find("parting") == std::string::npos);
}

TEST_CASE("ground may add to the range of shots from it") {
  const auto foul_with = [](int range) {
    return Stepped({{"thrown @ A1"},
                    {"human @ Z1"},
                    'T' + lane,
                    1,
                    {fmt::format("terrain.tower={{letter='T', range={}}}", range)}})
        .foul_of(0, Deed::shoot, "A1", "Z1");
  };
  CHECK(foul_with(0) == "it is out of reach");
  CHECK(foul_with(24).empty());
}

TEST_CASE("a unit shoots whom it is told to, though the splash falls on its friends") {
  const Played battle({{"artillery catapult fireball targets=elf @ A4", "hold @ A2"},
                       {"elf damage=0 hold @ A1", "hold @ C1"},
                       ".../.../.../..."},
                      {}, Doctrine::combined);
  CHECK(battle.story().find("0 shot 2") != std::string::npos);
}

TEST_CASE("even a glancing blow sets off what waits for damage") {
  Stepped battle(scene_with("bleeds 5 when damaged", {"human @ C3"}, {"trait @ C2"}));
  battle.faces.attack = 5;
  REQUIRE(battle.foul_of(0, Deed::melee, "C3", "C2").empty());
  CHECK(battle[1].health == 15 - 1 - 5);
}

TEST_CASE("a power cannot pick a unit that is hidden") {
  Stepped battle(scene_with("one enemy within 8: suffers 3 instead of attacking", {"trait @ C5"},
                            {"stealth @ C1"}));
  CHECK(battle.foul_of(0, Deed::use, "C5", "C1") == "the power reaches nobody there");
  CHECK(battle.foul_of(0, Deed::use, "C3", "C1").empty());
}

TEST_CASE("a unit that may not turn freely faces the way that it has gone") {
  Stepped battle(
      {{"human @ C5"}, {"human @ A1"}, five_by_five, 3, {"rules.d20.battle.turns_freely=false"}});
  REQUIRE(battle.foul_of(0, Deed::wait, "E5").empty());
  CHECK(battle[0].facing == Edge::east);
}

TEST_CASE("a harmless enemy is attacked, however long it will take") {
  const Played battle(scene_with("cannot attack; cannot retaliate", {"human @ C3"},
                                 {"trait undead health=100 health_left=45 hold @ C2"}, 9),
                      {}, Doctrine::combined);
  CHECK(battle.story().find("0 melee 1") != std::string::npos);
}

TEST_CASE("an archer closes on a target that it cannot shoot from afar") {
  const Played battle({{"longbow @ A1"}, {"stealth hold @ G1"}, lane, 2});
  CHECK(battle.story().starts_with("0 advance E1"));
}

TEST_CASE("a unit that is summoned comes on where the kill has fallen") {
  Scene scene =
      scene_with("summons skeleton when it kills",
                 {"trait damage=50 @ C3", "human arrives=99 @ A5", "skeleton arrives=99 @ A5"},
                 {"human @ C2", "human @ E1"});
  Stepped battle(scene);
  REQUIRE(battle.foul_of(0, Deed::melee, "C3", "C2").empty());
  CHECK(battle[1].is_awaited());
  CHECK(battle[2].stands());
  CHECK(battle[2].tile == tile("C2"));
}

TEST_CASE("a unit that moves on keeps what is left of its move") {
  Stepped battle(scene_with("moves on after attacking", {"trait @ C5"}, {"human @ C3"}));
  REQUIRE(battle.foul_of(0, Deed::melee, "C4", "C3").empty());
  CHECK(battle.foul_of(0, Deed::wait, "A2") == "it cannot get that far");
  CHECK(battle.foul_of(0, Deed::wait, "A3").empty());
  const Played raid({{"hit_and_run movement=9 @ J1"}, {"ogre hold @ L1"}, lane}, {},
                    Doctrine::combined);
  CHECK(raid.story() == Has{"0 melee 1"});
  CHECK(raid.tile_of(0) != "K1");
}

TEST_CASE("house rules can stop a move beside an enemy, and let a miss hit a friend") {
  Scene scene{{"human @ B5", "flying @ D5"},
              {"human @ C3"},
              five_by_five,
              1,
              {"rules.d20.battle.stops_beside_enemies=true"}};
  Stepped battle(scene);
  CHECK(battle.foul_of(0, Deed::wait, "B3").empty());
  CHECK(battle.foul_of(1, Deed::wait, "D1").empty());
  scene.map = "X...X/X...X/X...X/X...X/X...X";
  CHECK(Stepped(scene).foul_of(0, Deed::wait, "B2") == "it cannot get that far");

  for (const int face : {4, 5}) {
    Stepped melee({{"health=30 @ C2", "shortbow @ C5"},
                   {"damage=0 defense=20 health=50 @ C1"},
                   five_by_five,
                   1,
                   {"rules.d20.battle.friendly_fire=4"}});
    melee.faces = {face, 20, face};
    REQUIRE(melee
                .foul_among({melee.action(0, Deed::melee, "C2", "C1"),
                             melee.action(0, Deed::wait, "C2"),
                             melee.action(1, Deed::shoot, "C5", "C1")})
                .empty());
    CHECK((melee[0].health < 30) == (face == 4));
  }
}

TEST_CASE("the rules can give every unit a quality") {
  const Rules rules = rules_with({"rules.qualities=['skittish']"});
  CHECK(has_quality(unit("artillery ballista", rules), "skittish"));
  CHECK_FALSE(has_quality(unit("human"), "skittish"));
}

}  // namespace
}  // namespace sandtable::test
