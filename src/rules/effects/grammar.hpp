#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sandtable/rules/effect.hpp"

// What each kind of effect is and may take. The parser, the printer and the fights all ask here.
namespace sandtable::detail {

/// When an effect may count, as its owner sees it.
enum class Occasion : std::uint8_t {
  strikes,
  is_struck,
  attacks,        ///< Before the first blow of an attack on its own turn.
  is_attacked,    ///< The same, for the target.
  is_approached,  ///< An enemy is choosing whom to attack in melee.
  is_aimed_at,    ///< An enemy is about to strike a blow at it.
  begins_turn,
  plays_round,  ///< In 3d6.
  always,
  // One for each Trigger, in its order.
  has_struck,
  has_hit,
  was_hit,
  has_missed,
  was_missed,
  has_fumbled,
  has_rolled_20,
  was_damaged,
  sets_on,
  is_set_on,
  has_passed,
  has_killed,
  has_fallen,
  is_destroyed,
  acts
};

/// Whether an effect that counts in or after a blow is then the target's.
constexpr bool is_the_targets(Occasion occasion) {
  using enum Occasion;
  return occasion == is_struck || occasion == is_attacked || occasion == was_hit ||
         occasion == was_missed || occasion == was_damaged || occasion == is_set_on;
}

struct EffectGrammar {
  /// What comes with its word: "advantage", "+2 attack", "heals 3", "ignores dread" or "rallies at
  /// +2".
  enum class Takes : std::uint8_t { nothing, bonus, amount, name, modifier };

