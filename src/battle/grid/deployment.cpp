#include "battle/grid/deployment.hpp"

#include <algorithm>

#include "base/contains.hpp"
#include "base/limits.hpp"

namespace sandtable::detail::grid {
namespace {

/// The field as one side sees it: rows count from its own edge.
class Viewpoint {
 public:
  Viewpoint(const Ground& ground, Side side, const Field& field)
      : ground_(ground), side_(side), home_(home_of(side, field)) {}

  [[nodiscard]] int rows() const { return is_upright() ? ground_.depth() : ground_.width(); }
  [[nodiscard]] int files() const { return is_upright() ? ground_.width() : ground_.depth(); }

  [[nodiscard]] int row_of(Tile tile) const { return flipped(is_upright() ? tile.y : tile.x); }
  [[nodiscard]] int file_of(Tile tile) const { return is_upright() ? tile.x : tile.y; }
  [[nodiscard]] int front_row(int gap, bool is_roomier) const {
    const int spare_rows = rows() - 1 - gap;
    return spare_rows < 0 ? -1 : (spare_rows + (is_roomier ? 1 : 0)) / 2;
  }

  /// The tile of a row that is `nth` from the centre. It may be off the field.
  [[nodiscard]] Tile tile(int row, int nth, int centre, bool left_handed) const {
    const int offset = nth % 2 == 1 ? (nth + 1) / 2 : -nth / 2;
    const int file = centre + (left_handed ? -offset : offset);
    return is_upright() ? Tile{file, flipped(row)} : Tile{flipped(row), file};
  }

  [[nodiscard]] int middle_file(bool left_handed) const {
    return (files() - (left_handed ? 0 : 1)) / 2;
  }
  [[nodiscard]] Tile middle_of_edge(bool left_handed) const {
    return tile(0, 0, middle_file(left_handed), false);
  }

