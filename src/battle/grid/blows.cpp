#include "battle/grid/blows.hpp"

#include <algorithm>

namespace sandtable::detail::grid {

void Blows::show_surroundings(const UnitState& unit, EffectList& from_allies, Party& party) const {
  from_allies.clear();
  for (const int id : board_.setup().givers[unit.side]) {
    const UnitState& giver = board_.unit(id);
    if (id == unit.id || !giver.stands()) continue;
    for (const CodedEffect& effect : board_.kind(giver).effects->for_allies) {
      const auto is_copy = [&](const CodedEffect* given) { return given->is_same_phrase(effect); };
      if (distance(giver.tile, unit.tile) <= effect.reach &&
          std::ranges::none_of(from_allies, is_copy))
        from_allies.push_back(&effect);
    }
  }
  party.terrain = board_.terrain(unit.tile);
  party.timers = &board_.state().timers[static_cast<std::size_t>(unit.id)];
  party.from_allies = from_allies;
}

bool Blows::flanks(const UnitState& unit, const UnitState& enemy) const {
  return unit.side != enemy.side && board_.is_held(enemy, &board_.unit(unit.id));
}

}  // namespace sandtable::detail::grid
