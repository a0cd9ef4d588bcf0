#include <doctest/doctest.h>

#include "battle/grid/policy/reaches.hpp"
#include "battle/random_scene.hpp"

namespace sandtable::test {
namespace {

TEST_CASE("a reach rules out no move that the rules allow") {
  int moves = 0;
  for_random_choices(8, [&](grid::Game& game) {
    const grid::UnitState& unit = game.policy.next_unit();
    grid::Gaps gaps(game.board);
    grid::Reaches reaches(game.board, gaps);
    const grid::Reach* const reach = reaches.of(unit, gaps.held_by(enemy_of(unit.side)));
    if (reach == nullptr) return;
    const int march = 2 * game.board.movement(unit);
    game.board.setup().ground.for_each_tile([&](Tile to) {
      if (!game.paths.reaches(unit, to, march)) return;
      ++moves;
      REQUIRE(cost_of_move(unit.tile, to, reach) <= game.paths.cost_to(unit, to, march));
    });
  });
  CHECK(moves > 1'000);
}

TEST_CASE("a reach knows from which sides a unit could strike") {
  Stepped battle({{"human @ A4"}, {"human @ E1"}, "...../XX.XX/...../....."});
  grid::Gaps gaps(battle.game.board);
  grid::Reaches reaches(battle.game.board, gaps);
  const grid::Reach& reach = *reaches.of(battle[0], {});
  CHECK(reach[tile("C1")].sides == grid::bit_of(Edge::south));
  CHECK(reach[tile("C2")].sides == grid::bit_of(Edge::south));
  CHECK(reach[tile("B1")].sides == 0);
  const std::array held{tile("C2")};
  CHECK((*reaches.of(battle[0], held))[tile("C1")].sides == 0);
}

}  // namespace
}  // namespace sandtable::test
