#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/limits.hpp"
#include "battle/force.hpp"
#include "battle/grid/tiles.hpp"

namespace sandtable::detail::grid {

/// A row of the rules' terrain, as one battle needs it. By default it is the field's rim.
struct Terrain {
  /// What none of the battle's units can enter is impassable.
  enum class Sort : std::uint8_t { walkable, impassable, wall, gate };

  std::uint8_t number = limits::terrains;  ///< Its place in the ground's legend.
  Sort sort = Sort::impassable;
  std::uint8_t cost = 1;
  std::int8_t movement = 0;
  bool is_difficult : 1 = false;
  bool is_cover : 1 = false;
  bool blocks_sight : 1 = false;
  bool overlooks : 1 = false;
  bool is_perilous : 1 = false;  ///< Nobody is put there but by the study.
  std::uint8_t admits_army : 2 =
      0;  ///< A bit for each side, all of whose units can enter it, unless it is perilous.
};

constexpr bool is_structure(Terrain terrain) { return terrain.sort >= Terrain::Sort::wall; }
constexpr bool is_wall(Terrain terrain) { return terrain.sort == Terrain::Sort::wall; }
constexpr bool is_gate(Terrain terrain) { return terrain.sort == Terrain::Sort::gate; }
constexpr bool is_walkable(Terrain terrain) { return terrain.sort == Terrain::Sort::walkable; }

/// Some of a legend's terrains.
struct Terrains {
  std::uint64_t bits = 0;

  [[nodiscard]] constexpr bool has(Terrain terrain) const {
    return (bits >> terrain.number & 1U) != 0;
  }
  constexpr void add(Terrain terrain) { bits |= std::uint64_t{1} << terrain.number; }
};

/// The rules always have these two. A field with no map is all of the first, and a fallen structure
/// leaves the second.
inline constexpr const char* open_terrain = "open";
inline constexpr const char* rubble_terrain = "difficult";

class Ground : public TileMap<Terrain> {
 public:
  Ground() = default;
  /// All of it open.
  Ground(const Rules& rules, const BySide<Force>& forces, int width, int depth);
  /// The rows must be of one length, and of the terrains' letters alone.
  Ground(const Rules& rules, const BySide<Force>& forces, const std::vector<std::string>& map);

  /// The terrains that it has or may come to have, by their numbers, as are the next.
  [[nodiscard]] const std::vector<Terrain>& legend() const { return legend_; }
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  [[nodiscard]] const TerrainRules& rules_of(Terrain terrain) const {
    return rows_[terrain.number];
  }
  [[nodiscard]] const std::string& name_at(Tile tile) const { return names_[(*this)[tile].number]; }
  [[nodiscard]] Terrain rubble() const { return legend_[1]; }

  /// Those on which the unit can stand.
  [[nodiscard]] Terrains footing_of(const Unit& unit, bool passes_gates) const;

 private:
  Terrain add_to_legend(const std::string& name, const Rules& rules, const BySide<Force>& forces);

  std::vector<Terrain> legend_;
  std::vector<std::string> names_;
  std::vector<TerrainRules> rows_;
};

/// The names of those that a match-up's field has or may come to have.
std::vector<std::string> terrains_in(const Matchup& matchup, const Rules& rules);

/// The name of the terrain that a map draws so.
std::optional<std::string> terrain_drawn_as(char letter, const Rules& rules);

}  // namespace sandtable::detail::grid
