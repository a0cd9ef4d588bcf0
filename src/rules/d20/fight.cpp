#include "rules/d20/fight.hpp"

#include "rules/d20/transition.hpp"

namespace sandtable::detail::d20 {

Fight fight(const Duel& duel, Side leader, const std::function<D20Faces<int>()>& roll) {
  Fight record{leader, {}, {Outcome::stalemate, duel.max_rounds}};
  BySide<int> health{{duel.units[Side::a].health, duel.units[Side::b].health}};
  Position position = opening(duel, leader);
  int round = 0;
  bool hit = false;
  while (true) {
    std::vector<Move> moves;
    const std::optional<int> rounds_begun = play_to_next_blow(duel, position, hit, &moves);
    for (Move& move : moves) {
      move.round += round;
      if (move.round <= duel.max_rounds) record.events.emplace_back(move);
    }
    record.is_standstill = !rounds_begun;
    if (!rounds_begun || round + *rounds_begun > duel.max_rounds) return record;
    round += *rounds_begun;

    const Side striker = position.striker();
    const Side target = enemy_of(striker);
    BlowModifiers modifiers;
    const Blow blow = aim(duel, position, &modifiers);
    itemise_diminished(blow, health[striker], health[target], modifiers);
    const D20Faces<int> faces = roll();
    const Landed<int> landed =
        land(blow, striker == Side::a, faces, Healths<int>{health[Side::a], health[Side::b]});
    record.events.emplace_back(
        Exchange{round, position, blow, modifiers, faces, health, landed.struck});
    health = {{landed.health.a, landed.health.b}};
    for (const Side side : every<Side>())
      record.ending.lost[side] = duel.units[side].health - health[side];
    hit = landed.struck.hit;
    if (landed.ends_duel) {
      record.ending.outcome = static_cast<Outcome>(landed.outcome);
      record.ending.rounds = round;
      return record;
    }
  }
}

}  // namespace sandtable::detail::d20
