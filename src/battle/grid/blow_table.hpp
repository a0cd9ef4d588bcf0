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
  States plight = 0;  ///< The other states that only a map has.
  Terrain terrain;
  Name standing_in = no_name;
  const Timers* timers = nullptr;
  EffectSpan received;

  /// In 20 bits: 11 of them are for its kind, and equipment doubles the kinds of two armies.
  [[nodiscard]] std::uint64_t key() const {
    static_assert(4 * limits::army + 2 <= 1 << 11);
    const d20::Conditions& is = conditions;
    return packed(static_cast<std::uint64_t>(kind->number), is.fatigued, is.manning, is.pursuing,
                  is.running, is.charging, is.braced, engaged, diminished, flanking);
  }
  /// Adds the terrain's effects to `list`, which becomes what it has received. Its kind must have
  /// effects, here and in the next.
  void stand_on(Terrain ground, const FightEffects& effects, EffectList& list);
  [[nodiscard]] Bearer bearer() const;
};

/// What sets a blow apart from others between the same two.
struct Manner {
  d20::Attack attack = d20::Attack::melee;
  int distance = 1;
  bool flanks = false;  ///< The target of a melee attack faces another way.
  bool is_extra = false;
  bool is_stray = false;  ///< A miss of artillery, which has landed on this target.
  bool is_over_wall = false;
  bool is_at_rear = false;  ///< It flanks from straight behind.
  /// It is aimed as any extra blow is, at a target that it does not engage.
  bool is_splash = false;
  bool is_free = false;      ///< An effect gives it. It is aimed as a splash is.
  bool is_answered = false;  ///< Its target has struck first. It is the same blow for that.

  [[nodiscard]] Manner as_splash() const {
    Manner splash = *this;
    splash.is_extra = splash.is_splash = true;
    splash.is_over_wall = false;
    return splash;
  }
};

inline constexpr d20::Occasions before_attack =
    d20::occasion_if(Occasion::sets_on) | d20::occasion_if(Occasion::is_set_on);

/// A blow, and what can be said of it before it is rolled.
struct TabledBlow {
  static constexpr int certain = 400;  ///< A chance is of this: two dice.

  struct Row {
    std::int16_t damage = 0;
    std::int16_t chance = 0;
  };

  d20::Blow blow;
  /// Those of the attack table that do damage. With damage dice, near amounts share a row.
  std::array<Row, 8> rows;
  d20::DamageTerms terms;
  bool has_extra_dice = false;
  bool has_toss = false;  ///< Its numbers are then a blend of the ways in which that can fall.
  bool bars_retaliation = false;
  bool assures_retaliation = false;
  bool is_forestalled = false;
  bool uses_up = false;  ///< It spends an effect of the striker's that never comes back.
  int splash = 0;        ///< In tiles.
  int hit_chance = 0;
  int wound_chance = 0;
  int pass_chance = 0;  ///< Of the target, in a morale check.
  int extra_attacks = 0;
  bool is_stray = false;  ///< Its attack die is not rolled, so the chances above do not hold.
  int mean_damage = 0;    ///< In parts, as is the next.
  int aftermath =
      0;  ///< The damage that is as bad for the target as what it drains, inflicts and wears down.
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
    std::uint64_t lingering = 0;  ///< A hash of both ends' timers, terrains and received effects.

    bool operator==(const Key&) const = default;
  };

  explicit BlowTable(const Setup& setup) : setup_(setup) {}

  static Key key_of(const Party& striker, const Party& target, Manner manner) {
    const std::uint64_t how = packed(
        8 * static_cast<std::uint64_t>(manner.distance) + static_cast<std::uint64_t>(manner.attack),
        manner.flanks, manner.is_extra, manner.is_stray, manner.is_over_wall, manner.is_at_rear,
        manner.is_splash);
    return {how << 40U | striker.key() << 20U | target.key(),
            counts_effects(striker, target) ? lingering_between(striker, target) : 0};
  }

  /// The result holds until the next call, as does that of `effects_in`.
  const TabledBlow& find(const Party& striker, const Party& target, Manner manner);

  /// Those of both that count.
  [[nodiscard]] EffectSpan effects_in(const TabledBlow& blow) const {
    return EffectSpan(effects_).subspan(blow.first_effect, blow.effects);
  }

  [[nodiscard]] d20::Situation situation_of(const Party& striker, const Party& target,
                                            Manner manner, EffectSpan effects) const;
  [[nodiscard]] d20::Nerves nerves_in(const Party& striker, const Party& target, Manner manner,
                                      EffectSpan effects) const;
  /// The blow once a toss has left these effects, with none of its chances and means.
  [[nodiscard]] TabledBlow aim_with(const Party& striker, const Party& target, Manner manner,
                                    EffectSpan counted) const;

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
  [[nodiscard]] TabledBlow tabulate(const Party& striker, const Party& target, Manner manner,
                                    EffectSpan counted) const;
  [[nodiscard]] TabledBlow blend(const Party& striker, const Party& target, Manner manner,
                                 EffectSpan counted) const;
  [[nodiscard]] std::int64_t harm_of_triggers(const TabledBlow& tabled, const Party& striker,
                                              const Party& target, Manner manner) const;
  [[nodiscard]] int harm_of_wearing_down(const TabledBlow& tabled, const Party& striker,
                                         const Party& target, Manner manner) const;
  [[nodiscard]] int harm_of_inflicting(const CodedEffect& effect, const Party& striker,
                                       const Party& target, Manner manner) const;

  const Setup& setup_;
  std::vector<Slot> slots_ = std::vector<Slot>(64);
  std::vector<TabledBlow> entries_;
  EffectList effects_;
  EffectList counted_;
};

/// Both units must have effects.
d20::Opponents opponents_in(const Party& striker, const Party& target, Manner manner);

/// For a check that no blow has caused.
d20::Nerve nerve_of(const Setup& setup, const Party& unit);

/// That an effect which happens to the unit passes its toss.
double chance_of(const CodedEffect& effect, const Setup& setup, const Party& unit);

/// The mean health that it takes, in parts. For healing that is negative.
int mean_loss_to(const CodedEffect& effect);

/// What effects do to a unit as its turn begins.
struct TickForecast {
  int loss = 0;  ///< What it bleeds less what it heals, in parts.
  bool loses_turn = false;
  bool is_rooted = false;  ///< Or slowed by half or more.
};

TickForecast forecast_tick(const Setup& setup, const Party& unit);

/// Whether an effect keeps the striker from beginning a melee with it. `counted` is overwritten.
bool is_out_of_reach(const FightEffects& effects, const Party& target, const Party& striker,
                     EffectList& counted);

}  // namespace sandtable::detail::grid
