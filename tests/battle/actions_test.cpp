#include <doctest/doctest.h>

#include "battle/scripted.hpp"

namespace sandtable::test {
namespace {

using grid::Walk;

/// A battle that is stepped by hand, in which every attack hits.
struct Stepped {
  explicit Stepped(const Scene& scene)
      : job(job_in(scene)),
        board(std::get<grid::Setup>(battle_in(job.engagement)->setup)),
        paths(board),
        referee(board, paths, [] {
          return D20Faces<int>{12, 20, 12};
        }) {
    board.deploy({}, {});
    referee.begin_battle();
  }

  /// Applies each in turn, and gives the rule that the first illegal one breaks.
  std::string foul_among(const std::vector<grid::UnitAction>& actions) {
    try {
      for (const grid::UnitAction& action : actions) referee.apply(action);
    } catch (const grid::IllegalAction& foul) {
      return foul.what();
    }
    return "";
  }

  Job job;
  grid::Board board;
  grid::Pathfinder paths;
  grid::Referee referee;
};

Walk east(std::size_t tiles, Walk::Gait gait = Walk::Gait::advance) {
  return {gait, decltype(Walk::steps)(tiles, Edge::east)};
}

std::string foul_of(const std::string& words, const std::string& enemy_at,
                    const std::vector<grid::UnitAction>& actions, const std::string& map = lane) {
  return Stepped({{words + " @ A1"}, {"hold @ " + enemy_at}, map, 5}).foul_among(actions);
}

}  // namespace

TEST_CASE("the referee allows a move and an action, and no more") {
  const grid::Melee blow{Edge::east};
  CHECK(foul_of("human", "F1", {east(4), blow}).empty());
  CHECK(foul_of("human", "Z1", {east(4), east(4)}).empty());
  CHECK(foul_of("human", "Z1", {east(16, Walk::Gait::run)}).empty());
  CHECK(foul_of("human", "G1", {east(5), blow}) == "it has used its action");
  CHECK(foul_of("human", "B1", {blow, blow}) == "it has used its action");
  CHECK(foul_of("human", "Z1", {east(9)}) == "it is too far");
  CHECK(foul_of("human", "Z1", {east(5)}, "~~~~" + lane) == "it is too far");
  CHECK(foul_of("human", "Z1", {east(1), east(5, Walk::Gait::run)}) == "that takes the whole turn");
  CHECK(foul_of("brace", "Z1", {east(1), grid::Brace{}}) == "that takes the whole turn");
  CHECK(foul_of("human", "B1", {blow, grid::Face{Edge::west}}) == Has{"change of facing"});
}

TEST_CASE("the referee refuses what the field or the unit does not allow") {
  const grid::Shoot shot{1};
  CHECK(foul_of("human", "C1", {east(3)}) == "its way is blocked");
  CHECK(foul_of("human", "C1", {Walk{{}, {Edge::north}}}) == "its way is blocked");
  CHECK(foul_of("human", "C1", {grid::Melee{Edge::east}}) == "no enemy is there");
  CHECK(foul_of("human", "C1", {shot}) == "it does not shoot");
  CHECK(foul_of("longbow", "Z1", {shot}) == "it is out of reach");
  CHECK(foul_of("longbow", "C1", {grid::Shoot{0}}) == "no enemy is there");
  CHECK(foul_of("longbow", "C1", {shot}, "..^") == "the target is in cover");
  CHECK(foul_of("heavy_crossbow", "F1", {shot, grid::EndTurn{}, grid::EndTurn{}, shot}) ==
        "it must reload");
  CHECK(foul_of("artillery ballista", "F1", {east(1), shot}) == Has{"moves or shoots"});
  CHECK(foul_of("human", "C1", {grid::Batter{{1, 0}}}, ".#.") ==
        Has{"only a ram or a siege attacker"});
  CHECK(foul_of("mans=ram", "F1", {grid::LetGo{}, east(1)}) == Has{"letting go"});
  CHECK(foul_of("human", "F1", {grid::GiveOrders{1, {}}}) == Has{"only a standing friend"});
}

TEST_CASE("a refused action changes nothing, and a copy of the state goes on by itself") {
  Stepped battle({{"human @ A1"}, {"hold @ F1"}, lane, 5});
  battle.referee.apply(east(2));
  const grid::BattleState copy = battle.board.state();
  CHECK(battle.foul_among({east(3)}) == "its way is blocked");
  CHECK(battle.foul_among({east(2), grid::EndTurn{}, grid::Melee{Edge::west}}).empty());
  CHECK(battle.board.unit(0).health == 12);
  CHECK(copy.units[0].health == 15);

  battle.board.load(copy);
  CHECK(battle.referee.actor()->id == 0);
  CHECK(battle.board.at({2, 0})->id == 0);
  CHECK(battle.board.at({4, 0}) == nullptr);
  CHECK(battle.foul_among({east(2), grid::Melee{Edge::east}}) == "it has used its action");
}

}  // namespace sandtable::test
