#include "battle/battle.hpp"

namespace sandtable::detail {

Battle::Battle(System system, const Rules& rules, const BySide<Force>& forces, const Field& field,
               const Terms& terms)
    : max_rounds(rules.max_rounds) {
  for (const Side side : every<Side>()) {
    if (forces[side].units.empty()) throw InputError("an army needs at least one unit");
    for (const Unit* unit : forces[side].units)
      stakes.push_back({side, system == System::d20 ? unit->health : unit->unit_strength,
                        unit->troops, unit->cost});
  }
  if (system == System::d20) {
    grid.emplace(rules, forces, field, terms);
  } else {
    line.emplace(rules, forces, terms);
  }
}

BattlePlayer::BattlePlayer(const Battle& battle) {
  if (battle.grid) {
    first_ = battle.grid->first;
    grid_.emplace(*battle.grid, [this] { return d20_faces<int>(dice_.draw(d20_outcomes)); });
  } else {
    line_.emplace(*battle.line, [this] { return d6_faces<int>(dice_.draw(d6_outcomes)); });
  }
}

const BattleEnding& BattlePlayer::play(Stream stream, std::uint64_t trial, AnyBattleLog* log) {
  dice_ = {stream, trial};
  if (line_) return line_->fight(log != nullptr ? &log->emplace<line::BattleLog>() : nullptr);
  const std::uint32_t coins = dice_.draw(16);
  const auto coin = [&](unsigned number) { return ((coins >> number) & 1U) != 0; };
  return grid_->fight(
      {d20::leader_of(first_, coin(0)), {{coin(1), coin(2)}}, coin(3) ? Side::b : Side::a},
      log != nullptr ? &log->emplace<grid::BattleLog>() : nullptr);
}

}  // namespace sandtable::detail
