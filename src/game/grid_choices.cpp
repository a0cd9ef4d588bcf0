#include "game/grid_choices.hpp"

#include <algorithm>
#include <limits>

#include "battle/grid/bursts.hpp"

namespace sandtable::detail {
namespace {

using grid::Deed;

// From `run` on, the two lists are in one order.
static_assert(static_cast<int>(Verb::run) - static_cast<int>(Deed::run) == 1 &&
              static_cast<int>(Verb::pursue) - static_cast<int>(Deed::pursue) == 1);

Deed deed_of(Verb verb, const grid::UnitState& unit) {
  if (verb <= Verb::move) return unit.may_step ? Deed::step : Deed::wait;
  return static_cast<Deed>(static_cast<int>(std::min(verb, Verb::pursue)) - 1);
}

std::uint8_t power_named(const std::string& name, const UnitEffects* effects) {
  for (std::uint8_t power = 0; effects != nullptr && power < effects->bursts.size(); ++power) {
    if (effects->bursts[power].occasion == Occasion::acts &&
        effects->bursts[power].source_name == name)
      return power;
  }
  return std::numeric_limits<std::uint8_t>::max();
}

/// One that is not beside it gets a bit that no pursuit has.
unsigned bit_of_pursuer(const grid::UnitState& unit, Tile routed) {
  constexpr unsigned nowhere = 1U << 4U;
  return unit.is_on_field() && grid::distance(unit.tile, routed) == 1
             ? grid::bit_of(grid::way_between(routed, unit.tile))
             : nowhere;
}

}  // namespace

Choice choice_of(const grid::Action& action, const grid::Board& board) {
  const grid::UnitState& unit = board.unit(action.unit);
  const bool walks = action.to != unit.tile;
  Choice choice{static_cast<Verb>(static_cast<int>(action.deed) + 1), unit.id};
  if (walks) choice.to = action.to;
  if (!walks && (action.deed == Deed::wait || action.deed == Deed::step)) choice.verb = Verb::stay;
  if (action.facing != unit.facing && (action.deed < Deed::melee || action.deed == Deed::use) &&
      board.setup().rules.turns_freely)
    choice.facing = action.facing;
  if (action.deed == Deed::melee || action.deed == Deed::shoot)
    choice.target = board.at(action.target)->id;
  if (action.deed >= Deed::batter && action.deed <= Deed::dock) choice.thing = action.target;
  if (action.deed == Deed::use) {
    const UnitEffects& effects = *board.kind(unit).effects;
    choice.text = effects.bursts[action.power].source_name;
    if (grid::needs_pick(effects.bursts[action.power], effects))
      choice.target = board.at(action.target)->id;
  }
  if (action.deed == Deed::pursue && action.pursuers == 0) choice.verb = Verb::hold_back;
  for (const grid::Direction way : every<grid::Direction>()) {
    if ((action.pursuers & grid::bit_of(way)) != 0 && grid::step(action.target, way) != unit.tile)
      choice.helpers.push_back(board.at(grid::step(action.target, way))->id);
  }
  return choice;
}

grid::Action action_of(const Choice& choice, const grid::Board& board) {
  const grid::UnitState& unit = board.unit(choice.unit.value_or(0));
  grid::Action action{unit.id, deed_of(choice.verb, unit), choice.facing.value_or(unit.facing),
                      choice.to.value_or(unit.tile), choice.thing.value_or(unit.tile)};
  if (choice.target && board.unit(*choice.target).is_on_field())
    action.target = board.unit(*choice.target).tile;
  if (choice.verb == Verb::use) action.power = power_named(choice.text, board.kind(unit).effects);
  if (const grid::UnitState* const routed =
          action.deed == Deed::pursue ? board.shattering() : nullptr) {
    action.target = routed->tile;
    unsigned pursuers = choice.verb == Verb::pursue ? bit_of_pursuer(unit, routed->tile) : 0;
    for (const int helper : choice.helpers)
      pursuers |= bit_of_pursuer(board.unit(helper), routed->tile);
    action.pursuers = static_cast<std::uint8_t>(pursuers);
  }
  return action;
}

}  // namespace sandtable::detail
