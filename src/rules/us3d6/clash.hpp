#pragma once

#include <array>
#include <compare>
#include <cstdint>

#include "base/limits.hpp"
#include "dice/lanes.hpp"
#include "sandtable/rules/vocabulary.hpp"

// The part of a 3d6 round that the dice decide. Every back end, the exact solver and the replay
// call `clash`.

namespace sandtable::detail::us3d6 {

struct LossTable {
  struct Row {
    std::int16_t from = 0;
    std::int16_t loser = 0;
    std::int16_t winner = 0;

    auto operator<=>(const Row&) const = default;
  };

  std::array<Row, limits::loss_rows> rows{};  ///< By rising `from`, the first from 0.
  std::size_t size = 0;

  std::strong_ordering operator<=>(const LossTable&) const = default;
};

/// A round about to be rolled, with everything but the dice and the two strengths worked out.
struct Round {
  std::int16_t edge = 0;          ///< Side a's bonuses less side b's.
  BySide<bool> halved_in_lead{};  ///< The difference is halved when this side has the higher total.
  BySide<bool>
      loses_in_lead{};  ///< This side takes the winner's loss when it has the higher total.
  BySide<bool> loses_otherwise{};  ///< And the loser's loss when it has not.

  bool operator==(const Round&) const = default;
};

/// A lead this wide is in the table's last row, whatever the dice and the halving.
inline constexpr int decisive_lead = 2 * limits::stat + 100;
/// And an edge this wide gives such a lead, whatever the strengths.
inline constexpr int decisive_edge = limits::health + decisive_lead;

template <class N>
struct Clashed {
  N difference;  ///< As looked up in the table.
  N a_loss;
  N b_loss;
};

template <class N>
SANDTABLE_INLINE Clashed<N> clash(const Round& round, const LossTable& table, N a_roll, N b_roll,
                                  N a_strength, N b_strength) {
  N gap = a_strength - b_strength;
  if constexpr (!has_byte_lanes<N>) {
    // Capping the gap where the lead is decisive keeps the sum within 16 bits. Lanes of 8 get
    // only duels whose leads fit.
    const auto least =
        static_cast<std::int16_t>(higher(-decisive_lead - round.edge, -limits::health));
    const auto most = static_cast<std::int16_t>(lower(decisive_lead - round.edge, +limits::health));
    gap = lower(higher(gap, all<N>(least)), all<N>(most));
  }
  const N lead = gap + all<N>(round.edge) + a_roll - b_roll;

  N difference = lead < 0 ? -lead : lead;
  if (round.halved_in_lead[Side::a]) difference = lead > 0 ? difference >> 1 : difference;
  if (round.halved_in_lead[Side::b]) difference = lead < 0 ? difference >> 1 : difference;

  N loser = all<N>(table.rows[0].loser);
  N winner = all<N>(table.rows[0].winner);
  for (std::size_t i = 1; i < table.size; ++i) {
    const LossTable::Row& row = table.rows[i];
    loser = difference >= all<N>(row.from) ? all<N>(row.loser) : loser;
    winner = difference >= all<N>(row.from) ? all<N>(row.winner) : winner;
  }
  const auto loss = [&](Side side, Mask<N> leads) __attribute__((always_inline)) {
    return leads ? (round.loses_in_lead[side] ? winner : N{})
                 : (round.loses_otherwise[side] ? loser : N{});
  };
  return {difference, loss(Side::a, lead > 0), loss(Side::b, lead < 0)};
}

template <class N>
SANDTABLE_INLINE N strength_after(N strength, N loss) {
  return higher<N>(strength - loss, N{});
}

/// The Outcome, as a number, of a duel that stops with these strengths.
template <class N>
SANDTABLE_INLINE N outcome_at(N a_strength, N b_strength) {
  const auto code = [](Outcome outcome) __attribute__((always_inline)) {
    return all<N>(static_cast<std::int16_t>(outcome));
  };
  return a_strength > 0 ? (b_strength > 0 ? code(Outcome::stalemate) : code(Outcome::a_win))
                        : (b_strength > 0 ? code(Outcome::b_win) : code(Outcome::mutual));
}

}  // namespace sandtable::detail::us3d6
