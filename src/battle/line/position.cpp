#include "battle/line/position.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "base/contains.hpp"
#include "battle/lingering.hpp"

namespace sandtable::detail::line {
namespace {

Id id_of(Side side, std::size_t number, const Setup& setup) {
  const std::size_t listed = number + (side == Side::b ? setup.size[Side::a] : 0);
  return static_cast<Id>(std::ranges::find(setup.unit_params, listed, &Setup::UnitParams::listed) -
                         setup.unit_params.begin());
}

/// Takes the side that it asks for, or else any that is free.
void come_beside(Id id, LineState& state) {
  UnitState& unit = state.units[id];
  UnitState& foe = state.units[unit.foe];
  for (const bool is_choosy : {true, false}) {
    for (std::size_t place = 0; place < angles_beside.size(); ++place) {
      if (foe.beside.at(place) != nobody || (is_choosy && angles_beside.at(place) != unit.angle))
        continue;
      foe.beside.at(place) = id;
      unit.angle = angles_beside.at(place);
      unit.compares = true;
      return;
    }
  }
  unit.foe = nobody;
  unit.angle = Angle::front;
}

/// Each fights the first that it lists. One that lists none turns to whoever is most in its face.
void find_foes(const BattlePosition& position, const Setup& setup, LineState& state) {
  struct Threat {
    bool is_aside, is_angled;
    Id from, to;
  };
  std::vector<Threat> threats;
  for (const Side side : every<Side>()) {
    for (std::size_t number = 0; const UnitPosition& given : position.units[side]) {
      const Id id = id_of(side, number++, setup);
      UnitState& unit = state.units[id];
      if (!unit.stands()) continue;
      unit.angle = given.angle;
      for (const std::size_t listed : given.engaged) {
        const Id enemy = id_of(enemy_of(side), listed, setup);
        if (!state.units[enemy].stands() || contains(state.awaited[enemy_of(side)], enemy))
          continue;
        if (unit.foe == nobody) unit.foe = enemy;
        threats.push_back(
            {unit.foe != enemy, unit.foe == enemy && given.angle != Angle::front, id, enemy});
      }
    }
  }
  std::ranges::sort(
      threats, {}, [](const Threat& it) { return std::tuple(it.is_aside, it.is_angled, it.from); });
  for (const Threat& threat : threats) {
    if (state.units[threat.to].foe == nobody) state.units[threat.to].foe = threat.from;
  }
}

}  // namespace

Fate fate_in(const UnitPosition& position) {
  return contains(position.conditions, BattleCondition::broken) ||
                 contains(position.conditions, BattleCondition::escaped)
             ? Fate::withdrew
             : position.fate;
}

void take_up(const BattlePosition& position, const Setup& setup, LineState& state) {
  find_foes(position, setup, state);
  // Those that ask for an angle have the first pick of places.
  std::vector<Id> ids(state.units.size());
  std::iota(ids.begin(), ids.end(), 0);
  std::ranges::stable_partition(ids, [&](Id id) { return state.units[id].angle != Angle::front; });
  for (const Id id : ids) {
    UnitState& unit = state.units[id];
    if (unit.foe == nobody) {
      unit.angle = Angle::front;
      continue;
    }
    state.has_met = true;
    if (state.units[unit.foe].foe != id) {
      come_beside(id, state);
    } else if (!state.units[unit.foe].compares) {
      unit.compares = true;
      // Alone on a flank, it has just arrived: its enemy turns after one round.
      unit.is_new = unit.angle != Angle::front;
    }
  }
  state.rounds_fought = position.round - 1;
  const bool has_shooters = std::ranges::any_of(
      setup.unit_params,
      [](const Setup::UnitParams& params) { return is_shooter(params.stats.type); });
  state.has_met = state.has_met || state.rounds_fought > (has_shooters ? setup.terms.volleys : 0);
}

BattlePosition position_after(const LineState& state, const Setup& setup) {
  BattlePosition position{state.rounds_fought + 1};
  const auto number_of = [&](Id id) {
    const Setup::UnitParams& params = setup.unit_params[id];
    return params.listed - (params.side == Side::b ? setup.size[Side::a] : 0);
  };
  for (const Side side : every<Side>()) position.units[side].resize(setup.size[side]);
  for (Id id = 0; id < state.units.size(); ++id) {
    const UnitState& unit = state.units[id];
    const Setup::UnitParams& params = setup.unit_params[id];
    UnitPosition& its = position.units[params.side][number_of(id)] = {unit.ending.fate};
    if (unit.strength > 0 && unit.strength != params.stats.strength)
      its.strength_left = Portion{unit.strength};
    if (!unit.stands()) continue;
    if (unit.foe != nobody) its.engaged = {number_of(unit.foe)};
    its.angle = unit.angle;
    its.doctrine = unit.doctrine;
    if (!state.timers.empty())
      its.lingering =
          lingering_in(state.timers[id], setup.effects, setup.effects.units[params.kind]);
  }
  return position;
}

}  // namespace sandtable::detail::line
