#include "battle/grid/policy/valuation.hpp"

#include <algorithm>

#include "battle/grid/legal.hpp"

namespace sandtable::detail::grid {

void Valuation::begin(const UnitState& unit, const Weights& weights, std::vector<Option>* all,
                      int span) {
  unit_ = &unit;
  weights_ = &weights;
  stance_ = setup_.params(unit.id).orders.stance;
  movement_ = board_.movement(unit);
  all_ = all;
  best_ = {};
  quarry_.reset();
  structure_.reset();
  outlook_.look(unit, weights, span);
  parting_.reset();
  gap_worth_ = shelter_worth_ = 0;
  posts_ = {};
  if (setup_.has_obstacles || setup_.field.objective) look_at_gaps();
}

// A unit with a stance strikes whenever it can, as in a duel. Any other does if the blow is fair.
bool Valuation::is_content() {
  if (best_.value == Option().value || board_.is_pinned(*unit_)) return false;
  if (stance_) return true;
  // Where a place is worth something in itself, a move may well be better.
  const bool has_place =
      own().aura_reach > 0 || gap_worth_ > 0 || shelter_worth_ > 0 || setup_.field.objective;
  return all_ == nullptr && !has_place && best_.value >= own().harm / 2;
}

void Valuation::offer_attacks() {
  if (shoots()) offer_shots();
  offer_melees();
  if (!board_.kind(*unit_).besieges) return;
  find_structure();
  offer_battering();
}

// A blow has been valued with no regard to where the unit would rather be.
void Valuation::offer_moves_too() {
  const bool has_shot = !unit_->has_action && shoots();
  has_shot ? outlook_.keep_caution() : find_quarry();
  const auto add_delay = [&](Option& option) {
    const bool keeps_move = option.action.to == unit_->tile && unit_->engaged == 0 && shoots();
    option.value -= delay_at(need_from(option.action.to) - (keeps_move ? movement_ : 0));
  };
  if (best_.value > Option().value) add_delay(best_);
  if (all_ != nullptr) std::ranges::for_each(*all_, add_delay);
  offer_moves();
}

Option Valuation::best_for(const UnitState& unit, const Weights& weights,
                           std::vector<Option>* all) {
  // Most often it has struck, and is held where it is. So it stays if it has work at a wall.
  if (!unit.has_action && !unit.may_step && (board_.is_held(unit) || is_at_work(unit)))
    return {{unit.id, Deed::wait, unit.facing, unit.tile}, 0};

  begin(unit, weights, all, std::max(1, unit.moves_left()) * board_.movement(unit));
  if (unit.may_step) {
    offer_steps();
  } else if (!unit.has_action || !offer_work_with_gear()) {
    if (unit.has_action) offer_attacks();
    if (!is_content()) offer_moves_too();
    if (unit.has_action && !is_attack(best_.action.deed)) offer_blow_at_broken();
  }
  best_.action = facing_the_threat(best_.action);
  return best_;
}

// Only the one that takes the tile gains by it. To join in would only expose the others.
Option Valuation::best_pursuit(const UnitState& routed, const Weights& weights,
                               std::vector<Option>* all) {
  const unsigned able = who_may_pursue(routed, board_);
  const UnitState& first = *first_of(able, routed, board_);
  Option best{{first.id, Deed::pursue, first.facing, first.tile, routed.tile}, 0};
  if (all != nullptr) all->push_back(best);
  for (const Direction way : board_.ways(routed.side)) {
    if ((able & bit_of(way)) == 0) continue;
    const UnitState& unit = *board_.at(step(routed.tile, way));
    begin(unit, weights, nullptr, 1);
    if (is_told(Stance::hold)) continue;
    const Tile to = board_.has_footing(routed.tile, unit.side) ? routed.tile : unit.tile;
    // Its defense is lower, and it cannot retaliate. All else being equal, it cuts the enemy down.
    const int harm = outlook_.danger_at(to) * 3 / 2;
    const Option option{
        {unit.id, Deed::pursue, unit.facing, unit.tile, routed.tile,
         static_cast<std::uint8_t>(bit_of(way))},
        1 + worth_of_place(to, 0) - outlook_.risk_of(harm) - worth_of_ending_at(unit.tile, 0)};
    if (all != nullptr) all->push_back(option);
    if (option.value > best.value) best = option;
  }
  return best;
}

// Whether it can get there is asked last, since few options come that far.
void Valuation::offer(Deed deed, Tile to, Tile target, int movement, int value) {
  if (!could_be_best(value)) return;
  if (to != unit_->tile && !paths_.reaches(*unit_, to, movement)) return;
  const Option option{{unit_->id, deed, unit_->facing, to, target}, value};
  if (all_ != nullptr) all_->push_back({facing_the_threat(option.action), value});
  if (value > best_.value) best_ = option;
}

// It can retaliate only against an enemy that it faces. One that has to come to it counts for more
// than a shooter.
Action Valuation::facing_the_threat(Action action) const {
  constexpr int less_pressing = 8;
  if (is_attack(action.deed) || !unit_->has_action) return action;
  const UnitState& threat =
      *std::ranges::min(board_.standing(enemy_of(unit_->side)), {}, [&](const UnitState* enemy) {
        return distance(action.to, enemy->tile) +
               (has_melee_weapon(board_.stats(*enemy).type) ? 0 : less_pressing);
      });
  const Direction way = board_.toward(unit_->side, action.to, threat.tile);
  if (progress(action.to, threat.tile, way) > progress(action.to, threat.tile, action.facing))
    action.facing = way;
  return action;
}

}  // namespace sandtable::detail::grid
