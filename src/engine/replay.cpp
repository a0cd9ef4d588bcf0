#include "engine/replay.hpp"

#include <algorithm>
#include <mutex>

#include "dice/trial_dice.hpp"

namespace sandtable::detail {

namespace {

Replay replay_of(const d20::Duel& duel, Stream stream, std::uint64_t trial) {
  TrialDice<ScalarLanes> dice(stream, trial);
  return fight(
      duel, d20::leader_of(duel.first, coin_of(stream, trial)),
      [&] { return d20_faces<int>(dice.draw(d20_outcomes)); },
      [&](int sides) { return dice.roll_die(sides); });
}

Replay replay_of(const us3d6::Duel& duel, Stream stream, std::uint64_t trial) {
  TrialDice<ScalarLanes> dice(stream, trial);
  return fight(duel, [&] { return d6_faces<int>(dice.draw(d6_outcomes)); });
}

Replay replay_of(const personal::Duel& duel, Stream stream, std::uint64_t trial) {
  personal::Fight record{duel};
  std::tie(record.leader, record.ending) = play_personal(
      duel, stream, trial, [&](const personal::Exchange& blow) { record.events.push_back(blow); });
  return record;
}

Replay replay_of(const SharedBattle& battle, Stream stream, std::uint64_t trial) {
  AnyBattleLog log;
  BattlePlayer(*battle).play(stream, trial, &log);
  return std::visit([](auto& kept) -> Replay { return std::move(kept); }, log);
}

}  // namespace

Replay replay(const Job& job, std::int64_t trial) {
  return std::visit(
      [&](const auto& fight) {
        return replay_of(fight, job.stream, static_cast<std::uint64_t>(trial));
      },
      job.engagement);
}

std::optional<std::int64_t> find_trial(const Job& job, Outcome outcome, std::int64_t first,
                                       std::int64_t end, Runner& runner) {
  const Sampler sampler = runner.sampler(job);
  std::mutex mutex;
  std::int64_t found = end;
  const auto look = [&](const TrialGroup& group, const Endings& endings) {
    for (std::size_t i = 0; i < static_cast<std::size_t>(group.size); ++i) {
      const std::int64_t trial = static_cast<std::int64_t>(group.first_trial) + group.offsets[i];
      if (static_cast<Outcome>(endings.outcome[i]) != outcome || trial < first) continue;
      const std::scoped_lock lock(mutex);
      found = std::min(found, trial);
      return;
    }
  };
  // Each stretch is twice the last, so a common outcome is found at once and a rare one at full
  // speed.
  TrialRange stretch{first - first % block_size, block_size};
  for (; stretch.first < found; stretch = {stretch.first + stretch.count, 2 * stretch.count}) {
    stretch.count = std::min(stretch.count, end - stretch.first);
    const Stage stage(runner.progress(),
                      static_cast<double>(stretch.count) / static_cast<double>(end));
    runner.for_batches(stretch, batch_size_for(job.engagement),
                       [&](TrialRange batch) { sampler.play(batch, look); });
  }
  return found < end ? std::optional(found) : std::nullopt;
}

}  // namespace sandtable::detail
