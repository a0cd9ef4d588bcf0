#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "battle/grid/blows.hpp"
#include "battle/grid/policy/outlook.hpp"

namespace sandtable::detail::grid {

/// An action, and the worth that its side expects to gain by it.
struct Option {
  Action action;
  int value = std::numeric_limits<int>::min();
};

/// The valued doctrines. It lists those of a unit's legal actions that are worth a look, and values
/// each by what it deals, what it risks before the unit's next turn, and what its place is worth.
class Valuation {
 public:
  Valuation(const Board& board, Paths& paths, Ways& ways, Blows& blows)
      : board_(board),
        setup_(board.setup()),
        paths_(paths),
        ways_(ways),
        blows_(blows),
        outlook_(board, ways) {}

  /// `all` may be null. Otherwise every option that it has valued is added to it.
  Option best_for(const UnitState& unit, const Weights& weights,
                  std::vector<Option>* all = nullptr);
  Option best_pursuit(const UnitState& routed, const Weights& weights,
                      std::vector<Option>* all = nullptr);

  /// For when the weights at some address have changed.
  void forget_weights() { outlook_.forget_stakes(); }

 private:
  /// What a unit is making for.
  struct Quarry {
    Tile tile;
    int need = 0;   ///< The movement that brings it within reach.
    int haste = 0;  ///< What each tile costs it while it could not strike next turn, in 16ths.
    bool is_straight = false;
  };

  /// What an attack is expected to do to its target.
  struct Gain {
    int worth;
    int is_out;  ///< The chance, as a share.
  };
  struct Mark {
    const UnitState* enemy;
    int gain;  ///< Roughly.
  };
  /// A tile from which it might shoot, and the worth of ending its turn there.
  struct Stand {
    Tile tile;
    int place;
  };

  void begin(const UnitState& unit, const Weights& weights, std::vector<Option>* all, int span);
  [[nodiscard]] bool is_told(Stance stance) const { return stance_ == stance; }
  [[nodiscard]] bool is_told_to_close() const {
    return stance_ && quarry_ && quarry_->need > 0 && unit_->has_action && unit_->engaged == 0;
  }
  [[nodiscard]] bool may_move() const { return !is_told(Stance::hold) && !unit_->lets_go; }
  [[nodiscard]] bool shoots() const { return setup_.params(unit_->id).as_ordered.shoots; }
  [[nodiscard]] const Appraisal::Of& own() const { return setup_.appraisal.of(unit_->kind); }
  [[nodiscard]] bool could_be_best(int value) const {
    return value > best_.value || all_ != nullptr;
  }
  /// Whether the best so far is good enough to look no further.
  bool is_content();
  void offer_attacks();
  void offer_moves_too();
  /// `movement` is what it may spend to get there.
  void offer(Deed deed, Tile to, Tile target, int movement, int value);
  [[nodiscard]] Action facing_the_threat(Action action) const;

  // In strikes.cpp.
  void offer_melees();
  void offer_melees_on(const UnitState& enemy, int movement);
  /// `there` is the unit as it would strike.
  void offer_melee(const UnitState& there, const UnitState& enemy, Gain gain);
  /// Fills `marks_` with the enemies within reach of which `guess` expects some gain, best first.
  template <class Guess>
  void shortlist(int reach, Guess guess);
  [[nodiscard]] int with_initiative(int gain) const;
  [[nodiscard]] int worth_of_stopping(const UnitState& target) const;
  [[nodiscard]] int worth_of_pinning(const UnitState& enemy) const;
  [[nodiscard]] int as_prey(const UnitState& target, int worth) const;
  void offer_shots();
  void offer_shots_at(const UnitState& enemy, int best_place);
  void offer_blow_at_broken();
  Gain gain_from(const UnitState& striker, const UnitState& target, d20::Attack attack);
  int gain_from_shot(Tile from, const UnitState& enemy);
  [[nodiscard]] int harm_of_shot(const UnitState& enemy, int tiles) const;
  int loss_to_strays(const UnitState& enemy);
  int cost_of_parting();
  int parting() {
    if (!parting_) parting_ = unit_->engaged != 0 ? cost_of_parting() : 0;
    return *parting_;
  }

  // In quarry.cpp.
  void find_quarry();
  /// Roughly, what an attack on it would gain.
  int lure_of(const UnitState& enemy, bool by_shots);
  int lure_from_afar(const UnitState& enemy, bool by_shots);
  void list_goals(bool by_shots, int most_lure);
  bool find_way_to_enemy(bool by_shots);
  Weight haste(bool by_shots);
  void follow(Tile tile, int need, int gain, Weight haste);
  [[nodiscard]] int need_from(Tile tile) const;
  [[nodiscard]] int delay_at(int need) const;

  // In places.cpp.
  void look_at_gaps();
  bool is_to_be_held(Tile tile);
  /// Its danger apart.
  int worth_of_place(Tile tile, int need);
  int worth_of_ending_at(Tile tile, int need) {
    return worth_of_place(tile, need) - outlook_.risk_of(outlook_.danger_at(tile));
  }
  [[nodiscard]] bool shelters(Terrain terrain) const {
    return terrain == Terrain::cover ||
           (terrain == Terrain::difficult &&
            own().exposure.at(static_cast<std::size_t>(terrain)) < all_of_it);
  }
  [[nodiscard]] int worth_of_gifts_from(Tile tile) const;

  // In moves.cpp.
  template <class Visit>
  void for_each_refuge(int movement, Visit visit);
  template <class Visit>
  void for_each_post(int movement, bool is_at_risk, Visit visit);
  /// Gives the worth of the best place that a move reaches.
  int find_stands(Tile target);
  void offer_moves();
  int offer_staying(int danger);
  void offer_way();
  void offer_move(Tile to, int need);
  void offer_skirmish();
  void offer_steps();

  // In siegecraft.cpp.
  /// True if its equipment leaves it nothing else to do.
  bool offer_work_with_gear();
  [[nodiscard]] bool is_at_work(const UnitState& unit) const;
  bool offer_work_with_breaker();
  bool offer_work_with_shelter();
  std::optional<int> find_room_at(Tile& structure);
  [[nodiscard]] bool needs_shelter() const;
  [[nodiscard]] bool is_in_the_fight() const;
  int worth_of_the_objective();
  void find_structure();
  bool offer_fetching_gear();
  void offer_battering();
  void offer_blow_at(Tile tile, const Kind& thing, int health, int worth);
  [[nodiscard]] int worth_of_gear(const UnitState& crew) const;
  bool find_siege_quarry();
  void wait_for_a_breach();

  const Board& board_;
  const Setup& setup_;
  Paths& paths_;
  Ways& ways_;
  Blows& blows_;
  Outlook outlook_;
  std::vector<Ways::Goal> goals_;
  std::vector<Mark> marks_;
  std::vector<Stand> stands_;

  // Of the choice in hand.
  const UnitState* unit_ = nullptr;
  const Weights* weights_ = nullptr;
  std::optional<Stance> stance_;
  int movement_ = 0;
  std::optional<int> parting_;
  int gap_worth_ = 0;
  int shelter_worth_ = 0;
  std::span<const Tile> posts_;
  std::optional<Quarry> quarry_;
  std::optional<Tile> structure_;
  Option best_;
  std::vector<Option>* all_ = nullptr;
};

}  // namespace sandtable::detail::grid
