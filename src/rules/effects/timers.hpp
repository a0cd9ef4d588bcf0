#pragma once

#include <compare>
#include <functional>
#include <span>
#include <vector>

#include "rules/effects/coded.hpp"

namespace sandtable::detail {

/// What effects have left on one unit: the qualities inflicted on it, and which of its own are
/// spent.
class Timers {
 public:
  struct Timer {
    Name name;          ///< The inflicted quality, or the spent effect's source.
    int number;         ///< The effect's among that source's, or `inflicted`.
    int turns;          ///< It ends when so many of the unit's turns have begun.
    int uses_left = 0;  ///< Of an effect that counts several times.

    auto operator<=>(const Timer&) const = default;
  };
  static constexpr int inflicted = -1;

  [[nodiscard]] std::span<const Timer> running() const { return timers_; }
  [[nodiscard]] bool has_quality(Name quality) const { return find(quality, inflicted) != nullptr; }
  [[nodiscard]] bool is_spent(const CodedEffect& effect) const {
    const Timer* const timer = effect.rest > 0 ? find(effect.source, effect.number) : nullptr;
    return timer != nullptr && timer->uses_left == 0;
  }
  /// False if turns no longer change it.
  [[nodiscard]] bool counts_down() const;

  /// It does nothing to an effect with no limit.
  void spend(const CodedEffect& effect);
  /// As if it had counted as often as it may.
  void use_up(const CodedEffect& effect);
  void inflict(const CodedEffect& effect);
  void cure(Name quality);
  [[nodiscard]] bool has_used(Name source) const;
  /// Gives back all uses of that source's effects.
  void restore(Name source);
  /// Tells `on_recovery`, if there is one, of each inflicted quality that runs out.
  void begin_turn(const std::function<void(Name)>& on_recovery = {});
  /// If it is running already, it keeps the longer time and the fewer uses.
  void start(Timer timer);

  std::strong_ordering operator<=>(const Timers&) const = default;

 private:
  [[nodiscard]] const Timer* find(Name name, int number) const;

  std::vector<Timer> timers_;  // In order, so that equal states compare equal.
};

}  // namespace sandtable::detail
