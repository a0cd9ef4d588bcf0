#include "analysis/losses.hpp"

#include <numeric>

#include "battle/ending.hpp"

namespace sandtable::detail {

Loss mean_loss_of_member(std::size_t listed, Side side, const Study& study, const Matchup& matchup,
                         const Distribution& result, std::optional<Outcome> outcome) {
  const auto mean_of = [&](const ByEnum<Outcome, double>& sums) {
    if (outcome) return sums[*outcome] / result.outcomes[*outcome];
    return result.chance(std::accumulate(sums.values.begin(), sums.values.end(), 0.0));
  };
  const ArmyResult& army = result.battle->armies[side];
  const Casualties& casualties = army.units[listed];
  const Unit& unit = study.units[study.armies[matchup.unit(side)].units[listed]];
  Loss loss = loss_of(mean_of(casualties.lost_by_outcome), casualties, as_contender(unit));
  if (const Price price = price_of(unit, study.rules); price.equipment > 0)
    loss.gold = price.lost(loss.share, mean_of(army.equipment_lost[listed]) / ArmyResult::whole);
  return loss;
}

Loss mean_loss_in(Outcome outcome, const Study& study, const Matchup& matchup,
                  const Distribution& result, Side side) {
  const Casualties& whole = result.sides[side];
  Loss loss = loss_of(whole.lost_by_outcome[outcome] / result.outcomes[outcome], whole,
                      contender(study, matchup, side));
  if (!result.battle) return loss;

  loss.troops = loss.gold = 0;
  for (std::size_t listed = 0; listed < result.battle->armies[side].units.size(); ++listed) {
    const Loss part = mean_loss_of_member(listed, side, study, matchup, result, outcome);
    loss.troops += part.troops;
    loss.gold += part.gold;
  }
  return loss;
}

}  // namespace sandtable::detail
