#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "rules/d20/extra_dice.hpp"
#include "rules/d20/transition.hpp"
#include "rules/d20/turn.hpp"

namespace sandtable::detail::d20 {

using Link = LinkOf<std::int16_t>;
using Step = StepOf<std::int16_t>;
using Tick = TickOf<std::int16_t>;

/// Where effects ask who is diminished, a step or tick has two or four versions in a row. A link
/// names the first, and the healths pick among them.
struct Versions {
  std::int16_t first = 0;  ///< Those from here up to `end` have versions.
  std::int16_t end = 0;
  Healths<std::int16_t> diminished_at{};
  Healths<std::int16_t> stride{};  ///< 0 for a side that nothing asks about.

  [[nodiscard]] SANDTABLE_INLINE bool empty() const { return first == end; }

  template <class N>
  [[nodiscard]] SANDTABLE_INLINE Mask<N> has(N number) const {
    return number >= all<N>(first) && number < all<N>(end);
  }

  /// For a step or tick that has versions.
  template <class N>
  [[nodiscard]] SANDTABLE_INLINE N version_of(N number, const Healths<N>& health) const {
    const N version = health.a <= all<N>(diminished_at.a) ? number + all<N>(stride.a) : number;
    return health.b <= all<N>(diminished_at.b) ? version + all<N>(stride.b) : version;
  }

  /// The number of the step or tick to take.
  template <class N>
  [[nodiscard]] SANDTABLE_INLINE N due_in(const DuelState<N>& now) const {
    if (empty()) return now.step;
    return has(now.step) ? version_of(now.step, now.health) : now.step;
  }
};

/// All of a flowchart but its lists, which a GPU gets apart.
struct FlowchartStart {
  BySide<std::int16_t> health{};
  std::int16_t max_rounds = 0;
  Link start;
  std::int16_t first_tick = 0;  ///< Ticks are numbered on from the steps.
  Versions versions;

  template <class N>
  [[nodiscard]] SANDTABLE_INLINE DuelState<N> state() const {
    return {{all<N>(health[Side::a]), all<N>(health[Side::b])},
            all<N>(start.rounds),
            all<N>(start.step)};
  }
};

/// Every blow and tick that a duel can come to, and what follows each: the turns, played once for
/// all trials. Without effects it is a line that ends in a loop, and it forks only where cavalry
/// steps back after a hit.
struct Flowchart : FlowchartStart {
  std::vector<Step> steps;
  std::vector<Tick> ticks;
  // For the steps that roll extra dice, if there are any.
  std::vector<ExtraDie> dice;
  std::vector<Damage> damages;
  std::vector<Link> wounds;
  std::vector<int> beats;     ///< By number. Within a round, every link leads to a higher beat.
  bool is_cut_short = false;  ///< Some blow or tick would come only after the last round.

  [[nodiscard]] bool has_ticks_or_dice() const { return !ticks.empty() || !dice.empty(); }
  /// Whether trials can be at different steps after the same number of blows.
  [[nodiscard]] bool forks() const;
  /// Whether all trials that take the step and go on are then at one step. It may have
  /// versions or damage dice, but not both, and then no rare parts.
  [[nodiscard]] bool stays_in_step(int number) const;
  [[nodiscard]] ExtraDice extra_dice() const {
    return {dice.data(), damages.data(), wounds.data()};
  }
};

/// A flowchart for each side that may act first.
struct Flowcharts {
  [[nodiscard]] const Flowchart& for_coin(bool coin) const {
    return by_leader[leader_of(first, coin)];
  }

  First first = First::random;
  BySide<Flowchart> by_leader;  ///< That of a side that never leads has no steps.
};

/// If not, it has a flowchart, and that is a line that ends in a loop.
bool may_fork(const Duel& duel);

/// Empty if its effects combine in more ways than a lane's 16 bits can number. `fight` can still
/// play it.
std::optional<Flowcharts> flowchart_of(const Duel& duel);

}  // namespace sandtable::detail::d20
