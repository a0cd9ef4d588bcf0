#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "experiments/odds_finder.hpp"
#include "sandtable/experiments/balance.hpp"

namespace sandtable::detail {

struct Scenario {
  std::string name;
  int distance = 0;
  bool shooters_skirmish = false;
  bool is_crowd = false;  ///< Battles of small armies, in place of duels.
  System system = System::d20;
};

/// What is judged: an ancestry, perhaps with one more quality.
struct Subject {
  std::string ancestry;
  std::optional<std::string> quality;

  [[nodiscard]] Build in(Build kit) const {
    kit.ancestry = ancestry;
    if (quality) kit.qualities.push_back(*quality);
    return kit;
  }
};

/// What a rating point is spent on.
enum class Yardstick : std::uint8_t { either, veterancy, gear };

/// One subject against the panel, with more and more rating points given to one side.
///
/// A fight's dice follow from its place on the ladder alone, so all subjects meet the same rolls.
class Ladder {
 public:
  /// The subject's results at one number of points.
  struct Rung {
    Estimate score;
    std::vector<double> kit_scores;
    std::vector<EqualRating> splits;
  };
  /// Finds the odds of some jobs.
  using Fight = std::function<std::vector<Odds>(std::size_t, const OddsFinder::MakeJob&)>;

  /// The stances that best play chose, by points and duel.
  using Precedents = std::map<std::pair<int, std::size_t>, std::optional<BySide<Stance>>>;

  /// The rules are the study's, but perhaps for some fixes. Both must outlive it.
  Ladder(const Study& study, const Rules& rules, std::vector<Build> kits, Subject subject,
         Scenario scenario, Fight fight);

  /// Has best play choose only where no other ladder has, which is good enough for a rough look.
  void follow(Precedents& precedents) { precedents_ = &precedents; }
  /// Puts one ancestry in the place of the peers.
  void meet(const std::string& rival) { peers_ = {{rival}}; }

  /// The peers get `points`; the subject does if they are negative. Null if no legal build has that
  /// many.
  const Rung* rung(int points);

  /// Climbs from `start` toward a score of a half, at most `most_steps` rungs.
  Worth worth(int start = 0, int most_steps = 1000);
  Worth worth_in(Yardstick yardstick);
  /// Where the worth can lie if every score is off by `z` standard errors.
  Interval plausible_worth(double z);

  [[nodiscard]] std::map<int, Estimate> scores() const;

 private:
  /// One way to spend a rung's points.
  struct Split {
    EqualRating footings;
    std::vector<Unit> own, peers;  // By kit, and then by peer.
    Stream stream;
  };

  std::optional<Estimate> score_at(int points, Yardstick yardstick);
  [[nodiscard]] std::optional<std::vector<Unit>> muster_all(
      std::span<const Subject> subjects, const EqualRating::Footing& footing) const;
  [[nodiscard]] std::vector<Split> splits_of(int points) const;
  [[nodiscard]] Rung fight_duels(int points, std::span<const Split> splits) const;
  [[nodiscard]] Rung fight_battles(std::span<const Split> splits) const;

  const Study& study_;
  const Rules& rules_;
  std::vector<Build> kits_;
  Subject subject_;
  std::vector<Subject> peers_;
  Scenario scenario_;
  Terms terms_;
  Fight fight_;
  Precedents* precedents_ = nullptr;
  std::map<int, std::optional<Rung>> rungs_;
};

inline constexpr std::size_t crowd_size = 5;

}  // namespace sandtable::detail
