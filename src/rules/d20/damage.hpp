#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <vector>

#include "rules/d20/blow.hpp"
#include "rules/d20/toss.hpp"
#include "sandtable/rules/tables.hpp"

namespace sandtable::detail::d20 {

/// How much of a blow's damage its target takes.
enum class Takes : std::uint8_t { all, half, twice, none };

Takes share_taken(EffectSpan counted);

/// All that a blow's damage is worked out from, but for the dice.
struct DamageTerms {
  UnitType type = UnitType::infantry;  ///< The striker's.
  int base = 0;
  int reduction = 0;
  Takes takes = Takes::all;
  int on_natural_20 = 0;  ///< Added to the base.

  auto operator<=>(const DamageTerms&) const = default;
};

/// What each row of the attack table does, once the damage dice have come to `rolled`.
Damage damage_table(const DamageRules& rules, const DamageTerms& terms, int rolled = 0);

std::int16_t pursuit_damage(const DamageRules& rules, int damage, int reduction);

/// The attack table as a type uses it. Artillery shoots at a tile, which it either hits or misses.
constexpr Damage rows_for(UnitType type, Damage rows) {
  return type == UnitType::artillery ? Damage{rows.natural_20, rows.hit, rows.hit, 0} : rows;
}

/// The damage dice of one blow: its weapon's, and then those of the effects that count.
struct DamageDice {
  std::span<const Dice> of_weapon;
  EffectSpan counted;

  void for_each_sort(auto visit) const {
    for (const Dice& dice : of_weapon) visit(dice);
    for (const CodedEffect* effect : counted) visit(effect->dice);
  }

  /// Calls `visit(sides)` for each die.
  void for_each(auto visit) const {
    for_each_sort([&](const Dice& dice) {
      for (int die = 0; die < dice.count; ++die) visit(dice.sides);
    });
  }

  /// The sum of `face_of(sides)` over them.
  [[nodiscard]] int total(auto face_of) const {
    int sum = 0;
    for_each([&](int sides) { sum += face_of(sides); });
    return sum;
  }
  [[nodiscard]] int lowest() const {
    return total([](int /*sides*/) { return 1; });
  }
  [[nodiscard]] int highest() const {
    return total([](int sides) { return sides; });
  }
};

/// Takes the chance of each total, from the lowest, to what it is with one more die.
void add_die(std::vector<double>& chances, int sides);

/// Whether an effect that counts needs a roll of its own to inflict anything.
inline bool is_chancy(const CodedEffect* effect) {
  return effect->kind == EffectKind::inflicts && !effect->chance.is_certain();
}

/// Rolls for each of those in turn, and takes out the ones that fail.
void roll_chances(EffectList& counted, auto face_of) {
  auto kept = counted.begin();
  for (const CodedEffect* effect : counted) {
    if (!is_chancy(effect) || face_of(*effect) <= effect->chance.faces) *kept++ = effect;
  }
  counted.erase(kept, counted.end());
}

}  // namespace sandtable::detail::d20
