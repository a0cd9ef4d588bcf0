#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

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
  roll
};

/// A part of a phrase such as "against cavalry or charging".
struct EffectCondition {
  enum class Kind : std::uint8_t { owner_is, owner_is_not, other_is, other_is_not, fought_in };

  Kind kind = Kind::owner_is;
  std::vector<std::string> any_of;

  bool operator==(const EffectCondition&) const = default;
};

/// One phrase of a quality or an ancestry, such as "heals 3 unless burning". `parse_effect` makes
/// one.
struct Effect {
  EffectKind kind = EffectKind::attack;
  int amount = 0;
  bool for_enemy = false;
  std::string quality;       ///< What it inflicts or ignores.
  std::optional<int> turns;  ///< How long that is inflicted for, if not for the whole fight.
  std::optional<int> allies_within;
  std::vector<EffectCondition> conditions;
  bool once = false;
  std::optional<int> every;  ///< In rounds.
  std::string source;        ///< Among a unit's effects, the quality or ancestry that gave it.

  bool operator==(const Effect&) const = default;
};

/// Its phrase, in the standard spelling.
std::string to_string(const Effect& effect);

namespace detail {

// clang-format off
template <> struct Words<EffectKind> { static constexpr auto list = words("attack", "damage", "advantage", "disadvantage", "defense", "morale", "reduction", "extra attack", "inflicts", "drains", "crumbles", "bleeds", "heals", "ignores", "roll"); };
template <> struct Words<EffectCondition::Kind> { static constexpr auto list = words("while", "unless", "against", "except against", "in"); };
// clang-format on

}  // namespace detail
}  // namespace sandtable
