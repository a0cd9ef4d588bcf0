// The referee's part between choices: the order of turns, and how a battle ends.

#include <algorithm>

#include "battle/grid/referee.hpp"

namespace sandtable::detail::grid {
namespace {

/// Equipment is left behind by a crew that is lost, or that gives up a field which its side loses.
double share_of_gear_lost(const UnitState& unit, Outcome outcome) {
  if (unit.params->gear == nullptr) return 0;
  const bool is_left = unit.ending.fate == Fate::withdrew
                           ? outcome != win_for(unit.side) && unit.gear_at
                           : unit.ending.fate != Fate::standing;
  return is_left ? 1 : 1 - static_cast<double>(unit.gear_health) / unit.params->gear->unit.health;
}

}  // namespace

void Referee::begin_battle() {
  combat_.begin_battle();
  board_.open_round_in_log(state_.round - 1);
  board_.close_round_in_log();
  board_.open_round_in_log(state_.round);
  // Half a round cannot show a standoff.
  if (state_.acting != state_.opening.leader) board_.stir();
  if (const std::optional<Side> winner = victor()) return end_battle(win_for(*winner));
  begin_side(state_.acting);
  find_actor();
}

void Referee::begin_side(Side side) {
  state_.acting = side;
  state_.turns_begun = 0;
  const std::optional<Tile> objective = board_.objective_for(side);
  const UnitState* const holder = objective ? board_.enemy_at(*objective, enemy_of(side)) : nullptr;
  if (holder == nullptr || !holder->stands()) return;
  board_.note({Move::Kind::seize, holder->id, holder->tile});
  end_battle(win_for(side));
}

void Referee::find_actor() {
  while (!state_.outcome) {
    const std::vector<std::size_t>& order = board_.setup().turn_order[state_.acting];
    if (state_.turns_begun == order.size()) {
      if (state_.acting != state_.opening.leader) end_round();
      if (!state_.outcome) begin_side(enemy_of(state_.acting));
      continue;
    }
    UnitState& unit = state_.units[order[state_.turns_begun++]];
    if (!unit.is_on_field()) continue;
    state_.turn = {unit.id};
    combat_.begin_turn(unit);
    if (unit.stands()) return;
    end_turn(unit);
  }
}

void Referee::end_turn(UnitState& unit) {
  combat_.withdraw(unit);
  if (const std::optional<Side> winner = victor()) end_battle(win_for(*winner));
}

void Referee::end_round() {
  const Setup& setup = board_.setup();
  const BySide<bool> retreating{{wants_to_retreat(Side::a), wants_to_retreat(Side::b)}};
  if (const std::optional<Outcome> outcome = outcome_of_retreat(retreating)) {
    for (const Side side : {state_.opening.leader, enemy_of(state_.opening.leader)}) {
      if (retreating[side]) retreat(side);
    }
    return end_battle(*outcome);
  }

  const bool awaits_retreat =
      std::ranges::any_of(setup.retreat.values, [&](const Retreat& retreat) {
        return retreat.after_round && *retreat.after_round <= setup.max_rounds;
      });
  const bool is_settled = !state_.has_stirred && !combat_.has_time_at_work() && !awaits_retreat;
  if (is_settled || state_.round >= setup.max_rounds) {
    state_.round = setup.max_rounds;
    return end_battle(setup.field.objective ? win_for(setup.field.defender) : Outcome::stalemate);
  }
  board_.close_round_in_log();
  board_.open_round_in_log(++state_.round);
  state_.has_stirred = state_.has_ticked = false;
}

std::optional<Side> Referee::victor() const {
  for (const Side side : every<Side>()) {
    if (board_.standing(enemy_of(side)).empty()) return side;
  }
  const Setup& setup = board_.setup();
  const std::optional<Tile>& objective = setup.field.objective;
  if (objective && is_structure(setup.ground[*objective]) &&
      board_.structure_health(*objective) == 0)
    return enemy_of(setup.field.defender);
  return std::nullopt;
}

bool Referee::wants_to_retreat(Side side) const {
  const Retreat& retreat = board_.setup().retreat[side];
  if (!retreat.is_planned()) return false;
  int began = 0;
  int left = 0;
  for (const std::size_t id : board_.setup().order[side]) began += state_.units[id].began_with;
  for (const UnitState* unit : board_.standing(side)) left += unit->health;
  return retreats(retreat, state_.round, began, left);
}

void Referee::retreat(Side side) {
  for (const std::size_t id : board_.setup().turn_order[side]) {
    UnitState& unit = state_.units[id];
    if (!unit.stands()) continue;
    board_.note({Move::Kind::retreat, unit.id, unit.tile});
    combat_.take_parting_attacks(unit);
    if (unit.stands()) board_.set_status(unit, UnitState::Status::broken, Fate::withdrew);
    combat_.withdraw(unit);
  }
}

void Referee::end_battle(Outcome outcome) {
  const bool has_stirred = state_.has_stirred;
  for (const Side side : {state_.opening.leader, enemy_of(state_.opening.leader)}) {
    for (const std::size_t id : board_.setup().turn_order[side]) combat_.withdraw(state_.units[id]);
  }
  state_.has_stirred = has_stirred;
  state_.outcome = outcome;
  board_.close_round_in_log();
}

void Referee::write_ending(BattleEnding& ending) const {
  ending.outcome = state_.outcome.value_or(Outcome::stalemate);
  ending.rounds = state_.round;
  ending.cause =
      state_.has_struck && !state_.could_have_harmed ? Stalemate::harmless : Stalemate::out_of_time;
  if (!state_.has_stirred) ending.cause = Stalemate::standoff;
  ending.lost = ending.left = {};
  ending.units.clear();
  for (const UnitState& unit : state_.units) {
    UnitEnding& its = ending.units.emplace_back(unit.ending);
    its.left = unit.health;
    its.lost = lost_between(unit.began_with, unit.health);
    its.equipment_lost = share_of_gear_lost(unit, ending.outcome);
    ending.lost[unit.side] += its.lost;
    ending.left[unit.side] += its.left;
  }
}

}  // namespace sandtable::detail::grid
