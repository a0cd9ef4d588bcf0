#include "battle/grid/policy/playout.hpp"

#include <algorithm>
#include <utility>

#include "battle/grid/game.hpp"
#include "battle/grid/mix.hpp"

namespace sandtable::detail::grid {

std::int64_t play_turns(Game& game, Dice& dice, Side acting, int turns) {
  std::int64_t actions = 0;
  for (const BattleState& state = game.board.state(); !game.is_over(); ++actions) {
    if (std::exchange(acting, state.acting) != state.acting && --turns == 0) break;
    game.referee.apply(game.policy.choose(), dice);
  }
  return actions;
}

Playout::Playout(const Board& board, Side side, std::uint64_t seed,
                 std::vector<std::uint32_t>& rolls)
    : board_(board), side_(side), seed_(seed), rolls_(rolls), latest_(seed) {
  rolls_.assign(board.state().units.size(), 0);
}

// The policy's own weights prize a wounded unit, to draw blows to it. A judge has to be fairer.
int Playout::worth_at(int health, const Kind& kind) const {
  if (health <= 0) return 0;
  const Appraisal& appraisal = board_.setup().appraisal;
  return appraisal.worth(kind, appraisal.vigour(kind, appraisal.life(kind, health)), fair_prizes);
}

D20Faces<int> Playout::roll(const UnitState& striker) {
  const BattleState& state = board_.state();
  const auto turn = static_cast<std::uint32_t>(2 * state.round + static_cast<int>(state.acting));
  std::uint32_t& number = rolls_[static_cast<std::size_t>(striker.id)];
  number = std::max(number + 1, turn << 8U);
  latest_ = mix(seed_, striker.id, number);
  return d20_faces<int>(static_cast<std::uint32_t>((latest_ >> 32U) * d20_outcomes >> 32U));
}

int Playout::roll_die(int sides) {
  latest_ = mix(latest_);
  return static_cast<int>((latest_ >> 32U) * static_cast<std::uint64_t>(sides) >> 32U) + 1;
}

void Playout::see(const TabledBlow& blow, const d20::Struck<int>& struck, const UnitState& target) {
  if (!target.stands() || blow.is_stray) return;
  const Kind& kind = board_.kind(target);
  const int loss = worth_at(target.health, kind) - (struck.out ? 0 : worth_at(struck.health, kind));
  luck_ += (loss - expected_loss(blow, target)) * (target.side == side_ ? -1 : 1);
}

std::int64_t Playout::expected_loss(const TabledBlow& blow, const UnitState& target) const {
  constexpr std::int64_t certain = TabledBlow::certain;
  const Kind& kind = board_.kind(target);
  const int before = worth_at(target.health, kind);
  std::int64_t loss = 0;
  for (const auto& [damage, chance] : blow.rows) {
    if (chance == 0) break;
    const int left = target.health - damage;
    const std::int64_t fails = left <= kind.stats.diminished_at ? certain - blow.pass_chance : 0;
    const int on_failure =
        blow.blow.crumbles ? worth_at(left - blow.blow.loss_on_failure, kind) : 0;
    loss +=
        chance * (certain * before - (certain - fails) * worth_at(left, kind) - fails * on_failure);
  }
  return loss / (certain * certain);
}

// Two rounds seldom show what a breach is for, so the damage to each structure counts in itself.
std::int64_t Playout::attackers_progress() const {
  const Setup& setup = board_.setup();
  std::int64_t progress = 0;
  for (std::size_t i = 0; const Tile tile : setup.structures) {
    const int full = setup.kind_of(setup.ground[tile]).stats.health;
    const int worth = weighed(typical_worth, weights_of(Doctrine::combined).breach);
    progress += std::int64_t{worth} * (full - board_.state().structures[i++]) / full;
  }
  return progress;
}

// Nor do they show how a mission ends.
std::int64_t Playout::progress_of_mission(Side side) const {
  const Setup& setup = board_.setup();
  const Mission& mission = setup.mission_of(side);
  std::int64_t progress = std::int64_t{2} * typical_worth * board_.escaped(side);
  for (const UnitState* unit : board_.standing(side)) {
    if (mission.holds == unit->tile || setup.mission_of(enemy_of(side)).holds == unit->tile)
      progress += typical_worth;
    if (mission.escapes) {
      const int gained =
          setup.tiles_to_escape(unit->began_at, side) - setup.tiles_to_escape(unit->tile, side);
      progress += typical_worth * gained / std::max(1, setup.tiles_to_escape(unit->began_at, side));
    }
  }
  return progress;
}

std::int64_t Playout::verdict() const {
  const Setup& setup = board_.setup();
  std::int64_t ahead = attackers_progress() * (side_ == setup.field.defender ? -1 : 1);
  if (setup.has_missions)
    ahead += progress_of_mission(side_) - progress_of_mission(enemy_of(side_));
  // An objective or a mission can give the battle to the weaker side.
  const Outcome outcome = board_.state().outcome.value_or(Outcome::stalemate);
  if (outcome != Outcome::stalemate && outcome != Outcome::mutual &&
      (setup.field.objective || setup.has_missions))
    ahead = (outcome == win_for(side_) ? 2 : -2) * std::int64_t{typical_worth} *
            std::ssize(setup.unit_params);
  for (const UnitState& unit : board_.state().units) {
    if (unit.fate == Fate::standing)
      ahead +=
          std::int64_t{worth_at(unit.health, board_.kind(unit))} * (unit.side == side_ ? 1 : -1);
  }
  return ahead - luck_;
}

}  // namespace sandtable::detail::grid
