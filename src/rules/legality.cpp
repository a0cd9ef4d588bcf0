#include "rules/legality.hpp"

#include <fmt/format.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "rules/behaviours.hpp"

namespace sandtable::detail {
namespace {

class Inspection {
 public:
  void forbid(bool is_broken, const char* key, std::string_view rule) {
    if (is_broken) broken.push_back({key, std::string(rule)});
  }

  void bound(std::int64_t value, std::int64_t least, const char* stat) {
    if (value >= least && value <= limits::health) return;
    broken.push_back(
        {"", fmt::format("its built {} is {}, and must be from {} to {}", stat, with_commas(value),
                         with_commas(least), with_commas(limits::health))});
  }

  std::vector<BrokenRule> broken;
};

void inspect_weapons(const Build& build, Inspection& unit) {
  const bool artillery = build.type == UnitType::artillery;
  unit.forbid(build.melee && build.type == UnitType::ranged, "melee",
              "a ranged unit carries no melee weapon; a hybrid carries both kinds");
  unit.forbid(build.ranged && !is_shooter(build.type), "ranged",
              build.type == UnitType::cavalry
                  ? "cavalry carries no ranged weapon; the types ranged and hybrid do"
                  : "infantry carries no ranged weapon; the types ranged and hybrid do");
  unit.forbid(build.engine && !artillery, "engine", "only artillery has an engine");
  if (!artillery) return;
  constexpr std::string_view engine_only = "artillery has no weapons, armor or upgrades";
  unit.forbid(!build.engine, "type", "artillery needs an engine, such as engine = \"ballista\"");
  unit.forbid(build.melee.has_value(), "melee", engine_only);
  unit.forbid(build.ranged.has_value(), "ranged", engine_only);
  unit.forbid(build.armor != Build().armor, "armor", engine_only);
  unit.forbid(build.weapon_tier != 1, "weapon_tier", engine_only);
  unit.forbid(build.armor_tier != 1, "armor_tier", engine_only);
}

void inspect_tier(const char* key, int tier, const std::vector<GearTier>& tiers, Inspection& unit) {
  if (tier >= 1 && tier <= std::ssize(tiers)) return;
  unit.forbid(true, key, fmt::format("tiers go from 1 to {}", tiers.size()));
}

void inspect_conscripts(const ConscriptRules& rules, const Build& build, Inspection& unit) {
  unit.forbid(build.type != UnitType::infantry && build.type != UnitType::ranged, "type",
              "conscripts form as infantry or ranged only");
  const std::string gear = fmt::format("conscripts have tier {} gear at most", rules.max_gear_tier);
  unit.forbid(build.weapon_tier > rules.max_gear_tier, "weapon_tier", gear);
  unit.forbid(build.armor_tier > rules.max_gear_tier, "armor_tier", gear);
}

void inspect_given(const Build& build, Inspection& unit) {
  const FinalNumbers& given = build.given;
  const bool melee = has_melee_weapon(build.type);
  const bool shoots = is_shooter(build.type);
  constexpr std::string_view no_melee =
      "it has no melee weapon; the types infantry, cavalry and hybrid do";
  constexpr std::string_view no_shots = "it does not shoot; give it the type ranged or hybrid";
  unit.forbid(!melee && given.melee_attack, "melee_attack", no_melee);
  unit.forbid(!melee && given.melee_damage, "melee_damage", no_melee);
  unit.forbid(!shoots && given.ranged_attack, "ranged_attack", no_shots);
  unit.forbid(!shoots && given.ranged_damage, "ranged_damage", no_shots);
  unit.forbid(!shoots && given.increment.value_or(0) > 0, "increment", no_shots);
}

void inspect_wound(const char* key, const std::optional<Portion>& left, int full,
                   Inspection& unit) {
  if (!left || (left->amount > 0 && left->amount <= (left->is_percent ? 100 : full))) return;
  unit.forbid(
      true, key,
      fmt::format("must be from 1 to the unit's full {}, or a share such as \"45%\"", full));
}

void inspect_effects(const Rules& rules, const Unit& unit, Inspection& limit) {
  if (std::ssize(unit.effects) > limits::effects) {
    limit.forbid(true, "qualities",
                 fmt::format("it has {} effects, which is past the limit of {}",
                             unit.effects.size(), limits::effects));
  }
  for (const Effect& effect : unit.effects) {
    if (!effect.gives_quality()) continue;
    if (const std::string why = why_not_inflicted(rules, effect.quality); !why.empty())
      limit.forbid(true, "qualities",
                   fmt::format("{} {}, but {}", effect.source, to_string(effect), why));
  }
}

}  // namespace

std::string why_not_inflicted(const Rules& rules, const std::string& name) {
  const Quality& quality = rules.qualities.at(name);
  if (has_behaviour(name))
    return name + " has a built-in behaviour, and an inflicted quality may hold effects only";
  // One that is free if innate has its price only for a unit that takes it.
  const bool has_price =
      !quality.is_free_if_innate && (quality.tier != 0 || quality.cost != 0 || quality.upkeep != 0);
  if (quality.stats != Stats{} || has_price || quality.grade != Grade::mundane) {
    return name +
           R"( has keys besides effects, which an inflicted quality may not; write attack = -1 as effects = ["-1 attack"])";
  }
  for (const Effect& effect : quality.effects) {
    if (effect.gives_quality())
      return fmt::format("{} itself {} {}, which an inflicted quality may not; inflict {}", name,
                         name_of(effect.kind), effect.quality, effect.quality);
    if (effect.kind == EffectKind::counts_as || effect.kind == EffectKind::keeps_move ||
        effect.kind == EffectKind::passes_through || effect.trigger == Trigger::action)
      return fmt::format("{} has \"{}\", which is only for a unit's own qualities", name,
                         to_string(effect));
    if (effect.kind == EffectKind::ignores || effect.has_limit() || effect.aura) {
      return fmt::format(
          "{} has \"{}\", and an inflicted quality may not inflict, ignore, have a limit or reach "
          "other units",
          name, to_string(effect));
    }
  }
  return "";
}

std::vector<BrokenRule> broken_rules(const Rules& rules, const Build& build) {
  Inspection unit;
  inspect_weapons(build, unit);
  inspect_given(build, unit);
  inspect_tier("weapon_tier", build.weapon_tier, rules.d20.weapon_tiers, unit);
  inspect_tier("armor_tier", build.armor_tier, rules.d20.armor_tiers, unit);
  if (is_conscript(rules.d20.veterancy.at(build.veterancy))) {
    inspect_conscripts(rules.d20.conscripts, build, unit);
  }
  unit.forbid(build.type != UnitType::artillery && build.armor_tier > 1 &&
                  !rules.d20.armor.at(build.armor).has_tiers,
              "armor_tier", "unarmored units have armor tier 1; give it armor to upgrade");
  unit.forbid(build.type == UnitType::cavalry && build.formation.value_or(false), "formation",
              "cavalry cannot be in formation");
  unit.forbid((build.mans || build.carries) &&
                  (build.type == UnitType::cavalry || build.type == UnitType::artillery),
              build.mans ? "mans" : "carries",
              "only infantry, ranged units and hybrids can man equipment");
  unit.forbid(build.mans && build.carries, "carries", "a unit has one piece of equipment at most");
  unit.forbid(build.arrives_at && !build.arrives, "arrives_at",
              "needs the round too, as in arrives = 3");
  unit.forbid(std::ssize(build.targets) > limits::targets, "targets",
              fmt::format("has more than the limit of {}", limits::targets));
  return unit.broken;
}

std::vector<BrokenRule> broken_limits(const Rules& rules, const Unit& unit) {
  Inspection limit;
  limit.bound(unit.health, 1, "health");
  limit.bound(unit.unit_strength, 1, "Unit Strength");
  for (const auto& weapon : {unit.melee, unit.ranged}) {
    if (!weapon) continue;
    limit.bound(weapon->attack, -limits::health, "attack");
    limit.bound(weapon->damage, 0, "damage");
    limit.forbid(
        std::ssize(weapon->dice) > limits::effects, "qualities",
        fmt::format("its damage has more sets of dice than the limit of {}", limits::effects));
  }
  limit.bound(unit.defense, -limits::health, "defense");
  limit.bound(unit.morale, -limits::health, "morale");
  limit.bound(unit.movement, 1, "movement");
  inspect_wound("health_left", unit.build.health_left, unit.health, limit);
  inspect_wound("strength_left", unit.build.strength_left, unit.unit_strength, limit);
  inspect_effects(rules, unit, limit);
  return limit.broken;
}

}  // namespace sandtable::detail
