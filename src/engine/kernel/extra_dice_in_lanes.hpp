#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "dice/trial_dice.hpp"
#include "engine/kernel/flowchart_tables.hpp"
#include "engine/kernel/look_up.hpp"
#include "rules/d20/flowchart.hpp"

namespace sandtable::detail {

/// Rolls each lane's extra dice, where the lanes of a vector may be at different steps.
template <class Lanes>
class ExtraDiceInLanes {
 public:
  using N = typename Lanes::Number;

  /// Gives the step the damage and the link that its dice pick.
  SANDTABLE_INLINE static void roll(const d20::Flowchart& chart, const FlowchartTables& tables,
                                    Mask<N> due, TrialDice<Lanes>& dice, d20::StepOf<N>& step) {
    const Mask<N> rolls = due && step.first_die != 0;
    if (!Lanes::any(rolls)) return;
    d20::Picked<N> picked;
    // A flowchart has few sets of dice, and often all the lanes have one.
    for (std::size_t first = 1; first < chart.dice.size(); ++first) {
      if (chart.dice[first - 1].sides != 0) continue;
      const Mask<N> has_these = step.first_die == static_cast<std::int16_t>(first) && due;
      if (Lanes::any(has_these)) roll_where(has_these, due, &chart.dice[first], dice, picked);
    }
    const Mask<N> tosses = rolls && step.first_damage == d20::no_damage;
    if (tables.damages.size > 0)
      pick(tables.damages, step.first_damage + picked.damage, rolls && !tosses, step.blow.damage);
    if (tables.wounds.size == 0) return;
    pick(tables.wounds, step.first_wound + picked.wound, rolls, step.after_wound);
    for (d20::LinkOf<N>* link : {&step.after_miss, &step.after_harmless_hit})
      *link = {tosses ? step.after_wound.step : link->step,
               tosses ? step.after_wound.rounds : link->rounds};
  }

 private:
  /// The other trials' generators must stay as they are, unless those trials are over.
  SANDTABLE_INLINE static void roll_where(Mask<N> rolls, Mask<N> due, const d20::ExtraDie* first,
                                          TrialDice<Lanes>& dice, d20::Picked<N>& picked) {
    const TrialDice<Lanes> before = dice;
    const d20::Picked<N> rolled = d20::roll_extra<N>(first, dice);
    picked = {rolls ? rolled.damage : picked.damage, rolls ? rolled.wound : picked.wound};
    if (const Mask<N> waits = due && !rolls; Lanes::any(waits)) dice.go_back_where(waits, before);
  }

  template <class Item>
  SANDTABLE_INLINE static void pick(const FieldTable& table, N index, Mask<N> rolls, Item& item) {
    Item picked;
    with_look_up<Lanes>(
        table, [&](auto look_up)
                   __attribute__((always_inline)) { look_up(rolls ? index : N{}, rolls, picked); });
    std::array<N, FieldTable::fields_at_once> fields{};
    std::size_t next = 0;
    for_each_field(
        picked, [&](N & field) __attribute__((always_inline)) { fields[next++] = field; });
    next = 0;
    for_each_field(
        item, [&](N & field) __attribute__((always_inline)) {
          field = rolls ? fields[next] : field;
          ++next;
        });
  }
};

}  // namespace sandtable::detail
