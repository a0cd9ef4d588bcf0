#include "battle/grid/survey.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "base/contains.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "battle/grid/deployment.hpp"
#include "rules/behaviours.hpp"
#include "rules/parts.hpp"

namespace sandtable::detail::grid {
namespace {

class FieldChecker {
 public:
  FieldChecker(const Rules& rules, const BySide<Force>& forces, const Field& field, int gap)
      : rules_(rules),
        forces_(forces),
        field_(field),
        gap_(gap),
        ground_(rules, forces, field.map),
        taken_(ground_.width(), ground_.depth()) {}

  std::vector<Flaw> survey() {
    for (const Side side : every<Side>()) {
      check_places(side);
      check_orders(side);
      check_tile_to_hold(side);
    }
    for (const Side side : every<Side>()) {
      if (!flaws_.empty() || fits(side, forces_, field_, ground_, gap_)) continue;
      flaws_.push_back({"map", fmt::format("the {} of side {} do not fit on its half of the map at "
                                           "distance {}; enlarge the map, or place them with {}_at",
                                           count_of(std::ssize(forces_[side].units), "unit"),
                                           name_of(side), gap_, name_of(side))});
    }
    if (flaws_.empty() && field_.objective) check_objective(*field_.objective);
    return std::move(flaws_);
  }

 private:
  bool is_on_map(Tile tile, const std::string& key, const Unit* unit = nullptr) {
    if (ground_.contains(tile)) return true;
    flaws_.push_back({key,
                      fmt::format("{} is off the map, which goes from A1 to {}", name_of_tile(tile),
                                  name_of_tile({ground_.width() - 1, ground_.depth() - 1})),
                      unit});
    return false;
  }

  void check_places(Side side) {
    const std::vector<Tile>& places = field_.places[side];
    const std::string key = fmt::format("{}_at", name_of(side));
    if (!places.empty() && places.size() != forces_[side].units.size()) {
      flaws_.push_back(
          {key, fmt::format("gives {} for an army of {}", count_of(std::ssize(places), "tile"),
                            count_of(std::ssize(forces_[side].units), "unit"))});
    }
    for (std::size_t listed = 0; listed < std::min(places.size(), forces_[side].units.size());
         ++listed) {
      const Tile tile = places[listed];
      const Unit& unit = *forces_[side].units[listed];
      if (!is_on_map(tile, key)) continue;
      if (!unit.build.arrives && taken_[tile]++ > 0)
        flaws_.push_back({key, "two units are placed on " + name_of_tile(tile)});
      if (!can_stand(unit, side, tile)) flaws_.push_back({key, cannot_stand(unit, tile)});
    }
  }

  [[nodiscard]] bool can_stand(const Unit& unit, Side side, Tile tile) const {
    return ground_.footing_of(unit, side == field_.defender).has(ground_[tile]);
  }

  [[nodiscard]] std::string cannot_stand(const Unit& unit, Tile tile) const {
    return fmt::format("{} cannot stand on {}, which is {}", in_quotes(unit.name),
                       name_of_tile(tile), ground_.name_at(tile));
  }

  void check_orders(Side side) {
    const std::vector<const Unit*> kinds = kinds_in({{forces_[side]}});
    for (const Unit* unit : kinds) {
      const Build& build = unit->build;
      const bool guards_a_unit = contains(kinds, build.guards.value_or(""), &Unit::name);
      if (const auto post = parse_tile(build.guards.value_or("")); post && !guards_a_unit)
        is_on_map(*post, "guards", unit);
      if (build.arrives_at && is_on_map(*build.arrives_at, "arrives_at", unit) &&
          !can_stand(*unit, side, *build.arrives_at))
        flaws_.push_back({"arrives_at", cannot_stand(*unit, *build.arrives_at), unit});
    }
  }

