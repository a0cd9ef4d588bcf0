#include <algorithm>

#include <doctest/doctest.h>

#include "battle/scripted.hpp"

namespace sandtable::test {
namespace {

using grid::Deed;

Scene lane_of(const std::string& words, const std::string& enemy_at,
              const std::string& map = lane) {
  return {{words + " @ A1"}, {"hold @ " + enemy_at}, map, 5};
}

std::string foul_on_lane(const std::string& words, const std::string& enemy_at, Deed deed,
                         std::string_view to, const std::string& map = lane) {
  return Stepped(lane_of(words, enemy_at, map)).foul_of(0, deed, to, enemy_at);
}

TEST_CASE("an action is a move and a deed, or two moves, or a run") {
  CHECK(foul_on_lane("human", "F1", Deed::melee, "E1").empty());
  CHECK(foul_on_lane("human", "Z1", Deed::wait, "I1").empty());
  CHECK(foul_on_lane("human", "Z1", Deed::run, "Q1").empty());
  CHECK(foul_on_lane("human", "G1", Deed::melee, "F1") == "it cannot get that far");
  CHECK(foul_on_lane("human", "Z1", Deed::wait, "J1") == "it cannot get that far");
  CHECK(foul_on_lane("heavy", "Z1", Deed::run, "H1") == "it cannot get that far");
  CHECK(foul_on_lane("human", "Z1", Deed::wait, "F1", "~~~~" + lane) == "it cannot get that far");
  CHECK(foul_on_lane("brace", "Z1", Deed::brace, "B1") == "it cannot get that far");
}

TEST_CASE("a unit that attacks from where it stands keeps its move, but not its change of facing") {
  Stepped battle(lane_of("longbow", "J1"));
  CHECK(battle.foul_of(0, Deed::shoot, "A1", "J1").empty());
  CHECK(battle.foul_of(0, Deed::shoot, "A1", "J1") == "it has used its action");
  CHECK(battle.foul_of(0, Deed::run, "B1") == "that takes the whole turn");
  CHECK(battle.foul_of(0, Deed::wait, "F1") == "it cannot get that far");
  CHECK(battle.foul_among({{0, Deed::wait, Edge::west, tile("A1")}}) == Has{"before its action"});
  CHECK(battle.foul_of(0, Deed::wait, "E1").empty());
  CHECK(battle[0].facing == Edge::east);
  CHECK(battle.foul_of(0, Deed::wait, "E1") == "it is the other side's turn");
}

TEST_CASE("the referee refuses what the field or the unit does not allow") {
  CHECK(foul_on_lane("human", "C1", Deed::wait, "D1") == "it cannot get that far");
  CHECK(foul_on_lane("human", "C1", Deed::wait, "C1") == "it cannot stop there");
  CHECK(foul_on_lane("human", "C1", Deed::wait, "A2") == "that is off the field");
  CHECK(foul_on_lane("human", "C1", Deed::melee, "A1") == "it is not adjacent");
  CHECK(foul_on_lane("human", "C1", Deed::shoot, "A1") == "it does not shoot");
  CHECK(foul_on_lane("human", "C1", Deed::disengage, "B1") == "it is not engaged");
  CHECK(foul_on_lane("longbow", "Z1", Deed::shoot, "A1") == "it is out of reach");
  CHECK(foul_on_lane("longbow", "C1", Deed::shoot, "A1", "..^") == "the target is in cover");
  CHECK(foul_on_lane("artillery ballista", "F1", Deed::shoot, "B1") == Has{"moves or shoots"});
  CHECK(Stepped(lane_of("longbow", "C1")).foul_of(0, Deed::shoot, "A1", "B1") ==
        "no enemy is there");
  CHECK(Stepped(lane_of("human", "C1", ".#.")).foul_of(0, Deed::batter, "A1", "B1") ==
        Has{"only a ram or a siege attacker"});
  Stepped crew(lane_of("mans=ram", "F1"));
  CHECK(crew.foul_of(0, Deed::let_go, "A1").empty());
  CHECK(crew.foul_of(0, Deed::wait, "B1") == Has{"letting go"});
}

TEST_CASE("an engaged unit cannot brace") {
  Stepped battle({{"human @ A1"}, {"brace @ C1"}, lane, 5});
  CHECK(battle.foul_of(0, Deed::melee, "B1", "C1").empty());
  CHECK(battle.foul_of(1, Deed::brace, "C1") == "an engaged unit cannot brace");
}

TEST_CASE("a crossbow reloads with its move, before its shot or after it") {
  Stepped battle(lane_of("heavy_crossbow", "J1"));
  const grid::Action enemy_waits = battle.action(1, Deed::wait, "J1");
  CHECK(battle.foul_among({battle.action(0, Deed::shoot, "B1", "J1"), enemy_waits}).empty());
  CHECK(battle.foul_of(0, Deed::shoot, "C1", "J1") == "it must reload");
  CHECK(battle.foul_among({battle.action(0, Deed::shoot, "B1", "J1"), enemy_waits}).empty());
  CHECK(battle.foul_among({battle.action(0, Deed::reload, "C1"), enemy_waits}).empty());
  CHECK(battle
            .foul_among(
                {battle.action(0, Deed::shoot, "C1", "J1"), battle.action(0, Deed::reload, "C1")})
            .empty());
  CHECK_FALSE(battle[0].conditions.unloaded);
}

TEST_CASE("a side chooses which unit goes next, and one finishes before another begins") {
  Stepped battle({{"human @ A1", "longbow @ B1"}, {"hold @ J1"}, lane, 5});
  CHECK(battle.foul_of(1, Deed::shoot, "B1", "J1").empty());
  CHECK(battle.foul_of(0, Deed::wait, "C1") == Has{"yet to finish its turn"});
  CHECK(battle.foul_of(1, Deed::wait, "B1").empty());
  CHECK(battle.foul_of(1, Deed::wait, "C1") == "it has had its turn");
  CHECK(battle.foul_of(0, Deed::wait, "C1").empty());
}

TEST_CASE("cavalry's step is a choice that follows a hit") {
  Stepped battle({{"cavalry @ A1"}, {"hold @ F1"}, lane, 5});
  CHECK(battle.foul_of(0, Deed::step, "B1") == "it has earned no step");
  CHECK(battle.foul_of(0, Deed::melee, "E1", "F1").empty());
  CHECK(battle.foul_of(1, Deed::wait, "F1") == Has{"other side's turn"});
  CHECK(battle.foul_of(0, Deed::step, "C1") == "it cannot get that far");
  CHECK((legal_actions(battle.game.board, battle.game.paths) ==
         std::vector{battle.action(0, Deed::step, "E1"), battle.action(0, Deed::step, "D1")}));
  CHECK(battle.foul_of(0, Deed::step, "D1").empty());
  CHECK(battle[1].engaged == 0);
}

TEST_CASE("cavalry that may escape a retaliation takes it only if it stays") {
  for (const std::string_view to : {"D1", "E1"}) {
    Stepped battle(
        {{"cavalry @ A1"}, {"hold @ F1"}, lane, 5, {"rules.d20.cavalry_escapes_retaliation=true"}});
    CHECK(battle.foul_of(0, Deed::melee, "E1", "F1").empty());
    CHECK(battle[0].health == 15);
    CHECK(battle.foul_of(0, Deed::step, to).empty());
    CHECK(battle[0].health == (to == "E1" ? 12 : 15));
  }
}

TEST_CASE("pursuit is a choice that follows a shattering") {
  for (const bool pursues : {false, true}) {
    Stepped battle({{"human @ A1"},
                    {"artillery ballista @ B1", "hold @ J1"},
                    lane,
                    5,
                    {"rules.d20.diminished_share=1", "rules.d20.engines.ballista.health=20"}});
    battle.faces = {12, 1, 12};
    CHECK(battle.foul_of(0, Deed::melee, "A1", "B1").empty());
    CHECK(battle.foul_of(0, Deed::wait, "A1") == Has{"who pursues"});
    const std::vector<grid::Action> choices = legal_actions(battle.game.board, battle.game.paths);
    REQUIRE(choices.size() == 2);
    CHECK(battle.foul_among({choices[pursues ? 1 : 0]}).empty());
    CHECK(battle[1].fate == Fate::shattered);
    CHECK(battle[1].health == 20 - 3 - (pursues ? 6 : 3));
    CHECK(battle[0].tile == tile(pursues ? "B1" : "A1"));
    CHECK(battle[0].conditions.pursuing == pursues);
  }
}

TEST_CASE("the legal actions of a lone unit are those that can be counted by hand") {
  // It can stay or go to B1 or C1, each with four facings, run to either, or strike from C1.
  Stepped battle({{"human @ A1"}, {"hold @ D1"}, "....", 5});
  const std::vector<grid::Action> actions = legal_actions(battle.game.board, battle.game.paths);
  CHECK(std::ranges::count(actions, Deed::wait, &grid::Action::deed) == 3 * 4);
  CHECK(std::ranges::count(actions, Deed::run, &grid::Action::deed) == 2 * 4);
  CHECK(std::ranges::count(actions, battle.action(0, Deed::melee, "C1", "D1")) == 1);
  CHECK(actions.size() == 3 * 4 + 2 * 4 + 1);
}

TEST_CASE("a copy of the state goes on by itself") {
  Stepped battle({{"human @ A1"}, {"hold @ F1"}, lane, 5});
  const grid::BattleState copy = battle.game.board.state();
  CHECK(battle.foul_of(0, Deed::melee, "E1", "F1").empty());
  CHECK(battle[0].health == 12);
  CHECK(copy.units[0].health == 15);

  battle.game.board.load(copy);
  CHECK(battle.game.board.at(tile("A1"))->id == 0);
  CHECK(battle.game.board.at(tile("E1")) == nullptr);
  CHECK(battle.foul_of(0, Deed::wait, "E1").empty());
}

TEST_CASE("on open ground an enemy bars the way home, however far behind it stands") {
  Stepped battle({.a = {"human", "human"}, .b = {"human"}, .field = {.width = 1}});
  grid::Board& board = battle.game.board;
  CHECK(battle.game.paths.can_escape(battle[2]));
  board.put(board.unit(0), {0, 0}, grid::Move::Kind::advance);
  CHECK_FALSE(battle.game.paths.can_escape(battle[2]));
}

}  // namespace
}  // namespace sandtable::test