  EffectKind kind;
  Takes takes;
  Occasion occasion;
  bool may_be_for_enemy;
  bool may_have_limit;
  std::string_view example;
};

constexpr EffectGrammar grammar_of(EffectKind kind) {
  using enum EffectGrammar::Takes;
  using enum EffectKind;
  using enum Occasion;
  constexpr ByEnum<EffectKind, EffectGrammar> table{{{
      {attack, bonus, strikes, true, true, "+2 attack"},
      {damage, bonus, strikes, true, true, "+2 damage"},
      {advantage, nothing, strikes, true, true, "advantage"},
      {disadvantage, nothing, strikes, true, true, "disadvantage"},
      {defense, bonus, is_struck, true, true, "+2 defense"},
      {morale, bonus, is_struck, true, false, "+2 morale"},
      {reduction, amount, is_struck, true, true, "reduction 2"},
      {extra_attack, nothing, attacks, false, true, "extra attack"},
      {inflicts, name, strikes, false, false, "inflicts poisoned for 2 turns"},
      {drains, amount, strikes, false, false, "drains 2"},
      {crumbles, amount, is_struck, false, false, "crumbles 3"},
      {bleeds, amount, begins_turn, false, false, "bleeds 1"},
      {heals, amount, begins_turn, false, true, "heals 3"},
      {ignores, name, always, false, false, "ignores poisoned"},
      {roll, bonus, plays_round, true, true, "+2 roll"},
      {takes_half, nothing, is_struck, true, true, "takes half damage"},
      {takes_double, nothing, is_struck, true, true, "takes double damage"},
      {takes_none, nothing, is_struck, true, true, "takes no damage"},
      {cannot_retaliate, nothing, is_struck, true, true, "cannot retaliate"},
      {loses_turn, nothing, begins_turn, false, true, "loses its turn"},
      {cannot_move, nothing, begins_turn, false, true, "cannot move"},
      {splashes, amount, attacks, false, true, "splashes 1"},
      {out_of_reach, nothing, is_approached, false, false, "out of reach"},
      {natural_damage, bonus, strikes, true, false, "+5 damage on a natural 20"},
      {drains_all, nothing, strikes, false, false, "drains all"},
      {movement, bonus, begins_turn, false, true, "+2 movement"},
      {half_movement, nothing, begins_turn, false, true, "half movement"},
      {pierces, amount, strikes, true, true, "pierces 2"},
      {drains_half, nothing, strikes, false, false, "drains half"},
      {natural_20_from, amount, strikes, true, false, "natural 20 from 19"},
      {morale_advantage, nothing, is_struck, true, false, "morale advantage"},
      {morale_disadvantage, nothing, is_struck, true, false, "morale disadvantage"},
      {cannot_attack, nothing, attacks, true, true, "cannot attack"},
      {strikes_first, nothing, is_attacked, true, false, "strikes first"},
      {always_retaliates, nothing, is_attacked, true, false, "always retaliates"},
      {counts_as, name, always, false, false, "counts as undead"},
      {gains, name, begins_turn, false, true, "gains frightened for 1 turn"},
      {is_cured, name, begins_turn, false, true, "is cured of poisoned"},
      {regains, name, begins_turn, false, true, "regains breath 33% of the time"},
      {checks_morale, modifier, begins_turn, false, true, "checks morale at -2"},
      {rallies, modifier, begins_turn, false, true, "rallies"},
      {is_pushed, amount, begins_turn, false, true, "is pushed 1"},
      {suffers, amount, begins_turn, false, true, "suffers 3"},
      {summons, name, begins_turn, false, true, "summons undead"},
      {keeps_move, nothing, always, false, false, "moves on after attacking"},
      {takes_a_blow, nothing, begins_turn, false, true, "is struck"},
      {is_shielded, nothing, is_aimed_at, false, false, "is shielded"},
      {passes_through, name, always, false, false, "passes through infantry"},
  }}};
  return table[kind];
}

static_assert(std::ranges::all_of(every<EffectKind>(),
                                  [](EffectKind kind) { return grammar_of(kind).kind == kind; }),
              "each EffectKind needs its row in grammar_of, in the same order");

/// Whether it is something that happens to a unit, and so may wait for a trigger.
constexpr bool may_have_trigger(EffectKind kind) {
  using enum EffectKind;
  return kind == bleeds || kind == heals || kind == gains || kind == checks_morale ||
         kind == is_cured || kind == regains || kind == is_pushed || kind == suffers ||
         kind == summons || kind == takes_a_blow;
}

/// A chance may itself be a morale check, so what bears on those takes none.
constexpr bool may_have_chance(EffectKind kind) {
  using enum EffectKind;
  const Occasion occasion = grammar_of(kind).occasion;
  return occasion != Occasion::always && occasion != Occasion::plays_round &&
         kind != out_of_reach && kind != morale && kind != morale_advantage &&
         kind != morale_disadvantage && kind != crumbles;
}

constexpr bool follows_a_blow(Trigger trigger) {
  return trigger >= Trigger::strikes && trigger <= Trigger::is_attacked;
}

/// What the enemy gets when it strikes, its owner gives when it is struck.
inline Occasion occasion_of(const Effect& effect) {
  using enum Occasion;
  if (effect.trigger != Trigger::none)
    return static_cast<Occasion>(static_cast<int>(always) + static_cast<int>(effect.trigger));
  const Occasion own = grammar_of(effect.kind).occasion;
  if (!effect.for_enemy || own == plays_round) return own;
  if (own == attacks || own == is_attacked) return own == attacks ? is_attacked : attacks;
  return own == strikes ? is_struck : strikes;
}

constexpr bool needs_grid(EffectKind kind) {
  using enum EffectKind;
  return kind == splashes || kind == out_of_reach || kind == always_retaliates || kind == rallies ||
         kind >= is_pushed;
}

inline bool needs_grid(const Effect& effect) {
  return effect.aura || effect.trigger >= Trigger::fumbles || needs_grid(effect.kind);
}

/// What a condition can ask that changes during a fight. The last three are said of the blow.
enum class State : std::uint8_t {
  diminished,
  engaged,
  braced,
  charging,
  retaliating,
  parting,
  at_flank,
  at_rear,
  flanking,
  outnumbering,
  surrounding,
  broken,
  in_cover,
  in_difficult,
  splashes,
  melee,
  shots
};

// clang-format off
template <> struct Words<State> { static constexpr auto list = words("diminished", "engaged", "braced", "charging", "retaliating", "parting", "at_flank", "at_rear", "flanking", "outnumbering", "surrounding", "broken", "in_cover", "in_difficult", "splashes", "melee", "shots"); };
// clang-format on

constexpr bool needs_grid(State state) {
  return state >= State::parting && state <= State::splashes;
}
constexpr bool is_of_the_blow(State state) { return state >= State::splashes; }

/// A unit is "moved" if it has, and "moved_3" if by 3 tiles or more.
inline constexpr std::string_view moved_word = "moved";
/// The tiles that such a word asks for, or 0 if it is any other.
int tiles_moved_in(std::string_view word);

/// The settings that `effect` asks about, and that are not among those `declared`.
std::vector<std::string> undeclared_settings(const Effect& effect,
                                             const std::vector<std::string>& declared);

/// A unit is this if its weapons are magic or epic.
inline constexpr std::string_view magic_word = "magic";
/// What a unit is while it stands on a terrain.
inline std::string in_terrain(const std::string& name) { return "in_" + name; }

/// Two terrains that stand for all of their sort, for a unit that ignores them.
inline constexpr std::string_view cover_word = "cover";
inline constexpr std::string_view difficult_word = "difficult";

}  // namespace sandtable::detail
