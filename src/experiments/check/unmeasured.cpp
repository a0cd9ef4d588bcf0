#include "experiments/check/unmeasured.hpp"

#include <algorithm>
#include <iterator>
#include <set>

#include "analysis/idleness.hpp"
#include "base/contains.hpp"
#include "base/text.hpp"
#include "battle/grid/ground.hpp"
#include "rules/parts.hpp"
#include "study/contenders.hpp"
#include "study/formats/toml_out.hpp"

namespace sandtable::detail {
namespace {

constexpr auto own_tables = words("units", "armies", "fighters", "ancestries", "qualities",
                                  "terrain", "rules.d20.veterancy", "rules.d20.equipment");
/// `loadouts` measures all of these.
constexpr auto gear_tables =
    words("rules.d20.types", "rules.d20.melee", "rules.d20.ranged", "rules.d20.engines",
          "rules.d20.armor", "rules.d20.weapon_tiers", "rules.d20.armor_tiers");
constexpr auto keys_of_3d6 =
    words("troops", "level", "av", "formation", "large_shields", "warriors", "berserks", "pikes",
          "charging", "leadership", "unit_strength", "strength_left");
constexpr auto keys_of_both =
    words("ancestry", "type", "veterancy", "tier", "units", "cost", "cost_multiple", "upkeep");
/// A unit's keys that come to nothing but numbers which the baseline has.
constexpr auto final_numbers =
    words("attack", "damage", "melee_attack", "melee_damage", "ranged_attack", "ranged_damage",
          "health", "morale", "movement", "defense", "cost", "upkeep", "strength_rating",
          "unit_strength", "troops");

/// The rows of a study that some number of the check has spoken for, by their dotted keys.
class MeasuredRows {
 public:
  MeasuredRows(const Study& study, std::span<const Bout> moved) : study_(study) {
    for (const Bout& bout : moved) {
      for (const Side side : every<Side>()) add_side(study.matchups[bout.matchup], side);
      for (const std::string& terrain :
           grid::terrains_in(study.matchups[bout.matchup], study.rules))
        rows_.insert(dotted("terrain", terrain));
    }
    for (std::size_t unit = 0; unit < study.units.size(); ++unit) {
      if (study.check.guards(Guard::prices) && study.prices.includes(unit))
        add_member(study.units[unit]);
    }
    if (!study.check.guards(Guard::balance)) return;
    for (const std::string& name : study.rules.ancestries.names()) {
      rows_.insert(dotted("ancestries", name));
      for (const std::string& quality : study.rules.ancestries.at(name).qualities)
        add_quality(quality);
    }
  }

  [[nodiscard]] bool has(const std::string& row) const { return rows_.contains(row); }

 private:
  void add_side(const Matchup& matchup, Side side) {
    const std::size_t index = matchup.unit(side);
    const bool is_new =
        rows_.insert(dotted(name_of(matchup.between), contender(study_, matchup, side).name))
            .second;
    if (matchup.between == Between::units && is_new) add_parts_of(study_.units[index]);
    if (matchup.between != Between::armies || !is_new) return;
    for (const std::size_t member : study_.armies[index].units) add_member(study_.units[member]);
  }

  void add_member(const Unit& unit) {
    if (rows_.insert(dotted("units", unit.name)).second) add_parts_of(unit);
    add_part("equipment", equipment_of(unit.build));
  }

  void add_parts_of(const Unit& unit) {
    const Build& build = unit.build;
    rows_.insert(dotted("ancestries", build.ancestry));
    for (const std::string& quality : unit.qualities) add_quality(quality);
    add_inflicted_by(unit.effects);
    add_part("veterancy", build.veterancy);
    add_part("types", std::string(name_of(build.type)));
    add_part("melee", build.melee);
    add_part("ranged", build.ranged);
    add_part("engines", build.engine);
    add_part("armor", build.armor);
    add_part("weapon_tiers", std::to_string(build.weapon_tier));
    add_part("armor_tiers", std::to_string(build.armor_tier));
  }

  void add_quality(const std::string& name) {
    rows_.insert(dotted("qualities", name));
    add_inflicted_by(study_.rules.qualities.at(name).effects);
  }

  void add_inflicted_by(std::span<const Effect> effects) {
    for (const Effect& effect : effects) {
      if (effect.gives_quality()) rows_.insert(dotted("qualities", effect.quality));
    }
  }

  void add_part(const std::string& table, const std::optional<std::string>& name) {
    if (name) rows_.insert(dotted("rules.d20." + table, *name));
  }

