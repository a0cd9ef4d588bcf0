#include <doctest/doctest.h>

#include "battle/grid/sight.hpp"
#include "battle/scripted.hpp"
#include "support/battles.hpp"

namespace sandtable::test {
namespace {

using grid::Sight;

/// Side a's one shooter, at side b's one unit. Side b is the defender.
Sight sight_on(const std::string& map, const std::string& from, const std::string& to,
               const std::string& shooter = "longbow",
               const std::vector<std::string>& settings = {}) {
  const Stepped battle({{shooter + " @ " + from}, {"longbow @ " + to}, map, 1, settings});
  const grid::Board& board = battle.game.board;
  // Whoever can be shot at can shoot back.
  CHECK(sees(battle[1], tile(to), tile(from), board) ==
        (trace_sight(battle[0], tile(from), tile(to), board) != Sight::blocked));
  return sight_of(battle[0], tile(from), tile(to), board);
}

TEST_CASE("walls, gates, woods and hills stop a shot across them, and water does not") {
  for (const char* screen : {"#", "=", "W", "H"})
    CHECK(sight_on(fmt::format("..{}..", screen), "A1", "E1") == Sight::blocked);
  for (const char* other : {"X", "R", "^", "~"})
    CHECK(sight_on(fmt::format("..{}..", other), "A1", "E1") == Sight::clear);
  CHECK(sight_on("W...W", "A1", "E1") == Sight::clear);
  CHECK(sight_on("H.W#.", "A1", "E1") == Sight::clear);
  CHECK(sight_on("..#..", "A1", "E1", "artillery catapult") == Sight::clear);
  CHECK(sight_on("..#..", "A1", "E1", "artillery catapult",
                 {"rules.d20.battle.artillery_lobs=false"}) == Sight::blocked);
  CHECK(sight_on("..#..", "A1", "E1", "longbow", {"terrain.wall.blocks_sight=false"}) ==
        Sight::clear);
}

TEST_CASE("a line passes a corner unless both its tiles block") {
  CHECK(sight_on(".W./.../...", "A1", "C3") == Sight::clear);
  CHECK(sight_on(".W./W../...", "A1", "C3") == Sight::blocked);
  CHECK(sight_on(".W./.../...", "A1", "C2") == Sight::blocked);
  CHECK(sight_on("..W/W../...", "A1", "C2") == Sight::clear);
}

TEST_CASE("only a defender directly behind its wall mans it") {
  const std::string map = "......./......./#######/......./.......";
  CHECK(sight_on(map, "D5", "D2") == Sight::over_wall);
  CHECK(sight_on(map, "G4", "A2") == Sight::over_wall);
  CHECK(sight_on(map, "D4", "D1") == Sight::blocked);
  CHECK(sight_on(map, "D5", "D2", "longbow", {"rules.d20.battle.mans_walls=false"}) ==
        Sight::blocked);
  const Played shots({{"longbow hold @ D5"}, {"longbow hold @ D2"}, map});
  CHECK(sum_of(shots.blow(0).modifiers.defense) == 16);
  CHECK(sum_of(shots.blow(1).modifiers.defense) == 12);
  CHECK(Stepped({{"longbow @ D5"}, {"hold @ D1"}, map}).foul_of(0, grid::Deed::shoot, "D5", "D1") ==
        "it has no line of sight");
}

TEST_CASE("a wall protects the archers who man it") {
  CHECK(score_in(case_study("wall-blocks-nothing"), 300) < 0.3);
}

TEST_CASE("a shooter goes to where it can see") {
  for (const Doctrine doctrine : {Doctrine::nearest, Doctrine::combined}) {
    const Played battle({{"longbow movement=2 @ E6"},
                         {"hold @ E1"},
                         "........./........./..WWWWW../........./........./.........",
                         4},
                        {}, doctrine);
    CHECK(battle.story() == Has{"0 shot 1"});
  }
}

TEST_CASE("house rules keep shots from passing units, and out of melees") {
  const auto foul_with = [](const std::string& rule) {
    Stepped battle(
        {{"human @ C1", "longbow @ A1"}, {"hold @ D1"}, lane, 1, {"rules.d20.battle." + rule}});
    REQUIRE(battle.foul_among({battle.action(0, grid::Deed::melee, "C1", "D1")}).empty());
    REQUIRE(battle.foul_of(0, grid::Deed::wait, "C1").empty());
    return battle.foul_of(1, grid::Deed::shoot, "A1", "D1");
  };
  CHECK(foul_with("units_block_sight=false").empty());
  CHECK(foul_with("units_block_sight=true") == "it has no line of sight");
  CHECK(foul_with("shoots_into_melee=false") == "nobody may shoot into a melee");
}

}  // namespace
}  // namespace sandtable::test
