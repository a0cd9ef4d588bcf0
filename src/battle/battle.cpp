#include "battle/battle.hpp"

#include "base/contains.hpp"
#include "base/overloaded.hpp"
#include "battle/position_survey.hpp"
#include "rules/systems.hpp"

namespace sandtable::detail {

namespace {

using AnySetup = decltype(Battle::setup);

AnySetup setup_for(System system, const Rules& rules, const BySide<Force>& forces,
                   const Field& field, const Terms& terms) {
  for (const Force& force : forces.values) {
    if (force.units.empty()) throw InputError("an army needs at least one unit");
  }
  if (const auto flaws = survey_position(rules, forces, field, terms, facts_of(system).has_tiles);
      !flaws.empty())
    throw InputError("position: " + flaws.front().message);
  switch (system) {
    case System::d20:
      return AnySetup(std::in_place_type<grid::Setup>, rules, forces, field, terms);
    case System::us3d6:
      return AnySetup(std::in_place_type<line::Setup>, rules, forces, field, terms);
    case System::personal:  // It is for fighters, and `is_fought_in` keeps armies out of it.
      break;
  }
  SANDTABLE_UNREACHABLE();
}

}  // namespace

Battle::Battle(System fought_in, const Rules& rules, const BySide<Force>& forces,
               const Field& field, const Terms& terms)
    : system(fought_in),
      max_rounds(rules.max_rounds),
      setup(setup_for(system, rules, forces, field, terms)) {
  for (const Side side : every<Side>()) {
    for (const Unit* unit : forces[side].units) {
      const bool by_strength = facts_of(system).uses_unit_strength;
      stakes.push_back({side, by_strength ? unit->unit_strength : unit->health,
                        by_strength ? unit->strength_left() : unit->health_left(), unit->troops,
                        price_of(*unit, rules)});
    }
  }
}

std::size_t Battle::tiles() const {
  return std::visit(Overloaded{[](const grid::Setup& on_grid) { return on_grid.ground.size(); },
                               [](const line::Setup&) { return std::size_t{0}; }},
                    setup);
}

bool Battle::has_general() const {
  return std::visit(
      Overloaded{[](const grid::Setup& on_grid) {
                   return contains(on_grid.unit_params, true, &grid::UnitParams::looks_ahead);
                 },
                 [](const line::Setup& in_line) {
                   return !in_line.groups[Side::a].empty() || !in_line.groups[Side::b].empty();
                 }},
      setup);
}

BattlePlayer::BattlePlayer(const Battle& battle)
    : fighting_(std::visit([this](const auto& setup) { return this->fighting_for(setup); },
                           battle.setup)) {}

BattlePlayer::Fighting BattlePlayer::fighting_for(const grid::Setup& setup) {
  return Fighting(std::in_place_type<grid::BattleLoop>, setup);
}

BattlePlayer::Fighting BattlePlayer::fighting_for(const line::Setup& setup) {
  return Fighting(std::in_place_type<line::BattleLine>, setup,
                  [this] { return d6_faces<int>(dice_.draw(d6_outcomes)); });
}

const BattleEnding& BattlePlayer::play(Stream stream, std::uint64_t trial, AnyBattleLog* log,
                                       std::span<const int> a_health) {
  dice_ = {stream, trial};
  return std::visit(
      [&](auto& fighting) -> const BattleEnding& {
        return this->play(fighting, log, a_health, {stream, trial});
      },
      fighting_);
}

const BattleEnding& BattlePlayer::play(grid::BattleLoop& field, AnyBattleLog* log,
                                       std::span<const int> a_health, TrialName trial) {
  const grid::Opening opening =
      grid::opening_in(field.setup().field, field.setup().first, dice_.draw(grid::openings));
  grid::DiceFrom dice([this] { return d20_faces<int>(dice_.draw(d20_outcomes)); },
                      [this](int sides) { return dice_.roll_die(sides); });
  return field.fight(opening, dice, log != nullptr ? &log->emplace<grid::BattleLog>() : nullptr,
                     a_health, trial);
}

const BattleEnding& BattlePlayer::play(line::BattleLine& line, AnyBattleLog* log,
                                       std::span<const int> a_health, TrialName trial) {
  SANDTABLE_ASSERT(a_health.empty());
  return line.fight(log != nullptr ? &log->emplace<line::BattleLog>() : nullptr, trial);
}

}  // namespace sandtable::detail
