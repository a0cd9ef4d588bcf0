#include "rules/muster.hpp"

#include <set>

#include "base/contains.hpp"
#include "rules/d20/stat_block.hpp"
#include "rules/us3d6/unit_strength.hpp"

namespace sandtable {
namespace detail {
namespace {

void take_effects(const std::string& source, const std::vector<Effect>& effects, Unit& unit) {
  for (const Effect& effect : effects) unit.effects.emplace_back(effect).source = source;
}

/// The share of `full` that `portion` is of `its_full`, rounded up.
int share_of(int full, Portion portion, int its_full) {
  return to_stat((portion.amount * full / (portion.is_percent ? 100 : its_full)).ceil());
}

void work_out_wounds(Unit& unit) {
  const Wounded left = left_after(unit, unit.build.health_left, unit.build.strength_left);
  unit.health_missing = unit.health - left.health;
  unit.strength_missing = unit.unit_strength - left.strength;
}

}  // namespace

Wounded left_after(const Unit& unit, const std::optional<Portion>& health,
                   const std::optional<Portion>& strength) {
  if (!health && !strength) return {unit.health, unit.unit_strength};
  const auto of_health = [&](int full) { return share_of(full, *health, unit.health); };
  const auto of_strength = [&](int full) { return share_of(full, *strength, unit.unit_strength); };
  return {health ? of_health(unit.health) : of_strength(unit.health),
          strength ? of_strength(unit.unit_strength) : of_health(unit.unit_strength)};
}

Mustered muster(const Rules& rules, std::string name, const Build& build, Derivation* derivation) {
  Unit unit;
  unit.name = std::move(name);
  unit.build = build;
  if (auto broken = broken_rules(rules, build); !broken.empty()) return {unit, std::move(broken)};
  if (has_melee_weapon(build.type)) unit.build.melee = build.melee.value_or(default_melee_weapon);
  if (has_ranged_weapon(build.type))
    unit.build.ranged = build.ranged.value_or(default_ranged_weapon);

  const Parts parts = parts_of(rules, unit.build);
  std::set<std::string_view> counted;
  for (const auto* list : {&parts.ancestry.qualities, &parts.type.qualities, &build.qualities,
                           &rules.common_qualities}) {
    for (const std::string& quality : *list) {
      if (counted.insert(quality).second) unit.qualities.push_back(quality);
    }
  }
  take_effects(build.ancestry, parts.ancestry.effects, unit);
  for (const std::string& quality : unit.qualities)
    take_effects(quality, rules.qualities.at(quality).effects, unit);

  d20::work_out_stats(rules, parts, unit, derivation);
  d20::work_out_worth(rules, parts, unit, derivation);
  us3d6::work_out_strength(rules.us3d6.strength, parts, unit, derivation);
  auto broken = broken_limits(rules, unit);
  if (broken.empty()) work_out_wounds(unit);
  return {std::move(unit), std::move(broken)};
}

}  // namespace detail

Unit build_unit(const Rules& rules, std::string name, const Build& build) {
  detail::Mustered mustered = detail::muster(rules, std::move(name), build);
  std::vector<Problem> problems;
  problems.reserve(mustered.broken.size());
  for (const detail::BrokenRule& broken : mustered.broken) {
    problems.push_back({"", 0, mustered.unit.name + ": " + broken.rule});
  }
  if (!problems.empty()) throw InputError(std::move(problems));
  return std::move(mustered.unit);
}

bool has_quality(const Unit& unit, std::string_view quality) {
  return detail::contains(unit.qualities, quality);
}

}  // namespace sandtable
