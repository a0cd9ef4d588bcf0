// Who fights whom in a 3d6 battle.

#include <algorithm>
#include <iterator>
#include <span>
#include <utility>
#include <vector>

#include "battle/line/battle_line.hpp"

namespace sandtable::detail::line {

Id BattleLine::nth_of(Side side, std::size_t nth) const {
  const std::vector<Id>& line = state_.line[side];
  return nth < line.size() ? line[nth] : state_.shooters[side][nth - line.size()];
}

void BattleLine::join(Id id, Id foe, Angle angle, bool is_new) {
  UnitState& unit = state_.units[id];
  unit.foe = foe;
  unit.compares = true;
  unit.is_new = is_new;
  unit.angle = angle;
  unit.round = round_for(id, foe, us3d6::Phase::melee);
  if (is_free(foe)) state_.units[foe].foe = id;
}

// Of equals it takes the weakest. A guard's first care is whoever fights its ward.
template <class Test>
Id BattleLine::enemy_by_orders(Id id, Test is_in_reach) const {
  const Setup::UnitParams& params = setup_.unit_params[id];
  if (params.priorities.empty() && params.ward == nobody) return nobody;
  const Side enemy = enemy_of(params.side);
  Id best = nobody;
  std::pair<int, int> most{0, 0};
  for (std::size_t nth = 0; std::cmp_less(nth, state_.standing(enemy)); ++nth) {
    const Id other = nth_of(enemy, nth);
    const UnitState& its = state_.units[other];
    int priority =
        params.priorities.empty() ? 0 : params.priorities[setup_.unit_params[other].kind];
    if (its.foe != nobody && setup_.unit_params[its.foe].kind == params.ward)
      priority += 2 * limits::targets + 2;
    if (std::pair(priority, -its.strength) <= most || !is_in_reach(other)) continue;
    most = {priority, -its.strength};
    best = other;
  }
  return best;
}

// Only the enemy's line is in reach, while any of it is free.
void BattleLine::pair_off_by_orders(Angle angle) {
  for (const Side side : every<Side>()) {
    for (const Id id : state_.line[side]) {
      if (!is_free(id)) continue;
      const Id foe = enemy_by_orders(id, [&](Id other) {
        return is_free(other) && !is_shooter(setup_.unit_params[other].stats.type);
      });
      if (foe != nobody) face(id, foe, angle);
    }
  }
}

void BattleLine::send_in_by_orders(std::span<const Id> spares, Angle angle) {
  for (const Id spare : spares) {
    const Id foe = enemy_by_orders(
        spare, [&](Id other) { return state_.units[other].open_angle().has_value(); });
    if (foe != nobody) is_free(foe) ? face(spare, foe, angle) : come_beside(spare, foe);
  }
}

Id BattleLine::target_by_orders(Id id) const {
  const Id aim = state_.units[id].aim;
  return aim != nobody ? aim : enemy_by_orders(id, [](Id /*other*/) { return true; });
}

void BattleLine::pair_off(bool is_first_melee) {
  const Angle angle = is_first_melee ? setup_.terms.angle : Angle::front;
  if (setup_.has_orders) pair_off_by_orders(angle);
  for (const Side side : every<Side>()) {
    free_[side].clear();
    for (const bool raids : {false, true}) {
      std::ranges::copy_if(state_.line[side], std::back_inserter(free_[side]), [&](Id id) {
        return is_free(id) && (state_.units[id].doctrine == Doctrine::raid) == raids;
      });
    }
  }
  const std::size_t pairs = std::min(free_[Side::a].size(), free_[Side::b].size());
  for (std::size_t i = 0; i < pairs; ++i) join(free_[Side::a][i], free_[Side::b][i], angle, true);
  for (const Side side : every<Side>()) {
    const std::span spares = std::span(free_[side]).subspan(pairs);
    if (setup_.has_orders) send_in_by_orders(spares, angle);
    send_in_by_script(spares, side, angle);
    send_in_by_value(spares, side, angle);
  }
}

// Side a has the match-up's angle, whichever of the two sought the fight.
void BattleLine::face(Id id, Id shooter, Angle angle) {
  if (setup_.unit_params[id].side == Side::b) std::swap(id, shooter);
  join(id, shooter, angle, true);
}

void BattleLine::come_beside(Id id, Id foe) {
  const std::size_t place = state_.units[foe].first_open_place();
  state_.units[foe].beside.at(place) = id;
  join(id, foe, angles_beside.at(place), true);
}

void BattleLine::send_in_by_script(std::span<const Id> spares, Side side, Angle angle) {
  const Side enemy = enemy_of(side);
  const std::vector<Id>& shooters = state_.shooters[enemy];
  auto shooter = shooters.begin();
  std::size_t cursor = 0;
  for (const Id spare : spares) {
    if (!follows_script(spare) || !is_free(spare)) continue;
    if (!state_.line[enemy].empty()) place_spare(spare, enemy, cursor);
    while (shooter != shooters.end() && !is_free(*shooter)) ++shooter;
    if (is_free(spare) && shooter != shooters.end()) face(spare, *shooter, angle);
    if (is_free(spare)) place_spare(spare, enemy, cursor);
  }
}

// Spare units fill every side of one enemy before they go on to the next.
void BattleLine::place_spare(Id id, Side enemy, std::size_t& cursor) {
  for (; std::cmp_less(cursor, state_.standing(enemy)); ++cursor) {
    const Id target = nth_of(enemy, cursor);
    if (is_free(target)) return;
    if (state_.units[target].open_angle()) return come_beside(id, target);
  }
}

void BattleLine::send_in_by_value(std::span<const Id> spares, Side side, Angle angle) {
  if (std::ranges::all_of(spares, [&](Id id) { return follows_script(id); })) return;
  valuation_.survey();
  valuation_.list_foes(enemy_of(side));
  for (const Id spare : spares) {
    if (follows_script(spare) || !is_free(spare)) continue;
    const Id foe = valuation_.choose_foe(spare);
    if (foe == nobody) return;
    is_free(foe) ? face(spare, foe, angle) : come_beside(spare, foe);
    valuation_.expect_melee(spare, foe);
  }
}

// One side's volleys change nothing that the other's choice reads, so neither gains by its turn.
void BattleLine::shoot() {
  const auto has_free = [&](const std::vector<Id>& shooters) {
    return std::ranges::any_of(shooters, [&](Id id) { return is_free(id); });
  };
  if (std::ranges::none_of(state_.shooters.values, has_free)) return;
  valuation_.survey();
  for (const Side side : every<Side>()) {
    for (const Id id :
         setup_.has_orders || state_.has_aims ? state_.shooters[side] : std::span<const Id>()) {
      const Id target = is_free(id) ? target_by_orders(id) : nobody;
      if (target == nobody) continue;
      valuation_.expect_volley(id, target);
      volley(id, target);
    }
    shoot_by_script(side);
    shoot_by_value(side);
  }
}

void BattleLine::shoot_by_script(Side side) {
  const Side enemy = enemy_of(side);
  const auto targets = static_cast<std::size_t>(state_.standing(enemy));
  for (std::size_t nth = 0; const Id id : state_.shooters[side]) {
    if (!is_free(id) || !follows_script(id) || target_by_orders(id) != nobody) continue;
    const Id target = nth_of(enemy, nth++ % targets);
    valuation_.expect_volley(id, target);
    volley(id, target);
  }
}

void BattleLine::shoot_by_value(Side side) {
  for (bool is_listed = false; const Id id : state_.shooters[side]) {
    if (!is_free(id) || follows_script(id) || target_by_orders(id) != nobody) continue;
    if (!std::exchange(is_listed, true)) valuation_.list_targets(enemy_of(side));
    volley(id, valuation_.choose_target(id));
  }
}

void BattleLine::volley(Id id, Id target) {
  state_.units[id].aim = target;
  compare(id, target, setup_.forecast.volley_round(id, target), us3d6::Phase::volley);
}

void BattleLine::turn_to_next_foe(Id id) {
  UnitState& unit = state_.units[id];
  unit.foe = nobody;
  unit.compares = false;
  unit.angle = Angle::front;
  for (Id& attacker : unit.beside) {
    if (attacker != nobody) return join(std::exchange(attacker, nobody), id, Angle::front, false);
  }
}

}  // namespace sandtable::detail::line
