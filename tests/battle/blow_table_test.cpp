#include <doctest/doctest.h>

#include "battle/scripted.hpp"

namespace sandtable::test {
namespace {

grid::TabledBlow first_blow_in(const Scene& scene, d20::Attack attack = d20::Attack::melee) {
  Stepped battle(scene);
  return battle.game.blows.between(battle[0], battle[1], attack);
}

TEST_CASE("a tabled blow has the chances that can be counted by hand") {
  // At +2 against 12, faces 1 to 9 glance for 1, 10 to 19 hit for 3, and a 20 does 6.
  const grid::TabledBlow plain = first_blow_in({{"human @ A1"}, {"human @ B1"}, lane});
  CHECK(plain.hit_chance == 11 * 20);
  CHECK(plain.mean_damage == (9 * 1 + 10 * 3 + 6) * grid::health_parts / 20);
  CHECK(plain.pass_chance == 6 * 20);  // At +5, it needs a 15.

  const grid::TabledBlow keen =
      first_blow_in({{"keen @ A1"},
                     {"human @ B1"},
                     lane,
                     1,
                     {"qualities.keen.effects='advantage; extra attack'"}});
  CHECK(keen.hit_chance == 400 - 9 * 9);
  CHECK(keen.harm() == 2 * keen.mean_damage);
}

TEST_CASE("what a blow inflicts counts as harm, unless the target ignores it") {
  // It wounds on 11 faces, and the target then bleeds 2 for two turns.
  CHECK(first_blow_in({{"barbs @ A1"}, {"human @ B1"}, lane}).aftermath ==
        2 * 2 * grid::health_parts * 11 / 20);
  CHECK(first_blow_in({{"barbs @ A1"}, {"undead @ B1"}, lane}).aftermath == 0);
}

TEST_CASE("the table tells a spent effect from one that is ready") {
  Stepped battle({{"ambush @ A1"}, {"health=99 @ B1"}, lane});
  const auto damage = [&] {
    return battle.game.blows.between(battle[0], battle[1], d20::Attack::melee).blow.damage.hit;
  };
  CHECK(damage() == 5);
  CHECK(battle.foul_of(0, grid::Deed::melee, "A1", "B1").empty());
  CHECK(battle[1].health == 99 - 5);
  CHECK(damage() == 3);
}

TEST_CASE("a blow's chance to put its target out is that of all its dice") {
  Stepped battle({{"two_handed @ A1"}, {"health_left=9 @ B1"}, lane});
  const grid::TabledBlow blow = battle.game.blows.between(battle[0], battle[1], d20::Attack::melee);
  double out = 0;
  for (std::uint32_t draw = 0; draw < d20_outcomes; ++draw)
    out += strike(blow.blow, d20_faces<int>(draw), 15, 9).out ? 1 : 0;
  const grid::Board& board = battle.game.board;
  CHECK(1.0 * board.setup().appraisal.toll(blow, board.kind(battle[1]), 9).is_out /
            grid::all_of_it ==
        Near{out / d20_outcomes, 0.001});
}

}  // namespace
}  // namespace sandtable::test
