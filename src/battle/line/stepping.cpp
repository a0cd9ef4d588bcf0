// A 3d6 battle in which people make the choices. The sides take turns to send in one free unit, and
// then each aims its shooters.

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/contains.hpp"
#include "battle/line/battle_line.hpp"

namespace sandtable::detail::line {

std::optional<Outcome> BattleLine::begin() {
  set_out();
  bring_on_arrivals();
  return outcome_now();
}

std::vector<Id> BattleLine::choosers() const {
  std::vector<Id> ids;
  if (state_.standing(Side::a) == 0 || state_.standing(Side::b) == 0) return ids;
  for (const Side side : {state_.next_to_pair, enemy_of(state_.next_to_pair)}) {
    if (!state_.has_changed || is_volley_next()) break;
    std::ranges::copy_if(state_.line[side], std::back_inserter(ids),
                         [&](Id id) { return is_free(id); });
    if (!ids.empty() && !enemies_open_to(ids.front()).empty()) return ids;
    ids.clear();
  }
  for (const Side side : every<Side>()) {
    std::ranges::copy_if(state_.shooters[side], std::back_inserter(ids),
                         [&](Id id) { return is_free(id) && state_.units[id].aim == nobody; });
    if (!ids.empty()) break;
  }
  return ids;
}

std::vector<Id> BattleLine::enemies_open_to(Id id) const {
  const Setup::UnitParams& params = setup_.unit_params[id];
  const Side enemy = enemy_of(params.side);
  const bool shoots = is_shooter(params.stats.type);
  std::vector<Id> ids;
  std::ranges::copy_if(state_.line[enemy], std::back_inserter(ids),
                       [&](Id other) { return !shoots && is_free(other); });
  if (!ids.empty()) return ids;
  for (std::size_t nth = 0; std::cmp_less(nth, state_.standing(enemy)); ++nth) {
    if (shoots || state_.units[nth_of(enemy, nth)].open_angle()) ids.push_back(nth_of(enemy, nth));
  }
  return ids;
}

BattleLine::Pick BattleLine::own_pick() {
  const std::vector<Id> ids = choosers();
  const std::vector<Id> open = enemies_open_to(ids.front());
  const bool shoots = is_shooter(setup_.unit_params[ids.front()].stats.type);
  LineState before = state_;
  shoots ? shoot() : pair_off(!state_.has_met);
  used_.clear();
  const LineState after = std::exchange(state_, std::move(before));
  for (const Id id : ids) {
    const Id enemy = shoots ? after.units[id].aim : after.units[id].foe;
    if (contains(open, enemy)) return {id, enemy};
  }
  return {ids.front(), open.front()};
}

void BattleLine::choose(Pick pick) {
  const Setup::UnitParams& params = setup_.unit_params[pick.unit];
  if (is_shooter(params.stats.type)) {
    state_.units[pick.unit].aim = pick.enemy;
    state_.has_aims = true;
    return;
  }
  is_free(pick.enemy)
      ? face(pick.unit, pick.enemy, state_.has_met ? Angle::front : setup_.terms.angle)
      : come_beside(pick.unit, pick.enemy);
  state_.next_to_pair = enemy_of(params.side);
}

std::optional<Outcome> BattleLine::fight_round(const Caller* caller, BattleLog* log) {
  log_ = log;
  play_round(caller);
  const std::optional<Outcome> outcome = end_round();
  if (!outcome) bring_on_arrivals();
  return outcome;
}

// In the order of the armies' lists, and only for those that take part.
void BattleLine::call_dice(const Caller& caller) {
  std::vector<std::pair<std::size_t, Id>> rollers;
  for (Id id = 0; id < state_.units.size(); ++id) {
    const UnitState& unit = state_.units[id];
    if (unit.stands() &&
        (unit.foe != nobody || unit.aim != nobody || contains(state_.units, id, &UnitState::aim)))
      rollers.emplace_back(setup_.unit_params[id].listed, id);
  }
  std::ranges::sort(rollers);
  for (const auto& [listed, id] : rollers)
    state_.units[id].dice = {caller({CalledRoll::For::round, 6, 3, static_cast<int>(listed)}).total,
                             0, 0};
}

}  // namespace sandtable::detail::line
