// The referee's part between choices: the order of turns, and how a battle ends.

#include <algorithm>
#include <ranges>
#include <utility>

#include "battle/grid/legal.hpp"
#include "battle/grid/referee.hpp"

namespace sandtable::detail::grid {
namespace {

/// Equipment is left behind by a crew that is lost, or that gives up a field which its side loses.
double share_of_gear_lost(const UnitState& unit, const Kind& kind, Outcome outcome) {
  if (kind.gear == nobody) return 0;
  const bool is_left = unit.fate == Fate::withdrew ? outcome != win_for(unit.side) && unit.gear_at
                                                   : unit.fate != Fate::standing;
  return is_left ? 1 : 1 - static_cast<double>(unit.gear_health) / kind.equipment.structure.health;
}

}  // namespace

void Referee::begin_battle(Dice& dice) {
  if (!board_.setup().effects.empty() && !board_.setup().is_open) {
    for (UnitState& unit : state_.units)
      see_what_it_ignores(unit, blows_.as_striker(unit).bearer());
  }
  board_.open_round_in_log(state_.round - 1);
  board_.close_round_in_log();
  board_.open_round_in_log(state_.round);
  // Part of a round cannot show a standoff.
  if (state_.acting != state_.opening.leader || state_.has_begun) board_.stir();
  Combat combat(board_, blows_, dice);
  go_on(combat);
}

void Referee::go_on(Combat& combat) {
  while (!state_.outcome) {
    if (board_.is_beaten(Side::a) && board_.is_beaten(Side::b) && !board_.setup().has_missions)
      return end_battle(Outcome::stalemate);
    if (const std::optional<Side> winner = victor()) return end_battle(win_for(*winner));
    if (!state_.has_begun) {
      begin_side(combat);
    } else if (const UnitState* const routed = board_.shattering()) {
      if (who_may_pursue(*routed, board_) != 0) return;
      shatter(board_.unit(routed->id), 0, nullptr);
    } else if (const UnitState* const broken =
                   board_.first_that_is(UnitState::Status::broken, state_.acting)) {
      withdraw(board_.unit(broken->id));
    } else if (has_choice()) {
      return;
    } else {
      end_side(combat);
    }
  }
}

bool Referee::has_choice() {
  if (state_.actor != nobody && board_.unit(state_.actor).is_done()) state_.actor = nobody;
  return state_.actor != nobody ||
         std::ranges::any_of(board_.standing(state_.acting) | std::views::reverse,
                             [](const UnitState* unit) { return unit->has_action; });
}

void Referee::begin_side(Combat& combat) {
  const Side side = state_.acting;
  state_.has_begun = true;
  const std::optional<Tile> objective = board_.setup().objective_for(side);
  const UnitState* const holder = objective ? board_.enemy_at(*objective, enemy_of(side)) : nullptr;
  if (holder != nullptr && holder->stands()) {
    board_.note({Move::Kind::seize, holder->id, holder->tile});
    return end_battle(win_for(side));
  }
  for (const int id : board_.to_come(side) > 0 ? board_.order(side) : std::span<const int>()) {
    UnitState& unit = board_.unit(id);
    if (unit.is_awaited() && board_.kind(unit).unit.build.arrives <= state_.round) bring_on(unit);
  }
  for (const int id : board_.order(side)) {
    if (board_.unit(id).is_on_field()) begin_turn(board_.unit(id), combat);
  }
}

void Referee::bring_on(UnitState& unit) {
  const bool is_sent_there =
      board_.kind(unit).unit.build.arrives_at || !board_.setup().field.places[unit.side].empty();
  board_.bring_on(unit, unit.tile, is_sent_there);
}

void Referee::begin_turn(UnitState& unit, Combat& combat) {
  const Kind& kind = board_.kind(unit);
  unit.conditions.begin_turn();
  if (std::exchange(unit.lets_go, false)) unit.conditions.manning = false;
  unit.retaliations = static_cast<std::int8_t>(kind.retaliations);
  unit.has_move = unit.has_action = unit.stands();
  if (kind.effects != nullptr) tick(unit, combat);
}

void Referee::tick(UnitState& unit, Combat& combat) {
  Timers& timers = state_.timers[static_cast<std::size_t>(unit.id)];
  if (!timers.running().empty()) {
    timers.begin_turn([&](Name quality) {
      board_.note({Move::Kind::recover, unit.id, unit.tile, nobody, quality});
    });
  }
  const Bearer bearer = blows_.as_striker(unit).bearer();
  see_what_it_ignores(unit, bearer);
  counted_.clear();
  count_effects(board_.setup().effects, Occasion::begins_turn, bearer, nullptr, counted_);
  if (counted_.empty()) return;
  combat.ticks().begin_turn(unit, counted_);
  unit.is_rooted = how_many(counted_, EffectKind::cannot_move) > 0;
  unit.movement =
      static_cast<std::int16_t>(d20::movement_after(counted_, board_.stats(unit).movement));
  if (how_many(counted_, EffectKind::loses_turn) > 0) unit.end_turn();
}

void Referee::see_what_it_ignores(UnitState& unit, const Bearer& bearer) const {
  unit.ignores_cover = cover_ && bearer.ignores(*cover_);
  unit.unslowed = {};
  const Setup& setup = board_.setup();
  if (setup.is_open) return;
  const bool ignores_all = difficult_ && bearer.ignores(*difficult_);
  for (const Terrain terrain : setup.ground.legend()) {
    if (terrain.cost > 1 &&
        (ignores_all || bearer.ignores(setup.effects.terrains[terrain.number].name)))
      unit.unslowed.add(terrain);
  }
}

void Referee::end_side(Combat& combat) {
  const bool ends_round = state_.acting != state_.opening.leader;
  for (const UnitState* unit : board_.standing(state_.acting)) {
    if (!unit->is_rooted && unit->movement == 0) continue;
    board_.unit(unit->id).is_rooted = false;
    board_.unit(unit->id).movement = 0;
  }
  state_.acting = enemy_of(state_.acting);
  state_.has_begun = false;
  if (ends_round) end_round(combat);
}

void Referee::end_round(Combat& combat) {
  const Setup& setup = board_.setup();
  const BySide<bool> retreating{{wants_to_retreat(Side::a), wants_to_retreat(Side::b)}};
  if (const std::optional<Outcome> outcome = outcome_of_retreat(retreating)) {
    for (const Side side : {state_.opening.leader, enemy_of(state_.opening.leader)}) {
      if (retreating[side]) retreat(side, combat);
    }
    return end_battle(*outcome);
  }
  if (state_.round >= setup.max_rounds || is_settled()) {
    state_.round = setup.max_rounds;
    return end_battle(outcome_at_the_last());
  }
  ++state_.round;
  const int more =
      std::exchange(state_.is_busy, false) ? lull::of_a_busy_round : lull::of_a_quiet_round;
  state_.lull = std::min(state_.lull + more, lull::longest);
  state_.has_stirred = state_.has_ticked = false;
  if (setup.rules.rolls_initiative)
    state_.acting = state_.opening.leader = combat.dice().roll_initiative(state_.acting);
  board_.close_round_in_log();
  board_.open_round_in_log(state_.round);
  if (setup.rules.rolls_initiative && board_.is_logged()) board_.record(Initiative{state_.acting});
}

Outcome Referee::outcome_at_the_last() {
  const Setup& setup = board_.setup();
  if (setup.field.objective) return win_for(setup.field.defender);
  BySide<bool> holds{};
  for (const Side side : every<Side>()) {
    const std::optional<Tile> tile = setup.mission_of(side).holds;
    const UnitState* const holder = tile ? board_.enemy_at(*tile, enemy_of(side)) : nullptr;
    if (holder == nullptr || !holder->stands()) continue;
    holds[side] = true;
    board_.note({Move::Kind::seize, holder->id, holder->tile});
  }
  if (holds[Side::a] != holds[Side::b]) return win_for(holds[Side::a] ? Side::a : Side::b);
  return outcome_out_of_time(
      {{setup.mission_of(Side::a).is_set(), setup.mission_of(Side::b).is_set()}});
}

// Every later round would go as this one did.
bool Referee::is_settled() const {
  const Setup& setup = board_.setup();
  const auto is_to_come = [&](const Retreat& retreat) {
    return retreat.after_round && *retreat.after_round <= setup.max_rounds;
  };
  // Nobody sets out for a tile until few rounds are left.
  const auto waits_to_hold = [&](const Mission& mission) { return mission.holds.has_value(); };
  const auto counts_down = [&](const UnitState& unit) {
    return unit.is_on_field() && state_.timers[static_cast<std::size_t>(unit.id)].counts_down();
  };
  return !state_.has_stirred && !state_.has_ticked && state_.lull == lull::longest &&
         board_.to_come(Side::a) + board_.to_come(Side::b) == 0 &&
         std::ranges::none_of(setup.retreat.values, is_to_come) &&
         std::ranges::none_of(setup.field.missions.values, waits_to_hold) &&
         (state_.timers.empty() || std::ranges::none_of(state_.units, counts_down));
}

std::optional<Side> Referee::victor_by_mission() const {
  for (const Side side : {state_.acting, enemy_of(state_.acting)}) {
    const Mission& mission = board_.setup().mission_of(side);
    const auto is_still_wanted = [&](const UnitState& unit) {
      return unit.side != side && board_.kind(unit).is_marked && unit.fate == Fate::standing;
    };
    if (mission.destroys && std::ranges::none_of(state_.units, is_still_wanted)) return side;
    if (!mission.escapes) continue;
    const int wanted = *mission.escapes - board_.escaped(side);
    if (wanted <= 0) return side;
    if (wanted > std::ssize(board_.standing(side)) + board_.to_come(side)) return enemy_of(side);
  }
  return std::nullopt;
}

std::optional<Side> Referee::victor() const {
  if (const auto side = board_.setup().has_missions ? victor_by_mission() : std::nullopt)
    return side;
  for (const Side side : every<Side>()) {
    if (board_.is_beaten(enemy_of(side))) return side;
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
  RetreatCount count(retreat);
  for (const int id : board_.order(side)) {
    const UnitState& unit = std::as_const(board_).unit(id);
    if (unit.is_awaited() && !board_.is_to_come(unit)) continue;
    count.add(unit.began_with, unit.fate == Fate::standing ? unit.health : 0,
              board_.kind(unit).unit.cost);
  }
  return count.retreats_after(state_.round);
}

void Referee::retreat(Side side, Combat& combat) {
  for (const int id : board_.order(side)) {
    UnitState& unit = board_.unit(id);
    if (!unit.stands()) continue;
    board_.note({Move::Kind::retreat, unit.id, unit.tile});
    combat.take_parting_attacks(unit);
    if (unit.stands()) board_.set_status(unit, UnitState::Status::broken, Fate::withdrew);
    clear_away(unit);
  }
}

// The battle is decided, so pursuit has no risk, and all who may pursue do.
void Referee::clear_away(UnitState& unit) {
  if (unit.is_broken()) withdraw(unit);
  if (unit.status != UnitState::Status::shattering) return;
  const unsigned pursuers = who_may_pursue(unit, board_);
  const UnitState* const taker = first_of(pursuers, unit, board_);
  shatter(unit, pursuers, taker != nullptr ? &board_.unit(taker->id) : nullptr);
}

void Referee::end_battle(Outcome outcome) {
  const bool has_stirred = state_.has_stirred;
  while (const UnitState* const routed = board_.shattering()) clear_away(board_.unit(routed->id));
  for (const Side side : {state_.opening.leader, enemy_of(state_.opening.leader)}) {
    for (const int id : board_.order(side)) clear_away(board_.unit(id));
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
    const UnitEnding& its = ending.units.emplace_back(
        UnitEnding{lost_between(unit.began_with, unit.health), unit.health, unit.dealt, unit.fate,
                   unit.saw_combat, share_of_gear_lost(unit, board_.kind(unit), ending.outcome)});
    ending.lost[unit.side] += its.lost;
    ending.left[unit.side] += its.left;
  }
}

}  // namespace sandtable::detail::grid
