#pragma once

#include <compare>
#include <cstddef>
#include <optional>
#include <tuple>
#include <vector>

#include "sandtable/rules/vocabulary.hpp"

namespace sandtable {

/// What best play has one kind of unit do.
struct UnitPlan {
  std::size_t unit = 0;          ///< An index into the study's units.
  std::optional<Stance> stance;  ///< Empty if, in a battle, the unit decides for itself.
  Doctrine doctrine = Doctrine::combined;

  bool operator==(const UnitPlan&) const = default;
  // Some standard libraries have no three-way comparison of an optional.
  std::strong_ordering operator<=>(const UnitPlan& other) const {
    const auto key_of = [](const UnitPlan& plan) {
      return std::tuple(plan.unit, plan.stance ? static_cast<int>(*plan.stance) : -1,
                        plan.doctrine);
    };
    return key_of(*this) <=> key_of(other);
  }
};

struct SidePlan {
  std::vector<UnitPlan> units;  ///< In the order of deployment.
  double guarantee = 0;         ///< Its score against the enemy's best reply.

  bool operator==(const SidePlan&) const = default;
};

/// The two that were fought. Empty without best play.
using Plans = std::optional<BySide<SidePlan>>;

}  // namespace sandtable
