#include "rules/d20/stat_block.hpp"

#include <span>

#include "base/contains.hpp"
#include "base/limits.hpp"
#include "rules/d20/prices.hpp"
#include "rules/legality.hpp"

namespace sandtable::detail::d20 {
namespace {

/// Something that adds to a unit's stats.
struct Source {
  std::string name;
  Stats stats;
};

std::string tier_name(const char* gear, int tier) {
  return std::string(gear) + " tier " + std::to_string(tier);
}

class StatBlock {
 public:
  StatBlock(const Rules& rules, const Parts& parts, const Unit& unit, Derivation* derivation)
      : parts_(parts), build_(unit.build), given_(build_.given), derivation_(derivation) {
    Stats armor = parts.armor.stats;
    if (parts.armor.unhindered_tier > 0 && build_.armor_tier >= parts.armor.unhindered_tier) {
      armor.movement = 0;
    }
    base_ = parts.engine != nullptr ? Source{build_.engine.value_or(""), parts.engine->stats}
                                    : Source{build_.ancestry, parts.ancestry.stats};
    extras_ = {{build_.veterancy, parts.veterancy.stats},
               {build_.armor, armor},
               {tier_name("weapon", build_.weapon_tier), parts.weapon_tier.stats},
               {tier_name("armor", build_.armor_tier), parts.armor_tier.stats}};
    for (const std::string& name : unit.qualities) {
      extras_.push_back({name, rules.qualities.at(name).stats});
    }
  }

  [[nodiscard]] Weapon weapon(const std::string& form, const Source& held,
                              std::optional<int> attack, std::optional<int> damage,
                              Dice dice) const {
    Weapon weapon{
        finish(sum(form + " attack", &Stats::attack, held), attack ? attack : given_.attack)};
    const std::optional<int> given = damage ? damage : given_.damage;
    if (!damage) dice = given_.damage_dice;
    Working working = sum(form + " damage", &Stats::damage, held);
    if (!given) weapon.dice = dice_with(held, working);
    if (given && dice != no_dice) weapon.dice = {with_mean(dice, *given)};
    weapon.damage = to_stat(working.unless_given(given).at_least(0).result());
    return weapon;
  }

  [[nodiscard]] int defense(std::string_view stat, const Source& held) const {
    return finish(sum(stat, &Stats::defense, held), given_.defense);
  }

  [[nodiscard]] int health() const {
    return finish(sum("health", &Stats::health, {})
                      .multiply(parts_.veterancy.health_multiple, build_.veterancy),
                  given_.health);
  }

  // An engine has no morale: that is its crew's.
  [[nodiscard]] int morale() const {
    Working morale("morale", derivation_);
    morale.add(parts_.ancestry.stats.morale, build_.ancestry);
    return finish(add_extras(morale, &Stats::morale), given_.morale);
  }

  [[nodiscard]] int movement() const {
    Working movement("movement", derivation_);
    movement.add(base_.stats.movement, base_.name)
        .multiply(parts_.type.movement_multiple, name_of(build_.type));
    return finish(add_extras(movement, &Stats::movement).at_least(1), given_.movement);
  }

 private:
  static int finish(Working working, std::optional<int> given) {
    return to_stat(working.unless_given(given).result());
  }

  /// The last has all the bonuses. `damage` has added up their means, each rounded by itself.
  std::vector<Dice> dice_with(const Source& held, Working& damage) const {
    std::vector<Dice> all;
    int bonus = to_stat(damage.result());
    const auto take = [&](const Source& source) {
      const Dice& dice = source.stats.damage_dice;
      if (dice != no_dice) bonus -= mean_of(all.emplace_back(Dice{dice.count, dice.sides}));
    };
    take(base_);
    take(held);
    std::ranges::for_each(extras_, take);
    if (all.empty()) return all;
    all.back().bonus = bonus;
    damage.add(mean_of(all) - damage.result(), "the dice's halves");
    return all;
  }

  Working& add_extras(Working& working, int Stats::*stat) const {
    for (const Source& extra : extras_) working.add(extra.stats.*stat, extra.name);
    return working;
  }

  [[nodiscard]] Working sum(std::string_view name, int Stats::*stat, const Source& held) const {
    Working working(name, derivation_);
    working.add(base_.stats.*stat, base_.name).add(held.stats.*stat, held.name);
    return add_extras(working, stat);
  }

