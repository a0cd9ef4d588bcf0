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
  is_approached,  ///< An enemy is choosing whom to attack in melee.
  begins_turn,
  plays_round,  ///< In 3d6.
  always
};

struct EffectGrammar {
  /// What comes with its word: "advantage", "+2 attack", "heals 3" or "ignores dread".
  enum class Takes : std::uint8_t { nothing, bonus, amount, name };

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
  }}};
  return table[kind];
}

static_assert(std::ranges::all_of(every<EffectKind>(),
                                  [](EffectKind kind) { return grammar_of(kind).kind == kind; }),
              "each EffectKind needs its row in grammar_of, in the same order");

/// What the enemy gets when it strikes, its owner gives when it is struck.
inline Occasion occasion_of(const Effect& effect) {
  const Occasion own = grammar_of(effect.kind).occasion;
  if (!effect.for_enemy || own == Occasion::plays_round) return own;
  return own == Occasion::strikes ? Occasion::is_struck : Occasion::strikes;
}

inline bool needs_grid(const Effect& effect) {
  return effect.aura || effect.kind == EffectKind::splashes ||
         effect.kind == EffectKind::out_of_reach;
}

/// What a condition can ask that changes during a fight. The last two are said of the blow.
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
  in_cover,
  in_difficult,
  melee,
  shots
};

// clang-format off
template <> struct Words<State> { static constexpr auto list = words("diminished", "engaged", "braced", "charging", "retaliating", "parting", "at_flank", "at_rear", "flanking", "in_cover", "in_difficult", "melee", "shots"); };
// clang-format on

constexpr bool needs_grid(State state) {
  return state >= State::parting && state <= State::in_difficult;
}
constexpr bool is_of_the_blow(State state) { return state >= State::melee; }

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