  void check_tile_to_hold(Side side) {
    const std::optional<Tile> tile = field_.missions[side].holds;
    const std::string key = fmt::format("{}_holds", name_of(side));
    if (tile && is_on_map(*tile, key) &&
        std::ranges::none_of(forces_[side].units,
                             [&](const Unit* unit) { return can_stand(*unit, side, *tile); }))
      flaws_.push_back({key, fmt::format("no unit of side {} can stand there, as it is {}",
                                         name_of(side), ground_.name_at(*tile))});
  }

  [[nodiscard]] Equipment equipment(const Unit& unit) const {
    const std::optional<std::string>& name = equipment_of(unit.build);
    return name ? rules_.d20.equipment.at(*name) : Equipment{};
  }

  [[nodiscard]] bool harms_structures(const Unit& unit) const {
    return has(unit, Behaviour::siege_attacker) || equipment(unit).ram.damage > 0;
  }

  /// The fewest tiles between the objective and any tile that the attackers could come to.
  [[nodiscard]] int nearest_approach(const Force& force, std::vector<Tile> open,
                                     Tile objective) const {
    const bool breaches =
        std::ranges::any_of(force.units, [&](const Unit* unit) { return harms_structures(*unit); });
    const bool bridges = std::ranges::any_of(
        force.units, [&](const Unit* unit) { return equipment(*unit).bridges; });
    std::vector<Terrains> footings;
    for (const Unit* unit : kinds_in({{force}}))
      footings.push_back(ground_.footing_of(*unit, false));
    TileMap<char> seen(ground_.width(), ground_.depth());
    int nearest = distance(open.front(), objective);
    while (!open.empty()) {
      const Tile tile = open.back();
      open.pop_back();
      nearest = std::min(nearest, distance(tile, objective));
      for (const Direction way : every<Direction>()) {
        const Tile next = step(tile, way);
        const Terrain terrain = ground_[next];
        const bool gives_way = (breaches && is_structure(terrain)) || (bridges && is_wall(terrain));
        const bool admits =
            std::ranges::any_of(footings, [&](Terrains its) { return its.has(terrain); });
        if ((admits || gives_way) && std::exchange(seen[next], 1) == 0) open.push_back(next);
      }
    }
    return nearest;
  }

  void check_objective(Tile objective) {
    if (!is_on_map(objective, "objective")) return;
    const Side attacker = enemy_of(field_.defender);
    const Force& force = forces_[attacker];
    const auto refuse = [&](std::string_view why) {
      flaws_.push_back({"objective", fmt::format("side {} can never win {}: {}", name_of(attacker),
                                                 name_of_tile(objective), why)});
    };
    if (ground_[objective].sort == Terrain::Sort::impassable) return refuse("it is impassable");
    if (field_.position) return;  // What was once possible may be so no longer.

    const bool is_to_destroy = is_structure(ground_[objective]);
    const int approach = nearest_approach(
        force, deploy(attacker, plain_formation_of(force), field_, ground_, gap_, {}), objective);
    bool is_able = false;
    for (const Unit* unit : force.units) {
      if (is_to_destroy && !harms_structures(*unit)) continue;
      is_able = true;
      if (has(*unit, Behaviour::flying) || approach <= (is_to_destroy ? unit->reach : 0)) return;
    }
    refuse(is_able ? "no way leads there that its army could walk, fly or break open"
                   : "only artillery, a ram or a siege_attacker can harm a structure");
  }

