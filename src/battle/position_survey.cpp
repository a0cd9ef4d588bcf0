#include "battle/position_survey.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "base/text.hpp"
#include "battle/grid/deployment.hpp"
#include "rules/behaviours.hpp"
#include "rules/legality.hpp"
#include "rules/parts.hpp"

namespace sandtable::detail {
namespace {

using grid::name_of_tile;

class PositionChecker {
 public:
  PositionChecker(const Rules& rules, const BySide<Force>& forces, const Field& field,
                  const BattlePosition& position, const Terms& terms)
      : rules_(rules),
        forces_(forces),
        field_(field),
        position_(position),
        gap_(terms.distance),
        ground_(grid::ground_for(rules, forces, field, terms)) {}

  std::vector<grid::Flaw> survey(bool on_grid) && {
    if (on_grid && position_.round > field_.until.value_or(position_.round))
      flaws_.push_back(
          {"round", fmt::format("is past the last, as until = {}", field_.until.value_or(0))});
    if (position_.round > rules_.max_rounds)
      flaws_.push_back(
          {"round", fmt::format("is past the last, as max_rounds = {}", rules_.max_rounds)});
    for (const StructurePosition& structure : position_.structures) check_structure(structure);
    for (const Side side : every<Side>()) {
      const bool has_tiles = has_tiles_in_position(field_, side);
      bool has_any_standing = false;
      for (std::size_t listed = 0; listed < forces_[side].units.size(); ++listed) {
        const Member unit = member(side, listed);
        check_numbers(unit);
        const bool is_gone = has_left(unit.given);
        forbid(on_grid && is_gone && !unit.given.engaged.empty(), unit,
               "has left the field, so it is engaged with nobody");
        if (is_gone) continue;
        has_any_standing = has_any_standing || unit.stands();
        if (!is_awaited(unit.unit, &unit.given)) check_tile(unit, has_tiles);
        check_conditions(unit);
        check_turn(unit);
        check_angles(unit);
        for (const Lingering& lingering : unit.given.lingering) check_lingering(unit, lingering);
        for (const std::size_t enemy : unit.given.engaged) check_engagement(unit, enemy, on_grid);
      }
      if (!has_any_standing)
        flaws_.push_back(
            {tag_of(side, 0),
             fmt::format("side {} has no unit standing, so the battle is over", name_of(side))});
    }
    if (on_grid && flaws_.empty() && field_.map.empty()) check_room_to_deploy();
    return std::move(flaws_);
  }

 private:
  struct Member {
    Side side;
    std::string tag;
    const Unit& unit;
    const UnitPosition& given;
    std::optional<Tile> tile;

    [[nodiscard]] std::string name() const { return tag + ' ' + in_quotes(unit.name); }
    [[nodiscard]] std::ptrdiff_t count(BattleCondition condition) const {
      return std::ranges::count(given.conditions, condition);
    }
    [[nodiscard]] bool stands() const {
      return count(BattleCondition::broken) + count(BattleCondition::shattering) == 0;
    }
  };

  [[nodiscard]] Member member(Side side, std::size_t listed) const {
    const UnitPosition& given = position_.units[side][listed];
    const std::vector<Tile>& places = field_.places[side];
    return {side, tag_of(side, listed), *forces_[side].units[listed], given,
            given.tile || listed >= places.size() ? given.tile : places[listed]};
  }

  void forbid(bool is_broken, const Member& unit, const std::string& rule) {
    if (is_broken) flaws_.push_back({unit.tag, unit.name() + ' ' + rule});
  }

  [[nodiscard]] std::string off_the_field(Tile tile) const {
    return fmt::format("{} is off the field, which goes from A1 to {}", name_of_tile(tile),
                       name_of_tile({ground_.width() - 1, ground_.depth() - 1}));
  }

  /// On a map, the survey of the field does this.
  void check_room_to_deploy() {
    for (const Side side : every<Side>()) {
      if (!grid::fits(side, forces_, field_, ground_, gap_))
        flaws_.push_back({"", fmt::format("side {} has no room to deploy; give its units tiles",
                                          name_of(side))});
    }
  }

  void check_structure(const StructurePosition& structure) {
    const auto refuse = [&](std::string why) { flaws_.push_back({"structures", std::move(why)}); };
    if (!ground_.contains(structure.tile)) return refuse(off_the_field(structure.tile));
    const grid::Terrain terrain = ground_[structure.tile];
    const std::string name = name_of_tile(structure.tile);
    if (!is_structure(terrain)) return refuse("the map has no wall or gate at " + name);
    const BattleRules& battle = rules_.d20.battle;
    const int full = (is_gate(terrain) ? battle.gate : battle.wall).health;
    if (structure.health > full) refuse(fmt::format("{} has {} health at most", name, full));
    if (structure.health == 0 && structure.tile == field_.objective)
      refuse(name + " is the objective, so once it has fallen the battle is over");
  }

