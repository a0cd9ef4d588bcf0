#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "battle/grid/policy/ways.hpp"
#include "battle/grid/policy/weights.hpp"

namespace sandtable::detail::grid {

/// What a unit is worth at its present health.
struct Stake {
  int worth = 0;
  int life = 1;
  int lure = 1;  ///< Its worth for each point of its life.

  /// Roughly, for so much harm.
  [[nodiscard]] int loss_to(int harm) const {
    return static_cast<int>(std::int64_t{lure} * std::min(harm, life) / health_parts);
  }
};

Stake stake_in(const Kind& kind, int health, const Appraisal& appraisal, const Weights& weights);

/// How the battle looks to the unit that is about to choose: what each unit is worth, how the
/// armies stand, and what the enemy could do to it before its next turn. Each part is worked out
/// only once it is asked for.
class Outlook {
 public:
  /// How the two armies compare.
  struct Balance {
    Weight outshot = 0;  ///< From -1 to 1: the enemy's shots less its side's, as a share of all.
    int outnumbered_by = 0;  ///< In units that have a weapon for melee.
    bool is_joined = false;  ///< Some friend is in a melee.
    Weight lead = 0;  ///< From -1 to 1: its side's threat less the enemy's, as a share of both.
  };

  Outlook(const Board& board, Ways& ways)
      : board_(board), ways_(ways), stakes_(board.setup().unit_params.size()) {}

  /// For tiles up to `span` from it.
  void look(const UnitState& unit, const Weights& weights, int span);

  const Stake& stake(const UnitState& unit) {
    Known& known = stakes_[static_cast<std::size_t>(unit.id)];
    if (known.health != unit.health || known.weights != weights_) appraise(unit, known);
    return known.stake;
  }
  void forget_stakes() { std::ranges::fill(stakes_, Known()); }
  const Balance& balance() {
    if (!balance_) weigh_armies();
    return *balance_;
  }

  /// The harm that it may come to there, in parts of health. `engaged` may be null. Otherwise it is
  /// an enemy that it will have engaged.
  int danger_at(Tile tile, const UnitState* engaged = nullptr) {
    if (!has_foes_) gather_foes();
    return foes_ == 0 ? 0 : sum_of_foes_at(tile, engaged);
  }
  /// The worth that it expects to lose to so much harm, as far as it still cares.
  int risk_of(int harm);

  /// How much it still cares: a lull wears that out, unless its side wins by waiting.
  [[nodiscard]] Weight caution() const { return caution_; }
  /// For a unit that gets its shot in anyway, a lull is no reason to take risks.
  void keep_caution() {
    caution_ = whole;
    care_.reset();
  }
  /// Its use is in what it gives to allies, and it has some that fight.
  [[nodiscard]] bool supports() const { return supports_; }
  [[nodiscard]] bool wins_by_waiting() const { return wins_by_waiting_; }

 private:
  static constexpr int lanes = 8;
  using Lanes [[gnu::vector_size(2 * lanes)]] = std::int16_t;

  /// Enemies that are free to come or to shoot, one in each lane. Their harms are shares of the
  /// worst that the unit can meet.
  struct Foes {
    Lanes id, x, y;
    Lanes melee_reach, melee;
    Lanes shot_reach, near_shot;
    Lanes near_reach, falloff;  ///< Past that reach, its shots lose this for each tile.
    Lanes sees_into_cover;

    [[nodiscard]] Lanes distance_to(Tile tile) const;
  };
  struct Friend {
    Tile tile;
    std::int16_t lure;
  };
  struct Known {
    int health = -1;
    const Weights* weights = nullptr;
    Stake stake;
  };

  void appraise(const UnitState& unit, Known& known) const;
  void weigh_armies();
  Weight boldness();
  void gather_foes();
  void add_foe(const UnitState& enemy);
  void gather_friends();
  void share_among_friends(Foes& foes) const;
  int sum_of_foes_at(Tile tile, const UnitState* engaged);
  int open_sides_of(Tile tile);

  const Board& board_;
  Ways& ways_;
  std::vector<Known> stakes_;
  const UnitState* unit_ = nullptr;
  const Weights* weights_ = nullptr;
  int span_ = 0;
  Weight caution_ = whole;
  bool wins_by_waiting_ = false;
  bool supports_ = false;
  std::optional<Balance> balance_;
  std::optional<Weight> care_;  // Its caution, less its boldness.

  bool has_foes_ = false;
  int foes_ = 0;
  std::vector<Foes> packs_;
  std::vector<Friend> friends_;
  int furthest_threat_ = 0;  // No foe reaches a tile that is further than this from the unit.
  int hardest_blow_ = 0;     // Of any foe in melee.
  int longest_walk_ = 0;  // Of its foes, if the ground has a say in where they come. Otherwise 0.
  bool has_followed_ = false;
  bool has_flier_ = false;
};

}  // namespace sandtable::detail::grid
