#include <doctest/doctest.h>

#include "battle/scripted.hpp"

namespace sandtable::test {
namespace {

using grid::Deed;

// A human recruit has attack 2, damage 3, defense 12, health 15, morale 5 and movement 4.
constexpr D20Faces<int> miss{-20, 20, 1};
constexpr D20Faces<int> hit{12, 20, 1};
constexpr D20Faces<int> hit_that_breaks{12, 1, 1};

/// Any damage then calls for a morale check.
const std::vector<std::string> shaky{"rules.d20.diminished_share=1",
                                     "rules.d20.conditions.diminished={attack=0, defense=0}"};

}  // namespace

TEST_CASE("a unit moves once and acts once, or moves twice, or runs") {
  const auto story = [](const std::string& words, const std::string& enemy_at) {
    return Played({{words + " @ A1"}, {"hold @ " + enemy_at}, lane}).story();
  };
  CHECK(story("human", "F1") ==
        "0 advance E1, 0 melee 1, 1 retaliation 0, 1 melee 0, 0 retaliation 1");
  CHECK(story("human", "Z1") == "0 advance I1");
  CHECK(story("run", "Z1") == "0 run Q1");
  CHECK(story("run heavy", "Z1") == "0 run G1");
}

TEST_CASE("a unit walks round what it cannot cross, and a flier does not") {
  CHECK(Played({{"human @ A4"}, {"hold @ A1"}, "..../..../XXX./...."}).story() ==
        "0 advance B1, 1 melee 0, 0 retaliation 1");
  CHECK(Played({{"flying @ A4"}, {"hold @ A1"}, "..../..../XXX./...."}).story() ==
        Has{"0 melee 1"});
}

TEST_CASE("difficult ground takes 2 movement to leave") {
  CHECK(Played({{"human @ A1"}, {"hold @ L1"}, "~~~........."}).story() == "0 advance F1");
}

TEST_CASE("a unit retaliates once a round, and only against the enemy that it faces") {
  const auto story = [](const std::string& target) {
    return Played({{"hold @ B3", "hold @ A2", "hold @ B1"}, {target + " @ B2"}, ".../.../..."})
        .story();
  };
  CHECK(story("hold") == Has{"0 melee 3, 3 retaliation 0, 1 melee 3, 2 melee 3, 3 melee"});
  CHECK(story("hold two_fronts") ==
        Has{"0 melee 3, 3 retaliation 0, 1 melee 3, 2 melee 3, 3 retaliation 2, 3 melee"});
}

TEST_CASE("flanking adds flank_bonus, which is 0") {
  Scene scene{{"hold @ B3", "hold @ A2"}, {"hold @ B2"}, ".../.../..."};
  CHECK(Played(scene).blow(2).blow.edge == 2 - 12);
  scene.settings = {"rules.d20.flank_bonus=3"};
  CHECK(Played(scene).blow(0).blow.edge == 2 - 12);
  CHECK(Played(scene).blow(2).blow.edge == 2 + 3 - 12);
}

TEST_CASE("cavalry that hits steps back for free, if it has room") {
  const std::string stays = "0 melee 1, 1 retaliation 0, 1 melee 0, 0 retaliation 1";
  CHECK(Played({{"cavalry @ A2"}, {"hold @ A1"}, "././."}, {hit}).story() ==
        "0 melee 1, 1 retaliation 0, 0 back A3");
  CHECK(Played({{"cavalry @ A2"}, {"hold @ A1"}, "././."}, {miss}).story() == stays);
  CHECK(Played({{"cavalry @ A2"}, {"hold @ A1"}, "./."}, {hit}).story() == stays);
}

TEST_CASE("leaving an engagement draws a parting attack, and a disengage does not") {
  for (const Deed deed : {Deed::wait, Deed::disengage}) {
    Stepped battle({{"human @ A1"}, {"human @ B1"}, lane, 5});
    CHECK(battle
              .foul_among({battle.action(0, Deed::melee, "A1", "B1"),
                           battle.action(0, Deed::wait, "A1"), battle.action(1, deed, "D1")})
              .empty());
    CHECK(battle[1].health == 15 - 3 - (deed == Deed::wait ? 3 : 0));
  }
}

TEST_CASE("a broken unit leaves on its turn, or at once if it breaks on its own") {
  const Scene scene{{"hold @ A2"}, {"hold @ A1", "hold @ C1"}, ".../...", 1, shaky};
  const Played on_theirs(scene, {hit_that_breaks});
  CHECK(on_theirs.story() == "0 melee 1, 1 withdraw A1");
  CHECK(on_theirs[1].fate == Fate::withdrew);
  CHECK(on_theirs[1].lost == 3);
  CHECK(Played(scene, {miss, miss, miss, hit_that_breaks})
            .story()
            .ends_with("1 melee 0, 0 retaliation 1, 1 withdraw A1"));
}

TEST_CASE("a broken unit that is damaged checks again, and shatters if it fails") {
  Scene scene{
      {"hold @ B3", "hold @ A2"}, {"hold @ B2", "hold @ E1"}, "...../...../.....", 1, shaky};
  scene.settings.emplace_back("ancestries.human.health=40");
  CHECK(Played(scene, {hit_that_breaks, hit})[2].fate == Fate::withdrew);
  const Played shattered(scene, {hit_that_breaks, hit_that_breaks});
  CHECK(shattered.story() == "0 melee 2, 1 melee 2, 0 pursue B2, 1 pursue B2, 0 take B2");
  CHECK(shattered[2].fate == Fate::shattered);
  CHECK(shattered[2].lost == 3 + 3 + 6 + 6);
}

TEST_CASE("with no way home a broken unit shatters") {
  const Played cut_off(
      {{"hold @ A3", "hold @ A1"}, {"hold @ A2", "hold @ C1"}, ".X./.X./.X.", 1, shaky},
      {hit_that_breaks, miss});
  CHECK(cut_off.story() == Has{"2 cut_off A2"});
  CHECK(cut_off[2].fate != Fate::withdrew);
}

TEST_CASE("a pursuer is at -2 defense and does not retaliate") {
  const Played routed(
      {{"hold @ A4"}, {"hold artillery ballista @ A3", "human @ A1"}, "./././.", 1, shaky},
      {hit_that_breaks});
  CHECK(routed.story() ==
        "0 melee 1, 0 pursue A3, 1 destroyed A3, 0 take A3, 2 advance A2, 2 melee 0");
  CHECK(routed.blow(1).blow.edge == 2 - (12 - 2));
}

TEST_CASE("a unit that is engaged with another enemy cannot pursue") {
  Stepped battle({{"human @ A2"}, {"hold @ A1", "artillery ballista @ B2"}, ".X/..", 2, shaky});
  battle.faces = miss;
  CHECK(battle
            .foul_among({battle.action(0, Deed::melee, "A2", "A1"),
                         {0, Deed::wait, Edge::north, tile("A2")},
                         battle.action(1, Deed::wait, "A1"),
                         battle.action(2, Deed::wait, "B2")})
            .empty());
  battle.faces = hit_that_breaks;
  CHECK(battle.foul_of(0, Deed::melee, "A2", "B2").empty());
  CHECK(battle[2].health == 8 - 3 - 3);
  CHECK(battle[2].fate == Fate::shattered);
  CHECK_FALSE(battle[0].conditions.pursuing);
}

TEST_CASE("artillery moves or shoots, and its miss lands further for each 5 that it missed by") {
  CHECK(Played({{"artillery ballista @ A1"}, {"hold @ L1"}, lane}).story() == "0 advance B1");
  Scene scene{{"artillery ballista @ A1"}, {"hold @ C1", "hold @ D1", "hold @ E1"}, lane};
  CHECK(Played(scene, {{6, 20, 1}}).story() == "0 shot 1");
  const Played near(scene, {{2, 20, 1}});
  CHECK(near.story() == "0 shot 1, 0 scatter D1, 0 stray 2");
  CHECK(near[1].lost == 0);
  CHECK(near[2].lost == 5);
  CHECK(Played(scene, {{1, 20, 1}}).story() == "0 shot 1, 0 scatter E1, 0 stray 3");
}

TEST_CASE("artillery that leaves a melee leaves its engine, and shoots once it has regained it") {
  Stepped battle({{"human @ A1"}, {"artillery ballista @ B1"}, lane, 9});
  battle.faces = miss;
  const grid::Action stay = battle.action(0, Deed::wait, "A1");
  CHECK(battle.foul_among({battle.action(0, Deed::melee, "A1", "B1"), stay}).empty());
  CHECK(battle.foul_of(1, Deed::shoot, "B1", "A1") == "an engaged unit cannot shoot");
  CHECK(battle.foul_among({battle.action(1, Deed::disengage, "C1"), stay}).empty());
  CHECK(battle.foul_of(1, Deed::shoot, "C1", "A1") == "it has left its engine");
  CHECK(battle.foul_of(1, Deed::take_up, "B1").empty());
  CHECK(battle.foul_of(1, Deed::shoot, "B1", "A1") == Has{"moves or shoots"});
  CHECK(battle.foul_among({battle.action(1, Deed::wait, "B1"), stay}).empty());
  CHECK(battle.foul_of(1, Deed::shoot, "B1", "A1").empty());
}

TEST_CASE("a unit in cover cannot be shot at, but by artillery, which aims at the tile") {
  CHECK(Played({{"hold longbow @ A3"}, {"hold @ A1"}, "././."}).story() == "0 shot 1");
  CHECK(Played({{"hold longbow @ A3"}, {"hold @ A1"}, "^/./."}).story().empty());
  CHECK(Played({{"hold artillery ballista @ A3"}, {"hold @ A1"}, "^/./."}, {hit})[1].lost == 5);
}

TEST_CASE("only siege attackers harm a structure, through its damage reduction") {
  const Played played(
      {{"human @ A3", "siege_attacker two_handed @ B3"}, {"hold @ B1"}, ".../#=#/..."}, {hit});
  CHECK(played.story() == "1 melee gate");
  CHECK(played.blow(0).struck.health == 30 - (5 - 2));
}

TEST_CASE("a gate lets its defenders through") {
  CHECK(Played({{"hold @ B4"}, {"human @ B1"}, ".../#=#/.../..."}).story() ==
        Has{"1 advance B3, 1 melee 0"});
}

TEST_CASE("a ram moves at its own pace, shelters its crew, and wins by felling the objective") {
  const Played played({{"mans=ram @ A7"}, {"hold longbow @ A1"}, "./=/././././.", 9, {}, "A2"},
                      {hit, hit, hit});
  CHECK(played.story() == "0 advance A3, 0 melee gate, 0 melee gate, 0 melee gate");
  CHECK(played.ending().outcome == Outcome::a_win);
  CHECK(played.ending().rounds == 4);
}

TEST_CASE("a crew is at -5 attack and defense while it mans equipment") {
  const Played played({{"mans=ram @ A9"}, {"human @ A1"}, "./=/././././././.", 1, {}, "A2"});
  CHECK(played.story() == "0 advance A5, 1 advance A4, 1 melee 0, 0 retaliation 1");
  CHECK(played.blow(0).blow.edge == 2 - (12 - 5));
  CHECK(played.blow(1).blow.edge == 2 - 5 - 12);
}

TEST_CASE("letting go takes a crew's move, and it is manning until its next turn") {
  const Played played({{"advance mans=ram @ A3"}, {"hold @ A2"}, "././.", 2});
  CHECK(played.story().starts_with(
      "0 let_go A3, 0 melee 1, 1 retaliation 0, 1 melee 0, 0 retaliation 1, 0 melee 1"));
  CHECK(played.blow(0).blow.edge == 2 - 5 - 12);
  CHECK(played.blow(2).blow.edge == 2 - (12 - 5));
  CHECK(played.blow(4).blow.edge == 2 - 12);
}

TEST_CASE("a ram, and a siege attacker in melee, damage equipment") {
  Stepped rammed({{"mans=ram @ A3"}, {"mans=mobile_fortification @ A2"}, "././."});
  CHECK(rammed.foul_of(0, Deed::ram, "A3", "A2").empty());
  CHECK(rammed[1].gear_health == 20 - (12 - 2));
  Stepped axed({{"siege_attacker two_handed @ A3"}, {"mans=ram @ A1"}, "././."});
  CHECK(axed.foul_of(0, Deed::batter, "A2", "A1").empty());
  CHECK(axed[1].gear_health == 30 - (5 - 2));
  CHECK(axed[1].engaged == 0);
}

TEST_CASE("an army retreats at the end of a round, and takes parting attacks") {
  Scene scene{{"hold @ A2", "hold @ C3"}, {"hold @ A1"}, ".../.../...", 9};
  scene.armies[Side::a].retreat.after_round = 2;
  const Played timed(scene);
  CHECK(timed.story().ends_with(
      "0 retreat A2, 2 parting 0, 0 withdraw A2, 1 retreat C3, 1 withdraw C3"));
  CHECK(timed.ending().outcome == Outcome::b_win);
  CHECK(timed.ending().rounds == 2);
  CHECK(timed[1].fate == Fate::withdrew);

  scene.armies[Side::a].retreat = {.at_percent_lost = 10};
  CHECK(Played(scene, {miss, hit}).ending().rounds == 1);  // 3 of 30.
  scene.armies[Side::a].retreat = {.at_percent_lost = 11};
  CHECK(Played(scene, {miss, hit}).ending().outcome == Outcome::stalemate);
  scene.armies[Side::a].retreat = scene.armies[Side::b].retreat = {1};
  CHECK(Played(scene).ending().outcome == Outcome::mutual);
}

TEST_CASE("a siege tower opens a way over a wall") {
  CHECK(Played({{"mans=siege_tower @ A4"}, {"hold @ A1"}, "./#/./.", 2}).story() ==
        Has{"0 advance A3, 0 dock A2, 0 advance A2, 0 melee 1"});
}

TEST_CASE(
    "a carried fortification is put down, and then takes the shots of siege attackers alone") {
  const Played played({{"hold carries=mobile_fortification @ A1"},
                       {"hold longbow @ H1", "hold artillery ballista @ I1"},
                       lane},
                      {hit});
  CHECK(played.story() == "0 put_down A1, 2 shot mobile_fortification");
}

TEST_CASE("a tile is won by holding it, and the defender wins by holding out") {
  Scene scene{{"human @ A5"}, {"hold @ E1"}, "...../...../...../...../.....", 2, {}, "A1"};
  CHECK(Played(scene).story() == "0 advance A1, 0 seize A1");
  CHECK(Played(scene).ending().outcome == Outcome::a_win);
  scene.rounds = 1;
  CHECK(Played(scene).ending().outcome == Outcome::b_win);
}

TEST_CASE("a stalemate has a cause") {
  CHECK(Played({{"hold @ A3"}, {"hold @ A1"}, "././.", 5}).ending().cause == Stalemate::standoff);
  CHECK(Played({{"hold @ A2"},
                {"hold @ A1"},
                "./.",
                5,
                {"ancestries.human.damage=0", "rules.d20.damage.least_critical=0"}},
               {hit})
            .ending()
            .cause == Stalemate::harmless);
  CHECK(Played({{"hold @ A2"}, {"hold @ A1"}, "./.", 5}).ending().cause == Stalemate::out_of_time);
}

}  // namespace sandtable::test
