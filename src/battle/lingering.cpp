#include "battle/lingering.hpp"

#include <algorithm>

namespace sandtable::detail {
namespace {

void start_timers(const Lingering& lingering, const FightEffects& effects, const UnitEffects& unit,
                  Timers& timers) {
  const auto name =
      static_cast<Name>(std::ranges::find(effects.names, lingering.name) - effects.names.begin());
  if (name == std::ssize(effects.names)) return;
  if (!lingering.is_spent)
    return timers.inflict({.quality = name, .turns = lingering.turns.value_or(whole_fight)});
  for (const CodedEffect& effect : unit.own) {
    if (effect.source == name && effect.rest > 0 &&
        lingering.effect.value_or(effect.number + 1) == effect.number + 1)
      timers.start({name, effect.number, lingering.turns.value_or(effect.rest),
                    lingering.uses ? effect.times - *lingering.uses : 0});
  }
}

}  // namespace

std::vector<std::string> inflicted_in(const Field& field) {
  std::vector<std::string> qualities;
  if (!field.position) return qualities;
  for (const std::vector<UnitPosition>& army : field.position->units.values) {
    for (const UnitPosition& unit : army) {
      for (const Lingering& lingering : unit.lingering) {
        if (!lingering.is_spent && unit.fate == Fate::standing) qualities.push_back(lingering.name);
      }
    }
  }
  return qualities;
}

std::vector<Timers> timers_at_start(const FightEffects& effects, const BySide<Force>& forces,
                                    const Field& field) {
  std::vector<Timers> all;
  if (effects.empty()) return all;
  const std::vector<const Unit*> kinds = kinds_in(forces);
  for (const Side side : every<Side>()) {
    for (std::size_t listed = 0; const Unit* unit : forces[side].units) {
      Timers& timers = all.emplace_back();
      const UnitPosition* const position = position_in(field, side, listed++);
      if (position == nullptr) continue;
      const auto kind = static_cast<std::size_t>(std::ranges::find(kinds, unit) - kinds.begin());
      for (const Lingering& lingering : position->lingering)
        start_timers(lingering, effects, effects.units[kind], timers);
    }
  }
  return all;
}

std::vector<Lingering> lingering_in(const Timers& timers, const FightEffects& effects,
                                    const UnitEffects& unit) {
  std::vector<Lingering> all;
  for (const Timers::Timer& timer : timers.running()) {
    Lingering& lingering =
        all.emplace_back(Lingering{effects.names[static_cast<std::size_t>(timer.name)]});
    lingering.is_spent = timer.number != Timers::inflicted;
    if (timer.turns != whole_fight) lingering.turns = timer.turns - (lingering.is_spent ? 0 : 1);
    const auto is_sibling = [&](const CodedEffect& effect) {
      return effect.source == timer.name && effect.rest > 0;
    };
    for (const CodedEffect& effect : unit.own) {
      if (timer.uses_left > 0 && effect.source == timer.name && effect.number == timer.number)
        lingering.uses = effect.times - timer.uses_left;
    }
    if (lingering.is_spent && std::ranges::count_if(unit.own, is_sibling) > 1)
      lingering.effect = timer.number + 1;
  }
  return all;
}

}  // namespace sandtable::detail
