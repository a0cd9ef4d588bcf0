#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/limits.hpp"
#include "battle/grid/ground.hpp"
#include "battle/grid/kind.hpp"
#include "rules/d20/aim.hpp"

namespace sandtable::detail::grid {

class Setup;

/// Expected amounts of health are counted in so many parts of a point.
inline constexpr int health_parts = 256;

/// Appends a bit for each flag.
template <class... Flags>
constexpr std::uint64_t packed(std::uint64_t bits, Flags... flags) {
  ((bits = 2 * bits + static_cast<std::uint64_t>(flags)), ...);
  return bits;
}

/// One end of a blow, as it is or as it would be.
struct Party {
  const Kind* kind = nullptr;
  d20::Conditions conditions;
  bool engaged = false;
  bool diminished = false;
  // Only effects ask about the rest.
  bool flanking = false;
  Terrain terrain = Terrain::open;
  const Timers* timers = nullptr;
  EffectSpan from_allies;

  /// In 23 bits: 11 of them are for its kind, and equipment doubles the kinds of two armies.
  [[nodiscard]] std::uint64_t key() const {
    static_assert(4 * limits::army + 2 <= 1 << 11);
    const d20::Conditions& is = conditions;
    return packed(
        8 * static_cast<std::uint64_t>(kind->number) + static_cast<std::uint64_t>(terrain),
        is.fatigued, is.manning, is.pursuing, is.running, is.charging, is.braced, engaged,
        diminished, flanking);
  }
  /// Its kind must have effects.
  [[nodiscard]] Bearer bearer() const;
};

/// What sets a blow apart from others between the same two.
struct Manner {
  d20::Attack attack = d20::Attack::melee;
  int distance = 1;
  bool flanks = false;  ///< The target of a melee attack faces another way.
  bool is_extra = false;
  bool is_stray = false;  ///< A miss of artillery, which has landed on this target.
};

/// A blow, and what can be said of it before it is rolled.
struct TabledBlow {
  static constexpr int certain = 400;  ///< A chance is of this: two dice.

  struct Row {
    std::int16_t damage = 0;
    std::int16_t chance = 0;
  };

  d20::Blow blow;
  std::array<Row, 4> rows;  ///< Those of the attack table that do damage.
  int hit_chance = 0;
  int wound_chance = 0;
  int pass_chance = 0;  ///< Of the target, in a morale check.
  int extra_attacks = 0;
  bool is_stray = false;  ///< Its attack die is not rolled, so the chances above do not hold.
  int mean_damage = 0;    ///< In parts, as is the next.
  int aftermath = 0;  ///< The damage that is as bad for the target as what it drains and inflicts.
  std::uint32_t first_effect = 0;
  std::uint32_t effects = 0;

  /// Of the whole attack, in parts.
  [[nodiscard]] int harm() const { return mean_damage * (1 + extra_attacks) + aftermath; }
};

/// Every blow that a battle has asked about, each worked out once through the duel's `aim`. The
/// referee rolls the same entry that a policy has read, so no trait is hidden from either.
class BlowTable {
 public:
  /// A distance that no field has, and the greatest that a key holds.
  static constexpr int furthest = 4'095;

  /// Two blows are the same if these are.
  struct Key {
    std::uint64_t plain = 0;
    std::uint64_t lingering = 0;  ///< A hash of both ends' timers and gifts from allies.

    bool operator==(const Key&) const = default;
  };

  explicit BlowTable(const Setup& setup) : setup_(setup) {}

  static Key key_of(const Party& striker, const Party& target, Manner manner) {
    const std::uint64_t how = packed(
        8 * static_cast<std::uint64_t>(manner.distance) + static_cast<std::uint64_t>(manner.attack),
        manner.flanks, manner.is_extra, manner.is_stray);
    return {how << 46U | striker.key() << 23U | target.key(),
            counts_effects(striker, target) ? lingering_between(striker, target) : 0};
  }

  /// The result holds until the next call, as does that of `effects_in`.
  const TabledBlow& find(const Party& striker, const Party& target, Manner manner);

  /// Those of both that count.
  [[nodiscard]] EffectSpan effects_in(const TabledBlow& blow) const {
    return EffectSpan(effects_).subspan(blow.first_effect, blow.effects);
  }

  static d20::Situation situation_of(const Party& striker, const Party& target, Manner manner,
                                     EffectSpan effects);

 private:
  static bool counts_effects(const Party& striker, const Party& target) {
    return striker.kind->effects != nullptr && target.kind->effects != nullptr;
  }
  static std::uint64_t lingering_between(const Party& striker, const Party& target);

  struct Slot {
    Key key;
    std::uint32_t entry = 0;  ///< From 1.
  };

  Slot& slot_for(Key key);
  void make_room();
  const TabledBlow& add(Key key, const Party& striker, const Party& target, Manner manner);
  TabledBlow work_out(const Party& striker, const Party& target, Manner manner,
                      EffectList& counted) const;
  [[nodiscard]] int harm_of_inflicting(const CodedEffect& effect, const Party& striker,
                                       const Party& target, Manner manner) const;

  const Setup& setup_;
  std::vector<Slot> slots_ = std::vector<Slot>(64);
  std::vector<TabledBlow> entries_;
  EffectList effects_;
  EffectList counted_;
};

/// What `bleeds` takes from it as a turn begins, less what `heals` gives, in parts.
int loss_in_a_tick(const FightEffects& effects, const Party& unit);

}  // namespace sandtable::detail::grid
