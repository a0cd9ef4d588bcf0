#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "battle/battle.hpp"
#include "battle/called_roll.hpp"
#include "game/choice.hpp"

namespace sandtable::detail {

/// A battle between two choices, as one value.
struct Moment {
  std::shared_ptr<const Battle> battle;
  std::variant<grid::BattleState, line::LineState> state;
  int round = 1;
  Side to_act = Side::a;
  std::optional<Outcome> outcome;
  std::vector<int> choosers;  ///< The units that may act now.
};

/// How one unit fares, in either system.
struct Plight {
  int left = 0;
  bool stands = true;
  bool is_awaited = false;
  std::optional<int> aim;  ///< 3d6: whom it will shoot at in this round.
};

/// A choice that is worth trying.
struct Proposal {
  Choice choice;
  double handicap = 0;  ///< How much less the tactics think of it than of its unit's best.
};

/// How the tactics played on from a choice. A *lead* is what the side to act is ahead by, in units
/// of typical worth.
struct PlayedOut {
  double lead = 0;  ///< After two rounds, less the luck until then.
  double early_luck = 0;
  std::int64_t early_actions = 0;
  // These are known if it was played to the end.
  std::optional<Outcome> outcome;
  double luck = 0;
  std::int64_t actions = 0;
};

/// Answers questions about one moment, for one thread. Whatever it plays, it stays at that moment.
class Match {
 public:
  enum class Breadth : std::uint8_t {
    likely,     ///< The few that the tactics think best.
    every_aim,  ///< Those, and one for every other deed and target.
    every_tile
  };

  Match() = default;
  Match(const Match&) = delete;
  Match& operator=(const Match&) = delete;
  virtual ~Match() = default;

  [[nodiscard]] const Moment& now() const { return now_; }
  /// It must be one of the same battle.
  void go_to(Moment moment) { now_ = std::move(moment); }

  /// The rule that it would break. Empty if it is legal, or is overruled and can be.
  virtual std::string foul_in(const Choice& choice) = 0;
  /// The choice must be `begin`, or have no foul. `log` may be null, and keeps what has happened if
  /// the caller throws.
  virtual Moment after(const Choice& choice, const Caller& caller, AnyBattleLog* log) = 0;
  /// One for each deed, target and tile. A unit that can turns toward the nearest enemy.
  virtual std::vector<Choice> legal_choices(int unit) = 0;
  /// What the tactics would do next. The battle must not be over.
  virtual Choice own_choice() = 0;
  virtual std::vector<Proposal> candidates(int unit, Breadth breadth) = 0;

  /// `first` may be null. Two playouts with one seed roll alike.
  virtual PlayedOut play_out(const Choice* first, std::uint64_t seed, bool to_the_end) = 0;
  /// How each unit fares in one of `trials_of_a_choice` tries, which in 3d6 are of the whole round.
  virtual std::vector<Plight> try_out(const Choice& choice, int trial) = 0;
  /// The enemies that may be near enough to strike the unit in their next turn, if it ends there.
  virtual std::vector<int> threats_to(int unit, std::optional<Tile> there) = 0;

 private:
  Moment now_;
};

/// Every pair of an attack die and a morale die comes up once in them.
inline constexpr int trials_of_a_choice = 400;

/// As it is set out, before `begin`.
Moment first_moment(std::shared_ptr<const Battle> battle, const grid::Opening& opening);

std::unique_ptr<Match> match_at(Moment moment);

/// The same, but it keeps a match of the same battle, with all that this has worked out.
void bring_to(Moment moment, std::unique_ptr<Match>& match);

std::vector<Plight> plights_in(const Moment& moment);
BattlePosition position_in(const Moment& moment);

}  // namespace sandtable::detail
