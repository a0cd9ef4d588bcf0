#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "base/contains.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "battle/choices.hpp"
#include "sandtable/experiments/sweep.hpp"
#include "study/contenders.hpp"
#include "study/formats/toml_in.hpp"
#include "study/formats/toml_out.hpp"
#include "study/read/builtin.hpp"
#include "study/read/draft.hpp"
#include "study/read/merge.hpp"

namespace sandtable {
namespace {

using namespace detail;

[[noreturn]] void refuse(std::string_view text, std::string_view why) {
  throw InputError(fmt::format("cannot vary {}: {}", in_quotes(text), why));
}

std::string too_many_points() {
  return fmt::format("the sweep has more variants than the limit of {}",
                     with_commas(limits::sweep_points));
}

std::vector<std::string> range_of(std::string_view text) {
  const std::size_t dots = text.find("..");
  const std::size_t colon = std::min(text.find(':', dots), text.size());
  const auto low = Decimal::parse(trim(text.substr(0, dots)));
  const auto high = Decimal::parse(trim(text.substr(dots + 2, colon - dots - 2)));
  const auto step = colon < text.size() ? Decimal::parse(trim(text.substr(colon + 1))) : Decimal(1);
  if (!low || !high || !step || text.find("...") != std::string_view::npos)
    refuse(text, "a range is written as 10..20 or 0..1:0.25");
  if (*step <= 0) refuse(text, "the step must be above 0");
  if (*low > *high) refuse(text, "a range goes from low to high");
  std::vector<std::string> values;
  for (Decimal value = *low; value <= *high; value = value + *step) {
    if (std::ssize(values) == limits::sweep_points) refuse(text, too_many_points());
    values.push_back(value.to_string());
  }
  return values;
}

/// A key as the study would read it.
std::string plain_key(const std::string& key) {
  Node tree = parse_setting(key + "=0", Origin::named("cannot vary"));
  Problems reported_later;
  normalise(tree, builtin_tree(), reported_later);
  std::string plain;
  for (const Node* node = &tree; !node->children.empty();) {
    node = &node->children.front();
    plain += node->key + '.';
  }
  return plain;
}

Axis flip(std::string key, std::string_view in_force, std::string_view usual,
          std::string_view other) {
  return {std::move(key), {std::string(in_force), std::string(in_force == usual ? other : usual)}};
}

Axis flip(std::string key, bool in_force) {
  return flip(std::move(key), in_force ? "true" : "false", "true", "false");
}

template <class Enum>
void add_choice(std::string key, Enum in_force, const std::vector<Enum>& others,
                std::vector<Axis>& axes) {
  Axis axis{std::move(key), {std::string(name_of(in_force))}};
  for (const Enum other : others) {
    if (other != in_force) axis.values.emplace_back(name_of(other));
  }
  if (axis.values.size() > 1) axes.push_back(std::move(axis));
}

// What best play or a general chooses is left to it.
void add_tactics(const Study& study, System system, std::vector<Axis>& axes) {
  const Fielded fielded = fielded_in(study);
  if (fielded.size() > limits::contenders_in_rulings) return;
  const bool chooses = has_best_play(study);
  for (const std::size_t index : fielded.armies) {
    const Army& army = study.armies[index];
    if (army.doctrine != Doctrine::lookahead && (army.doctrine || !chooses))
      add_choice(dotted("armies", army.name) + ".doctrine", army.doctrine_as_written(),
                 doctrines_for(UnitType::infantry, system), axes);
  }
  for (const std::size_t index : fielded.units) {
    const Build& build = study.units[index].build;
    if (facts_of(system).has_tiles && (build.stance || !(chooses || has_lookahead(study))))
      add_choice(dotted("units", study.units[index].name) + ".stance", build.stance_as_written(),
                 stances_for(build.type, system), axes);
  }
}

}  // namespace

Axis parse_axis(std::string_view text) {
  const std::vector<std::string> sides = split_toml(text, '=');
  if (sides.size() != 2 || sides[0].empty()) refuse(text, "write KEY=a,b,c or KEY=lo..hi");
  if (fold(sides[0]).starts_with("campaign."))
    refuse(text, "sweep fights match-ups, and plays no campaign; compare [campaign.plans] instead");
  Axis axis{sides[0]};
  for (const std::string& value : split_toml(sides[1], ',')) {
    if (value.empty()) refuse(text, "a value is missing");
    const bool is_range =
        value.find("..") != std::string::npos && value.find_first_of("\"'") == std::string::npos;
    for (std::string& one : is_range ? range_of(value) : std::vector{value})
      axis.values.push_back(std::move(one));
    if (std::ssize(axis.values) > limits::sweep_points) refuse(text, too_many_points());
  }
  return axis;
}

SweepPlan grid_of(std::vector<Axis> axes) {
  SweepPlan plan{std::move(axes), {{}}};
  std::set<std::string> keys;
  for (const Axis& axis : plan.axes) {
    const std::string key = plain_key(axis.key);
    const auto overlaps = [&](const std::string& other) {
      return key.starts_with(other) || other.starts_with(key);
    };
    if (std::ranges::any_of(keys, overlaps)) refuse(axis.key, "the key is varied twice");
    keys.insert(key);
    if (std::ssize(plan.points) * std::ssize(axis.values) > limits::sweep_points)
      refuse(axis.key, too_many_points());
    std::vector<std::vector<std::size_t>> longer;
    for (const std::vector<std::size_t>& point : plan.points) {
      for (std::size_t value = 0; value < axis.values.size(); ++value)
        longer.emplace_back(point).push_back(value);
    }
    plan.points = std::move(longer);
  }
  return plan;
}

// The switches that are numbers have no other side, so each gets one likely house rule.
SweepPlan rulings_of(const Study& study) {
  const Rules& rules = study.rules;
  const D20Combat& d20 = rules.d20.combat;
  SweepPlan plan{
      {flip("rules.d20.morale_dc", std::to_string(d20.morale_dc), "20", "15"),
       flip("rules.d20.natural_20_passes_morale", d20.natural_20_passes_morale),
       flip("rules.d20.max_increments", std::to_string(d20.max_increments), "5", "10"),
       flip("rules.d20.first_increment_free", d20.first_increment_free),
       flip("rules.d20.cavalry_escapes_retaliation", d20.cavalry_escapes_retaliation),
       flip("rules.3d6.winning_target_loses", rules.us3d6.winning_target_loses),
       flip("rules.3d6.missile_halving", name_of(rules.us3d6.missile_halving), "wins", "always")}};
  if (contains(study.matchups, Between::armies, &Matchup::between))
    plan.axes.push_back(flip("rules.d20.flank_bonus", std::to_string(d20.flank_bonus), "0", "2"));
  const auto has_map = [](const Matchup& matchup) {
    return matchup.field && !matchup.field->map.empty();
  };
  if (std::ranges::any_of(study.matchups, has_map)) {
    const BattleRules& battle = rules.d20.battle;
    plan.axes.push_back(flip("rules.d20.battle.artillery_lobs", battle.artillery_lobs));
    plan.axes.push_back(flip("rules.d20.battle.mans_walls", battle.mans_walls));
    plan.axes.push_back(flip("rules.d20.battle.units_block_sight", battle.units_block_sight));
  }
  plan.axes.push_back(flip("rules.personal.hit_locations", rules.personal.hit_locations));
  plan.axes.push_back(flip("rules.d20.room",
                           rules.d20.room ? std::to_string(*rules.d20.room) : "endless", "endless",
                           "10"));
  std::set<System> systems;
  for (const Bout& bout : bouts_of(study)) systems.insert(bout.system);
  std::erase_if(plan.axes, [&](const Axis& axis) {
    return std::ranges::none_of(systems, [&](System system) {
      return axis.key.starts_with(fmt::format("rules.{}.", name_of(system)));
    });
  });
  add_tactics(study, systems.empty() ? main_system(study) : *systems.begin(), plan.axes);
  for (std::size_t axis = 0; axis < plan.axes.size(); ++axis) {
    for (std::size_t value = 1; value < plan.axes[axis].values.size(); ++value)
      plan.points.emplace_back(plan.axes.size())[axis] = value;
  }
  return plan;
}

}  // namespace sandtable
