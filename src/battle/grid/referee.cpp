#include "battle/grid/referee.hpp"

#include <string>

#include "battle/grid/fouls.hpp"

namespace sandtable::detail::grid {

void Referee::apply(const UnitAction& action) {
  if (const std::string_view foul = foul_in(action, board_); !foul.empty()) [[unlikely]]
    throw IllegalAction(std::string(foul));
  UnitState& unit = board_.unit(state_.turn.unit);
  std::visit([&](const auto& chosen) { this->carry_out(unit, chosen); }, action);
  if (state_.turn.unit != nobody && unit.stands() && !victor()) return;
  end_turn(unit);
  find_actor();
}

void Referee::carry_out(UnitState& /*unit*/, const EndTurn& /*action*/) {
  state_.turn.unit = nobody;
}

void Referee::carry_out(UnitState& unit, const Walk& walk) {
  using enum Walk::Gait;
  Turn& turn = state_.turn;
  turn.has_acted = turn.has_acted || turn.has_used_move || walk.gait == run ||
                   walk.gait == disengage || !is_within(unit.movement(), walk, unit, board_);
  turn.has_used_move = turn.has_walked = true;
  if (walk.gait == run) unit.conditions.run();
  if (walk.gait != disengage && unit.engaged != 0) combat_.take_parting_attacks(unit);
  if (!unit.stands()) return;

  if (unit.is(UnitType::artillery) && unit.engaged != 0 && !unit.gear_at) {
    unit.gear_at = unit.tile;
    board_.note({Move::Kind::leave_engine, unit.id, unit.tile});
  }
  Tile to = unit.tile;
  for (const Direction way : walk.steps) {
    to = step(to, way);
    if (board_.terrain(to) == Terrain::gate) board_.count_opening();
  }
  if (walk.gait == advance || walk.gait == run) unit.facing = board_.toward(unit, to);
  constexpr std::array kinds{Move::Kind::advance, Move::Kind::step_back, Move::Kind::disengage,
                             Move::Kind::run};
  board_.put(unit, to, kinds.at(static_cast<std::size_t>(walk.gait)),
             static_cast<int>(walk.steps.size()));
}

void Referee::carry_out(UnitState& unit, const Melee& melee) {
  state_.turn.has_acted = state_.turn.has_turned = true;
  unit.conditions.charging = is_charging_after(d20::Attack::melee, state_.turn.has_walked);
  combat_.attack(unit, melee.way);
}

void Referee::carry_out(UnitState& unit, const Shoot& shot) {
  state_.turn.has_acted = state_.turn.has_turned = true;
  combat_.shoot(unit, board_.unit(shot.target));
}

void Referee::carry_out(UnitState& unit, const Batter& batter) {
  state_.turn.has_acted = state_.turn.has_turned = true;
  combat_.batter(unit, batter.tile, batter.with_ram);
}

void Referee::carry_out(UnitState& unit, const Dock& dock) {
  state_.turn.has_acted = true;
  board_.note({Move::Kind::dock, unit.id, dock.wall});
  board_.set_structure_health(dock.wall, 0);
  board_.stir();
  unit.gear_health = 0;
  unit.conditions.manning = unit.lets_go = false;
}

void Referee::carry_out(UnitState& unit, const Reload& /*action*/) {
  state_.turn.has_used_move = true;
  unit.conditions.unloaded = false;
  board_.stir();
  board_.note({Move::Kind::reload, unit.id, unit.tile});
}

void Referee::carry_out(UnitState& unit, const Brace& /*action*/) {
  state_.turn.has_used_move = state_.turn.has_acted = true;
  unit.conditions.braced = true;
  board_.note({Move::Kind::brace, unit.id, unit.tile});
}

void Referee::carry_out(UnitState& unit, const PutDown& /*action*/) {
  state_.turn.has_acted = true;
  unit.gear_at = unit.tile;
  board_.stir();
  board_.note({Move::Kind::put_down, unit.id, unit.tile});
}

void Referee::carry_out(UnitState& unit, const TakeUp& /*action*/) {
  const bool is_engine = unit.is(UnitType::artillery);
  if (is_engine) unit.gear_at.reset();
  unit.conditions.manning = !is_engine;
  board_.note({is_engine ? Move::Kind::regain : Move::Kind::take_up, unit.id, unit.tile});
}

void Referee::carry_out(UnitState& unit, const LetGo& /*action*/) {
  state_.turn.has_used_move = unit.lets_go = true;
  board_.stir();
  board_.note({Move::Kind::let_go, unit.id, unit.tile});
}

void Referee::carry_out(UnitState& unit, const Face& face) {
  state_.turn.has_turned = true;
  unit.facing = face.way;
  board_.note({.kind = Move::Kind::face, .unit = unit.id, .tile = unit.tile, .facing = face.way});
}

void Referee::carry_out(UnitState& /*unit*/, const GiveOrders& given) {
  UnitState& unit = board_.unit(given.unit);
  board_.give_orders(unit, given.orders);
  board_.note(
      {.kind = Move::Kind::orders, .unit = unit.id, .tile = unit.tile, .orders = given.orders});
}

}  // namespace sandtable::detail::grid
