#include "sandtable/analysis/calibration.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include <fmt/format.h>

#include "analysis/bradley_terry.hpp"
#include "analysis/correlation.hpp"
#include "analysis/logistic.hpp"
#include "base/text.hpp"
#include "study/contenders.hpp"

namespace sandtable {
namespace {

using namespace detail;

/// Units that are linked by match-ups. Its comparisons count units by their place in `units`.
struct Group {
  std::vector<std::size_t> units;
  std::vector<Comparison> comparisons;
};

/// A match-up that was fought between two different contenders, by their numbers.
struct Meeting {
  std::size_t index, a, b;
};

/// For each unit, one unit that stands for all those linked to it.
std::vector<std::size_t> link_units(std::size_t count, std::span<const Meeting> meetings) {
  std::vector<std::size_t> leader(count);
  std::iota(leader.begin(), leader.end(), 0);
  const auto find = [&](std::size_t unit) {
    while (leader[unit] != unit) unit = leader[unit] = leader[leader[unit]];
    return unit;
  };
  for (const Meeting& matchup : meetings) {
    const std::size_t a = find(matchup.a);
    const std::size_t b = find(matchup.b);
    leader[std::max(a, b)] = std::min(a, b);
  }
  for (std::size_t unit = 0; unit < leader.size(); ++unit) leader[unit] = find(unit);
  return leader;
}

class Calibrator {
 public:
  Calibrator(const Study& study, std::span<const Odds> odds) : study_(study), odds_(odds) {
    result_.units.resize(contenders_in(study));
    for (std::size_t i = 0; i < result_.units.size(); ++i)
      ratings_.push_back(contender(study, i).rating);
    for (std::size_t i = 0; i < odds.size(); ++i) {
      const Matchup& matchup = study.matchups[i];
      if (odds[i].is_fought() && matchup.a != matchup.b)
        meetings_.push_back({i, contender_number(study, matchup, Side::a),
                             contender_number(study, matchup, Side::b)});
    }
  }

  Calibration calibrate() {
    for (const auto& [leader, group] : groups()) {
      if (group.comparisons.empty()) {
        result_.units[leader].note = "meets no other unit";
      } else {
        fit(group);
      }
    }
    result_.log_odds_per_rating = by_value_.slope();
    result_.rank_correlation = by_rank_.correlation();
    tally_gaps();
    judge_predictions();
    return std::move(result_);
  }

 private:
  template <class Visit>
  void for_each_contest(Visit visit) const {
    for (const Meeting& meeting : meetings_) visit(meeting.index, meeting, odds_[meeting.index]);
  }

  [[nodiscard]] int rating_gap(const Meeting& matchup) const {
    return ratings_[matchup.a] - ratings_[matchup.b];
  }

  void count_score(std::size_t index, double score) {
    UnitCalibration& unit = result_.units[index];
    const double mean = unit.mean_score.value_or(0);
    unit.mean_score = mean + (score - mean) / ++unit.matchups;
  }

  std::map<std::size_t, Group> groups() {
    const std::vector<std::size_t> leader = link_units(ratings_.size(), meetings_);
    std::map<std::size_t, Group> groups;
    std::vector<int> place(leader.size());
    for (std::size_t unit = 0; unit < leader.size(); ++unit) {
      std::vector<std::size_t>& members = groups[leader[unit]].units;
      place[unit] = static_cast<int>(members.size());
      members.push_back(unit);
    }
    const double shrink = study_.calibration.shrink;
    for_each_contest([&](std::size_t, const Meeting& matchup, const Odds& odds) {
      groups[leader[matchup.a]].comparisons.push_back(
          {place[matchup.a], place[matchup.b], shrunk(score(odds), shrink),
           std::pow(1 - 2 * shrink, 2) * score_variance(odds)});
      count_score(matchup.a, score(odds));
      count_score(matchup.b, 1 - score(odds));
    });
    return groups;
  }

