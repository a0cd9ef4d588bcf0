#include "battle/grid/battlefield.hpp"

namespace sandtable::detail::grid {

Battlefield::Battlefield(const Setup& setup, RollD20 roll)
    : setup_(setup),
      board_(setup),
      paths_(board_),
      referee_(board_, paths_, std::move(roll)),
      tactics_(board_, paths_, referee_) {
  ending_.units.resize(setup.unit_params.size());
}

const BattleEnding& Battlefield::fight(const Opening& opening, BattleLog* log,
                                       std::span<const int> a_health) {
  board_.reset(opening, log, a_health);
  referee_.begin_battle();
  tactics_.begin_battle();
  if (log != nullptr) *log = {&setup_, opening, {{{}, board_.frame()}}};

  std::optional<Side> winner;
  bool is_standoff = false;
  bool is_settled = false;
  int round = 0;
  while (!winner && !is_settled && round < setup_.max_rounds) {
    ++round;
    if (log != nullptr) log->rounds.emplace_back();
    const int stirs = board_.stirs();
    winner = play_side(opening.leader);
    if (!winner) winner = play_side(enemy_of(opening.leader));
    is_standoff = board_.stirs() == stirs;
    is_settled = !referee_.has_time_at_work() && is_standoff;
    if (winner || round == setup_.max_rounds) clear_field(opening.leader);
    if (log != nullptr) log->rounds.back().after = board_.frame();
  }

  ending_.rounds = winner ? round : setup_.max_rounds;
  if (!winner && setup_.field.objective) winner = setup_.field.defender;
  ending_.outcome = winner ? win_for(*winner) : Outcome::stalemate;
  ending_.cause = referee_.has_only_harmless_blows() ? Stalemate::harmless : Stalemate::out_of_time;
  if (is_standoff) ending_.cause = Stalemate::standoff;
  ending_.lost = ending_.left = {};
  for (const UnitState& unit : board_.units()) {
    UnitEnding& ending = ending_.units[static_cast<std::size_t>(unit.id)];
    ending = unit.ending;
    ending.left = unit.health;
    ending.lost = lost_between(unit.began_with, unit.health);
    ending_.lost[unit.side] += ending.lost;
    ending_.left[unit.side] += ending.left;
  }
  if (log != nullptr) log->ending = ending_;
  return ending_;
}

std::optional<Side> Battlefield::play_side(Side side) {
  if (const std::optional<Tile> objective = board_.objective_for(side)) {
    const UnitState* const holder = board_.enemy_at(*objective, enemy_of(side));
    if (holder != nullptr && holder->stands()) {
      board_.note({Move::Kind::seize, holder->id, holder->tile});
      return side;
    }
  }
  tactics_.begin_side();
  for (const std::size_t id : setup_.turn_order[side]) {
    UnitState& unit = board_.units()[id];
    if (unit.status == UnitState::Status::gone) continue;
    referee_.begin_turn(unit);
    if (unit.stands()) tactics_.take_turn(unit);
    referee_.withdraw(unit);
    if (const std::optional<Side> winner = victor()) return winner;
  }
  return std::nullopt;
}

std::optional<Side> Battlefield::victor() const {
  for (const Side side : every<Side>()) {
    if (board_.standing(enemy_of(side)).empty()) return side;
  }
  const std::optional<Tile>& objective = setup_.field.objective;
  if (objective && is_structure(setup_.ground[*objective]) &&
      board_.structure_health(*objective) == 0)
    return enemy_of(setup_.field.defender);
  return std::nullopt;
}

void Battlefield::clear_field(Side leader) {
  for (const Side side : {leader, enemy_of(leader)}) {
    for (const std::size_t id : setup_.turn_order[side]) referee_.withdraw(board_.units()[id]);
  }
}

}  // namespace sandtable::detail::grid
