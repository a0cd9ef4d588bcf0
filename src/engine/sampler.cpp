#include "engine/sampler.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>

#include "base/assert.hpp"
#include "base/overloaded.hpp"
#include "engine/kernel/small_numbers.hpp"
#include "engine/tally/battle_tally.hpp"
#include "engine/tally/group_tally.hpp"
#include "engine/tally/tally.hpp"
#include "rules/d20/fight.hpp"

namespace sandtable::detail {
namespace {

/// For each byte, where its set bits are, and how many.
struct SetBits {
  alignas(16) std::array<std::array<std::uint16_t, 8>, 256> places{};
  std::array<std::uint8_t, 256> counts{};
};

constexpr SetBits set_bits_of = [] {
  SetBits table;
  for (unsigned byte = 0; byte < table.counts.size(); ++byte) {
    for (std::uint16_t bit = 0; bit < 8; ++bit) {
      if (((byte >> bit) & 1U) != 0) table.places[byte][table.counts[byte]++] = bit;
    }
  }
  return table;
}();

/// Sorts a block's trials by their coin, so that all the lanes of a group follow one flowchart. It
/// goes eight at a time: one by one it would cost a tenth of the duel.
void sort_by_leader(int size, BySide<TrialGroup>& groups) {
  using Eight = std::uint16_t __attribute__((vector_size(16)));
  static_assert(d20::leader_of(First::random, true) == Side::b);
  const Stream stream = groups[Side::a].stream;
  const std::uint64_t first_trial = groups[Side::a].first_trial;
  std::uint16_t* a_end = groups[Side::a].offsets.data();
  std::uint16_t* b_end = groups[Side::b].offsets.data();
  Eight base{};
  const auto append = [&](std::uint16_t*& end, std::uint32_t byte) {
    const Eight offsets = std::bit_cast<Eight>(set_bits_of.places[byte]) + base;
    std::memcpy(end, &offsets, sizeof offsets);
    end += set_bits_of.counts[byte];
  };
  // A whole block of coins is sorted, and the trials past `size` are then dropped.
  for (int offset = 0; offset < size; offset += int{coins_per_block}) {
    for (const std::uint32_t coins :
         coins_around(stream, first_trial + static_cast<std::uint64_t>(offset))) {
#pragma GCC unroll 4
      for (int shift = 0; shift < 32; shift += 8, base += 8) {
        append(a_end, (~coins >> shift) & 0xFF);
        append(b_end, (coins >> shift) & 0xFF);
      }
    }
  }
  if (size < block_size) {
    a_end = std::lower_bound(groups[Side::a].offsets.data(), a_end, size);
    b_end = std::lower_bound(groups[Side::b].offsets.data(), b_end, size);
  }
  groups[Side::a].size = static_cast<int>(a_end - groups[Side::a].offsets.data());
  groups[Side::b].size = static_cast<int>(b_end - groups[Side::b].offsets.data());
}

/// Calls `play(group)` for each block of the trials, as one group.
template <class Play>
void for_blocks(Stream stream, TrialRange trials, Play play) {
  TrialGroup group{stream};
  std::iota(group.offsets.begin(), group.offsets.end(), 0);
  for (std::int64_t done = 0; done < trials.count; done += block_size) {
    group.first_trial = static_cast<std::uint64_t>(trials.first + done);
    group.size = static_cast<int>(std::min<std::int64_t>(block_size, trials.count - done));
    play(group);
  }
}

/// For what has no kernel. `play_trial(number)` gives an Ending.
template <class PlayTrial>
void play_one_by_one(Stream stream, TrialRange trials, const Sampler::Visit& visit,
                     PlayTrial play_trial) {
  Endings endings{};
  for_blocks(stream, trials, [&](const TrialGroup& group) {
    for (std::size_t i = 0; i < static_cast<std::size_t>(group.size); ++i) {
      const Ending ending = play_trial(group.first_trial + i);
      endings.outcome[i] = static_cast<std::int16_t>(ending.outcome);
      endings.rounds[i] = static_cast<std::int16_t>(ending.rounds);
      for (const Side side : every<Side>())
        endings.left[side][i] = static_cast<std::int16_t>(ending.left[side]);
    }
    visit(group, endings);
  });
}

}  // namespace

Ending play_turn_by_turn(const d20::Duel& duel, Stream stream, std::uint64_t trial) {
  TrialDice<ScalarLanes> dice(stream, trial);
  return fight_unrecorded(
      duel, d20::leader_of(duel.first, coin_of(stream, trial)),
      [&] { return d20_faces<int>(dice.draw(d20_outcomes)); },
      [&](int sides) { return dice.roll_die(sides); });
}

std::int64_t batch_size_for(const Engagement& engagement) {
  const Battle* const battle = battle_in(engagement);
  if (battle == nullptr) return duel_batch_size;
  if (battle->has_general()) return 2;  // Each takes as long as thousands of others.
  return std::clamp<std::int64_t>(8'192 / std::ssize(battle->stakes), 8, block_size / 2);
}

Sampler::Sampler(const Engagement& engagement, Stream stream, const Kernel& kernel)
    : stakes_(stakes_of(engagement)),
      prepared_(std::visit(
          Overloaded{[](const d20::Duel& duel) { return prepare(duel); },
                     [](const us3d6::Duel& duel) -> Prepared { return flowchart_of(duel); },
                     [](const personal::Duel& duel) -> Prepared { return duel; },
                     [](const SharedBattle& battle) -> Prepared { return battle; }},
          engagement)),
      stream_(stream),
      kernel_(kernel) {}

Sampler::Prepared Sampler::prepare(const d20::Duel& duel) {
  std::optional<d20::Flowcharts> charts = flowchart_of(duel);
  if (!charts) return duel;
  Charted charted{std::move(*charts)};
  for (const Side leader : every<Side>()) {
    const d20::Flowchart& chart = charted.charts.by_leader[leader];
    charted.tables[leader] = FlowchartTables(duel, chart);
    charted.fits_8_bits[leader] = fits_8_bits(chart, charted.tables[leader]);
  }
  return charted;
}

Distribution Sampler::tally(TrialRange trials) const {
  if (const auto* battle = std::get_if<SharedBattle>(&prepared_)) {
    BattleTally tally(**battle, static_cast<std::size_t>(trials.count));
    BattlePlayer player(**battle);
    for (std::int64_t i = 0; i < trials.count; ++i)
      tally.add(player.play(stream_, static_cast<std::uint64_t>(trials.first + i)));
    return std::move(tally).distribution();
  }
  GroupTally tally(stakes_, trials.count, kernel_);
  play(trials,
       [&](const TrialGroup& group, const Endings& endings) { tally.add(endings, group.size); });
  return std::move(tally).distribution();
}

void Sampler::play(TrialRange trials, const Visit& visit) const {
  std::visit([&](const auto& prepared) { this->play(prepared, trials, visit); }, prepared_);
}

void Sampler::play(const d20::Duel& duel, TrialRange trials, const Visit& visit) const {
  play_one_by_one(stream_, trials, visit,
                  [&](std::uint64_t trial) { return play_turn_by_turn(duel, stream_, trial); });
}

void Sampler::play(const Charted& charted, TrialRange trials, const Visit& visit) const {
  // Or the coins would be those of other trials.
  SANDTABLE_ASSERT(static_cast<std::uint64_t>(trials.first) % coins_per_block == 0);
  Endings endings;  // NOLINT(cppcoreguidelines-pro-type-member-init): the kernel fills it.
  const auto play_group = [&](Side leader, const TrialGroup& group) {
    if (group.size == 0) return;
    loops(charted.fits_8_bits[leader])
        .play_d20(charted.charts.by_leader[leader], charted.tables[leader], group, endings);
    visit(group, endings);
  };
  BySide<TrialGroup> by_leader{{TrialGroup{stream_}, TrialGroup{stream_}}};
  for_blocks(stream_, trials, [&](const TrialGroup& block) {
    if (charted.charts.first != First::random)
      return play_group(d20::leader_of(charted.charts.first, false), block);
    for (TrialGroup& group : by_leader.values) group.first_trial = block.first_trial;
    sort_by_leader(block.size, by_leader);
    for (const Side leader : every<Side>()) play_group(leader, by_leader[leader]);
  });
}

void Sampler::play(const us3d6::Flowchart& chart, TrialRange trials, const Visit& visit) const {
  Endings endings;  // NOLINT(cppcoreguidelines-pro-type-member-init): the kernel fills it.
  const auto play_3d6 = loops(fits_8_bits(chart)).play_3d6;
  for_blocks(stream_, trials, [&](const TrialGroup& group) {
    play_3d6(chart, group, endings);
    visit(group, endings);
  });
}

void Sampler::play(const personal::Duel& duel, TrialRange trials, const Visit& visit) const {
  play_one_by_one(stream_, trials, visit, [&](std::uint64_t trial) {
    return play_personal(duel, stream_, trial, [](const personal::Exchange&) {}).second;
  });
}

void Sampler::play(const SharedBattle& battle, TrialRange trials, const Visit& visit) const {
  BattlePlayer player(*battle);
  play_one_by_one(stream_, trials, visit,
                  [&](std::uint64_t trial) { return Ending{player.play(stream_, trial).outcome}; });
}

}  // namespace sandtable::detail
