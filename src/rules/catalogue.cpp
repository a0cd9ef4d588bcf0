#include "rules/catalogue.hpp"

#include <algorithm>
#include <optional>

#include "base/contains.hpp"
#include "rules/legality.hpp"
#include "rules/muster.hpp"

namespace sandtable::detail {
namespace {

using Slot = std::vector<std::optional<std::string>>;

Slot slot_of(bool is_carried, const std::vector<std::string>& names) {
  return is_carried ? Slot(names.begin(), names.end()) : Slot{std::nullopt};
}

void for_each_armor(const Rules& rules, Build& build,
                    const std::function<void(const Build&)>& visit) {
  const D20Rules& d20 = rules.d20;
  for (const std::string& armor : d20.armor.names()) {
    build.armor = armor;
    for (build.weapon_tier = 1; build.weapon_tier <= std::ssize(d20.weapon_tiers);
         ++build.weapon_tier) {
      for (build.armor_tier = 1; build.armor_tier <= std::ssize(d20.armor_tiers);
           ++build.armor_tier) {
        if (broken_rules(rules, build).empty()) visit(build);
      }
    }
  }
}

UnitType type_named(std::string_view word) {
  const auto& names = Words<UnitType>::list;
  return static_cast<UnitType>(std::ranges::find(names, word) - names.begin());
}

}  // namespace

void for_each_gear(const Rules& rules, Build base, const std::function<void(const Build&)>& visit) {
  const D20Rules& d20 = rules.d20;
  for (const auto& melee : slot_of(has_melee_weapon(base.type), d20.melee.names())) {
    for (const auto& ranged : slot_of(has_ranged_weapon(base.type), d20.ranged.names())) {
      for (const auto& engine : slot_of(base.type == UnitType::artillery, d20.engines.names())) {
        base.melee = melee;
        base.ranged = ranged;
        base.engine = engine;
        for_each_armor(rules, base, visit);
      }
    }
  }
}

std::string Option::name() const {
  if (kind == Kind::weapon_tier) return "weapon_tier=" + word;
  return kind == Kind::armor_tier ? "armor_tier=" + word : word;
}

bool Option::is_in(const Build& build) const {
  switch (kind) {
    case Kind::type:
      return name_of(build.type) == word;
    case Kind::melee:
      return build.melee == word;
    case Kind::ranged:
      return build.ranged == word;
    case Kind::engine:
      return build.engine == word;
    case Kind::armor:
      return build.armor == word;
    case Kind::weapon_tier:
      return std::to_string(build.weapon_tier) == word;
    case Kind::armor_tier:
      return std::to_string(build.armor_tier) == word;
    case Kind::quality:
      break;
  }
  return contains(build.qualities, word);
}

Build Option::given_to(Build build) const {
  switch (kind) {
    case Kind::type:
      build.type = type_named(word);
      break;
    case Kind::melee:
      if (!has_melee_weapon(build.type)) build.type = UnitType::infantry;
      build.melee = word;
      break;
    case Kind::ranged:
      if (!has_ranged_weapon(build.type)) build.type = UnitType::ranged;
      build.ranged = word;
      break;
    case Kind::engine:
      build.type = UnitType::artillery;
      build.engine = word;
      break;
    case Kind::armor:
      build.armor = word;
      break;
    case Kind::weapon_tier:
      build.weapon_tier = std::stoi(word);
      break;
    case Kind::armor_tier:
      build.armor_tier = std::stoi(word);
      break;
    case Kind::quality:
      if (!is_in(build)) build.qualities.push_back(word);
  }
  if (!has_melee_weapon(build.type)) build.melee.reset();
  if (!has_ranged_weapon(build.type)) build.ranged.reset();
  if (build.type != UnitType::artillery) build.engine.reset();
  return build;
}

Gold& Option::price_in(Rules& rules) const {
  switch (kind) {
    case Kind::type:
      return rules.d20.types[type_named(word)].cost;
    case Kind::melee:
      return rules.d20.melee[word].cost;
    case Kind::ranged:
      return rules.d20.ranged[word].cost;
    case Kind::engine:
      return rules.d20.engines[word].cost;
    case Kind::armor:
      return rules.d20.armor[word].cost;
    case Kind::weapon_tier:
      return rules.d20.weapon_tiers.at(std::stoul(word) - 1).cost;
    case Kind::armor_tier:
      return rules.d20.armor_tiers.at(std::stoul(word) - 1).cost;
    case Kind::quality:
      break;
  }
  return rules.qualities[word].cost;
}

bool is_an_addition(const Option& option) {
  return !option.is_in({.melee = default_melee_weapon, .ranged = default_ranged_weapon}) &&
         !option.is_in({.type = UnitType::artillery});
}

std::vector<Option> options_in(const Rules& rules, const std::vector<std::string>& qualities) {
  const D20Rules& d20 = rules.d20;
  std::vector<Option> options;
  const auto add = [&](Option::Kind kind, const auto& words) {
    for (const auto& word : words) options.push_back({kind, std::string(word)});
  };
  const auto add_tiers = [&](Option::Kind kind, const std::vector<GearTier>& tiers) {
    for (std::size_t tier = 2; tier <= tiers.size(); ++tier)
      options.push_back({kind, std::to_string(tier)});
  };
  add(Option::Kind::type, Words<UnitType>::list);
  add(Option::Kind::melee, d20.melee.names());
  add(Option::Kind::ranged, d20.ranged.names());
  add(Option::Kind::engine, d20.engines.names());
  add(Option::Kind::armor, d20.armor.names());
  add_tiers(Option::Kind::weapon_tier, d20.weapon_tiers);
  add_tiers(Option::Kind::armor_tier, d20.armor_tiers);
  add(Option::Kind::quality, qualities);
  return options;
}

}  // namespace sandtable::detail
