#include "battle/grid/policy/valuation.hpp"

#include <algorithm>

#include "battle/grid/legal.hpp"

namespace sandtable::detail::grid {

void Valuation::begin(const UnitState& unit, const Weights& weights, std::vector<Option>* all) {
  unit_ = &unit;
  weights_ = &weights;
  stance_ = setup_.params(unit.id).orders.stance;
  movement_ = board_.movement(unit);
  shoots_ = setup_.params(unit.id).as_ordered.shoots && !blows_.has_run_out(unit);
  all_ = all;
  best_ = {};
  quarry_ = {};
  structure_.reset();
  lineup_.appraise_all();
  own_ = &setup_.appraisal.of(unit.kind);
  outlook_ = {unit, weights, board_, lineup_};
  parting_.reset();
  gap_worth_ = shelter_worth_ = 0;
  posts_ = {};
  if (setup_.has_obstacles || setup_.field.objective) look_at_gaps();
  const bool has_shelter =
      unit.gear_health > 0 && !unit.conditions.manning && shoots() && needs_shelter();
  own_shelter_ = has_shelter ? unit.gear_at : std::nullopt;
  ward_ = to_hold_ = std::nullopt;
  is_to_escape_ = false;
  if (setup_.has_missions || board_.kind(unit).guards()) look_at_orders();
  has_place_ = own_shelter_ || own().has_aura() || own().minds_ground || to_hold_ ||
               is_to_escape_ || !is_by_its_ward(unit.tile) || gap_worth_ > 0 ||
               shelter_worth_ > 0 || setup_.field.objective || !setup_.structures.empty();
}

// A unit with a stance strikes whenever it can, as in a duel. Any other does if the blow is fair.
bool Valuation::is_content() {
  if (best_.value == Option().value || board_.is_pinned(*unit_)) return false;
  if (stance_) return true;
  // Where a place is worth something in itself, a move may well be better.
  return all_ == nullptr && !has_place_ && best_.value >= own().harm / 2;
}

void Valuation::offer_attacks() {
  if (shoots()) offer_shots();
  offer_melees();
  if (own().has_powers) offer_powers();
  if (!board_.kind(*unit_).besieges) return;
  find_structure();
  offer_battering();
}

// A blow has been valued with no regard to where the unit would rather be.
void Valuation::offer_moves_too() {
  const bool has_shot = !unit_->has_action && shoots();
  // For a unit that gets its shot in anyway, a lull is no reason to take risks.
  if (!has_place_ || !find_errand()) has_shot ? void(outlook_.caution = whole) : find_quarry();
  const auto add_delay = [&](Option& option) {
    const bool keeps_move = option.action.to == unit_->tile && unit_->engaged == 0 && shoots();
    option.value -=
        quarry_.delay_at(quarry_.need_from(option.action.to) - (keeps_move ? movement_ : 0));
  };
  const bool can_strike = best_.value > Option().value;
  if (can_strike) add_delay(best_);
  // Or two baits would each wait for the other's blow.
  if (can_strike && outlook_.caution == 0) outlook_.bait = 0;
  if (all_ != nullptr) std::ranges::for_each(*all_, add_delay);
  offer_moves();
}

Option Valuation::best_for(const UnitState& unit, const Weights& weights,
                           std::vector<Option>* all) {
  // Most often it has struck, and is held where it is. So it stays if it has work at a wall.
  if (!unit.has_action && !unit.may_step &&
      (unit.is_rooted || (board_.is_held(unit) && !blows_.keeps_move(unit)) || is_at_work(unit)))
    return {{unit.id, Deed::wait, unit.facing, unit.tile}, 0};

  begin(unit, weights, all);
  if (unit.may_step) {
    offer_steps();
  } else if (!unit.has_action || !offer_work_with_gear()) {
    if (unit.has_action) offer_attacks();
    if (!is_content()) offer_moves_too();
    if (unit.has_action && !is_attack(best_.action.deed)) offer_blow_at_broken();
  }
  // Nor may a search go against its orders.
  if (all != nullptr && best_.value > worth_of_an_order / 2)
    std::erase_if(*all, [&](const Option& other) {
      return other.value < best_.value - worth_of_an_order / 2;
    });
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
    begin(unit, weights, nullptr);
    if (is_told(Stance::hold) || !may_stray_to(routed.tile, Deed::pursue)) continue;
    const Tile to =
        !unit.is_rooted && board_.has_footing(routed.tile, unit) ? routed.tile : unit.tile;
    // Its defense is lower, and it cannot retaliate. All else being equal, it cuts the enemy down.
    const Option option{{unit.id, Deed::pursue, unit.facing, unit.tile, routed.tile,
                         static_cast<std::uint8_t>(bit_of(way))},
                        1 + worth_of_ending_at(to, 3 * whole / 2) - worth_of_ending_at(unit.tile)};
    if (all != nullptr) all->push_back(option);
    if (option.value > best.value) best = option;
  }
  return best;
}

// Whether it can get there is asked last, since few options come that far.
bool Valuation::offer(Deed deed, Tile to, Tile target, int value, std::size_t power) {
  if (value <= best_.value && all_ == nullptr) return true;
  if (!may_stray_to(to, deed)) return false;
  if (to != unit_->tile && !paths_.reaches(*unit_, to, movement_left(deed, *unit_, board_)))
    return false;
  const Option option{
      {unit_->id, deed, unit_->facing, to, target, 0, static_cast<std::uint8_t>(power)}, value};
  if (all_ != nullptr) all_->push_back({facing_the_threat(option.action), value});
  if (value > best_.value) best_ = option;
  return true;
}

Valuation::Risks Valuation::weigh(const Places& places) {
  dangers_.weigh(places, *unit_, outlook_);
  return {dangers_.harms(), dangers_.baits(), weighed(worth_of(*unit_), outlook_.care()),
          weighed(own().harm, outlook_.bait)};
}

int Valuation::worth_of_ending_at(Tile tile, Weight exposure) {
  one_place_.clear();
  one_place_.add(tile);
  return worth_of_place(tile) - weighed(weigh(one_place_).at(0), exposure);
}

// It can retaliate only against an enemy that it faces. One that has to come to it counts for more
// than a shooter.
Action Valuation::facing_the_threat(Action action) const {
  constexpr std::int16_t less_pressing = 8;
  if (is_attack(action.deed) || !unit_->has_action ||
      board_.standing(enemy_of(unit_->side)).empty())
    return action;
  const UnitState& threat = *lineup_.best(enemy_of(unit_->side), [&](const Lineup::Pack& pack) {
    return -pack.at.distance_to(action.to) - ((pack.melee_reach == 0) & less_pressing);
  });
  const Direction way = board_.toward(unit_->side, action.to, threat.tile);
  if (progress(action.to, threat.tile, way) > progress(action.to, threat.tile, action.facing))
    action.facing = way;
  return action;
}

}  // namespace sandtable::detail::grid
