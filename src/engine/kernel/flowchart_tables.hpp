#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "rules/d20/flowchart.hpp"

// A flowchart's steps and ticks as plain tables of numbers, so that each lane can look up its own.
namespace sandtable::detail {

/// Calls `visit(field)` for each field that differs from step to step, in the order of the table.
/// The rarer come last, where a look-up that does not need them can skip them.
template <class Number>
SANDTABLE_INLINE void for_each_field(d20::StepOf<Number>& step, auto visit) {
  // A binding, so that a new field of a blow cannot be forgotten here or in `SharedFields`.
  [[maybe_unused]] auto& [edge, advantage, disadvantage, striker_at, striker_edge, target_at,
                          target_edge, plain_face, critical, glancing, damage, morale, loss,
                          drains_halves, drains, striker_full, crumbles, rare_parts] = step.blow;
  const auto visit_each = [&](auto&... fields) __attribute__((always_inline)) {
    (visit(fields), ...);
  };
  visit_each(step.a_strikes, edge, damage.natural_20, damage.critical, damage.hit, damage.glancing,
             morale, target_edge);
  visit_each(step.after_miss.step, step.after_miss.rounds, step.after_harmless_hit.step,
             step.after_harmless_hit.rounds, step.after_wound.step, step.after_wound.rounds,
             advantage, disadvantage);
  visit_each(loss, crumbles, drains_halves, drains, step.first_die, step.first_damage,
             step.first_wound, plain_face);
}

template <class Number>
SANDTABLE_INLINE void for_each_field(d20::DamageOf<Number>& damage, auto visit) {
  visit(damage.natural_20);
  visit(damage.critical);
  visit(damage.hit);
  visit(damage.glancing);
}

template <class Number>
SANDTABLE_INLINE void for_each_field(d20::LinkOf<Number>& link, auto visit) {
  visit(link.step);
  visit(link.rounds);
}

template <class Number>
SANDTABLE_INLINE void for_each_field(d20::TickOf<Number>& tick, auto visit) {
  auto& [is_of_a, bleeds, heals, full, after] = tick;
  visit(is_of_a);
  visit(bleeds);
  visit(heals);
  visit(full);
  visit(after.step);
  visit(after.rounds);
}

/// The fields of a list of steps, or of ticks.
struct FieldTable {
  /// Rows are padded to a multiple of this, which is what one transposition turns.
  static constexpr std::size_t fields_at_once = 8;
  /// Columns hold this many entries. A longer list has rows alone.
  template <class Entry>
  static constexpr std::size_t column_size = sizeof(Entry) == 1 ? 16 : 64;

  std::size_t size = 0;
  std::size_t row_size = 0;
  std::vector<std::int16_t> rows;
  std::vector<std::int16_t> columns;
  std::vector<std::int8_t> byte_columns;  ///< Empty unless the list and all its numbers fit.
};

/// The fields that a table leaves out, as they are the same in every step or follow from who
/// strikes.
struct SharedFields {
  /// With only the flags that the rules set.
  static SharedFields of(const d20::Duel& duel);
  void add_flags_of(const d20::Flowchart& chart);

  /// Whether no step has a rare part other than a second die.
  [[nodiscard]] SANDTABLE_INLINE bool has_only_common_parts() const {
    return !rare_parts.loss_on_failure && !rare_parts.drain && !rare_parts.fumble &&
           !rare_parts.keen;
  }

  /// For a flowchart that `has_only_common_parts`. With flags that are constants, a loop looks up
  /// fewer fields.
  [[nodiscard]] SANDTABLE_INLINE SharedFields with_flags(bool second_die, bool on_hit,
                                                         bool on_wound) const {
    SharedFields known = *this;
    known.rare_parts = {.second_die = second_die};
    known.forks_on_hit = on_hit;
    known.forks_on_wound = on_wound;
    return known;
  }

  template <class N>
  SANDTABLE_INLINE void fill_in(d20::StepOf<N>& step) const {
    const auto of_striker = [&](d20::Healths<std::int16_t> both) __attribute__((always_inline)) {
      return step.a_strikes ? all<N>(both.a) : all<N>(both.b);
    };
    step.blow.striker_diminished_at = of_striker(diminished_at);
    step.blow.target_diminished_at = of_striker({diminished_at.b, diminished_at.a});
    step.blow.striker_full = of_striker(full);
    step.blow.striker_diminished_edge = all<N>(striker_diminished_edge);
    if (!rare_parts.keen) step.blow.highest_plain_face = all<N>(highest_plain_face);
    step.blow.critical_margin = all<N>(critical_margin);
    step.blow.glancing_margin = all<N>(glancing_margin);
    step.blow.rare_parts = rare_parts;
    step.forks_on_hit = forks_on_hit;
    step.forks_on_wound = forks_on_wound;
  }

  d20::Healths<std::int16_t> diminished_at{};
  d20::Healths<std::int16_t> full{};
  std::int16_t striker_diminished_edge = 0;
  std::int16_t highest_plain_face = 0;
  std::int16_t critical_margin = 0;
  std::int16_t glancing_margin = 0;
  d20::RareParts rare_parts;  ///< Those of any step, as are the next two.
  bool forks_on_hit = false;
  bool forks_on_wound = false;
};

struct FlowchartTables {
  FlowchartTables() = default;
  /// The tables stay empty if all of a group's trials are always at the same step.
  FlowchartTables(const d20::Duel& duel, const d20::Flowchart& chart);

  FieldTable steps;
  FieldTable ticks;
  FieldTable damages;
  FieldTable wounds;  ///< Empty unless some step has a chance to roll.
  SharedFields shared;
  /// The first on a trial's way after which trials may be at different steps, or -1. With ticks
  /// it is the start.
  int parting_step = -1;
};

}  // namespace sandtable::detail
