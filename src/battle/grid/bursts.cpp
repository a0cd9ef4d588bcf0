#include "battle/grid/bursts.hpp"

#include <algorithm>

#include "base/contains.hpp"
#include "battle/grid/sight.hpp"

namespace sandtable::detail::grid {
namespace {

bool can_receive(const UnitState& unit) { return unit.stands() || unit.is_broken(); }

bool is_in_range(const CodedEffect& burst, const UnitState& owner, Tile from,
                 const UnitState& unit) {
  return can_receive(unit) && unit.id != owner.id && distance(from, unit.tile) <= burst.reach &&
         (burst.whom == Aura::Whom::all || burst.is_hostile() == (unit.side != owner.side));
}

/// Whether an effect of its own would surely bar the owner's shot at it.
bool is_hidden_from(const UnitState& owner, Tile from, const UnitState& unit, const Board& board) {
  if (unit.side == owner.side || !board.setup().effects.has_tosses) return false;
  const auto bearer = [&](const UnitState& one) {
    return Bearer{.effects = *board.kind(one).effects,
                  .timers = board.state().timers[static_cast<std::size_t>(one.id)],
                  .distance = distance(from, unit.tile)};
  };
  const Bearer aiming = bearer(owner);
  EffectList counted;
  count_effects(board.setup().effects, Occasion::is_attacked, bearer(unit), &aiming, counted);
  return std::ranges::any_of(counted,
                             [](const CodedEffect* effect) { return surely_bars_attack(*effect); });
}

// A cone is one tile wide, then three, then five.
bool is_in_shape(const CodedEffect& burst, Tile from, Direction way, Tile tile) {
  const int ahead = progress(from, tile, way);
  const int aside = distance(from, tile) - ahead;
  return ahead > 0 && ahead <= burst.reach &&
         aside < (burst.shape == Aura::Shape::cone ? ahead : 1);
}

}  // namespace

bool is_ready_power(std::size_t number, const UnitState& owner, const Board& board) {
  const UnitEffects* const effects = board.kind(owner).effects;
  if (effects == nullptr || number >= effects->bursts.size()) return false;
  const CodedEffect& first = effects->bursts[number];
  const auto is_phrase = [&](const CodedEffect& burst) { return is_of_power(burst, first); };
  const Timers& timers = board.state().timers[static_cast<std::size_t>(owner.id)];
  return is_phrase(first) &&
         std::ranges::none_of(std::span(effects->bursts).first(number), is_phrase) &&
         std::ranges::any_of(effects->bursts, [&](const CodedEffect& burst) {
           return is_phrase(burst) && !timers.is_spent(burst);
         });
}

bool needs_pick(const CodedEffect& first, const UnitEffects& owner) {
  return std::ranges::any_of(owner.bursts, [&](const CodedEffect& burst) {
    return is_of_power(burst, first) && burst.needs_pick();
  });
}

bool may_pick(const CodedEffect& burst, const UnitState& owner, Tile from, const UnitState& unit,
              const Board& board) {
  if (!burst.needs_pick()) return false;
  const bool is_within =
      burst.shape == Aura::Shape::one
          ? is_in_range(burst, owner, from, unit)
          : unit.side != owner.side && can_receive(unit) &&
                is_in_shape(burst, from, board.toward(owner.side, from, unit.tile), unit.tile);
  return is_within && sees(owner, from, unit.tile, board) &&
         !is_hidden_from(owner, from, unit, board);
}

bool reaches(const CodedEffect& burst, const UnitState& owner, Tile from, const UnitState* picked,
             const UnitState& unit, const Board& board) {
  if (burst.reach == 0) return unit.id == owner.id;
  if (!burst.needs_pick()) return is_in_range(burst, owner, from, unit);
  if (picked == nullptr || !can_receive(unit) || unit.id == owner.id) return false;
  const bool is_covered =
      burst.shape == Aura::Shape::one
          ? distance(picked->tile, unit.tile) <= burst.spread
          : is_in_shape(burst, from, board.toward(owner.side, from, picked->tile), unit.tile);
  return is_covered && may_pick(burst, owner, from, *picked, board);
}

const UnitState* next_to_summon(const CodedEffect& effect, const UnitState& owner,
                                const Board& board) {
  for (const int id : board.order(owner.side)) {
    const UnitState& unit = board.unit(id);
    if (unit.is_awaited() && contains(board.kind(unit).effects->names, effect.quality))
      return &unit;
  }
  return nullptr;
}

}  // namespace sandtable::detail::grid