  const Rules& rules_;
  const BySide<Force>& forces_;
  const Field& field_;
  int gap_;
  Ground ground_;
  TileMap<int> taken_;
  std::vector<Flaw> flaws_;
};

std::vector<Flaw> survey_missions(const Rules& rules, const BySide<Force>& forces,
                                  const Field& field) {
  std::vector<Flaw> flaws;
  if (field.until > rules.max_rounds)
    flaws.push_back({"until", fmt::format("is past the last round, as rules.max_rounds = {}",
                                          rules.max_rounds)});
  for (const Side side : every<Side>()) {
    const Mission& mission = field.missions[side];
    const auto forbid = [&](bool is_broken, std::string_view verb, std::string why) {
      if (is_broken) flaws.push_back({fmt::format("{}_{}", name_of(side), verb), std::move(why)});
    };
    const std::string_view last = mission.destroys  ? "destroys"
                                  : mission.escapes ? "escapes"
                                                    : "holds";
    forbid(mission.is_set() && field.objective, last,
           "cannot go with an objective, which is a way to win for both sides");
    forbid((mission.holds && (mission.escapes || mission.destroys)) ||
               (mission.escapes && mission.destroys),
           last, "a side has one way to win at most, besides beating the whole enemy");
    forbid(mission.holds && field.map.empty(), "holds", "needs a map");
    forbid(mission.holds && !field.until, "holds", "needs the round too, as in until = 8");
    forbid(mission.escapes > std::ssize(forces[side].units), "escapes",
           fmt::format("is more than the {} of side {}",
                       count_of(std::ssize(forces[side].units), "unit"), name_of(side)));
    if (mission.destroys &&
        !contains(forces[enemy_of(side)].units, *mission.destroys, &Unit::name)) {
      std::vector<std::string> names;
      for (const Unit* unit : kinds_in({{forces[enemy_of(side)]}}))
        names.push_back(in_quotes(unit->name));
      forbid(true, "destroys",
             fmt::format("is none of side {}'s units, which are {}", name_of(enemy_of(side)),
                         some_of(names, 6)));
    }
  }
  return flaws;
}

std::string legend_of(const Rules& rules) {
  std::vector<std::string> entries;
  for (const std::string& name : rules.terrain.names()) {
    if (const std::string& letter = rules.terrain.at(name).letter; !letter.empty())
      entries.push_back(fmt::format("{} {}", letter, name));
  }
  return join(entries, ", ");
}

}  // namespace

std::vector<Flaw> survey_map(const std::vector<std::string>& map, const Rules& rules) {
  std::string letters;
  for (const std::string& name : rules.terrain.names()) letters += rules.terrain.at(name).letter;
  if (std::ssize(map) > limits::distance || std::ssize(map.front()) > limits::distance) {
    return {{"map",
             fmt::format("is past the limit of {} tiles a side", with_commas(limits::distance))}};
  }
  for (std::size_t row = 0; row < map.size(); ++row) {
    if (const std::size_t odd = map[row].find_first_not_of(letters); odd != std::string::npos) {
      return {{"map", fmt::format("{} is no terrain; use {}, or add one as in terrain.lava.letter "
                                  "= \"L\"; place units with a_at and b_at",
                                  name_of_tile({static_cast<int>(odd), static_cast<int>(row)}),
                                  legend_of(rules))}};
    }
    if (map[row].size() != map.front().size() || map[row].empty()) {
      return {{"map", fmt::format("is ragged: row {} has {}, and row 1 has {}", row + 1,
                                  count_of(std::ssize(map[row]), "tile"), map.front().size())}};
    }
  }
  return {};
}

int gap_that_fits(const Rules& rules, const BySide<Force>& forces, const Field& field, int gap) {
  const Ground ground(rules, forces, field.map);
  while (gap > 1 &&
         !(fits(Side::a, forces, field, ground, gap) && fits(Side::b, forces, field, ground, gap)))
    --gap;
  return gap;
}

std::vector<Flaw> survey(const Rules& rules, const BySide<Force>& forces, const Field& field,
                         int gap) {
  std::vector<Flaw> flaws = survey_missions(rules, forces, field);
  if (!flaws.empty()) return flaws;
  if (field.map.empty()) {
    for (const Side side : every<Side>()) {
      if (!field.places[side].empty())
        flaws.push_back({fmt::format("{}_at", name_of(side)), "needs a map to place units on"});
    }
    if (field.objective) flaws.push_back({"objective", "needs a map"});
    return flaws;
  }
  if (field.width) return {{"width", "a map has a width of its own; give one or the other"}};
  flaws = survey_map(field.map, rules);
  return flaws.empty() ? FieldChecker(rules, forces, field, gap).survey() : flaws;
}

}  // namespace sandtable::detail::grid
