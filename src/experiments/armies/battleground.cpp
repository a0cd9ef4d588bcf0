#include "experiments/armies/battleground.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "battle/grid/deployment.hpp"
#include "battle/grid/survey.hpp"
#include "battle/position_survey.hpp"
#include "experiments/jobs.hpp"
#include "rules/systems.hpp"

namespace sandtable::detail {
namespace {

/// Takes one side's army off the table, and leaves all else as it stands.
void send_off(Side side, Field& field) {
  field.places[side].clear();
  field.missions[enemy_of(side)].destroys.reset();
  if (!field.position) return;
  field.position->units[side].clear();
  for (UnitPosition& unit : field.position->units[enemy_of(side)]) {
    unit.engaged.clear();
    unit.angle = Angle::front;
  }
}

}  // namespace

std::optional<std::size_t> usual_matchup_for(const Study& study, std::size_t army) {
  const auto fitness = [&](const Matchup& matchup) {
    if (matchup.between != Between::armies) return 0;
    const bool is_own = matchup.a == army || matchup.b == army;
    return (is_own && matchup.field && matchup.field->position ? 4 : 0) +
           (matchup.field && !matchup.field->map.empty() ? 2 : 0) + (is_own ? 1 : 0);
  };
  const auto best = std::ranges::max_element(study.matchups, {}, fitness);
  if (best == study.matchups.end() || fitness(*best) == 0) return std::nullopt;
  return best - study.matchups.begin();
}

Battleground::Battleground(const Study& study, System system, std::optional<std::size_t> matchup,
                           std::optional<std::size_t> opponent)
    : study_(study),
      system_(system),
      matchup_(matchup ? study.matchups.at(*matchup)
                       : Matchup{.terms = default_terms(study), .between = Between::armies}),
      has_opponent_(opponent.has_value()) {
  const bool is_in_it = matchup && (matchup_.a == opponent || matchup_.b == opponent);
  if (is_in_it && matchup_.a != opponent) opponents_side_ = Side::b;
  Field field = matchup_.field ? *matchup_.field : Field();
  send_off(enemy_of(opponents_side_), field);
  if (!is_in_it) {
    field.position.reset();
    field.places[opponents_side_].clear();
    field.objective.reset();
    field.missions = {};
    field.until.reset();
  }
  matchup_.field = std::make_shared<const Field>(std::move(field));
}

BySide<Force> Battleground::forces(Force opponent, Force raised) const {
  BySide<Force> forces;
  forces[opponents_side_] = std::move(opponent);
  forces[enemy_of(opponents_side_)] = std::move(raised);
  for (Force& force : forces.values) force.has_general = false;
  return forces;
}

std::optional<Matchup> Battleground::matchup_for(const BySide<Force>& forces) const {
  Matchup matchup = matchup_;
  if (matchup.field->position) {
    Field table = *matchup.field;
    const Side raised = enemy_of(opponents_side_);
    table.position->units[raised].resize(forces[raised].units.size());
    matchup.field = std::make_shared<const Field>(std::move(table));
  }
  const Field& field = *matchup.field;
  if (field.widest_gap)
    matchup.terms.distance = grid::gap_that_fits(study_.rules, forces, field, *field.widest_gap);
  if (!grid::survey(study_.rules, forces, field, matchup.terms.distance).empty() ||
      !survey_position(study_.rules, forces, field, matchup.terms, facts_of(system_).has_tiles)
           .empty())
    return std::nullopt;
  return matchup;
}

SharedBattle Battleground::battle_of(const BySide<Force>& forces) const {
  const std::optional<Matchup> matchup = matchup_for(forces);
  if (!matchup) throw InputError("the armies do not fit on the map");
  return detail::battle_of(study_, system_, *matchup, forces);
}

int Battleground::room_for(const Force& opponent, const Unit& unit) const {
  const Field& field = *matchup_.field;
  if (field.map.empty()) return limits::army;
  const grid::Ground ground(
      study_.rules, has_opponent_ ? forces(opponent, {{&unit}}) : forces({{&unit}}, {{&unit}}),
      field.map);
  int room = 0;
  for (int stride = 512; stride > 0; stride /= 2) {
    const Force raised{std::vector(static_cast<std::size_t>(room + stride), &unit)};
    const auto fits = [&](Side side, const BySide<Force>& both) {
      return grid::fits(side, both, field, ground, field.widest_gap ? 1 : matchup_.terms.distance);
    };
    if (room + stride <= limits::army &&
        fits(enemy_of(opponents_side_), forces(opponent, raised)) &&
        (has_opponent_ || fits(opponents_side_, forces(raised, opponent))))
      room += stride;
  }
  return room;
}

// A battle takes somewhat longer than in proportion to its units.
double weight_of_battle(const BySide<Force>& forces) {
  const std::size_t units = forces[Side::a].units.size() + forces[Side::b].units.size();
  const double size = static_cast<double>(units) / 16;
  return std::max(1.0, size * (1 + size / 16));
}

}  // namespace sandtable::detail
