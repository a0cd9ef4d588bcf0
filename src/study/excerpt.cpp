#include "study/excerpt.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "base/contains.hpp"
#include "battle/grid/tiles.hpp"
#include "study/contenders.hpp"
#include "study/schema/spelling.hpp"

namespace sandtable::detail {
namespace {

/// A doctrine stays in the position only where it is not the study's, and `lookahead` is kept.
void drop_needless_orders(const Force& force, std::vector<UnitPosition>& positions) {
  for (auto position = positions.begin(); const Unit* unit : force.units) {
    if (force.looks_ahead(*unit) || position->doctrine == force.written_doctrine_of(*unit))
      position->doctrine.reset();
    ++position;
  }
}

}  // namespace

void forget_absent_units(Study& saved, const Study& whole) {
  const auto is_absent = [&](const std::string& name) {
    return contains(whole.units, name, &Unit::name) && !contains(saved.units, name, &Unit::name) &&
           !contains(sorts_of_unit_in(whole.rules), name);
  };
  for (Unit& unit : saved.units) {
    std::erase_if(unit.build.targets, is_absent);
    if (unit.build.guards && !contains(saved.units, *unit.build.guards, &Unit::name) &&
        !grid::parse_tile(*unit.build.guards))
      unit.build.guards.reset();
  }
}

std::string free_name(const std::string& wanted, const Study& study) {
  std::string name = wanted;
  for (int number = 2;
       contains(study.units, name, &Unit::name) || contains(study.armies, name, &Army::name);
       ++number)
    name = fmt::format("{} {}", wanted, number);
  return name;
}

void enlist(Army army, Study& study) {
  army.name = free_name(army.name, study);
  study.armies.push_back(std::move(army));
}

Study study_of_position(const Study& study, const Matchup& matchup, System system,
                        const Plans& plans, BattlePosition now) {
  Study saved{
      .seed = study.seed, .trials = study.trials, .systems = {system}, .rules = study.rules};
  std::map<std::size_t, std::size_t> kept;
  const auto keep = [&](std::size_t& unit) {
    if (kept.try_emplace(unit, kept.size()).second) saved.units.push_back(study.units[unit]);
    unit = kept.at(unit);
  };

  Field field = matchup.field ? *matchup.field : Field();
  BattlePosition& position = field.position.emplace(std::move(now));
  const BySide<Force> forces = forces_in(study, matchup);
  BySide<Army> armies;
  for (const Side side : every<Side>()) {
    Army& army = armies[side] = study.armies[matchup.unit(side)];
    army.name = side_name(study, matchup, side);
    if (plans && !army.deploys_as_listed) {
      army.deploys_first.clear();
      for (const UnitPlan& orders : (*plans)[side].units) army.deploys_first.push_back(orders.unit);
    }
    std::ranges::for_each(army.units, keep);
    std::ranges::for_each(army.deploys_first, keep);
    drop_needless_orders(forces[side], position.units[side]);
  }
  for (Army& army : armies.values) enlist(std::move(army), saved);

  Matchup kept_matchup{matchup.name, 0, 1, matchup.terms, Between::armies};
  kept_matchup.terms.play = Play::as_written;
  if (position.turn) kept_matchup.terms.first = position.turn == Side::a ? First::a : First::b;
  kept_matchup.field = std::make_shared<const Field>(std::move(field));
  saved.matchups = {kept_matchup};
  forget_absent_units(saved, study);
  return saved;
}

}  // namespace sandtable::detail
