#include "battle/grid/battlefield.hpp"

#include <utility>

namespace sandtable::detail::grid {

Battlefield::Battlefield(const Setup& setup, RollD20 roll)
    : board_(setup),
      paths_(board_),
      referee_(board_, paths_, std::move(roll)),
      tactics_(board_, paths_) {}

const BattleEnding& Battlefield::fight(const Opening& opening, BattleLog* log,
                                       std::span<const int> a_health, TrialName trial) {
  if (log != nullptr) *log = {&setup()};
  board_.keep_log(log);
  board_.deploy(opening, a_health);
  tactics_.begin_battle();
  referee_.begin_battle();

  const BattleState& state = board_.state();
  BySide<int> consulted_in{};
  while (const UnitState* unit = referee_.actor()) {
    if (std::exchange(consulted_in[state.acting], state.round) != state.round)
      consult_general(trial);
    referee_.apply(tactics_.choose(*unit));
  }
  referee_.write_ending(ending_);
  if (log != nullptr) log->ending = ending_;
  return ending_;
}

const BattleEnding& Battlefield::play_on(const BattleState& state,
                                         std::span<const GiveOrders> orders) {
  board_.keep_log(nullptr);
  board_.load(state);
  tactics_.begin_battle();
  for (const GiveOrders& given : orders) referee_.apply(given);
  while (const UnitState* unit = referee_.actor()) referee_.apply(tactics_.choose(*unit));
  referee_.write_ending(ending_);
  return ending_;
}

void Battlefield::consult_general(TrialName trial) {
  const BattleState& state = board_.state();
  if (setup().commands[state.acting].empty()) return;
  const std::vector<Command> commands = commands_left(
      setup().commands[state.acting], [&](int id) { return board_.unit(id).stands(); });
  if (!sand_table_) {
    sand_table_ = std::make_unique<Battlefield>(
        setup(), [this] { return d20_faces<int>(playout_dice_.draw(d20_outcomes)); });
  }

  const auto changes_for = [&](std::span<const Orders> orders) {
    std::vector<GiveOrders> changes;
    for (std::size_t i = 0; i < commands.size(); ++i) {
      for (const int id : commands[i].units) {
        if (board_.unit(id).orders() != orders[i]) changes.push_back({id, orders[i]});
      }
    }
    return changes;
  };
  std::vector<Orders> present;
  for (const Command& command : commands)
    present.push_back(board_.unit(command.units.front()).orders());
  const std::vector<Orders> best = look_ahead(
      {trial, state.round, state.acting}, commands, present,
      [&](std::span<const Orders> orders, TrialDice<ScalarLanes> dice) -> const BattleEnding& {
        playout_dice_ = dice;
        return sand_table_->play_on(state, changes_for(orders));
      });
  for (const GiveOrders& given : changes_for(best)) referee_.apply(given);
}

}  // namespace sandtable::detail::grid
