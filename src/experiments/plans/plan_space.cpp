#include "experiments/plans/plan_space.hpp"

#include <algorithm>

#include "base/contains.hpp"
#include "battle/choices.hpp"
#include "rules/systems.hpp"

namespace sandtable::detail {
namespace {

/// Unlike the standard distributions, it gives the same numbers with every library.
std::size_t below(std::size_t count, std::mt19937_64& random) {
  return static_cast<std::size_t>(random() % count);
}

/// To decide for itself comes first.
std::vector<std::optional<Stance>> stances_in_battle(const Unit& unit, System system) {
  std::vector<std::optional<Stance>> stances{unit.build.stance};
  if (unit.build.stance || !facts_of(system).has_tiles) return stances;
  for (const Stance stance : stances_for(unit.build.type, system)) stances.emplace_back(stance);
  return stances;
}

bool has_places(System system, const Matchup& matchup, Side side) {
  if (!matchup.field) return false;
  return matchup.field->position ||
         (facts_of(system).has_tiles && !matchup.field->places[side].empty());
}

}  // namespace

PlanSpace::PlanSpace(const Study& study, System system, const Matchup& matchup, Side side) {
  const Army& army = study.armies[matchup.unit(side)];
  const Force force = force_of(study, army);
  orders_itself_ =
      !army.deploys_as_listed && army.deploys_first.empty() && !has_places(system, matchup, side);
  for (const std::size_t listed : force.deployment_order()) {
    if (contains(kinds_, army.units[listed], &Kind::unit)) continue;
    const Unit& unit = *force.units[listed];
    const Orders orders = force.orders_of(unit);
    const bool is_given = !force.looks_ahead(unit) && (unit.build.doctrine || army.doctrine);
    kinds_.push_back(
        {army.units[listed], unit.build.type, stances_in_battle(unit, system),
         is_given ? std::vector{orders.doctrine} : doctrines_for(unit.build.type, system)});
    usual_.push_back({army.units[listed], orders.stance, orders.doctrine});
  }
}

const PlanSpace::Kind& PlanSpace::kind_of(const UnitPlan& orders) const {
  return *std::ranges::find(kinds_, orders.unit, &Kind::unit);
}

void PlanSpace::group_by_type(ArmyPlan& plan) const {
  std::ranges::stable_sort(plan, {}, [&](const UnitPlan& orders) { return kind_of(orders).type; });
}

std::vector<ArmyPlan> PlanSpace::neighbours_of(const ArmyPlan& plan) const {
  std::vector<ArmyPlan> plans;
  for (std::size_t i = 0; i < plan.size(); ++i) {
    const Kind& kind = kind_of(plan[i]);
    for (const std::optional<Stance> stance : kind.stances) {
      if (stance != plan[i].stance) plans.emplace_back(plan)[i].stance = stance;
    }
    for (const Doctrine doctrine : kind.doctrines) {
      if (doctrine != plan[i].doctrine) plans.emplace_back(plan)[i].doctrine = doctrine;
    }
    if (orders_itself_) add_reorderings(plan, i, plans);
  }
  return plans;
}

void PlanSpace::add_reorderings(const ArmyPlan& plan, std::size_t kind,
                                std::vector<ArmyPlan>& plans) const {
  for (const bool goes_first : {true, false}) {
    ArmyPlan moved = plan;
    moved.erase(moved.begin() + static_cast<std::ptrdiff_t>(kind));
    moved.insert(goes_first ? moved.begin() : moved.end(), plan[kind]);
    group_by_type(moved);
    if (moved != plan) plans.push_back(std::move(moved));
  }
}

std::vector<ArmyPlan> PlanSpace::uniform_plans() const {
  std::vector<ArmyPlan> plans;
  std::vector<std::optional<Stance>> stances{std::nullopt};
  for (const Stance stance : every<Stance>()) stances.emplace_back(stance);
  for (const std::optional<Stance> stance : stances) {
    for (const Doctrine doctrine : every<Doctrine>()) {
      for (UnitPlan& orders : plans.emplace_back(usual_)) {
        if (contains(kind_of(orders).stances, stance)) orders.stance = stance;
        if (contains(kind_of(orders).doctrines, doctrine)) orders.doctrine = doctrine;
      }
    }
  }
  return plans;
}

ArmyPlan PlanSpace::random_plan(std::mt19937_64& random) const {
  ArmyPlan plan = usual_;
  for (std::size_t i = 0; i < plan.size(); ++i) {
    const Kind& kind = kind_of(plan[i]);
    plan[i].stance = kind.stances[below(kind.stances.size(), random)];
    plan[i].doctrine = kind.doctrines[below(kind.doctrines.size(), random)];
    if (orders_itself_) std::swap(plan[i], plan[below(i + 1, random)]);
  }
  if (orders_itself_) group_by_type(plan);
  return plan;
}

ArmyPlan PlanSpace::merged(const ArmyPlan& plan, std::span<const ArmyPlan> variants) {
  ArmyPlan all = plan;
  for (UnitPlan& orders : all) {
    const UnitPlan before = orders;
    for (const ArmyPlan& variant : variants) {
      if (orders == before) orders = *std::ranges::find(variant, before.unit, &UnitPlan::unit);
    }
  }
  return all;
}

int PlanSpace::departures_in(const ArmyPlan& plan) const {
  int departures = std::ranges::equal(plan, usual_, {}, &UnitPlan::unit, &UnitPlan::unit) ? 0 : 1;
  for (const UnitPlan& orders : plan) {
    const UnitPlan& usual = *std::ranges::find(usual_, orders.unit, &UnitPlan::unit);
    departures +=
        (orders.stance != usual.stance ? 1 : 0) + (orders.doctrine != usual.doctrine ? 1 : 0);
  }
  return departures;
}

}  // namespace sandtable::detail
