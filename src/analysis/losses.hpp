#pragma once

#include "sandtable/analysis/statistics.hpp"
#include "sandtable/engine/distribution.hpp"
#include "sandtable/rules/unit.hpp"
#include "study/contenders.hpp"

namespace sandtable::detail {

/// An amount of health or Unit Strength lost, in the other measures of a unit.
struct Loss {
  double amount;
  double share;
  double troops;
  double gold;
};

inline Loss loss_of(double amount, const Casualties& casualties, const Contender& unit) {
  const double full = casualties.full;
  return {amount, amount / full, amount * unit.troops / full,
          amount * static_cast<double>(unit.cost) / full};
}

inline double mean_share_lost(const Distribution& result, Side side) {
  return mean(result, result.sides[side].lost) / result.sides[side].full;
}

/// The mean loss of one unit of an army, in all its battles or in those that end so.
Loss mean_loss_of_member(std::size_t listed, Side side, const Study& study, const Matchup& matchup,
                         const Distribution& result, std::optional<Outcome> outcome = {});

/// A side's mean loss in the engagements that end so, which must have some weight. An army's troops
/// and gold are summed over its units.
Loss mean_loss_in(Outcome outcome, const Study& study, const Matchup& matchup,
                  const Distribution& result, Side side);

}  // namespace sandtable::detail
