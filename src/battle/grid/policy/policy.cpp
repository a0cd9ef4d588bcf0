#include "battle/grid/policy/policy.hpp"

#include "base/assert.hpp"
#include "battle/grid/legal.hpp"

namespace sandtable::detail::grid {

const UnitState& Policy::next_unit() {
  if (const UnitState* const routed = board_.shattering())
    return *first_of(who_may_pursue(*routed, board_), *routed, board_);
  const BattleState& state = board_.state();
  if (state.actor != nobody) return board_.unit(state.actor);
  lineup_.catch_up();
  const UnitState* const next =
      lineup_.best(state.acting, [](const Lineup::Pack& pack) { return pack.urgency; });
  SANDTABLE_ASSERT(next != nullptr);
  return *next;
}

// The script knows nothing of walls, equipment, powers, zones of control, orders and missions, and
// needs an enemy on the field.
bool Policy::follows_script(const UnitState& unit) const {
  const Setup& setup = board_.setup();
  if (setup.params(unit.id).orders.doctrine != Doctrine::nearest) return false;
  const bool besieges =
      board_.kind(unit).besieges && !setup.structures.empty() && unit.side != setup.field.defender;
  const bool has_gear = unit.gear_health > 0 || gear_on_field(unit, board_.kind(unit));
  const bool has_orders = board_.kind(unit).guards() || !board_.kind(unit).priorities.empty();
  return !besieges && !has_gear && !has_orders && !setup.appraisal.of(unit.kind).has_powers &&
         !setup.has_missions && !setup.rules.stops_beside_enemies &&
         !board_.standing(enemy_of(unit.side)).empty();
}

Action Policy::choose_for(const UnitState& unit, std::vector<Option>* all) {
  lineup_.catch_up();
  const UnitState* const routed = board_.shattering();
  if (follows_script(unit))
    return routed != nullptr ? nearest_.choose_pursuit(*routed) : nearest_.choose(unit);
  const Weights& weights = weights_[unit.side] != nullptr
                               ? *weights_[unit.side]
                               : weights_of(board_.setup().params(unit.id).orders.doctrine,
                                            board_.state().opening.temper[unit.side]);
  return (routed != nullptr ? valuation_.best_pursuit(*routed, weights, all)
                            : valuation_.best_for(unit, weights, all))
      .action;
}

}  // namespace sandtable::detail::grid