  void check_numbers(const Member& member) {
    const auto check = [&](const std::optional<Portion>& left, int full, std::string_view what) {
      forbid(
          left && !left->is_percent && left->amount > full, member,
          fmt::format(R"(has {} {} at most; give it less, or a share such as "50%")", full, what));
    };
    check(member.given.health_left, member.unit.health, "health");
    check(member.given.strength_left, member.unit.unit_strength, "Unit Strength");
    const std::optional<std::string>& equipment = equipment_of(member.unit.build);
    const bool has_engine = member.unit.build.type == UnitType::artillery;
    forbid(
        !equipment && (member.given.equipment_health || (member.given.equipment_at && !has_engine)),
        member, "has no equipment");
    if (equipment) {
      const int full = rules_.d20.equipment.at(*equipment).structure.health;
      forbid(member.given.equipment_health > full, member,
             fmt::format("has equipment of {} health at most", full));
    }
    for (const std::optional<Tile>& tile :
         {member.given.equipment_at, member.given.began_at, member.given.tile}) {
      if (tile && !ground_.contains(*tile)) flaws_.push_back({member.tag, off_the_field(*tile)});
    }
  }

  void check_tile(const Member& unit, bool is_needed) {
    if (!unit.tile)
      return forbid(
          is_needed, unit,
          R"(needs a tile, as others of its side have one: give it at = "C5", or say that it is "destroyed")");
    const Tile tile = *unit.tile;
    if (!ground_.contains(tile)) return;
    const auto [other, is_first] = occupants_.try_emplace({tile.x, tile.y}, unit.name());
    forbid(!is_first, unit,
           fmt::format("and {} are both on {}, and a tile holds one unit", other->second,
                       name_of_tile(tile)));
    const bool has_fallen =
        std::ranges::any_of(position_.structures, [&](const StructurePosition& structure) {
          return structure.tile == tile && structure.health == 0;
        });
    forbid(
        !ground_.footing_of(unit.unit, unit.side == field_.defender).has(ground_[tile]) &&
            !has_fallen,
        unit,
        fmt::format("cannot stand on {}, which is {}", name_of_tile(tile), ground_.name_at(tile)));
  }

  void check_conditions(const Member& member) {
    using enum BattleCondition;
    const Unit& unit = member.unit;
    const bool mans = member.count(manning) + member.count(letting_go) > 0;
    forbid(member.count(braced) > 0 && !has(unit, Behaviour::brace), member,
           "is braced, which takes the quality brace");
    forbid(member.count(braced) > 0 && member.count(running) + member.count(charging) > 0, member,
           "is braced, which a unit on the move is not");
    forbid(member.count(unloaded) > 0 && !unit.reloads, member,
           "is unloaded, and has no weapon that reloads");
    forbid(mans && (!equipment_of(unit.build) || member.given.equipment_health == 0), member,
           "is manning, and has no equipment");
    forbid(mans && member.given.equipment_at, member,
           "is manning its equipment, which is then on its own tile; leave out equipment_at");
    const int retaliations = retaliations_of(unit, rules_.d20.combat);
    forbid(member.count(retaliated) > retaliations, member,
           fmt::format("has {} a round at most", count_of(retaliations, "retaliation")));
    forbid(member.count(broken) > 0 && unit.build.type == UnitType::artillery, member,
           "is artillery, which shatters and is never broken");
  }

  void check_turn(const Member& member) {
    using enum BattleCondition;
    if (!is_in_its_turn(member.given)) return;
    if (!position_.turn)
      return forbid(true, member,
                    R"(is in the midst of a turn, so say whose it is: turn = "a" or "b")");
    const bool has_moved = member.count(moved) > 0;
    const bool has_acted = member.count(acted) > 0;
    const bool steps = member.count(may_step) > 0;
    forbid((has_moved || has_acted) && member.side != position_.turn, member,
           "has moved or acted, and it is the other side's turn");
    forbid(steps && (!has_acted || member.unit.build.type != UnitType::cavalry), member,
           "may step, which only cavalry that has acted can");
    if (member.stands() && (has_moved != has_acted || steps)) {
      forbid(std::exchange(has_actor_, true), member,
             "has part of its turn left, and so has another unit; one that has had its turn has "
             "both moved and acted");
    }
  }

