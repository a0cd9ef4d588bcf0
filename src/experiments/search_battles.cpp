#include "experiments/search_battles.hpp"

#include <cmath>

#include "analysis/losses.hpp"

namespace sandtable::detail {

void Record::add(const Distribution& result) {
  trials += result.trials;
  const double part = static_cast<double>(result.trials) / static_cast<double>(trials);
  score = std::lerp(score, sandtable::score(odds_of(result)), part);
  lead = std::lerp(lead, mean_share_lost(result, Side::b) - mean_share_lost(result, Side::a), part);
  stalemates = std::lerp(stalemates, result.chance(Outcome::stalemate), part);
}

}  // namespace sandtable::detail
