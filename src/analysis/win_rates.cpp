#include "analysis/win_rates.hpp"

#include <array>

#include <fmt/core.h>

#include "analysis/losses.hpp"

namespace sandtable::detail {
namespace {

constexpr std::array percentiles{5, 50, 95};

struct Measure {
  const char* name;
  double Loss::*value;
};

constexpr std::array measures{Measure{"lost", &Loss::amount}, Measure{"troops_lost", &Loss::troops},
                              Measure{"gold_lost", &Loss::gold}};

}  // namespace

const std::vector<std::string>& win_rate_metrics() {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> list{"a_win",     "b_win",      "mutual",    "stalemate",
                                  "a_win_low", "a_win_high", "b_win_low", "b_win_high",
                                  "a_score",   "mean_rounds"};
    for (const Measure& measure : measures) {
      for (const Side side : every<Side>()) {
        list.push_back(fmt::format("{}_mean_{}", name_of(side), measure.name));
      }
      for (const Side side : every<Side>()) {
        for (const int percent : percentiles) {
          list.push_back(fmt::format("{}_{}_p{:02}", name_of(side), measure.name, percent));
        }
      }
    }
    return list;
  }();
  return names;
}

std::vector<double> win_rates_of(const Distribution& result, const Unit& a, const Unit& b) {
  const Odds odds = odds_of(result);
  std::vector<double> values(odds.chance.values.begin(), odds.chance.values.end());
  BySide<Loss> means{};
  std::vector<Loss> cuts;
  for (const Side side : every<Side>()) {
    const Interval wins = wilson(odds.chance[win_for(side)], odds.trials);
    values.insert(values.end(), {wins.low, wins.high});
    const Casualties& casualties = result.sides[side];
    const Unit& unit = side == Side::a ? a : b;
    means[side] = loss_of(mean(result, casualties.lost), casualties, unit);
    for (const int percent : percentiles) {
      cuts.push_back(
          loss_of(percentile(result, casualties.lost, percent / 100.0), casualties, unit));
    }
  }
  values.insert(values.end(), {score(odds), mean(result, result.rounds)});
  for (const Measure& measure : measures) {
    for (const Loss& loss : means.values) values.push_back(loss.*measure.value);
    for (const Loss& loss : cuts) values.push_back(loss.*measure.value);
  }
  return values;
}

}  // namespace sandtable::detail
