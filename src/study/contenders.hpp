#pragma once

#include <set>
#include <string>
#include <vector>

#include "battle/force.hpp"
#include "rules/systems.hpp"
#include "sandtable/engine/distribution.hpp"
#include "sandtable/experiments/plans.hpp"
#include "sandtable/study/study.hpp"

namespace sandtable::detail {

/// A unit, an army or a fighter, by what the reports need of any of them.
struct Contender {
  const std::string& name;
  Between kind;
  int rating = 0;
  double troops = 0;
  Gold cost = 0;
};

inline Contender as_contender(const Unit& unit) {
  return {unit.name, Between::units, unit.strength_rating, static_cast<double>(unit.troops),
          unit.cost};
}

/// Contenders are numbered through the study's units, then its armies, then its fighters.
std::size_t contenders_in(const Study& study);
std::size_t contender_number(const Study& study, const Matchup& matchup, Side side);
Contender contender(const Study& study, std::size_t number);

inline Contender contender(const Study& study, const Matchup& matchup, Side side) {
  return contender(study, contender_number(study, matchup, side));
}

/// Its name, with its side if both have the same.
std::string side_name(const Study& study, const Matchup& matchup, Side side);

/// Fighters meet in the system `personal`, and nothing else does.
constexpr bool is_fought_in(System system, Between kind) {
  return facts_of(system).is_for_fighters == (kind == Between::fighters);
}

/// The study's systems but `personal`.
std::vector<System> unit_systems(const Study& study);

/// The one in which an answer speaks of units: the first of theirs in the order of `System`, or
/// else d20.
System main_system(const Study& study);
inline SystemFacts facts_of(const Study& study) { return facts_of(main_system(study)); }

/// As in `any_system(study, &SystemFacts::has_tiles)`.
bool any_system(const Study& study, bool SystemFacts::*fact);

/// How far a worth may be from its tier, and still be fair.
double tolerance_in(const Study& study, System system);

/// The armies as the study has them, or as they fight under some plans.
BySide<Force> forces_in(const Study& study, const Matchup& matchup, const Plans& plans = {});

/// The armies and units that are in some match-up, by their indexes.
struct Fielded {
  std::set<std::size_t> armies, units;

  [[nodiscard]] std::size_t size() const { return armies.size() + units.size(); }
};
Fielded fielded_in(const Study& study);

bool has_best_play(const Study& study);
bool has_lookahead(const Study& study);

/// The names of an army's units, with copies numbered: "guard 1", "guard 2", "herd".
std::vector<std::string> unit_names_in(const Force& force);

}  // namespace sandtable::detail
