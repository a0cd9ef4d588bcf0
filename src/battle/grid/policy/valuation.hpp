#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "battle/grid/policy/dangers.hpp"
#include "battle/grid/policy/landmarks.hpp"
#include "battle/grid/policy/quarry.hpp"
#include "battle/grid/policy/tolls.hpp"
#include "battle/grid/policy/ways.hpp"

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
  Valuation(const Board& board, Paths& paths, Blows& blows, Lineup& lineup, Gaps& gaps, Ways& ways)
      : board_(board),
        setup_(board.setup()),
        paths_(paths),
        blows_(blows),
        lineup_(lineup),
        gaps_(gaps),
        ways_(ways),
        tolls_(setup_, blows),
        landmarks_(board),
        reaches_(board, gaps),
        dangers_(board, lineup, gaps, reaches_) {}

  /// `all` may be null. Otherwise every option that it has valued is added to it.
  Option best_for(const UnitState& unit, const Weights& weights,
                  std::vector<Option>* all = nullptr);
  Option best_pursuit(const UnitState& routed, const Weights& weights,
                      std::vector<Option>* all = nullptr);

 private:
  /// What an attack is expected to do to its target.
  struct Gain {
    int worth;
    Appraisal::Toll toll;
  };

  void begin(const UnitState& unit, const Weights& weights, std::vector<Option>* all);
  [[nodiscard]] bool is_told(Stance stance) const { return stance_ == stance; }
  [[nodiscard]] bool is_told_to_close() const {
    return stance_ && quarry_.need > 0 && unit_->has_action && unit_->engaged == 0;
  }
  [[nodiscard]] bool may_move() const {
    return !is_told(Stance::hold) && !unit_->lets_go && !unit_->is_rooted;
  }
  /// In any stance, a shooter may.
  [[nodiscard]] bool may_leave_melee() const {
    return board_.is_pinned(*unit_) && unit_->is_fresh() && !unit_->is_rooted;
  }
  [[nodiscard]] bool shoots() const { return shoots_; }
  [[nodiscard]] int reach_against(const UnitState& enemy, bool by_shots) const {
    return by_shots ? setup_.appraisal.harm(unit_->kind, enemy.kind).reach : 1;
  }
  [[nodiscard]] const Appraisal::Of& own() const { return *own_; }
  [[nodiscard]] int worth_of(const UnitState& unit) const {
    return setup_.appraisal.worth(board_.kind(unit), lineup_.of(unit).vigour, weights_->prizes);
  }
  /// Whether the best so far is good enough to look no further.
  bool is_content();
  void offer_attacks();
  void offer_moves_too();
  /// False if it cannot get there.
  bool offer(Deed deed, Tile to, Tile target, int value, std::size_t power = 0);
  /// Calls `offer_place` with the best of `places_`, and with the next best while it gives false.
  template <class Offer>
  void offer_best_place(Offer offer_place) {
    for (std::size_t place = 0; all_ != nullptr && place < places_.size(); ++place) {
      if (places_.worth(place) != Places::ruled_out) offer_place(place);
    }
    if (all_ != nullptr || places_.size() == 0) return;
    for (std::size_t place = places_.best(); !offer_place(place); place = places_.best())
      places_.worth(place) = Places::ruled_out;
  }
  /// What the unit stands to lose, on each of the places that it has weighed.
  struct Risks {
    std::span<const std::int16_t> harms, baits;
    std::int64_t worth;
    int bait;

    [[nodiscard]] int at(std::size_t place) const {
      return static_cast<int>(worth * harms[place] >> whole_life_bits) - (bait & baits[place]);
    }
  };
  Risks weigh(const Places& places);
  [[nodiscard]] bool is_near_melee(int tiles) const {
    return dangers_.is_within(tiles, &Lineup::Pack::melee_reach, *unit_, outlook_);
  }
  [[nodiscard]] bool is_under_fire() const {
    return dangers_.is_within(0, &Lineup::Pack::shot_reach, *unit_, outlook_);
  }
  [[nodiscard]] Action facing_the_threat(Action action) const;

  // In strikes.cpp.
  void rank_enemies(bool by_shots, int within, int stride);
  void offer_melees();
  void offer_melees_in_place();
  void offer_listed_melees();
  void list_melees_on(const UnitState& enemy, int movement);
  /// Besides the blow. `there` is the unit as it would be.
  int worth_of_engaging(const UnitState& there, const UnitState& enemy,
                        const Appraisal::Toll& toll);
  [[nodiscard]] int with_initiative(int gain) const;
  [[nodiscard]] int worth_of_stopping(const UnitState& target) const;
  [[nodiscard]] int worth_of_pinning(const UnitState& enemy) const;
  [[nodiscard]] int as_prey(const UnitState& target, int worth) const;
  void offer_shots();
  void offer_shots_at(const UnitState& enemy, int best_place);
  /// Of `places_`, but for its own. It is 0 if none will do.
  std::size_t best_place_to_shoot(const UnitState& enemy, int within);
  void offer_blow_at_broken();
  [[nodiscard]] int worth_taken(const UnitState& target, const Appraisal::Toll& toll) const;
  Gain gain_from(const UnitState& striker, const UnitState& target, d20::Attack attack);
  /// Of its own attack, with all that it splashes, and less what it uses up.
  Gain gain_from_attack(const UnitState& there, const UnitState& enemy, d20::Attack attack);
  int worth_of_splash(const UnitState& there, const UnitState& enemy, d20::Attack attack,
                      int tiles);
  [[nodiscard]] int worth_of_reserve() const;
  [[nodiscard]] int as_ordered(int worth, const UnitState& enemy,
                               const Appraisal::Toll& toll) const;
  int gain_from_shot(Tile from, const UnitState& enemy);
  int loss_to_strays(const UnitState& enemy);
  int loss_to_friendly_fire(const UnitState& there, const UnitState& enemy);
  int cost_of_parting();
  int parting() {
    if (!parting_) parting_ = unit_->engaged != 0 ? cost_of_parting() : 0;
    return *parting_;
  }

  // In powers.cpp.
  void offer_powers();
  void offer_power(std::size_t power, Tile from, const UnitState* picked, int gain);
  int gain_from_power(const CodedEffect& first, Tile from, const UnitState* picked);
  /// To that unit's side.
  int worth_of_burst(const CodedEffect& burst, const UnitState& unit);

  // In quarry.cpp.
  void find_quarry();
  /// Roughly, what an attack on it would gain.
  int lure_of(const UnitState& enemy, bool by_shots);
  int lure_from_afar(const UnitState& enemy, bool by_shots);
  /// Gives the greatest lure.
  int list_goals(bool by_shots);
  bool find_way_to_enemy(bool by_shots);
  std::optional<int> way_to(const UnitState& enemy, bool by_shots, int& lure);
  Weight haste(bool by_shots);
  /// Takes the last way that was found.
  void follow(int need, int gain, Weight haste);

  // In posts.cpp.
  void look_at_gaps();
  bool is_to_be_held(Tile tile);
  /// Its danger apart.
  int worth_of_place(Tile tile) { return has_place_ ? worth_of_special_place(tile) : 0; }
  int worth_of_special_place(Tile tile);
  int worth_of_ending_at(Tile tile, Weight exposure = whole);
  [[nodiscard]] bool shelters(Terrain terrain) const {
    return terrain.is_cover || own().on(terrain).exposure < all_of_it;
  }
  [[nodiscard]] int worth_of_gifts_from(Tile tile) const;
  [[nodiscard]] int worth_of_banes_from(Tile tile) const;

  // In orders.cpp.
  /// Far more than any blow or place is worth.
  static constexpr int worth_of_an_order = 1 << 24;
  [[nodiscard]] int worth_of_obeying(const UnitState& enemy) const {
    return worth_of_an_order * board_.kind(*unit_).priority_of(enemy.kind);
  }
  void look_at_orders();
  [[nodiscard]] bool is_by_its_ward(Tile tile) const {
    return !ward_ || distance(tile, *ward_) <= setup_.rules.guard_reach;
  }
  /// Whether its orders let it end that deed there.
  [[nodiscard]] bool may_stray_to(Tile tile, Deed deed) const {
    return is_by_its_ward(tile) || tile == unit_->tile ||
           (!is_attack(deed) && !is_by_its_ward(unit_->tile));
  }
  /// Whether fewer than so many of its friends would be there sooner.
  template <class TilesOff>
  [[nodiscard]] bool is_among_first(int count, TilesOff tiles_off) const;
  [[nodiscard]] int worth_to_mission(Tile tile) const;
  [[nodiscard]] bool is_about_to_score(const UnitState& enemy) const;
  /// False if it has nowhere to be, and so is free to look for an enemy.
  bool find_errand();

  // In moves.cpp.
  const Reach* own_reach();
  [[nodiscard]] TileLanes ring(int radius) const;
  void list_posts(int movement, bool is_at_risk);
  void list_stands(Tile target);
  /// Fills `places_` with the tiles from which it might shoot, its own first.
  void value_stands(Tile target, bool is_mobile);
  void offer_moves();
  void list_moves();
  /// Gives the end of a run, if that goes further.
  const Ways::Step* list_way();
  [[nodiscard]] Deed deed_for_staying() const;
  [[nodiscard]] int worth_of_staying(int risk);
  [[nodiscard]] Deed deed_for_move(int cost) const;
  void add_worth_of_places();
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
  Blows& blows_;
  Lineup& lineup_;
  Gaps& gaps_;
  Ways& ways_;
  Tolls tolls_;
  Landmarks landmarks_;
  Reaches reaches_;
  Dangers dangers_;
  Ranking enemies_;
  std::vector<Ways::Goal> goals_;
  Places places_;
  Places one_place_;

  // Of the choice in hand.
  const UnitState* unit_ = nullptr;
  const Weights* weights_ = nullptr;
  const Appraisal::Of* own_ = nullptr;
  Outlook outlook_;
  std::optional<Stance> stance_;
  int movement_ = 0;
  bool shoots_ = false;
  std::optional<int> parting_;
  bool has_place_ = false;  // Some tile may be worth something in itself.
  const DistanceField* enemy_steps_ = nullptr;
  int gap_worth_ = 0;
  int shelter_worth_ = 0;
  std::span<const Tile> posts_;
  std::optional<Tile> own_shelter_;  // Where it has left one standing, while it needs it.
  Quarry quarry_;                    // Without one, it needs no movement.
  std::optional<Tile> structure_;
  std::optional<Tile> ward_;     // Where what it guards is.
  std::optional<Tile> to_hold_;  // If it is the one to take a tile of either side's mission.
  bool is_to_escape_ = false;
  Option best_;
  std::vector<Option>* all_ = nullptr;
};

}  // namespace sandtable::detail::grid
