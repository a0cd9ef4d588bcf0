#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "battle/grid/mix.hpp"
#include "battle/grid/paths.hpp"
#include "battle/grid/policy/gap.hpp"

namespace sandtable::detail::grid {

/// Finds the ways that take more than one turn. Each follows from the board alone: the distance
/// fields are kept only so that the next unit, turn or trial need not spread them again.
class Ways {
 public:
  static constexpr int barred = DistanceField::barred;
  /// How much further a unit will go for a free tile, rather than wait behind a friend.
  static constexpr int patience = 8;
  /// The most by which a goal can be worse than the best.
  static constexpr int most_aversion = 32;

  /// A tile on a way, and the movement that it takes to get there.
  struct Step {
    Tile tile;
    int cost;
  };

  /// Something to come within reach of, and how many tiles further a unit would go for the best.
  struct Goal {
    Tile tile;
    int reach;
    int aversion = 0;
    int queue = patience;  ///< How much worse it is with a friend in the place.
  };

  /// How an attacker gets through. All but the first would rather make a new way than queue at a
  /// gap that is guarded.
  enum class Means : std::uint8_t { waiting, battering, tower };

  Ways(const Board& board, Paths& paths, Gaps& gaps) : board_(board), paths_(paths), gaps_(gaps) {}

  /// Of the last way that was found, as far as the unit can go in a turn.
  [[nodiscard]] std::span<const Step> steps() const { return steps_; }
  /// The field that it runs down. Null if it is straight.
  [[nodiscard]] const DistanceField* followed() const { return followed_; }
  /// What it leads to.
  [[nodiscard]] Tile end() const { return end_; }

  [[nodiscard]] bool has_room_beside(Tile tile, const UnitState& unit) const {
    return std::ranges::any_of(
        every<Direction>(), [&](Direction way) { return board_.can_stop(unit, step(tile, way)); });
  }

  // Each of these gives the movement that its whole way takes, if there is one.

  /// A way on which every step comes nearer, to a free tile.
  std::optional<int> straight(const UnitState& unit, Goal goal);
  /// A straight way that takes no heed of units, for open ground: they will have moved by the time
  /// that it comes to them, or cost it a step or two.
  int beeline(const UnitState& unit, Goal goal);
  /// One that is straight, or that the ground makes little longer.
  std::optional<int> short_way(const UnitState& unit, Goal goal);
  /// To the best of them, which it may put in another order.
  std::optional<int> to_any(const UnitState& unit, std::span<Goal> goals);
  std::optional<int> to(const UnitState& unit, Goal goal) {
    const std::optional<int> need = short_way(unit, goal);
    return need ? need : round_to(unit, {&goal, 1});
  }

  /// To the nearest tile from which it has some enemy to shoot at, if that is a few turns off at
  /// most.
  std::optional<int> to_vantage(const UnitState& unit);

  /// The first wall or gate on the attackers' easiest way from a tile to their objective, or to
  /// their enemies. A structure counts as a detour that grows with its health.
  std::optional<Tile> structure_in_the_way(Tile from, Means means);

  /// Where the defenders of an objective had best stand. For each attacker that is the first gap on
  /// its way there, or the tile behind that if it is taken, or behind the first structure, or else
  /// the objective itself.
  std::span<const Tile> posts();
  /// Nothing, if a structure is in its way that no attacker can breach.
  std::optional<Tile> post_against(const UnitState& enemy);

  /// Where the enemies of `unit` can walk in the end, if its friends hold their gaps.
  const DistanceField& enemy_steps(const UnitState& unit);

 private:
  struct Kept {
    std::uint64_t key = 0;
    DistanceField field;

    /// True if it must be seeded anew.
    bool is_outdated(std::uint64_t now, const Ground& ground);
  };

  /// Calls `visit` with each tile of the field that is just within reach of the goal.
  template <class Visit>
  void for_each_stand(const Goal& goal, Visit visit) const;
  std::optional<int> round_to(const UnitState& unit, std::span<const Goal> goals);
  std::optional<int> straight_to_stand(const UnitState& unit, Goal goal);
  const DistanceField& field_for(const UnitState& unit, std::span<const Goal> goals);
  const DistanceField& field_to(Tile tile, const UnitState& unit);
  /// Down a field, until it is at the bottom or within reach of the goal.
  Step descend(const DistanceField& field, const UnitState& unit, std::optional<Goal> goal);
  int toll_at(Tile tile, Means means);
  const DistanceField& siege_field(Tile from, Means means);
  std::optional<Tile> next_in_siege(const DistanceField& field, Tile tile, Means means);

  const Board& board_;
  Paths& paths_;
  Gaps& gaps_;
  std::vector<Step> steps_;
  const DistanceField* followed_ = nullptr;
  Tile end_;
  std::vector<Kept> to_tiles_;
  std::vector<Tile> targets_;
  std::vector<Tile> posts_;
  std::uint64_t posts_key_ = 0;
  std::array<Kept, 4> to_goals_;
  std::array<Kept, 3> in_siege_;  // By means.
  Kept approach_;
};

}  // namespace sandtable::detail::grid
