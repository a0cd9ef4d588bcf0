#include "experiments/prices/variants.hpp"

#include <algorithm>
#include <array>
#include <random>
#include <set>

#include <fmt/format.h>

#include "rules/catalogue.hpp"
#include "rules/muster.hpp"
#include "rules/systems.hpp"

namespace sandtable::detail {

namespace {

/// All gear up to the roster's highest tiers, and the roster's traits.
std::vector<Option> options_for(const Rules& rules, std::span<const Recruit> pool) {
  std::set<std::string> traits;
  int highest_tier = 2;
  for (const Recruit& recruit : pool) {
    traits.insert(recruit.unit->qualities.begin(), recruit.unit->qualities.end());
    highest_tier =
        std::max({highest_tier, recruit.unit->build.weapon_tier, recruit.unit->build.armor_tier});
  }
  for (const TypeRules& type : rules.d20.types.values) {
    for (const std::string& quality : type.qualities) traits.erase(quality);
  }
  std::vector<Option> options = options_in(rules, {traits.begin(), traits.end()});
  std::erase_if(options, [&](const Option& option) {
    const Build with = option.given_to({});
    return std::max(with.weapon_tier, with.armor_tier) > highest_tier ||
           (with.type == UnitType::artillery && !with.engine);
  });
  return options;
}

/// Moves one of the unit's final numbers by a step or two, either way.
/// The first of its dice, whose bonus then follows from the mean that is given.
Dice dice_of(const Weapon& weapon) {
  return {weapon.dice.front().count, weapon.dice.front().sides, 0};
}

void shift_a_stat(const Unit& unit, System system, FinalNumbers& given, std::mt19937_64& random) {
  const int steps = std::array{-2, -1, 1, 2}.at(random() % 4);
  const auto scaled = [&](int value) {
    return std::max(1, value + steps * std::max(1, value / 5));
  };
  if (facts_of(system).uses_unit_strength) {
    given.unit_strength = scaled(unit.unit_strength);
    return;
  }
  switch (static_cast<Stat>(random() % every<Stat>().size())) {
    case Stat::attack:
      if (unit.melee) given.melee_attack = unit.melee->attack + 2 * steps;
      if (unit.ranged) given.ranged_attack = unit.ranged->attack + 2 * steps;
      break;
    case Stat::damage:
      if (unit.melee) given.melee_damage = scaled(unit.melee->damage);
      if (unit.ranged) given.ranged_damage = scaled(unit.ranged->damage);
      if (unit.melee && !unit.melee->dice.empty()) given.melee_dice = dice_of(*unit.melee);
      if (unit.ranged && !unit.ranged->dice.empty()) given.ranged_dice = dice_of(*unit.ranged);
      break;
    case Stat::defense:
      given.defense = unit.defense + 2 * steps;
      break;
    case Stat::health:
      given.health = scaled(unit.health);
      break;
    case Stat::morale:
      given.morale = unit.morale + 3 * steps;
      break;
    case Stat::movement:
      given.movement = scaled(unit.movement);
  }
}

}  // namespace

std::vector<Variant> variants_of(const Rules& rules, System system, std::span<const Recruit> pool,
                                 std::uint64_t seed) {
  const std::vector<Option> options = options_for(rules, pool);
  const std::size_t wanted = 3 * std::max(options.size(), pool.size());
  std::mt19937_64 random(seed);
  std::vector<Variant> variants;
  for (std::size_t number = 0; number < wanted; ++number) {
    // Not every unit can have every option.
    for (int tries = 0; tries < 8; ++tries) {
      const std::size_t family = random() % pool.size();
      Mustered mustered =
          muster(rules, "", options[number % options.size()].given_to(pool[family].unit->build));
      if (!mustered.broken.empty()) continue;
      Build build = mustered.unit.build;
      shift_a_stat(mustered.unit, system, build.given, random);
      mustered = muster(rules, fmt::format("variant {}", number), build);
      if (!mustered.broken.empty()) continue;
      variants.push_back({std::move(mustered.unit), family});
      break;
    }
  }
  return variants;
}

}  // namespace sandtable::detail
