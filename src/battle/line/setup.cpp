#include "battle/line/setup.hpp"

#include <algorithm>
#include <ranges>
#include <tuple>

#include "battle/line/position.hpp"
#include "battle/lingering.hpp"

namespace sandtable::detail::line {
namespace {

UnitState state_at_start(const Unit& unit, const Setup::UnitParams& params,
                         const UnitPosition* position) {
  const int strength =
      position != nullptr ? left_in(*position, unit, System::us3d6) : params.stats.strength;
  UnitState state{params.doctrine, strength, strength};
  if (position != nullptr) state.ending.fate = fate_in(*position);
  return state;
}

auto& list_for(const Unit& unit, bool is_late, LineState& state) {
  if (is_late) return state.awaited;
  return is_shooter(unit.build.type) ? state.shooters : state.line;
}

// A marked enemy comes after those that a unit's own orders list.
void give_orders(const Unit& unit, const std::vector<const Unit*>& kinds, const Field& field,
                 Setup::UnitParams& params) {
  const std::optional<std::string>& hunted = field.missions[params.side].destroys;
  params.arrives = unit.build.arrives.value_or(0);
  params.is_marked = field.missions[enemy_of(params.side)].destroys == unit.name;
  for (std::size_t kind = 0; const Unit* other : kinds) {
    if (hunted || !unit.build.targets.empty())
      params.priorities.push_back(2 * priority_of(*other, unit) + (hunted == other->name ? 1 : 0));
    if (unit.build.guards == other->name) params.ward = kind;
    ++kind;
  }
}

Forecast forecast_for(const Setup& setup) {
  std::vector<Forecast::Subject> units;
  units.reserve(setup.unit_params.size());
  for (const Setup::UnitParams& params : setup.unit_params) {
    units.push_back({params.side, params.stats,
                     setup.effects.empty() ? nullptr : &setup.effects.units[params.kind]});
  }
  return {setup.rules, setup.losses, setup.effects, units};
}

}  // namespace

void Setup::order_ranks(Side side, LineState& state) const {
  std::ranges::sort(state.line[side], {}, [&](Id id) {
    return std::tuple(unit_params[id].doctrine == Doctrine::raid,
                      unit_params[id].stats.type == UnitType::cavalry, id);
  });
  std::ranges::sort(state.shooters[side], {}, [&](Id id) {
    return std::pair(unit_params[id].stats.type != UnitType::hybrid, id);
  });
}

Setup::Setup(const Rules& book, const BySide<Force>& forces, const Field& field, Terms meeting)
    : rules(book.us3d6),
      losses(us3d6::loss_table(rules.losses)),
      terms(std::move(meeting)),
      max_rounds(book.max_rounds) {
  const std::vector<const Unit*> kinds = kinds_in(forces);
  effects = code_effects(System::us3d6, book, kinds, terms.setting);
  const std::vector<Timers> timers = timers_at_start(effects, forces, field);
  for (const Side side : every<Side>()) {
    const Force& force = forces[side];
    size[side] = force.units.size();
    retreat[side] = force.retreat;
    hunts[side] = field.missions[side].destroys.has_value();
    std::vector<const Unit*> commanded;
    for (const std::size_t listed : force.deployment_order()) {
      const Unit& unit = *force.units[listed];
      const UnitPosition* const position = position_in(field, side, listed);
      const Id id = unit_params.size();
      UnitParams& params = unit_params.emplace_back(UnitParams{
          side, force.orders_of(unit, position).doctrine, us3d6::stats_of(unit), unit.unit_strength,
          static_cast<std::size_t>(std::ranges::find(kinds, &unit) - kinds.begin()),
          listed + (side == Side::b ? size[Side::a] : 0)});
      params.cost = unit.cost;
      params.stats.leadership += force.leadership;
      if (force.looks_ahead(unit)) enlist_under_general(id, unit, commanded, groups[side]);

      give_orders(unit, kinds, field, params);
      has_orders = has_orders || !params.priorities.empty() || params.ward != nobody;
      UnitState& state = start.units.emplace_back(state_at_start(unit, params, position));
      state.room_beside = static_cast<std::size_t>(rules.most_beside);
      if (!timers.empty()) start.timers.push_back(timers[params.listed]);
      const bool is_late = is_awaited(unit, position) &&
                           params.arrives >= (field.position ? field.position->round : 1);
      if (state.stands()) list_for(unit, is_late, start)[side].push_back(id);
    }
    order_ranks(side, start);
  }
  if (field.position) take_up(*field.position, *this, start);
  forecast = forecast_for(*this);
}

}  // namespace sandtable::detail::line
