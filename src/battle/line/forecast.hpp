#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "battle/line/state.hpp"
#include "rules/us3d6/duel.hpp"

namespace sandtable::detail::line {

/// One point of Unit Strength, in the units of an expected loss.
inline constexpr int point = 256;

/// What one comparison is expected to cost the target, and the unit that strikes.
struct Trade {
  int dealt = 0;
  int taken = 0;
};

/// The expected losses of any comparison in a battle, from the rules that will play it. Effects
/// with a limit are left out, as a fight outlasts them.
class Forecast {
 public:
  struct Subject {
    Side side;
    us3d6::UnitStats stats;
    const UnitEffects* effects;  ///< Null if the battle has none.
  };

  Forecast() = default;
  /// `units` are by Id.
  Forecast(const Us3d6Rules& rules, const us3d6::LossTable& losses, const FightEffects& effects,
           std::span<const Subject> units);

  /// It is exact in a battle with no effects.
  [[nodiscard]] const us3d6::Round& volley_round(Id id, Id target) const {
    return meeting_of(id, target).volley;
  }
  /// `gap` is the unit's strength less its target's.
  [[nodiscard]] int volley(Id id, Id target, int gap) const {
    return by_lead(volley_trades_, gap + volley_round(id, target).edge).dealt;
  }
  [[nodiscard]] Trade melee(Id id, Id target, Angle angle, int gap) const {
    const us3d6::Round& round = meeting_of(id, target).melee[angle];
    return by_lead(melee_trades_[halving_in(round)], gap + round.edge);
  }

 private:
  struct Meeting {
    us3d6::Round volley;  ///< It harms nobody unless the unit is a shooter.
    ByEnum<Angle, us3d6::Round> melee{};
  };
  /// A meeting is at its unit's row plus its target's column.
  struct Place {
    std::size_t row = 0;
    std::size_t column = 0;
  };

  static std::size_t halving_in(const us3d6::Round& round) {
    return (round.halved_in_lead[Side::a] ? 1U : 0U) + (round.halved_in_lead[Side::b] ? 2U : 0U);
  }
  [[nodiscard]] const Meeting& meeting_of(Id id, Id target) const {
    return meetings_[places_[id].row + places_[target].column];
  }
  [[nodiscard]] Trade by_lead(const std::vector<Trade>& trades, int lead) const {
    const int place = std::clamp(lead, -widest_lead_, widest_lead_) + widest_lead_;
    return trades[static_cast<std::size_t>(place)];
  }
  static Meeting meeting_between(const Us3d6Rules& rules, const FightEffects& effects,
                                 const Subject& unit, const Subject& target,
                                 BySide<EffectList>& counted);
  void tabulate_trades(const us3d6::LossTable& losses);

  std::vector<Place> places_;  // By Id. Friends that differ only in strength share one.
  std::vector<Meeting> meetings_;
  int widest_lead_ = 0;  // Before the dice. A wider one changes no loss.
  std::vector<Trade> volley_trades_;
  std::array<std::vector<Trade>, 4> melee_trades_;  // By whose lead is halved.
};

}  // namespace sandtable::detail::line
