#include "engine/sampler.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>

#include "engine/tally/battle_tally.hpp"
#include "engine/tally/group_tally.hpp"
#include "engine/tally/tally.hpp"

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

/// Sorts a block's trials by their coin, so that all the lanes of a group follow one plan. It goes
/// eight at a time: one by one it would cost a tenth of the duel.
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
  for (int offset = 0; offset < size;) {
    for (const std::uint32_t coins :
         coins_around(stream, first_trial + static_cast<std::uint64_t>(offset))) {
      const auto in_block =
          static_cast<std::uint32_t>((std::uint64_t{1} << std::clamp(size - offset, 0, 32)) - 1);
      for (int shift = 0; shift < 32; shift += 8, base += 8) {
        append(a_end, ((~coins & in_block) >> shift) & 0xFF);
        append(b_end, ((coins & in_block) >> shift) & 0xFF);
      }
      offset += 32;
    }
  }
  groups[Side::a].size = static_cast<int>(a_end - groups[Side::a].offsets.data());
  groups[Side::b].size = static_cast<int>(b_end - groups[Side::b].offsets.data());
}

}  // namespace

std::int64_t batch_size_for(const Engagement& engagement) {
  const Battle* const battle = battle_in(engagement);
  if (battle == nullptr) return std::int64_t{64} * block_size;
  return std::clamp<std::int64_t>(8'192 / std::ssize(battle->stakes), 8, block_size / 2);
}

Sampler::Sampler(const Engagement& engagement, Stream stream, const Kernel& kernel)
    : engagement_(engagement), stream_(stream), kernel_(kernel) {
  if (const auto* duel = std::get_if<d20::Duel>(&engagement)) {
    auto& plans = plans_.emplace<D20Plans>(D20Plans{duel->first, {}});
    for (const Side leader : d20::leaders_of(duel->first)) {
      plans.by_leader[leader] = plan_duel(*duel, leader);
    }
  } else if (const auto* other = std::get_if<us3d6::Duel>(&engagement)) {
    plans_ = plan_duel(*other);
  }
}

Distribution Sampler::tally(TrialRange trials) const {
  if (const Battle* battle = battle_in(engagement_)) {
    BattleTally tally(*battle, static_cast<std::size_t>(trials.count));
    BattlePlayer player(*battle);
    for (std::int64_t i = 0; i < trials.count; ++i)
      tally.add(player.play(stream_, static_cast<std::uint64_t>(trials.first + i)));
    return std::move(tally).distribution();
  }
  GroupTally tally(stakes_of(engagement_), trials.count);
  play(trials,
       [&](const TrialGroup& group, const Endings& endings) { tally.add(endings, group.size); });
  return std::move(tally).distribution();
}

void Sampler::play_one_by_one(TrialRange trials, const Visit& visit) const {
  std::optional<BattlePlayer> player;
  if (const Battle* battle = battle_in(engagement_)) player.emplace(*battle);
  TrialGroup group{stream_};
  std::iota(group.offsets.begin(), group.offsets.end(), 0);
  Endings endings{};
  for (std::int64_t done = 0; done < trials.count; done += block_size) {
    group.first_trial = static_cast<std::uint64_t>(trials.first + done);
    group.size = static_cast<int>(std::min<std::int64_t>(block_size, trials.count - done));
    for (std::size_t i = 0; i < static_cast<std::size_t>(group.size); ++i) {
      const std::uint64_t trial = group.first_trial + i;
      const Ending ending = player ? Ending{player->play(stream_, trial).outcome}
                                   : play_personal(std::get<personal::Duel>(engagement_), stream_,
                                                   trial, [](const personal::Exchange&) {})
                                         .second;
      endings.outcome[i] = static_cast<std::int16_t>(ending.outcome);
      endings.rounds[i] = static_cast<std::int16_t>(ending.rounds);
      for (const Side side : every<Side>())
        endings.lost[side][i] = static_cast<std::int16_t>(ending.lost[side]);
    }
    visit(group, endings);
  }
}

void Sampler::play(TrialRange trials, const Visit& visit) const {
  if (std::holds_alternative<std::monostate>(plans_)) return play_one_by_one(trials, visit);
  const auto* d20 = std::get_if<D20Plans>(&plans_);
  const bool by_coin = d20 != nullptr && d20->first == First::random;
  const Side only = d20 != nullptr ? d20::leader_of(d20->first, false) : Side::a;
  BySide<TrialGroup> groups{{TrialGroup{stream_}, TrialGroup{stream_}}};
  std::iota(groups[only].offsets.begin(), groups[only].offsets.end(), 0);
  Endings endings;  // NOLINT(cppcoreguidelines-pro-type-member-init): the kernel fills it.

  for (std::int64_t done = 0; done < trials.count; done += block_size) {
    for (TrialGroup& group : groups.values)
      group.first_trial = static_cast<std::uint64_t>(trials.first + done);
    groups[only].size = static_cast<int>(std::min<std::int64_t>(block_size, trials.count - done));
    if (by_coin) sort_by_leader(groups[only].size, groups);
    for (const Side leader : every<Side>()) {
      const TrialGroup& group = groups[leader];
      if (group.size == 0) continue;
      if (d20 != nullptr) {
        kernel_.play_d20(d20->by_leader[leader], group, endings);
      } else {
        kernel_.play_3d6(std::get<us3d6::Plan>(plans_), group, endings);
      }
      visit(group, endings);
    }
  }
}

}  // namespace sandtable::detail
