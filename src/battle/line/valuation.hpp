#pragma once

#include <cstdint>
#include <vector>

#include "battle/line/forecast.hpp"
#include "battle/line/setup.hpp"
#include "battle/line/shortlist.hpp"
#include "battle/line/state.hpp"

namespace sandtable::detail::line {

/// Chooses enemies for units by the losses to be expected. It reads no die of the round, and keeps
/// nothing from one `survey` to the next, so a saved position plays on as its battle would.
class Valuation {
 public:
  Valuation(const Setup& setup, const LineState& state);

  /// Forecasts the round from who fights whom now. All else here builds on it.
  void survey();

  /// Counts on a volley that the valuation did not choose.
  void expect_volley(Id shooter, Id target);
  void list_targets(Side enemy);
  /// From the latest list. It counts on that volley from then on.
  Id choose_target(Id shooter);

  void list_foes(Side enemy);
  /// From the latest list, or `nobody` if none has room. The spare must then join it, and be
  /// followed by `expect_melee`.
  Id choose_foe(Id spare);
  void expect_melee(Id spare, Id foe);

 private:
  /// What a unit is expected to do and to suffer this round.
  struct Outlook {
    int deals = 0;
    int loses = 0;
  };

  [[nodiscard]] int gap(Id id, Id target) const {
    return state_.units[id].strength - state_.units[target].strength;
  }
  /// It is below 0 where losses are wasted.
  [[nodiscard]] int left_after_round(Id id) const {
    return point * state_.units[id].strength - outlooks_[id].loses;
  }
  [[nodiscard]] int harm_while_free(Id id) const;
  void add_melee(Id id);
  [[nodiscard]] std::int64_t urgency_as_target(Id id) const;
  [[nodiscard]] int urgency_as_foe(Id id) const;

  const Setup& setup_;
  const LineState& state_;
  std::vector<Outlook> outlooks_;  // By Id.
  Shortlist shortlist_;
};

}  // namespace sandtable::detail::line
