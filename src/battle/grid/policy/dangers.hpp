#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "battle/grid/policy/outlook.hpp"
#include "battle/grid/policy/places.hpp"
#include "battle/grid/policy/reaches.hpp"

namespace sandtable::detail::grid {

/// What the enemy could do to a unit before its next turn, on each of some places.
class Dangers {
 public:
  Dangers(const Board& board, Lineup& lineup, Gaps& gaps, Reaches& reaches)
      : board_(board), lineup_(lineup), gaps_(gaps), reaches_(reaches) {}

  /// Whether an enemy's melee, or its shot, could reach so near to where the unit is.
  [[nodiscard]] bool is_within(int tiles, Lanes Lineup::Pack::*reach, const UnitState& unit,
                               const Outlook& outlook) const;

  void weigh(const Places& places, const UnitState& unit, const Outlook& outlook);

  // Of the places that were last weighed.

  /// As a share of its life, weighed by its fears.
  [[nodiscard]] std::span<const std::int16_t> harms() const { return harms_; }
  /// -1 where it would be the only one that the enemies near it can strike in melee.
  [[nodiscard]] std::span<const std::int16_t> baits() const { return baits_; }

 private:
  /// Eight places.
  struct Spots {
    TileLanes at;
    Lanes engaged{};
    Lanes in_cover{};
    Lanes melee{};
    Lanes sides{};  ///< A bit for each direction that a melee attack may come from.
    Lanes shots{};
  };

  /// Gives how far the furthest is from the unit.
  Lanes set_out(const Places& places);
  [[nodiscard]] int share_of_life(int harm) const;
  /// That the foe picks the unit, of all that are within that reach.
  [[nodiscard]] int chance_of_being_picked(int rivals, Weight share) const;
  void add_melee(const Lineup::Member& foe, int tiles_off);
  [[nodiscard]] Lanes as_sight_allows(Lanes harms, const Lineup::Member& foe,
                                      const Spots& spots) const;
  void add_shot(const Lineup::Member& foe, int tiles_off);
  void limit_to_open_sides(Spots& spots) const;
  void sum_up(const Places& places);

  const Board& board_;
  Lineup& lineup_;
  Gaps& gaps_;
  Reaches& reaches_;

  const UnitState* unit_ = nullptr;
  const Lineup::Member* own_ = nullptr;
  const Outlook* outlook_ = nullptr;
  std::span<const Tile> held_gaps_;
  int hardest_blow_ = 0;
  bool has_rival_ = false;
  std::vector<Spots> all_spots_;
  std::span<Spots> spots_;
  std::vector<std::int16_t> harms_, baits_;
};

}  // namespace sandtable::detail::grid
