#include <algorithm>

#include "battle/grid/policy/valuation.hpp"

namespace sandtable::detail::grid {

// What a unit's orders, and either side's mission, add to the worth of a place.

template <class TilesOff>
bool Valuation::is_among_first(int count, TilesOff tiles_off) const {
  // Of equals, the first in the order of deployment.
  bool is_earlier = true;
  const int own_way = tiles_off(*unit_);
  for (const UnitState* other : board_.standing(unit_->side)) {
    is_earlier = is_earlier && other != unit_;
    if (other == unit_ || setup_.params(other->id).orders.stance == Stance::hold ||
        board_.kind(*other).guards())
      continue;
    const int lead = own_way * board_.movement(*other) - tiles_off(*other) * movement_;
    if (lead > 0 || (lead == 0 && is_earlier)) --count;
  }
  return count > 0;
}

// A mission takes only the units that are best placed for it, and the rest fight.
void Valuation::look_at_orders() {
  const UnitState& unit = *unit_;
  const Kind& kind = board_.kind(unit);
  ward_ = kind.post;
  for (const UnitState* other :
       kind.ward != nobody ? board_.standing(unit.side) : std::span<const UnitState* const>()) {
    if (other != unit_ && other->kind == kind.ward &&
        (!ward_ || distance(unit.tile, other->tile) < distance(unit.tile, *ward_)))
      ward_ = other->tile;
  }
  if (!setup_.has_missions) return;
  const int rounds_left = setup_.max_rounds - board_.state().round + 1;
  for (const Side side : {enemy_of(unit.side), unit.side}) {
    const std::optional<Tile> tile = setup_.mission_of(side).holds;
    const int takers = rounds_left <= 2 ? 3 : 1;
    // One that went ahead sooner would have to stand there alone. The way may take twice the
    // distance.
    if (tile && rounds_left <= 3 + distance(unit.tile, *tile) / movement_ &&
        board_.has_footing(*tile, unit) && is_among_first(takers, [&](const UnitState& any) -> int {
          if (!board_.has_footing(*tile, any)) return beyond_any_field;
          const int tiles = distance(any.tile, *tile);
          return board_.admits(*tile, any)
                     ? std::min(paths_.cost_to(any, *tile,
                                               rounds_left * board_.furthest_move(any) + tiles),
                                int{beyond_any_field})
                     : tiles;
        }))
      to_hold_ = tile;
  }
  if (const std::optional<int> wanted = setup_.mission_of(unit.side).escapes) {
    is_to_escape_ = is_among_first(*wanted - board_.escaped(unit.side), [&](const UnitState& any) {
      return setup_.tiles_to_escape(any.tile, any.side);
    });
  }
}

int Valuation::worth_to_mission(Tile tile) const {
  const bool is_held_there = tile == unit_->tile && unit_->engaged != 0;
  if (is_to_escape_ && setup_.tiles_to_escape(tile, unit_->side) == 0 && !is_held_there)
    return 4 * typical_worth + worth_of(*unit_);
  if (to_hold_ != tile) return 0;
  return board_.state().round + 1 >= setup_.max_rounds ? 8 * (typical_worth + worth_of(*unit_))
                                                       : typical_worth;
}

bool Valuation::is_about_to_score(const UnitState& enemy) const {
  const Mission& its = setup_.mission_of(enemy.side);
  return its.holds == enemy.tile || setup_.mission_of(unit_->side).holds == enemy.tile ||
         (its.escapes &&
          setup_.tiles_to_escape(enemy.tile, enemy.side) <= board_.furthest_move(enemy));
}

bool Valuation::find_errand() {
  const UnitState& unit = *unit_;
  if (!may_move() || !unit.has_move) return false;
  std::optional<int> need;
  if (!is_by_its_ward(unit.tile)) {
    need = ways_.to(unit, {ward_.value_or(unit.tile), setup_.rules.guard_reach});
  } else if (is_to_escape_) {
    const std::array<Direction, 4>& ways = board_.ways(unit.side);
    const Tile ahead = step(unit.tile, ways[0], setup_.tiles_to_escape(unit.tile, unit.side));
    goals_.clear();
    for (const Direction hand : {ways[1], ways[2]}) {
      for (Tile tile = ahead; setup_.ground.contains(tile); tile = step(tile, hand))
        goals_.push_back({tile, 0});
    }
    std::erase_if(goals_,
                  [&](const Ways::Goal& goal) { return !board_.can_stop(unit, goal.tile); });
    need = ways_.to_any(unit, goals_);
  } else if (to_hold_ && board_.can_stop(unit, *to_hold_)) {
    need = ways_.to(unit, {*to_hold_, 0});
  }
  if (!need) return false;
  follow(*need, typical_worth + worth_of(unit), whole);
  quarry_.stride = 0;  // To be within a move of it is not enough.
  return true;
}

}  // namespace sandtable::detail::grid
