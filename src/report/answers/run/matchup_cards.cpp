#include "report/answers/run/matchup_cards.hpp"

#include <cmath>
#include <map>

#include <fmt/format.h>

#include "report/answers/run/battle_reports.hpp"
#include "report/answers/run/run_summary.hpp"
#include "study/contenders.hpp"

namespace sandtable::detail {
namespace {

constexpr std::size_t most_cards = 20'000;  // A round robin of 200 units.
constexpr std::size_t most_with_histograms = 1'300;
constexpr std::size_t most_battles = 40;
constexpr int most_bars = 40;

/// "WIDTH VALUE:CHANCE VALUE:CHANCE ...", where a bar holds WIDTH values from its own.
std::string bars_of(const Distribution& result, const Histogram& histogram) {
  constexpr double visible = 5e-5;
  int last = 0;
  for (const Bin& bin : histogram) last = result.chance(bin.weight) >= visible ? bin.value : last;
  const int width = last / most_bars + 1;
  std::map<int, double> bars;
  for (const Bin& bin : histogram) bars[bin.value - bin.value % width] += result.chance(bin.weight);
  std::string text = std::to_string(width);
  for (const auto& [value, chance] : bars) {
    if (chance >= visible) text += fmt::format(" {}:{:.4f}", value, chance);
  }
  return text;
}

// Close to certainty, six digits still tell it from a certainty.
double brief(double number) {
  const double scale = std::pow(10.0, 5 - std::floor(std::log10(std::abs(number))));
  return std::isfinite(scale) ? std::round(number * scale) / scale : number;
}

}  // namespace

MatchupCards::MatchupCards(const Study& study)
    : study_(study),
      cards_({"system",        "matchup",        "a",           "b",           "score",
              "a_win",         "a_win_low",      "a_win_high",  "b_win",       "b_win_low",
              "b_win_high",    "mutual",         "mutual_low",  "mutual_high", "stalemate",
              "stalemate_low", "stalemate_high", "mean_rounds", "rounds",      "a_full",
              "a_mean_lost",   "a_lost",         "b_full",      "b_mean_lost", "b_lost"}) {}

void MatchupCards::add(std::span<const MatchupResult> results) {
  for (const MatchupResult& entry : results) {
    if (entry.distribution.battle && battles_.size() < most_battles) battles_.push_back(entry);
    if (entry.matchup < most_matchups_listed) firsts_.push_back(entry);
    if (entry.matchup >= most_cards) continue;
    const Matchup& matchup = study_.matchups[entry.matchup];
    const Distribution& result = entry.distribution;
    const auto add_spread = [&](const Histogram& histogram) {
      cards_.add({brief(mean(result, histogram)),
                  entry.matchup < most_with_histograms ? bars_of(result, histogram) : ""});
    };
    cards_.add({name_of(entry.system), matchup.name, contender_number(study_, matchup, Side::a),
                contender_number(study_, matchup, Side::b), brief(score(odds_of(result)))});
    for (const Outcome outcome : every<Outcome>()) {
      const Interval interval = wilson(result.chance(outcome), result.trials);
      cards_.add({brief(result.chance(outcome)), brief(interval.low), brief(interval.high)});
    }
    add_spread(result.rounds);
    for (const Casualties& side : result.sides.values) {
      cards_.add({side.full});
      add_spread(side.lost);
    }
  }
}

Tables MatchupCards::tables() const {
  Table size({"matchups"});
  size.add({study_.matchups.size()});
  Table names({"unit"});
  for (std::size_t i = 0; i < contenders_in(study_); ++i) names.add({contender(study_, i).name});
  return {{"matchups", cards_},
          {"size", size},
          {"names", names},
          {"battle_units", battle_units_table(study_, battles_)}};
}

}  // namespace sandtable::detail
