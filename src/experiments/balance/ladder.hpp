#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "experiments/odds_finder.hpp"
#include "sandtable/analysis/worth.hpp"
#include "sandtable/study/study.hpp"

namespace sandtable::detail {

struct Scenario {
  std::string name;
  int distance = 0;
  bool shooters_skirmish = false;
};

/// One ancestry against the panel, with more and more rating points given to one side.
///
/// A duel's dice follow from its place on the ladder alone, so all ancestries meet the same rolls.
class Ladder {
 public:
  /// The candidate's results at one number of points.
  struct Rung {
    Estimate score;
    std::vector<double> kit_scores;
  };
  /// Finds the odds of some jobs.
  using Fight = std::function<std::vector<Odds>(std::size_t, const OddsFinder::MakeJob&)>;

  /// The stances that best play chose, by points and duel.
  using Precedents = std::map<std::pair<int, std::size_t>, std::optional<BySide<Stance>>>;

  /// The rules are the study's, but perhaps for the candidate's stats.
  Ladder(const Study& study, const Rules& rules, std::vector<Build> kits, std::string ancestry,
         Scenario scenario, Fight fight);

  /// Has best play choose only where no other ladder has, which is good enough for a rough look.
  void follow(Precedents& precedents) { precedents_ = &precedents; }

  /// The peers get `points`; the candidate does if they are negative. Null if no legal build has
  /// that many.
  const Rung* rung(int points);

  /// Climbs from `start` toward a score of a half, at most `most_steps` rungs.
  Worth worth(int start = 0, int most_steps = 1000, double z = z_95);

  [[nodiscard]] std::map<int, Estimate> scores() const;

 private:
  struct Boost {
    int veterancy = 0;
    int gear = 0;
  };

  [[nodiscard]] std::optional<std::vector<Unit>> muster_all(std::span<const std::string> ancestries,
                                                            const std::string& veterancy,
                                                            Boost boost) const;
  [[nodiscard]] std::optional<Rung> fight_rung(int points) const;

  const Study& study_;
  const Rules& rules_;
  std::vector<Build> kits_;
  std::string ancestry_;
  Scenario scenario_;
  Fight fight_;
  Precedents* precedents_ = nullptr;
  std::map<int, std::optional<Rung>> rungs_;
};

}  // namespace sandtable::detail
