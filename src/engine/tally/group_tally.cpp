#include "engine/tally/group_tally.hpp"

#include <algorithm>
#include <numeric>

namespace sandtable::detail {

/// Neighbouring trials go to different copies of a small table, as they often end alike.
constexpr std::uint16_t table_copies = 4;

GroupTally::GroupTally(const Stakes& stakes, std::int64_t trials, const Kernel& kernel)
    : kernel_(kernel),
      tally_(stakes),
      amounts_{{static_cast<std::uint16_t>(stakes.full[Side::a] + 1),
                static_cast<std::uint16_t>(stakes.full[Side::b] + 1)}} {
  constexpr std::int64_t fewest_rounds = 8;
  constexpr std::int64_t most_rounds = 24;
  // A key has 16 bits, and more counters than trials would take longer to read than they save.
  const std::int64_t a_round = std::int64_t{outcome_count} * amounts_[Side::a] * amounts_[Side::b];
  const std::int64_t rounds =
      std::min(most_rounds, std::min<std::int64_t>(trials, 1 << 16) / a_round);
  if (rounds < fewest_rounds) return;
  longest_ = static_cast<std::int16_t>(rounds - 1);
  size_ = static_cast<std::size_t>(rounds * a_round);
  wholes_.resize(rounds * a_round * table_copies * 4 <= trials ? table_copies * size_ : size_);
}

void GroupTally::add(const Endings& endings, int count) {
  const auto size = static_cast<std::size_t>(count);
  if (!wholes_.empty()) {
    alignas(64) EndingKeys keys;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    if (kernel_.key_endings(endings, size, amounts_, keys) <= longest_) {
      std::uint32_t* const wholes = wholes_.data();
      const std::size_t apart = wholes_.size() > size_ ? size_ : 0;
      std::size_t i = 0;
      for (; i + table_copies <= size; i += table_copies) {
        for (std::size_t copy = 0; copy < table_copies; ++copy)
          ++(wholes + copy * apart)[keys[i + copy]];
      }
      for (; i < size; ++i) ++wholes[keys[i]];
      return;
    }
  }
#pragma GCC unroll 4
  for (std::size_t i = 0; i < size; ++i) {
    tally_.add(static_cast<Outcome>(endings.outcome[i]), endings.rounds[i],
               {{endings.left[Side::a][i], endings.left[Side::b][i]}});
  }
}

Distribution GroupTally::distribution() && {
  const std::size_t a_length = std::size_t{amounts_[Side::a]} * amounts_[Side::b];
  for (std::size_t length = 0; length * a_length < wholes_.size(); ++length) {
    const std::uint32_t* counter = &wholes_[length * a_length];
    if (std::reduce(counter, counter + a_length) == 0) continue;
    const auto index = static_cast<int>(length % (size_ / a_length));
    const auto outcome = static_cast<Outcome>(index % outcome_count);
    for (int a = 0; a < amounts_[Side::a]; ++a) {
      for (int b = 0; b < amounts_[Side::b]; ++b, ++counter) {
        if (*counter > 0) tally_.add(outcome, index / outcome_count, {{a, b}}, *counter);
      }
    }
  }
  return tally_.distribution();
}

}  // namespace sandtable::detail
