#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sandtable/rules/dice.hpp"
#include "sandtable/rules/vocabulary.hpp"

namespace sandtable {

enum class EffectKind : std::uint8_t {
  attack,
  damage,
  advantage,
  disadvantage,
  defense,
  morale,
  reduction,
  extra_attack,
  inflicts,
  drains,
  crumbles,
  bleeds,
  heals,
  ignores,
  roll,
  takes_half,
  takes_double,
  takes_none,
  cannot_retaliate,
  loses_turn,
  cannot_move,
  splashes,
  out_of_reach,
  natural_damage,
  drains_all,
  movement,
  half_movement
};

/// A part of a phrase such as "against cavalry or charging".
struct EffectCondition {
  enum class Kind : std::uint8_t { owner_is, owner_is_not, other_is, other_is_not, fought_in };

  Kind kind = Kind::owner_is;
  std::vector<std::string> any_of;

  bool operator==(const EffectCondition&) const = default;
};

/// Gives an effect to the units round its owner, in place of the owner.
struct Aura {
  int tiles = 1;
  bool is_for_enemies = false;

  bool operator==(const Aura&) const = default;
};

/// One phrase of a quality, an ancestry or a terrain, such as "heals 3 unless burning".
/// `parse_effect` makes one.
struct Effect {
  EffectKind kind = EffectKind::attack;
  int amount = 0;
  Dice dice = no_dice;  ///< Of damage, on top of the amount.
  bool for_enemy = false;
  std::string quality;       ///< What it inflicts or ignores.
  std::optional<int> turns;  ///< How long that is inflicted for, if not for the whole fight.
  int percent = 100;         ///< Of the wounds that inflict it.
  std::optional<Aura> aura;
  std::vector<EffectCondition> conditions;
  std::optional<int> times;  ///< 1 for "once".
  std::optional<int> every;  ///< In rounds.
  std::string source;        ///< Among a unit's effects, the quality or ancestry that gave it.

  [[nodiscard]] bool has_limit() const { return times || every; }
  bool operator==(const Effect&) const = default;
};

/// Its phrase, in the standard spelling.
std::string to_string(const Effect& effect);

namespace detail {

// clang-format off
template <> struct Words<EffectKind> { static constexpr auto list = words("attack", "damage", "advantage", "disadvantage", "defense", "morale", "reduction", "extra attack", "inflicts", "drains", "crumbles", "bleeds", "heals", "ignores", "roll", "takes half damage", "takes double damage", "takes no damage", "cannot retaliate", "loses its turn", "cannot move", "splashes", "out of reach", "damage on a natural 20", "drains all", "movement", "half movement"); };
template <> struct Words<EffectCondition::Kind> { static constexpr auto list = words("while", "unless", "against", "except against", "in"); };
// clang-format on

}  // namespace detail
}  // namespace sandtable
