#include "campaign/battle_cache.hpp"

#include "engine/kernel/one_duel.hpp"
#include "engine/sampler.hpp"

namespace sandtable::detail::campaign {

const BattleEnding* BattleCache::fight(const Encounter& encounter, bool deploys_as_listed,
                                       const std::vector<const Unit*>& force,
                                       std::span<const int> healths, Stream stream,
                                       std::uint64_t trial) {
  constexpr std::size_t most_bytes = std::size_t{64} << 20;
  if (bytes_ > most_bytes) {
    entries_.clear();
    bytes_ = 0;
  }
  const auto [place, is_new] = entries_[&encounter].try_emplace(force);
  Entry& entry = place->second;
  if (is_new) set_up(entry, encounter, deploys_as_listed, force);
  if (entry.duel) return &fight_duel(*entry.duel, healths.front(), stream, trial);
  return entry.player ? &entry.player->play(stream, trial, nullptr, healths) : nullptr;
}

void BattleCache::set_up(Entry& entry, const Encounter& encounter, bool deploys_as_listed,
                         const std::vector<const Unit*>& force) {
  const BySide<Force> forces{
      {Force{force, 0, encounter.doctrine, encounter.retreat, deploys_as_listed},
       force_of(study_, encounter.enemy)}};
  bytes_ += 2'000 * (force.size() + encounter.enemy.units.size());
  if (encounter.is_one_unit && force.size() == 1 &&
      !encounter.retreat.is_planned()) {  // Nobody retreats from a duel.
    entry.duel = Duel{d20::make_duel(study_.rules, *force.front(), *forces[Side::b].units.front(),
                                     encounter.terms)};
    if (entry.duel->charts)
      bytes_ += 2 * sizeof(d20::Step) * entry.duel->charts->for_coin(false).beats.size();
    return;
  }
  Field field = encounter.field;
  if (std::optional<int>& escapes = field.missions[Side::a].escapes)
    escapes = std::min(*escapes, static_cast<int>(force.size()));
  try {
    entry.battle.emplace(System::d20, study_.rules, forces, field, encounter.terms);
  } catch (const InputError&) {
    return;  // Who is left to fight is up to the dice, so this could not be refused beforehand.
  }
  entry.player.emplace(*entry.battle);
  bytes_ += 32 * entry.battle->tiles();
}

Ending BattleCache::Duel::play(int health, Stream stream, std::uint64_t trial) {
  if (!charts) {
    duel.units[Side::a].health_left = health;
    return play_turn_by_turn(duel, stream, trial);
  }
  const d20::Flowchart& chart = charts->for_coin(coin_of(stream, trial));
  d20::FlowchartStart start = chart;
  start.health[Side::a] = static_cast<std::int16_t>(health);
  return play_one(start, chart, {stream, trial});
}

const BattleEnding& BattleCache::fight_duel(Duel& duel, int health, Stream stream,
                                            std::uint64_t trial) {
  const Ending ending = duel.play(health, stream, trial);

  UnitEnding ours{ending.lost[Side::a], ending.left[Side::a], ending.lost[Side::b]};
  // Wounds may have healed, but only a stalemate can pass with no blow.
  ours.saw_combat = ours.lost > 0 || ours.dealt > 0 || ending.outcome != Outcome::stalemate;
  if (ending.outcome == Outcome::b_win)
    ours.fate = duel.stakes.fate_when_beaten(Side::a, ours.left);
  static_cast<Ending&>(duel_ending_) = ending;
  duel_ending_.units.assign(1, ours);
  return duel_ending_;
}

}  // namespace sandtable::detail::campaign