  /// The first tile from that place on, and then in the rows behind it, where a unit can be put.
  /// The place moves past it.
  std::optional<Tile> next_free(int& row, int& nth, int centre, bool left_handed,
                                const std::vector<Tile>& taken) const {
    for (; row >= 0; --row, nth = 0) {
      while (nth < 2 * files()) {
        const Tile next = tile(row, nth++, centre, left_handed);
        if (ground_.contains(next) && (ground_[next].admits_army & bit_of(side_)) != 0 &&
            !contains(taken, next))
          return next;
      }
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] int flipped(int row) const {
    return home_ == Edge::north || home_ == Edge::west ? row : rows() - 1 - row;
  }
  [[nodiscard]] bool is_upright() const { return home_ == Edge::north || home_ == Edge::south; }

  const Ground& ground_;
  Side side_;
  Edge home_;
};

/// Where the study has put a side's units.
std::vector<Tile> tiles_held_by(Side side, const Field& field) {
  const std::vector<Tile>& places = field.places[side];
  if (!has_tiles_in_position(field, side)) return places;
  std::vector<Tile> tiles;
  for (std::size_t listed = 0; const UnitPosition& unit : field.position->units[side]) {
    if (unit.fate == Fate::standing && (unit.tile || listed < places.size()))
      tiles.push_back(unit.tile ? *unit.tile : places[listed]);
    ++listed;
  }
  return tiles;
}

/// The most rows that `room` gives an open field behind an army.
constexpr int deepest_room = 100;

/// Whether a position's tiles lie past so many rows, as when it was saved on a field with the
/// deepest room. A side that is yet to deploy may change the rows by a few, so then it takes more.
bool lies_on_deepest_field(const Field& field, bool is_upright, int rows) {
  const bool has_both =
      has_tiles_in_position(field, Side::a) && has_tiles_in_position(field, Side::b);
  const auto lies_past = [&](const std::optional<Tile>& tile) {
    return tile && (is_upright ? tile->y : tile->x) >= (has_both ? rows : 2 * rows);
  };
  const auto names_one_past = [&](const UnitPosition& unit) {
    return lies_past(unit.tile) || lies_past(unit.began_at) || lies_past(unit.equipment_at);
  };
  return field.position && (std::ranges::any_of(field.position->units[Side::a], names_one_past) ||
                            std::ranges::any_of(field.position->units[Side::b], names_one_past));
}

/// An open field is as large as its armies need. So where one side is yet to deploy, the other's
/// tiles may be those of a larger field, which they keep.
Ground open_ground_for(int width, int depth, const Rules& rules, const BySide<Force>& forces,
                       const Field& field) {
  for (const Side side : every<Side>()) {
    if (!has_tiles_in_position(field, side) || has_tiles_in_position(field, enemy_of(side)))
      continue;
    for (const UnitPosition& unit : field.position->units[side]) {
      for (const std::optional<Tile>& tile : {unit.tile, unit.began_at, unit.equipment_at}) {
        if (!tile || std::max(tile->x, tile->y) >= limits::distance) continue;
        width = std::max(width, tile->x + 1);
        depth = std::max(depth, tile->y + 1);
      }
    }
  }
  return {rules, forces, width, depth};
}

}  // namespace

Formation plain_formation_of(const Force& force) {
  using enum UnitType;
  const std::vector<std::size_t> order = force.deployment_order();
  std::vector<Rank> ranks;
  for (const std::vector<UnitType>& types :
       {std::vector{infantry, hybrid, cavalry}, {ranged}, {artillery}}) {
    Rank rank;
    for (const UnitType type : types) {
      for (const std::size_t i : order) {
        if (force.units[i]->build.type == type && !force.units[i]->build.arrives) rank.push_back(i);
      }
    }
    // Too few to screen a rank would only keep it further from the enemy, so they take its wings.
    if (!ranks.empty() && ranks.back().size() < rank.size()) {
      rank.insert(rank.end(), ranks.back().begin(), ranks.back().end());
      ranks.pop_back();
    }
    if (!rank.empty()) ranks.push_back(std::move(rank));
  }
  return {force.units.size(), std::move(ranks)};
}

Tile entrance_of(const Unit& unit, Side side, std::size_t listed, const Field& field,
                 const Ground& ground, const Opening& opening) {
  if (unit.build.arrives_at && !field.map.empty()) return *unit.build.arrives_at;
  if (listed < field.places[side].size()) return field.places[side][listed];
  return Viewpoint(ground, side, field).middle_of_edge(opening.left_handed[side]);
}

Opening opening_in(const Field& field, First first, std::uint32_t coins) {
  Opening opening = opening_by(coins, first);
  if (!field.position) return opening;
  if (first == First::random) opening.leader = field.position->turn.value_or(opening.leader);
  for (const Side side : every<Side>())
    opening.left_handed[side] =
        field.position->left_handed[side].value_or(opening.left_handed[side]);
  return opening;
}

std::vector<Tile> tiles_given_to(Side side, const Field& field) {
  std::vector<Tile> tiles = field.places[side];
  if (!has_tiles_in_position(field, side)) return tiles;
  tiles.resize(field.position->units[side].size());
  for (auto tile = tiles.begin(); const UnitPosition& unit : field.position->units[side]) {
    *tile = unit.tile.value_or(*tile);
    ++tile;
  }
  return tiles;
}

Ground ground_for(const Rules& book, const BySide<Force>& forces, const Field& field,
                  const Terms& terms) {
  if (!field.map.empty()) return {book, forces, field.map};
  const BattleRules& rules = book.d20.battle;
  const BySide<std::vector<Rank>> ranks{
      {plain_formation_of(forces[Side::a]).ranks, plain_formation_of(forces[Side::b]).ranks}};
  int widest = 1;
  for (const std::vector<Rank>& army : ranks.values) {
    for (const Rank& rank : army) widest = std::max(widest, static_cast<int>(rank.size()));
  }
  const int files = field.width.value_or(widest + 2 * rules.room_beside);
  int deepest = 1;
  for (const std::vector<Rank>& army : ranks.values) {
    int rows = 0;
    for (const Rank& rank : army) rows += (static_cast<int>(rank.size()) + files - 1) / files;
    deepest = std::max(deepest, rows);
  }
  const bool is_upright = field.a_edge == Edge::north || field.a_edge == Edge::south;
  const auto rows_with = [&](int behind) { return terms.distance - 1 + 2 * (deepest + behind); };
  int rows = rows_with(std::min(terms.room.value_or(deepest_room), deepest_room));
  if (rules.room_behind || lies_on_deepest_field(field, is_upright, rows))
    rows = rows_with(std::max(rules.room_behind.value_or(deepest_room), terms.room.value_or(0)));
  return is_upright ? open_ground_for(files, rows, book, forces, field)
                    : open_ground_for(rows, files, book, forces, field);
}

int rows_behind_front(Tile tile, Side side, const Field& field, const Ground& ground, int gap,
                      const Opening& opening) {
  const Viewpoint view(ground, side, field);
  return view.front_row(gap, opening.roomier == side) - view.row_of(tile);
}

std::vector<Tile> deploy(Side side, const Formation& formation, const Field& field,
                         const Ground& ground, int gap, const Opening& opening) {
  if (std::vector<Tile> given = tiles_given_to(side, field); !given.empty()) return given;
  const Viewpoint view(ground, side, field);
  const bool is_left_handed = opening.left_handed[side];
  int front_row = view.front_row(gap, opening.roomier == side);
  int centre = view.middle_file(is_left_handed);
  if (formation.centre) {
    front_row = std::min(front_row, view.row_of(*formation.centre));
    centre = view.file_of(*formation.centre);
  }
  const std::vector<Tile> taken = tiles_held_by(enemy_of(side), field);

  const auto fill = [&](bool a_row_for_each_rank) -> std::vector<Tile> {
    std::vector<Tile> tiles(formation.size, view.middle_of_edge(is_left_handed));
    int row = front_row;
    int nth = 0;
    for (const Rank& rank : formation.ranks) {
      for (const std::size_t unit : rank) {
        const std::optional<Tile> tile = view.next_free(row, nth, centre, is_left_handed, taken);
        if (!tile) return {};
        tiles[unit] = *tile;
      }
      if (a_row_for_each_rank) nth = 2 * view.files();
    }
    return tiles;
  };
  std::vector<Tile> tiles = fill(true);
  return tiles.empty() ? fill(false) : tiles;
}

bool fits(Side side, const BySide<Force>& forces, const Field& field, const Ground& ground,
          int gap) {
  return !deploy(side, plain_formation_of(forces[side]), field, ground, gap,
                 {.roomier = enemy_of(side)})
              .empty();
}

}  // namespace sandtable::detail::grid
