#include "battle/grid/blows.hpp"

#include <algorithm>

namespace sandtable::detail::grid {

void Blows::add_auras(const UnitState& unit, Side givers, EffectList& received) const {
  const bool is_hostile = givers != unit.side;
  for (const int id : board_.setup().givers[givers]) {
    const UnitState& giver = board_.unit(id);
    if (id == unit.id || !giver.stands()) continue;
    for (const CodedEffect& effect : board_.kind(giver).effects->auras) {
      const auto is_copy = [&](const CodedEffect* given) { return given->is_same_phrase(effect); };
      if (effect.is_hostile() != is_hostile || distance(giver.tile, unit.tile) > effect.reach ||
          std::ranges::any_of(received, is_copy))
        continue;
      if (!is_hostile ||
          !Bearer{*board_.kind(unit).effects, {}, 0, received}.ignores(effect.source))
        received.push_back(&effect);
    }
  }
}

void Blows::show_surroundings(const UnitState& unit, EffectList& received, Party& party) const {
  received.clear();
  add_auras(unit, unit.side, received);
  add_auras(unit, enemy_of(unit.side), received);
  party.timers = &board_.state().timers[static_cast<std::size_t>(unit.id)];
  party.plight = state_if(State::broken, unit.is_broken());
  party.stand_on(board_.terrain(unit.tile), board_.setup().effects, received);
}

void Blows::see_friends(const UnitState& unit, const UnitState& enemy, Party& party) const {
  if (unit.side == enemy.side) return;
  party.flanking = board_.is_held(enemy, &board_.unit(unit.id));
  if ((board_.setup().effects.states_asked & of_neighbours) == 0) return;
  for (const Direction way : every<Direction>()) {
    const UnitState* const ally = board_.enemy_at(step(enemy.tile, way), enemy.side);
    if (ally == nullptr || ally->id == unit.id || !ally->stands()) continue;
    party.plight |= state_if(State::outnumbering) |
                    state_if(State::surrounding, step(enemy.tile, opposite(way)) == unit.tile);
  }
}

}  // namespace sandtable::detail::grid
