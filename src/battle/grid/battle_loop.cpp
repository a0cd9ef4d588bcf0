#include "battle/grid/battle_loop.hpp"

namespace sandtable::detail::grid {

const BattleEnding& BattleLoop::fight(const Opening& opening, Dice& dice, BattleLog* log,
                                      std::span<const int> a_health, TrialName trial) {
  if (log != nullptr) *log = {&setup()};
  game_.board.keep_log(log);
  game_.board.deploy(opening, a_health);
  game_.referee.begin_battle(dice);
  for (std::uint64_t choice = 0; !game_.is_over(); ++choice) {
    const UnitState& unit = game_.policy.next_unit();
    if (!setup().params(unit.id).looks_ahead) {
      game_.referee.apply(game_.policy.choose_for(unit), dice);
      continue;
    }
    if (!search_) search_ = std::make_unique<Search>(setup());
    game_.referee.apply(search_->choose(game_.board.state(), dice_for_playouts(trial, choice)),
                        dice);
  }
  game_.referee.write_ending(ending_);
  if (log != nullptr) log->ending = ending_;
  return ending_;
}

}  // namespace sandtable::detail::grid