  void fit(const Group& group) {
    const Strengths fitted =
        fit_bradley_terry(static_cast<int>(group.units.size()), group.comparisons);
    std::vector<double> ratings;
    for (const std::size_t unit : group.units) ratings.push_back(ratings_[unit]);
    const Moments moments = moments_of(ratings, fitted.log_odds);
    const double slope = moments.slope().value_or(0);
    const double mean_rating = average(ratings);

    std::vector<std::string> notes;
    if (group.comparisons.size() < 3) {
      notes.emplace_back("no implied rating: fewer than three match-ups");
    } else if (!moments.slope()) {
      notes.emplace_back("no implied rating: every unit has the same rating");
    } else {
      by_value_ += moments;
      by_rank_ += moments_of(ranks_of(ratings), ranks_of(fitted.log_odds));
      if (std::abs(slope) <= score_rounding) {
        notes.emplace_back("no implied rating: strength does not change with rating");
      }
    }
    const bool has_line = notes.empty();
    if (has_line && slope < 0) notes.emplace_back("strength falls as rating rises");
    if (fitted.errors.empty()) {
      notes.push_back("no interval: the group has over " +
                      count_of(most_units_with_errors, "unit"));
    }

    ++result_.groups;
    for (std::size_t i = 0; i < group.units.size(); ++i) {
      UnitCalibration& unit = result_.units[group.units[i]];
      const double strength = fitted.log_odds[i];
      unit.group = result_.groups;
      unit.strength = strength;
      unit.note = join(notes, "; ");
      if (!fitted.errors.empty()) {
        unit.strength_interval = {strength - z_95 * fitted.errors[i],
                                  strength + z_95 * fitted.errors[i]};
      }
      if (has_line) {
        unit.implied_rating = mean_rating + strength / slope;
        unit.residual = *unit.implied_rating - ratings[i];
      }
    }
  }

  void tally_gaps() {
    std::map<int, RatingGap> gaps;
    int uneven = 0;
    int upsets = 0;
    for_each_contest([&](std::size_t, const Meeting& matchup, const Odds& odds) {
      const int gap = rating_gap(matchup);
      const double favourite = gap < 0 ? 1 - score(odds) : score(odds);
      const int upset = gap != 0 && favourite < 0.5 - score_rounding ? 1 : 0;
      RatingGap& row = gaps[std::abs(gap)];
      row.gap = std::abs(gap);
      row.mean_score += (favourite - row.mean_score) / ++row.matchups;
      row.min_score = std::min(row.min_score, favourite);
      row.max_score = std::max(row.max_score, favourite);
      row.upsets += upset;
      uneven += gap != 0 ? 1 : 0;
      upsets += upset;
    });
    for (const auto& [gap, row] : gaps) result_.gaps.push_back(row);
    if (uneven > 0) result_.upset_share = static_cast<double>(upsets) / uneven;
  }

  void judge_predictions() {
    double squared_errors = 0;
    double contests = 0;
    for_each_contest([&](std::size_t index, const Meeting& matchup, const Odds& odds) {
      const double by_strength = logistic(result_.units[matchup.a].strength.value_or(0) -
                                          result_.units[matchup.b].strength.value_or(0));
      if (std::abs(score(odds) - by_strength) > study_.calibration.misfit) {
        result_.misfits.push_back({index, score(odds), by_strength});
      }
      const double by_rating =
          logistic(result_.log_odds_per_rating.value_or(0) * rating_gap(matchup));
      const double wins = odds.chance[Outcome::a_win];
      const double losses = odds.chance[Outcome::b_win];
      squared_errors += wins * std::pow(1 - by_rating, 2) + losses * std::pow(by_rating, 2) +
                        (1 - wins - losses) * std::pow(0.5 - by_rating, 2);
      ++contests;
    });
    if (result_.log_odds_per_rating) result_.brier_score = squared_errors / contests;
  }

  const Study& study_;
  std::span<const Odds> odds_;
  std::vector<int> ratings_;
  std::vector<Meeting> meetings_;
  Calibration result_;
  Moments by_value_;
  Moments by_rank_;
};

}  // namespace

Calibration calibrate(const Study& study, std::span<const Odds> odds) {
  return Calibrator(study, odds).calibrate();
}

}  // namespace sandtable
