#pragma once

#include <compare>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "rules/effects/grammar.hpp"
#include "sandtable/rules/unit.hpp"

// The effects of one fight, with numbers for their names and with the setting already judged.
namespace sandtable::detail {

/// A type, ancestry, veterancy or quality, by its number in one fight.
using Name = int;
inline constexpr Name no_name = -1;

/// A bit for each State that holds.
using States = unsigned;

constexpr States state_if(State state, bool holds = true) {
  return holds ? 1U << static_cast<unsigned>(state) : 0;
}

/// As a number of turns.
inline constexpr int whole_fight = std::numeric_limits<int>::max();

/// It holds if the unit is in any of the states or has any of the names, or if negated, none.
struct CodedCondition {
  bool is_of_other = false;
  bool is_negated = false;
  States states = 0;
  std::vector<Name> names;
  int least_moved =
      0;  ///< Unless it is 0, to have moved this far will do too, and so will the next.
  int further_than = 0;

  std::strong_ordering operator<=>(const CodedCondition&) const = default;
};

struct CodedEffect {
  EffectKind kind = EffectKind::attack;
  Occasion occasion = Occasion::always;
  bool for_enemy = false;
  int amount = 0;
  Dice dice = no_dice;
  Name source = 0;
  int number = 0;    ///< Its place among its source's effects.
  Name quality = 0;  ///< What it inflicts or ignores.
  int turns = 0;     ///< How long that is inflicted for.
  Chance chance;
  int times = 1;  ///< How often it counts before it is spent.
  int rest = 0;   ///< How many turns it is spent for, or 0 if it has no limit.
  int reach = 0;  ///< Of an aura, in tiles.
  Aura::Whom whom = Aura::Whom::allies;
  Aura::Shape shape = Aura::Shape::round;
  int spread = 0;
  int morale_modifier = 0;
  bool needs_failed_morale = false;
  bool is_halved_on_a_pass = false;
  bool is_late = false;  ///< It counts only once it is spent, which a tally beside it sees to.
  bool is_tally = false;
  std::vector<CodedCondition> conditions;
  // For a replay to print.
  std::string source_name;
  std::string quality_name;

  [[nodiscard]] bool is_hostile() const { return whom == Aura::Whom::enemies; }
  [[nodiscard]] bool needs_pick() const { return shape != Aura::Shape::round; }
  [[nodiscard]] bool is_same_phrase(const CodedEffect& other) const {
    return source == other.source && number == other.number;
  }

  std::strong_ordering operator<=>(const CodedEffect&) const = default;
};

struct UnitEffects {
  std::vector<Name> names;  ///< Those that it has, of the names that the fight's effects use.
  std::vector<CodedEffect> own;
  std::vector<CodedEffect> auras;
  std::vector<CodedEffect> bursts;  ///< Its powers, and what a trigger sends to the units round it.

  std::strong_ordering operator<=>(const UnitEffects&) const = default;
};

struct TerrainEffects {
  Name name = no_name;         ///< Its own, if some effect ignores it.
  Name standing_in = no_name;  ///< Such as in_woods, if some effect asks.
  std::vector<CodedEffect> given;

  std::strong_ordering operator<=>(const TerrainEffects&) const = default;
};

struct FightEffects {
  std::vector<UnitEffects> units;  ///< Empty if no unit has an effect that could count.
  std::vector<std::string> names;  ///< By Name, as is the next.
  std::vector<std::vector<CodedEffect>> if_inflicted;
  std::vector<TerrainEffects> terrains;  ///< In the order in which they were given.
  // What some effect has or asks. A fight that has none of it skips the work.
  bool has_tosses = false;
  bool has_triggers = false;
  bool has_kept_moves = false;
  bool has_shields = false;
  States states_asked = 0;
  int most_moved = 0;
  std::vector<int> distances;  ///< In order.

  [[nodiscard]] bool empty() const { return units.empty(); }
  /// Whether any condition asks if that one of two units is in this state.
  [[nodiscard]] bool asks(State state, Side of) const;

  std::strong_ordering operator<=>(const FightEffects&) const = default;
};

/// Whether dice say if it counts, or how much it bleeds or heals, before all else is done. What is
/// inflicted by chance is rolled after its blow.
bool is_tossed(const CodedEffect& effect);

/// Whether it may stop or put off the blow in which it counts.
inline bool forestalls(const CodedEffect& effect) {
  return effect.kind == EffectKind::cannot_attack || effect.kind == EffectKind::strikes_first;
}

inline bool surely_bars_attack(const CodedEffect& effect) {
  return effect.kind == EffectKind::cannot_attack && effect.rest == 0 && !is_tossed(effect);
}

/// The effects of these units, in their order, that belong to `system`. `inflicted` are the
/// qualities that some have had inflicted on them before the fight, and `terrains` those of its
/// field.
FightEffects code_effects(System system, const Rules& rules, std::span<const Unit* const> units,
                          std::span<const std::string> setting,
                          std::span<const std::string> inflicted = {},
                          std::span<const std::string> terrains = {});

/// Whether it is of a kind that can count in that system.
bool belongs_to(System system, const Effect& effect);

/// Every name by which a condition can find the unit before anything is inflicted on it.
std::vector<std::string> names_of(const Unit& unit);

}  // namespace sandtable::detail
