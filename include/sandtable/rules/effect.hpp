#pragma once

#include <compare>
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
  half_movement,
  pierces,
  drains_half,
  natural_20_from,
  morale_advantage,
  morale_disadvantage,
  cannot_attack,
  strikes_first,
  always_retaliates,
  counts_as,
  gains,
  is_cured,
  regains,
  checks_morale,
  rallies,
  is_pushed,
  suffers,
  summons,
  keeps_move,
  takes_a_blow,
  is_shielded,
  passes_through
};

/// What sets off an effect that would otherwise come as a turn begins.
enum class Trigger : std::uint8_t {
  none,
  strikes,
  hits,
  is_hit,
  misses,
  is_missed,
  fumbles,
  rolls_20,
  is_damaged,
  attacks,
  is_attacked,
  passes,
  kills,
  falls,
  is_destroyed,
  action
};

/// A part of a phrase such as "against cavalry or charging".
struct EffectCondition {
  enum class Kind : std::uint8_t {
    owner_is,
    owner_is_not,
    other_is,
    other_is_not,
    fought_in,
    within,
    beyond
  };

  Kind kind = Kind::owner_is;
  std::vector<std::string> any_of;
  int tiles = 0;  ///< Between the two units, for the last two kinds.

  bool operator==(const EffectCondition&) const = default;
};

/// Gives an effect to the units round its owner, in place of the owner.
struct Aura {
  enum class Whom : std::uint8_t { allies, enemies, all };
  /// For all but the first, its owner picks one unit.
  enum class Shape : std::uint8_t { round, one, cone, line };

  int tiles = 1;
  Whom whom = Whom::allies;
  Shape shape = Shape::round;
  int spread = 0;  ///< It also reaches all who are this near to the one.

  bool operator==(const Aura&) const = default;
};

/// It comes up if a die of so many sides shows `faces` or less.
struct Chance {
  int faces = 100;
  int sides = 100;

  [[nodiscard]] bool is_certain() const { return faces >= sides; }
  auto operator<=>(const Chance&) const = default;
};

/// "30%" or "1/6".
std::string to_string(Chance chance);

/// One phrase of a quality, an ancestry or a terrain, such as "heals 3 unless burning".
/// `parse_effect` makes one.
struct Effect {
  EffectKind kind = EffectKind::attack;
  int amount = 0;
  Dice dice = no_dice;  ///< Of damage, bleeding or healing, on top of the amount.
  bool for_enemy = false;
  std::string quality;       ///< What it inflicts, gains, ignores, summons or counts as.
  std::optional<int> turns;  ///< How long that is inflicted for, if not for the whole fight.
  Chance chance;             ///< Of the times that it could count.
  std::optional<Aura> aura;
  std::vector<EffectCondition> conditions;
  std::optional<int> times;  ///< 1 for "once".
  std::optional<int> every;  ///< In rounds.
  std::string source;        ///< Among a unit's effects, the quality or ancestry that gave it.
  Trigger trigger = Trigger::none;
  bool needs_failed_morale = false;
  int morale_modifier = 0;           ///< For that check.
  bool is_halved_on_a_pass = false;  ///< Rather than lost.
  bool is_late = false;              ///< It counts after its `times`, and not until then.

  [[nodiscard]] bool has_limit() const { return times || every; }
  [[nodiscard]] bool gives_quality() const {
    return kind == EffectKind::inflicts || kind == EffectKind::gains;
  }
  bool operator==(const Effect&) const = default;
};

/// Its phrase, in the standard spelling.
std::string to_string(const Effect& effect);

namespace detail {

// clang-format off
template <> struct Words<EffectKind> { static constexpr auto list = words("attack", "damage", "advantage", "disadvantage", "defense", "morale", "reduction", "extra attack", "inflicts", "drains", "crumbles", "bleeds", "heals", "ignores", "roll", "takes half damage", "takes double damage", "takes no damage", "cannot retaliate", "loses its turn", "cannot move", "splashes", "out of reach", "damage on a natural 20", "drains all", "movement", "half movement", "pierces", "drains half", "natural 20 from", "morale advantage", "morale disadvantage", "cannot attack", "strikes first", "always retaliates", "counts as", "gains", "is cured of", "regains", "checks morale", "rallies", "is pushed", "suffers", "summons", "moves on after attacking", "is struck", "is shielded", "passes through"); };
template <> struct Words<Trigger> { static constexpr auto list = words("", "when it strikes", "when it hits", "when hit", "when it misses", "when missed", "when it rolls a natural 1", "when it rolls a natural 20", "when damaged", "when it attacks", "when attacked", "when it passes", "when it kills", "when it falls", "when destroyed", "instead of attacking"); };
template <> struct Words<Aura::Shape> { static constexpr auto list = words("round", "one", "cone", "line"); };
template <> struct Words<Aura::Whom> { static constexpr auto list = words("allies", "enemies", "all"); };
template <> struct Words<EffectCondition::Kind> { static constexpr auto list = words("while", "unless", "against", "except against", "in", "within", "beyond"); };
// clang-format on

}  // namespace detail
}  // namespace sandtable
