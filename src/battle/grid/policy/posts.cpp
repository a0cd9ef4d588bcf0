// What a place is worth in itself.

#include <algorithm>

#include "base/contains.hpp"
#include "battle/grid/policy/valuation.hpp"

namespace sandtable::detail::grid {

// A gap is worth holding for a side that is outnumbered, unless the battle has begun elsewhere. So
// is it to keep behind one that a friend holds, or behind its own walls.
void Valuation::look_at_gaps() {
  const UnitState& unit = *unit_;
  bool is_held = outlook_.wins_by_waiting && !setup_.structures.empty();
  bool is_needed_elsewhere = false;
  for (const UnitState* other : board_.standing(unit.side)) {
    if (other == &unit) continue;
    const bool holds = gaps_.contain(other->tile);
    is_held = is_held || holds;
    is_needed_elsewhere = is_needed_elsewhere || (other->engaged != 0 && !holds);
  }
  constexpr int decisive = 3;
  const int odds = outlook_.wins_by_waiting ? decisive
                   : is_needed_elsewhere    ? 0
                                            : std::min(decisive, outlook_.outnumbered_by);
  if (odds <= 0) return;
  // The stronger side has to come, so this one waits for as long as that is near and not shooting.
  const bool is_awaited =
      std::ranges::any_of(board_.standing(enemy_of(unit.side)), [&](const UnitState* enemy) {
        return setup_.appraisal.of(enemy->kind).fights &&
               setup_.params(enemy->id).orders.stance != Stance::hold &&
               distance(enemy->tile, unit.tile) <= 2 * board_.movement(*enemy);
      });
  const Weight patience = is_awaited && outlook_.outshot <= whole / 2 ? whole : outlook_.caution;
  const int worth = weighed(weighed(own().harm * odds / decisive, weights_->gap), patience);
  if (outlook_.wins_by_waiting) posts_ = ways_.posts();
  if (own().fights && !outlook_.supports) {
    // A guard would rather fall at its post than let the enemy by.
    gap_worth_ = worth + (outlook_.wins_by_waiting ? worth_of(unit) : 0);
  } else if (is_held && !outlook_.supports) {
    shelter_worth_ = worth;
    enemy_steps_ = &ways_.enemy_steps(unit);
  }
}

bool Valuation::is_to_be_held(Tile tile) {
  if (gap_worth_ == 0) return false;
  // A guard has no call to go to every gap, but none to leave the one that it is in.
  const bool is_open_to_it = !outlook_.wins_by_waiting ||
                             (tile == unit_->tile && board_.is_beside_enemy(tile, unit_->side));
  return contains(posts_, tile) || (is_open_to_it && gaps_.contain(tile));
}

int Valuation::worth_of_special_place(Tile tile) {
  int worth = 0;
  if (is_to_be_held(tile)) worth += gap_worth_;
  // A shooter would be in the way there, and in reach of the enemy.
  if (!own().fights && (contains(posts_, tile) || is_gate(board_.terrain(tile))))
    worth -= own().harm;
  if (shelter_worth_ > 0 && (*enemy_steps_)[tile] == DistanceField::far) worth += shelter_worth_;
  if (own_shelter_ == tile) worth += own().harm;
  if (setup_.field.objective == tile) worth += worth_of_the_objective();
  if (setup_.has_missions) worth += worth_to_mission(tile);
  // Good ground is no reason to wait for ever.
  const int of_ground = own().on(board_.terrain(tile)).worth;
  worth += of_ground > 0 ? weighed(of_ground, outlook_.caution) : of_ground;
  if (own().bane_reach > 0) worth += worth_of_banes_from(tile);
  return own().aura_reach > 0 ? worth + worth_of_gifts_from(tile) : worth;
}

int Valuation::worth_of_banes_from(Tile tile) const {
  std::int64_t worth = 0;
  for (const UnitState* enemy : board_.standing(enemy_of(unit_->side))) {
    if (distance(tile, enemy->tile) <= own().bane_reach)
      worth += own().aura[static_cast<std::size_t>(enemy->kind)];
  }
  return weighed(worth / 2, weights_->aura);
}

// An ally that is out of reach still draws it, so that it keeps up with the army.
int Valuation::worth_of_gifts_from(Tile tile) const {
  const Appraisal::Of& giver = own();
  std::int64_t worth = 0;
  for (const UnitState* ally : board_.standing(unit_->side)) {
    if (ally == unit_) continue;
    const int gift =
        giver.aura[static_cast<std::size_t>(ally->kind)] * (ally->engaged != 0 ? 2 : 1);
    const int beyond = distance(tile, ally->tile) - giver.aura_reach;
    worth += beyond <= 0 ? gift : std::int64_t{gift} * movement_ / (2 * movement_ + 2 * beyond);
  }
  if (!outlook_.supports) return weighed(worth / 2, weights_->aura);
  // Of tiles that serve alike, the further from the enemy and the nearer home is the better.
  constexpr int far_enough = 10;
  int nearest = far_enough;
  for (const UnitState* enemy : board_.standing(enemy_of(unit_->side)))
    nearest = std::min(nearest, distance(tile, enemy->tile));
  const int shade = std::clamp(
      2 * nearest - progress(unit_->tile, tile, board_.ways(unit_->side).front()), -32, 32);
  return weighed(worth * (128 + shade) / 256, weights_->aura);
}

}  // namespace sandtable::detail::grid