  const Parts& parts_;
  const Build& build_;
  const FinalNumbers& given_;
  Derivation* derivation_;
  Source base_;
  std::vector<Source> extras_;
};

Working forming_and_gear(const D20Rules& rules, const Parts& parts, const Build& build,
                         Derivation* derivation) {
  Working cost("cost", derivation);
  cost.add(is_conscript(parts.veterancy) ? rules.conscripts.cost : parts.type.cost,
           "to raise the unit");
  cost.add(parts.ancestry.cost, build.ancestry);
  if (build.engine) cost.add(parts.engine->cost, *build.engine);
  if (build.melee) cost.add(parts.melee->cost, *build.melee);
  if (build.ranged) cost.add(parts.ranged->cost, *build.ranged);
  if (const auto& name = equipment_of(build)) cost.add(rules.equipment.at(*name).cost, *name);
  return cost.add(armor_price(parts.armor, parts.type), build.armor)
      .add(weapon_tier_price(rules, build.weapon_tier, parts.type),
           tier_name("weapon", build.weapon_tier))
      .add(armor_tier_price(rules, build.armor_tier, parts.type),
           tier_name("armor", build.armor_tier));
}

}  // namespace

void work_out_stats(const Rules& rules, const Parts& parts, Unit& unit, Derivation* derivation) {
  const Build& build = unit.build;
  const FinalNumbers& given = build.given;
  const StatBlock block(rules, parts, unit, derivation);
  const Source melee = build.melee ? Source{*build.melee, parts.melee->stats} : Source{};
  const Source ranged = build.ranged ? Source{*build.ranged, parts.ranged->stats} : Source{};

  if (build.melee)
    unit.melee =
        block.weapon("melee", melee, given.melee_attack, given.melee_damage, given.melee_dice);
  if (is_shooter(build.type))
    unit.ranged =
        block.weapon("ranged", ranged, given.ranged_attack, given.ranged_damage, given.ranged_dice);
  unit.defense = block.defense("defense", build.melee ? melee : ranged);
  unit.defense_against_shots =
      build.type == UnitType::hybrid ? block.defense("against shots", ranged) : unit.defense;
  unit.health = block.health();
  unit.morale = block.morale();
  unit.movement = block.movement();

  unit.weapon_grade = build.engine ? Grade::mundane : parts.weapon_tier.grade;
  for (const std::string& name : unit.qualities)
    unit.weapon_grade = std::max(unit.weapon_grade, rules.qualities.at(name).grade);
  unit.damage_reduction = parts.armor_tier.damage_reduction;
  unit.armor_grade = parts.armor_tier.grade;
  unit.run_multiple = parts.armor.run_multiple;
  if (build.engine) unit.increment = parts.engine->increment;
  if (build.ranged) {
    unit.increment = parts.ranged->increment;
    unit.reloads = parts.ranged->reloads;
  }
  unit.increment = given.increment.value_or(unit.increment);
  unit.reach = std::max(1, unit.increment * rules.d20.combat.max_increments);
}

void work_out_worth(const Rules& rules, const Parts& parts, Unit& unit, Derivation* derivation) {
  const Build& build = unit.build;
  const bool pays_extras = !is_conscript(parts.veterancy);

  Working rating("strength rating", derivation);
  rating.add(Decimal(build.weapon_tier + build.armor_tier) / 2, "gear tiers")
      .add(parts.veterancy.tier, build.veterancy)
      .add(parts.ancestry.tier, build.ancestry);
  Working cost = forming_and_gear(rules.d20, parts, build, derivation);
  Working upkeep("upkeep", derivation);
  upkeep.add(parts.veterancy.upkeep, build.veterancy)
      .multiply(parts.type.upkeep_multiple, name_of(build.type))
      .round_up();
  if (pays_extras) upkeep.add(parts.ancestry.upkeep, build.ancestry);

  std::vector<std::pair<Decimal, std::string_view>> multiples{
      {parts.ancestry.cost_multiple, build.ancestry}};
  for (const std::string& name : unit.qualities) {
    const Quality& quality = rules.qualities.at(name);
    if (quality.is_free_if_innate && contains(parts.ancestry.qualities, name)) continue;
    rating.add(quality.tier, name);
    cost.add(quality.cost, name);
    multiples.emplace_back(quality.cost_multiple, name);
    if (pays_extras) upkeep.add(quality.upkeep, name);
  }
  cost.at_least(0);
  for (const auto& [multiple, source] : multiples) {
    if (multiple != 1) cost.multiply(multiple, source).round_up().at_most(limits::gold);
  }
  unit.strength_rating =
      to_stat(rating.round_up().unless_given(build.given.strength_rating).result());
  unit.cost = cost.unless_given(build.given.cost).result();
  unit.upkeep = upkeep.at_least(0).unless_given(build.given.upkeep).result();
}

}  // namespace sandtable::detail::d20
