#include "report/transcripts/field_picture.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "base/contains.hpp"
#include "battle/position_survey.hpp"
#include "report/model/terrain_table.hpp"

namespace sandtable::detail {
namespace {

using grid::BattleState;

/// Both corners included.
struct View {
  Tile from, to;
};

View view_of(std::span<const grid::BattleLog::Round> rounds, const grid::Setup& setup,
             int margin = 1) {
  const Tile last{setup.ground.width() - 1, setup.ground.depth() - 1};
  if (!setup.field.map.empty()) return {{}, last};
  View view{last, {}};
  for (const grid::BattleLog::Round& round : rounds) {
    for (const grid::UnitState& unit : round.after.units) {
      if (!unit.is_on_field()) continue;
      view.from = {std::clamp(unit.tile.x - margin, 0, view.from.x),
                   std::clamp(unit.tile.y - margin, 0, view.from.y)};
      view.to = {std::clamp(unit.tile.x + margin, view.to.x, last.x),
                 std::clamp(unit.tile.y + margin, view.to.y, last.y)};
    }
  }
  // A field that has no unit on it is shown whole.
  return view.from.x <= view.to.x && view.from.y <= view.to.y ? view : View{{}, last};
}

/// Rubble has no letter if the study has taken that for a terrain of its own.
std::string letter_of(grid::Terrain terrain, const grid::Setup& setup) {
  const std::string& letter = setup.ground.rules_of(terrain).letter;
  return letter.empty() ? "·" : letter;
}

std::vector<Tile> tiles_to_win_by(const Field& field) {
  std::vector<Tile> tiles;
  for (const std::optional<Tile> tile :
       {field.objective, field.missions[Side::a].holds, field.missions[Side::b].holds}) {
    if (tile && !contains(tiles, *tile)) tiles.push_back(*tile);
  }
  return tiles;
}

std::string_view state_of(const grid::UnitState& unit) {
  if (unit.is_awaited()) return "awaited";
  if (unit.status == grid::UnitState::Status::escaped) return "escaped";
  return unit.is_broken() ? "broken" : name_of(unit.fate);
}

/// What stands on the ground, by row and then by column.
std::map<int, std::map<int, std::string>> marks_in(const BattleState& state,
                                                   const grid::Setup& setup) {
  constexpr ByEnum<Edge, std::string_view> arrows{{"↑", "→", "↓", "←"}};
  std::map<int, std::map<int, std::string>> marks;
  const auto mark = [&](Tile tile) -> std::string& { return marks[tile.y][tile.x]; };
  for (std::size_t i = 0; i < state.structures.size(); ++i) {
    if (state.structures[i] == 0)
      mark(setup.structures[i]) = letter_of(setup.ground.rubble(), setup);
  }
  for (const Tile tile : tiles_to_win_by(setup.field)) {
    if (is_walkable(setup.ground[tile])) mark(tile) = "*";
  }
  for (const grid::UnitState& unit : state.units) {
    if (const std::optional<Tile> gear = gear_on_field(unit, setup.kind(unit.kind)))
      mark(*gear) = "o";
  }
  for (int id = 0; const grid::UnitState& unit : state.units) {
    if (unit.is_on_field())
      mark(unit.tile) =
          tag_of(id, setup) + std::string(unit.is_broken() ? "!" : arrows[unit.facing]);
    ++id;
  }
  return marks;
}

}  // namespace

std::string tag_of(int unit, const grid::Setup& setup) {
  const auto listed = static_cast<std::size_t>(unit);
  const std::size_t a_size = setup.size_of(Side::a);
  return listed < a_size ? tag_of(Side::a, listed) : tag_of(Side::b, listed - a_size);
}

std::vector<std::string> picture_of(const BattleState& state, const grid::Setup& setup) {
  const grid::BattleLog::Round alone{0, {}, state};
  const View view = view_of({&alone, 1}, setup);
  const std::size_t width =
      std::to_string(std::max(setup.size_of(Side::a), setup.size_of(Side::b))).size() + 3;
  auto marks = marks_in(state, setup);
  const auto is_near_marks = [&](int y) {
    const auto next = marks.lower_bound(y - 5);
    return next != marks.end() && next->first <= y + 5;
  };

  std::vector<std::string> lines{"     "};
  for (int x = view.from.x; x <= view.to.x; ++x)
    lines.back() += fmt::format("{:<{}}", grid::name_of_column(x), width);
  for (int y = view.from.y; y <= view.to.y; ++y) {
    if (setup.field.map.empty() && !is_near_marks(y)) {
      if (is_near_marks(y - 1)) lines.emplace_back("   :");
      continue;
    }
    std::string& line = lines.emplace_back(fmt::format("{:>4} ", y + 1));
    for (int x = view.from.x; x <= view.to.x; ++x) {
      const bool is_marked = marks.contains(y) && marks[y].contains(x);
      line += fmt::format("{:<{}}",
                          is_marked ? marks[y][x] : letter_of(setup.ground[{x, y}], setup), width);
    }
  }
  for (std::string& line : lines) line.erase(line.find_last_not_of(' ') + 1);
  return lines;
}

Tables field_tables(std::span<const grid::BattleLog::Round> rounds, const grid::Setup& setup,
                    int margin) {
  const View view = view_of(rounds, setup, margin);
  Table ground({"x", "y", "width", "depth", "map"});
  std::string map;
  for (const std::string& row : setup.field.map) map += row;
  ground.add(
      {view.from.x, view.from.y, view.to.x - view.from.x + 1, view.to.y - view.from.y + 1, map});
  Table objectives({"x", "y"});
  for (const Tile tile : tiles_to_win_by(setup.field)) objectives.add({tile.x, tile.y});
  Table terrain = terrain_table();
  for (const grid::Terrain kind : setup.ground.legend())
    add_terrain(setup.ground.names()[kind.number], setup.ground.rules_of(kind), terrain);

  Table units({"round", "tag", "unit", "type", "x", "y", "facing", "health", "full", "state"});
  Table things({"round", "thing", "x", "y", "health"});
  for (const auto& [round, events, state] : rounds) {
    for (std::size_t id = 0; id < state.units.size(); ++id) {
      const grid::UnitState& unit = state.units[id];
      const grid::Kind& kind = setup.kind(unit.kind);
      if (const std::optional<Tile> gear = gear_on_field(unit, setup.kind(unit.kind)))
        things.add({round, kind.gear != grid::nobody ? setup.kind(kind.gear).unit.name : "engine",
                    gear->x, gear->y, Cell()});
      units.add({round, tag_of(static_cast<int>(id), setup), kind.unit.name,
                 name_of(kind.unit.build.type)});
      unit.is_on_field() ? units.add({unit.tile.x, unit.tile.y}) : units.add({{}, {}});
      units.add({static_cast<int>(unit.facing), unit.health, kind.unit.health, state_of(unit)});
    }
    for (std::size_t i = 0; i < state.structures.size(); ++i) {
      const Tile tile = setup.structures[i];
      const Unit& whole = setup.kind_of(setup.ground[tile]).unit;
      if (state.structures[i] < whole.health)
        things.add({round, whole.name, tile.x, tile.y, state.structures[i]});
    }
  }
  return {{"ground", ground},
          {"terrain", terrain},
          {"objectives", objectives},
          {"units", units},
          {"things", things}};
}

}  // namespace sandtable::detail