  const Study& study_;
  std::set<std::string> rows_;
};

std::string row_of(const Change& change) { return change.key.substr(0, change.key.rfind('.')); }
std::string key_of(const Change& change) { return change.key.substr(change.key.rfind('.') + 1); }

bool is_watched(const Change& change, const Study& study) {
  const auto is_in = [&](std::string_view table) {
    return change.key.starts_with(std::string(table) + '.');
  };
  if (std::ranges::none_of(own_tables, is_in) &&
      (std::ranges::none_of(gear_tables, is_in) || study.check.guards(Guard::loadouts)))
    return false;
  // To take a whole row away makes nothing stronger.
  if (change.after.empty() && !change.whole_table.empty()) return false;
  if (is_in("fighters")) return any_system(study, &SystemFacts::is_for_fighters);
  const std::string key = key_of(change);
  const bool is_of_3d6 = contains(keys_of_3d6, key);
  const bool is_of_both =
      contains(keys_of_both, key) ||
      (key == "effects" && (change.before + change.after).find(" roll") != std::string::npos);
  return is_of_both ||
         any_system(study, is_of_3d6 ? &SystemFacts::uses_unit_strength : &SystemFacts::has_tiles);
}

/// Whether it says in other words what was so already, or is held to the last coin by a unit's
/// price.
bool is_accounted_for(const Change& change, const Baseline& before, const Baseline& now,
                      const std::set<std::string>& same_units) {
  const std::string key = key_of(change);
  const auto items = [](const std::string& list) {
    const std::vector<std::string> words = split(list, "[],");
    return std::set(words.begin(), words.end());
  };
  if (key == "qualities") return items(change.before) == items(change.after);
  if (key == "stance") return change.before + change.after == in_quotes(name_of(Stance::advance));
  if (key == "doctrine")
    return change.before + change.after == in_quotes(name_of(Doctrine::combined));
  // A unit's numbers hold only the mean of its dice.
  const bool has_dice =
      key.ends_with("damage") && (change.before + change.after).find('d') != std::string::npos;
  if (contains(final_numbers, key) && !has_dice && same_units.contains(row_of(change))) return true;
  const std::string price = key == "cost_multiple" ? "cost" : key;
  return (price == "cost" || price == "upkeep") &&
         std::ranges::any_of(now.units, [&](const auto& unit) {
           return before.units.contains(unit.first) &&
                  before.units.at(unit.first).at(price) != unit.second.at(price);
         });
}

/// The dotted keys of the units whose numbers are as they were.
std::set<std::string> units_unchanged(const Baseline& before, const Baseline& now) {
  std::set<std::string> rows;
  for (const auto& [name, numbers] : now.units) {
    if (before.units.contains(name) && before.units.at(name) == numbers)
      rows.insert(dotted("units", name));
  }
  return rows;
}

Finding unmeasured(std::string subject, std::string how, std::string was = "",
                   std::string is = "") {
  return {.kind = Finding::Kind::unmeasured,
          .subject = std::move(subject),
          .metric = std::move(how),
          .fails = true,
          .was = std::move(was),
          .is = std::move(is)};
}

std::string all_but(std::span<const std::string> traits, std::span<const std::string> others) {
  std::vector<std::string> rest;
  std::ranges::set_difference(traits, others, std::back_inserter(rest));
  return join(rest, ", ");
}

}  // namespace

decltype(Baseline::idle) idle_traits_in(const Study& study) {
  IdleFinder finder(study.rules);
  finder.add_matchups(study, study.systems, study.matchups);
  decltype(Baseline::idle) idle;
  for (const std::size_t index : fielded_in(study).units) {
    for (const System system : study.systems) {
      if (is_fought_in(system, Between::units))
        idle[{system, study.units[index].name}] = finder.idle_traits_of(system, study.units[index]);
    }
  }
  return idle;
}

std::vector<Finding> unmeasured_changes(const Study& study, const Baseline& before,
                                        const Baseline& now, std::span<const Change> changes,
                                        std::span<const Bout> moved) {
  const MeasuredRows measured(study, moved);
  const std::set<std::string> same_units = units_unchanged(before, now);
  std::vector<Finding> findings;
  for (const Change& change : changes) {
    const std::string row = row_of(change);
    if (!is_watched(change, study) || measured.has(row) ||
        is_accounted_for(change, before, now, same_units))
      continue;
    if (change.whole_table.empty()) {
      findings.push_back(unmeasured(change.key, "changed", change.before, change.after));
    } else if (findings.empty() || findings.back().subject != row) {
      findings.push_back(unmeasured(row, "added"));
    }
  }
  if (!findings.empty()) return findings;

  // Another change may have moved the same unit's match-ups a little.
  for (const auto& [key, traits] : now.idle) {
    const auto old = before.idle.find(key);
    if (old == before.idle.end() || old->second == traits) continue;
    findings.push_back(unmeasured(dotted("units", key.second), "idle traits",
                                  all_but(old->second, traits), all_but(traits, old->second)));
    findings.back().system = key.first;
  }
  return findings;
}

}  // namespace sandtable::detail
