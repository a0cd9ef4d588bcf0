#include <doctest/doctest.h>

#include "base/contains.hpp"
#include "battle/grid/policy/landmarks.hpp"
#include "battle/random_scene.hpp"

namespace sandtable::test {
namespace {

TEST_CASE(
    "the landmarks near a unit include all cover, difficult ground and gaps, and none twice") {
  constexpr int radius = 5;
  int found = 0;
  for_random_choices(8, [&](grid::Game& game) {
    const grid::UnitState& unit = game.policy.next_unit();
    std::vector<Tile> listed;
    grid::Landmarks(game.board).for_each_near(unit, radius, [&](Tile near) {
      REQUIRE(grid::distance(near, unit.tile) <= radius);
      REQUIRE_FALSE(contains(listed, near));
      listed.push_back(near);
    });
    grid::Gaps gaps(game.board);
    game.board.setup().ground.for_each_tile([&](Tile any) {
      const grid::Terrain terrain = game.board.terrain(any);
      if (grid::distance(any, unit.tile) > radius || !is_walkable(terrain) ||
          (terrain.number == 0 && !gaps.contain(any)))
        return;
      ++found;
      REQUIRE(contains(listed, any));
    });
  });
  CHECK(found > 100);
}

}  // namespace
}  // namespace sandtable::test
