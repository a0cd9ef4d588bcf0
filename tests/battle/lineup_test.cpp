#include <cmath>

#include <doctest/doctest.h>

#include "battle/grid/policy/lineup.hpp"
#include "battle/random_scene.hpp"

namespace sandtable::test {
namespace {

TEST_CASE("a lineup's logarithm is within a sixth of a doubling") {
  for (std::int64_t amount = 1; amount < 1 << 30; amount += 1 + amount / 37)
    CHECK(grid::log_of(amount) ==
          Near{grid::doubling * std::log2(static_cast<double>(amount)), 2.4});
}

/// The draws of a unit's enemies that are within a reach of it.
int rivals_within(int reach, const grid::UnitState& unit, const grid::Lineup& lineup,
                  const grid::Board& board) {
  int draws = 0;
  for (const grid::UnitState* enemy : board.standing(enemy_of(unit.side)))
    draws += grid::distance(unit.tile, enemy->tile) <= reach ? lineup.of(*enemy).draw : 0;
  return draws;
}

TEST_CASE("a lineup that follows a battle change by change agrees with its board") {
  for_random_choices(25, [](grid::Game& game) {
    const grid::Board& board = game.board;
    grid::Lineup& lineup = game.policy.lineup();
    lineup.catch_up();
    lineup.appraise_all();
    for (const Side side : every<Side>()) {
      int engaged = 0;
      for (const grid::UnitState* unit : board.standing(side)) {
        const grid::Lineup::Member& member = lineup.of(*unit);
        const grid::Lineup::Pack& pack = lineup.pack_of(member);
        engaged += unit->engaged != 0 ? 1 : 0;
        REQUIRE(pack.at[member.lane()] == unit->tile);
        REQUIRE(member.health == unit->health);
        REQUIRE(member.is_held == board.is_held(*unit));
        REQUIRE(pack.melee_rivals[member.lane()] ==
                rivals_within(member.melee_reach, *unit, lineup, board));
        REQUIRE(pack.shot_rivals[member.lane()] ==
                rivals_within(member.shot_reach, *unit, lineup, board));
      }
      REQUIRE(lineup.totals(side).engaged == engaged);
    }
  });
}

}  // namespace
}  // namespace sandtable::test
