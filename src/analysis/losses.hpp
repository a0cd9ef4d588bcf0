#pragma once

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

}  // namespace sandtable::detail
