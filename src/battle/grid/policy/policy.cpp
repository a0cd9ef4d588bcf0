#include "battle/grid/policy/policy.hpp"

#include <limits>

#include "base/assert.hpp"
#include "battle/grid/legal.hpp"

namespace sandtable::detail::grid {

const UnitState& Policy::next_unit() const {
  if (const UnitState* const routed = board_.shattering())
    return *first_of(who_may_pursue(*routed, board_), *routed, board_);
  const BattleState& state = board_.state();
  if (state.actor != nobody) return board_.unit(state.actor);
  const UnitState* next = nullptr;
  int most = std::numeric_limits<int>::min();
  for (const UnitState* unit : board_.standing(state.acting)) {
    if (unit->is_done()) continue;
    if (const int urgency = urgency_of(*unit); urgency > most) {
      next = unit;
      most = urgency;
    }
  }
  SANDTABLE_ASSERT(next != nullptr);
  return *next;
}

// The script takes its units type by type. By value, those with most choice go first, and then
// those in front, who make room. A unit that is held anyway can wait to see what is left to do, and
// one that supports sees where its allies have gone.
int Policy::urgency_of(const UnitState& unit) const {
  constexpr int rank = 1 << 14;  // More than any field has rows.
  constexpr ByEnum<UnitType, int> by_script{{{0, -3, -2, -1, -4}}};
  constexpr ByEnum<UnitType, int> by_value{{{0, 0, 0, 1, 2}}};
  const Setup& setup = board_.setup();
  const UnitType type = board_.stats(unit).type;
  if (setup.params(unit.id).orders.doctrine == Doctrine::nearest) return by_script[type] * rank;
  const int place = setup.appraisal.of(unit.kind).supports() ? -2
                    : unit.engaged != 0                      ? -1
                                                             : by_value[type];
  return place * rank + progress({}, unit.tile, board_.ways(unit.side).front());
}

// The script knows nothing of walls and equipment.
bool Policy::follows_script(const UnitState& unit) const {
  const Setup& setup = board_.setup();
  const bool besieges =
      board_.kind(unit).besieges && !setup.structures.empty() && unit.side != setup.field.defender;
  const bool has_gear = unit.gear_health > 0 || gear_on_field(unit, board_.kind(unit));
  return setup.params(unit.id).orders.doctrine == Doctrine::nearest && !besieges && !has_gear;
}

Action Policy::choose_for(const UnitState& unit, std::vector<Option>* all) {
  const UnitState* const routed = board_.shattering();
  if (follows_script(unit))
    return routed != nullptr ? nearest_.choose_pursuit(*routed) : nearest_.choose(unit);
  const Weights& weights = weights_[unit.side] != nullptr
                               ? *weights_[unit.side]
                               : weights_of(board_.setup().params(unit.id).orders.doctrine);
  return (routed != nullptr ? valuation_.best_pursuit(*routed, weights, all)
                            : valuation_.best_for(unit, weights, all))
      .action;
}

}  // namespace sandtable::detail::grid
