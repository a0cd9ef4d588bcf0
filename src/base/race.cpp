#include "base/race.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace sandtable::detail {

std::vector<std::size_t> Race::run(std::size_t candidates) const {
  std::vector<std::size_t> field(candidates);
  std::iota(field.begin(), field.end(), 0);
  std::vector<Estimate> scores(candidates);
  ProgressMeter unheard({});
  // With no bar of its own, the last one left has won.
  for (std::size_t heat = 0; heat < places.size() && field.size() > (bars ? 0U : 1U); ++heat) {
    const Stage stage(progress != nullptr ? *progress : unheard, 1, places.size());

    std::vector<std::size_t> ranked;
    double best = -HUGE_VAL;
    for (std::size_t i = 0; const std::optional<Estimate>& score : play(field, heat)) {
      const std::size_t candidate = field[i++];
      if (!score) continue;
      scores[ranked.emplace_back(candidate)] = *score;
      best = std::max(best, surely(*score));
    }
    std::ranges::stable_sort(ranked, std::greater(),
                             [&](std::size_t i) { return scores[i].value; });

    const std::vector<double> bar = bars ? bars() : std::vector(candidates, best);
    field.clear();
    for (const std::size_t i : ranked) {
      const bool is_hopeful = scores[i].interval(z).high >= bar[i];
      if ((is_hopeful && field.size() < places[heat]) || (keeps_first && i == 0))
        field.push_back(i);
    }
  }
  return field;
}

Estimate sampled_score(double mean, std::int64_t trials) {
  const auto count = static_cast<double>(trials);
  const double share = std::clamp(mean, 0.0, 1.0);
  return {mean, std::sqrt((share * (1 - share) + 1 / count) / count)};
}

}  // namespace sandtable::detail
