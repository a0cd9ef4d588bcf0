#include "rules/us3d6/unit_strength.hpp"

namespace sandtable::detail::us3d6 {

void work_out_strength(const UnitStrengthRules& rules, const Parts& parts, Unit& unit,
                       Derivation* derivation) {
  const Build& build = unit.build;
  const bool drilled = parts.veterancy.tier >= rules.drilled_tier;
  const bool forms_ranks = build.type == UnitType::infantry || build.type == UnitType::hybrid;
  const bool shields = parts.melee != nullptr && parts.melee->large_shields;
  unit.troops = build.troops.value_or(parts.ancestry.troops);
  unit.formation = build.formation.value_or(forms_ranks && drilled);

  Working strength("unit strength", derivation);
  strength.add(Decimal(unit.troops) / rules.troops_per_point, "troops")
      .add(build.level.value_or(std::max(0, parts.veterancy.tier + parts.ancestry.tier)), "level")
      .add(build.av.value_or(parts.armor.av + rules.av_per_armor_tier * (build.armor_tier - 1)),
           "armor value")
      .add(build.level ? 0 : parts.ancestry.level, build.ancestry + " level")
      .add(build.av ? 0 : parts.ancestry.av, build.ancestry + " armor value");
  if (unit.formation && build.large_shields.value_or(shields)) {
    strength.add(rules.formation_with_large_shields, "formation with large shields");
  } else if (unit.formation) {
    strength.add(rules.formation, "formation");
  }
  if (build.warriors.value_or(drilled)) strength.add(rules.warriors, "Warriors");
  if (build.berserks) strength.add(rules.berserks, "Berserks");
  unit.unit_strength =
      to_stat(strength.round_down().at_least(1).unless_given(build.given.unit_strength).result());
}

}  // namespace sandtable::detail::us3d6
