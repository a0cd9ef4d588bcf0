#pragma once

#include <optional>
#include <random>
#include <span>
#include <vector>

#include "sandtable/engine/distribution.hpp"
#include "sandtable/experiments/plans.hpp"
#include "sandtable/study/study.hpp"

namespace sandtable::detail {

/// Orders for each kind of unit in an army, in the order of deployment.
using ArmyPlan = std::vector<UnitPlan>;

/// The plans that are open to one side of a battle: all that the study has not settled.
class PlanSpace {
 public:
  PlanSpace(const Study& study, System system, const Matchup& matchup, Side side);

  /// What it does without best play.
  [[nodiscard]] const ArmyPlan& usual() const { return usual_; }

  /// Those that differ in one kind's orders, or in where one kind deploys.
  [[nodiscard]] std::vector<ArmyPlan> neighbours_of(const ArmyPlan& plan) const;
  /// Those in which every kind that can has one stance and one doctrine.
  [[nodiscard]] std::vector<ArmyPlan> uniform_plans() const;
  [[nodiscard]] ArmyPlan random_plan(std::mt19937_64& random) const;

  /// `plan` with the first change that any of `variants` makes to each kind's orders.
  [[nodiscard]] static ArmyPlan merged(const ArmyPlan& plan, std::span<const ArmyPlan> variants);
  /// How many things a player would have to be told.
  [[nodiscard]] int departures_in(const ArmyPlan& plan) const;

 private:
  struct Kind {
    std::size_t unit;
    UnitType type;
    std::vector<std::optional<Stance>> stances;
    std::vector<Doctrine> doctrines;
  };

  [[nodiscard]] const Kind& kind_of(const UnitPlan& orders) const;
  /// Types have their own ranks, so only the order within each is the plan's.
  void group_by_type(ArmyPlan& plan) const;
  void add_reorderings(const ArmyPlan& plan, std::size_t kind, std::vector<ArmyPlan>& plans) const;

  std::vector<Kind> kinds_;
  ArmyPlan usual_;
  bool orders_itself_;
};

}  // namespace sandtable::detail
