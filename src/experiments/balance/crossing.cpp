#include "experiments/balance/crossing.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "analysis/logistic.hpp"

namespace sandtable::detail {
namespace {

bool is_even(Estimate score) {
  return std::abs(score.value - 0.5) <= 3 * score.error + score_rounding;
}

}  // namespace

Worth crossing_near(int start, const ScoreAt& score_at, int most_steps) {
  std::optional<Estimate> here = score_at(start);
  if (!here) return {};

  const bool is_ahead = here->value > 0.5;
  const int step = is_ahead ? 1 : -1;
  int points = start;
  for (; std::abs(points - start) < most_steps; points += step) {
    const std::optional<Estimate> next = score_at(points + step);
    // It may be even at the end of the scale, or stay so because fights end in stalemate.
    if (is_even(*here) && (!next || is_even(*next))) return {points, points, points};
    if (!next) break;
    if ((next->value > 0.5) != is_ahead) {
      return is_ahead ? worth_between(points, *here, *next)
                      : worth_between(points - 1, *next, *here);
    }
    here = next;
  }
  return is_ahead ? Worth{.low = points} : Worth{.high = points};
}

Worth crossing_within(int least, int start, int most,
                      const std::function<Estimate(int)>& score_at) {
  std::map<int, Estimate> known;
  const ScoreAt within = [&](int step) -> std::optional<Estimate> {
    if (step < least || step > most) return std::nullopt;
    return known.contains(step) ? known.at(step) : known[step] = score_at(step);
  };
  int near = std::clamp(start, least, most);
  const bool is_ahead = within(near)->value > 0.5;
  const auto is_short = [&](int step) {
    const std::optional<Estimate> score = within(step);
    return score && !is_even(*score) && (score->value > 0.5) == is_ahead;
  };
  int stride = is_ahead ? 1 : -1;
  for (; is_short(near + stride); stride *= 2) near += stride;
  while ((stride /= 2) != 0) near += is_short(near + stride) ? stride : 0;
  return crossing_near(near, within);
}

}  // namespace sandtable::detail
