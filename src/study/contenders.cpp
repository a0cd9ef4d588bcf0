#include "study/contenders.hpp"

#include <algorithm>
#include <map>

#include "base/contains.hpp"

namespace sandtable::detail {

std::size_t contenders_in(const Study& study) {
  return study.units.size() + study.armies.size() + study.fighters.size();
}

std::size_t contender_number(const Study& study, const Matchup& matchup, Side side) {
  return matchup.unit(side) + (matchup.between != Between::units ? study.units.size() : 0) +
         (matchup.between == Between::fighters ? study.armies.size() : 0);
}

Contender contender(const Study& study, std::size_t number) {
  if (number < study.units.size()) return as_contender(study.units[number]);
  number -= study.units.size();
  if (number >= study.armies.size())
    return {study.fighters.at(number - study.armies.size()).name, Between::fighters, 0, 1};
  Contender army{study.armies[number].name, Between::armies};
  for (const std::size_t index : study.armies[number].units) {
    const Unit& unit = study.units.at(index);
    army.rating += unit.strength_rating;
    army.troops += unit.troops;
    army.cost += unit.cost;
  }
  return army;
}

std::string side_name(const Study& study, const Matchup& matchup, Side side) {
  const std::string& name = contender(study, matchup, side).name;
  return matchup.a == matchup.b ? name + " (" + std::string(name_of(side)) + ')' : name;
}

std::vector<System> unit_systems(const Study& study) {
  std::vector<System> systems = study.systems;
  std::erase_if(systems, [](System system) { return facts_of(system).is_for_fighters; });
  if (systems.empty())
    throw InputError("units fight in d20 or 3d6, and the system personal is for fighters alone");
  return systems;
}

System main_system(const Study& study) {
  for (const System system : every<System>()) {
    if (contains(study.systems, system) && is_fought_in(system, Between::units)) return system;
  }
  return System::d20;
}

bool any_system(const Study& study, bool SystemFacts::*fact) {
  return std::ranges::any_of(study.systems, [&](System system) { return facts_of(system).*fact; });
}

double tolerance_in(const Study& study, System system) {
  return std::max(study.balance.tolerance, facts_of(system).finest_tolerance);
}

BySide<Force> forces_in(const Study& study, const Matchup& matchup, const Plans& plans) {
  BySide<Force> forces;
  for (const Side side : every<Side>()) {
    Force& force = forces[side] = force_of(study, study.armies.at(matchup.unit(side)));
    if (!plans) continue;
    force.deploys_first.clear();
    for (const auto& [unit, stance, doctrine] : (*plans)[side].units) {
      force.deploys_first.push_back(&study.units.at(unit));
      force.plan.emplace_back(&study.units.at(unit), Orders{stance, doctrine});
    }
  }
  return forces;
}

Fielded fielded_in(const Study& study) {
  Fielded fielded;
  for (const Matchup& matchup : study.matchups) {
    if (matchup.between != Between::fighters)
      (matchup.between == Between::armies ? fielded.armies : fielded.units)
          .insert({matchup.a, matchup.b});
  }
  for (const std::size_t army : fielded.armies)
    fielded.units.insert(study.armies[army].units.begin(), study.armies[army].units.end());
  return fielded;
}

bool has_best_play(const Study& study) {
  return study.play == Play::best ||
         std::ranges::any_of(study.matchups, [](const Matchup& matchup) {
           return matchup.terms.play == Play::best;
         });
}

bool has_lookahead(const Study& study) {
  return contains(study.armies, Doctrine::lookahead, &Army::doctrine) ||
         std::ranges::any_of(study.units, [](const Unit& unit) {
           return unit.build.doctrine == Doctrine::lookahead;
         });
}

std::vector<std::string> unit_names_in(const Force& force) {
  std::vector<std::string> names;
  std::map<const Unit*, int> seen;
  for (const Unit* unit : force.units) {
    const bool has_copies = std::ranges::count(force.units, unit) > 1;
    names.push_back(has_copies ? unit->name + ' ' + std::to_string(++seen[unit]) : unit->name);
  }
  return names;
}

}  // namespace sandtable::detail