  void check_angles(const Member& unit) {
    ByEnum<Angle, int> attackers{};
    for (const UnitPosition& enemy : position_.units[enemy_of(unit.side)]) {
      if (!enemy.engaged.empty() && tag_of(unit.side, enemy.engaged.front()) == unit.tag)
        ++attackers[enemy.angle];
    }
    const int all = attackers[Angle::front] + attackers[Angle::flank] + attackers[Angle::rear];
    forbid(all > 4 || attackers[Angle::flank] > 2 || attackers[Angle::rear] > 1, unit,
           "has a front, two flanks and a rear, and each has room for one enemy");
    if (unit.given.angle == Angle::front) return;
    if (unit.given.engaged.empty())
      return forbid(true, unit, "has an angle, so it needs the enemy that it strikes in engaged");
    const std::vector<UnitPosition>& enemies = position_.units[enemy_of(unit.side)];
    const std::size_t listed = unit.given.engaged.front();
    if (unit.side == Side::b || listed >= enemies.size()) return;
    const UnitPosition& foe = enemies[listed];
    forbid(foe.angle != Angle::front && !foe.engaged.empty() &&
               tag_of(unit.side, foe.engaged.front()) == unit.tag,
           unit, fmt::format("and {} cannot each be beside the other", tag_of(Side::b, listed)));
  }

  void check_lingering(const Member& member, const Lingering& lingering) {
    if (lingering.is_spent) {
      int number = 0;
      const bool is_limited = std::ranges::any_of(member.unit.effects, [&](const Effect& effect) {
        if (effect.source != lingering.name) return false;
        ++number;
        return effect.has_limit() && lingering.uses.value_or(0) < effect.times.value_or(1) &&
               lingering.effect.value_or(number) == number;
      });
      return forbid(!is_limited, member,
                    fmt::format("has no such effect of {} with a limit, and only those are spent",
                                in_quotes(lingering.name)));
    }
    const std::string why = rules_.qualities.contains(lingering.name)
                                ? why_not_inflicted(rules_, lingering.name)
                                : "that is an ancestry";
    forbid(!why.empty(), member,
           fmt::format("cannot have {} inflicted on it, as {}; put it among the unit's own keys",
                       in_quotes(lingering.name), why));
  }

  void check_engagement(const Member& unit, std::size_t listed, bool on_grid) {
    const Side side = enemy_of(unit.side);
    if (listed >= forces_[side].units.size())
      return forbid(
          true, unit,
          fmt::format("is engaged with {}, and there is no such unit", tag_of(side, listed)));
    const Member enemy = member(side, listed);
    const std::string engaged = "is engaged with " + enemy.name();
    if (has_left(enemy.given)) return forbid(true, unit, engaged + ", which has left the field");
    if (!on_grid) return;
    if (is_awaited(enemy.unit, &enemy.given))
      return forbid(true, unit, engaged + ", which has no tile, and so has yet to arrive");
    if (!unit.tile || !enemy.tile)
      return forbid(true, unit, engaged + ", so in d20 both need a tile");
    forbid(
        grid::distance(*unit.tile, *enemy.tile) != 1, unit,
        fmt::format(
            "{}, but {} and {} are not adjacent, as engaged units must be; diagonals do not count",
            engaged, name_of_tile(*unit.tile), name_of_tile(*enemy.tile)));
  }

  const Rules& rules_;
  const BySide<Force>& forces_;
  const Field& field_;
  const BattlePosition& position_;
  int gap_;
  bool has_actor_ = false;
  grid::Ground ground_;
  std::map<std::pair<int, int>, std::string> occupants_;
  std::vector<grid::Flaw> flaws_;
};

}  // namespace

std::string tag_of(Side side, std::size_t listed) {
  return fmt::format("{}{}", name_of(side), listed + 1);
}

std::vector<grid::Flaw> survey_position(const Rules& rules, const BySide<Force>& forces,
                                        const Field& field, const Terms& terms, bool on_grid) {
  if (!field.position) return {};
  for (const Side side : every<Side>()) {
    if (field.position->units[side].size() != forces[side].units.size())
      return {{"", "it needs an entry for each unit of both armies"}};
  }
  if (auto flaws =
          field.map.empty() ? std::vector<grid::Flaw>() : grid::survey_map(field.map, rules);
      !flaws.empty())
    return flaws;
  return PositionChecker(rules, forces, field, *field.position, terms).survey(on_grid);
}

}  // namespace sandtable::detail
