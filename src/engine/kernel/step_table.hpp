#pragma once

#include "rules/d20/plan.hpp"

namespace sandtable::detail {

/// The last steps of a plan, one to a lane, so that each trial can look up its own. Forks come only
/// in melee, which is planned last.
template <class Lanes>
class StepTable {
 public:
  using N = typename Lanes::Number;

  using Steps = d20::StepOf<N>;

  /// Whether trials that are at step `least` or later stay within the table.
  SANDTABLE_INLINE static bool serves(const d20::Plan& plan, int least) {
    const int first = first_in(plan);
    for (auto number = static_cast<std::size_t>(first);
         least >= first && number < plan.steps.size(); ++number) {
      for (const d20::Link link : {plan.steps[number].after_miss, plan.steps[number].after_hit}) {
        if (link.rounds <= plan.max_rounds) least = lower<int>(least, link.step);
      }
    }
    return least >= first;
  }

  SANDTABLE_INLINE explicit StepTable(const d20::Plan& plan)
      : first_(static_cast<std::int16_t>(first_in(plan))) {
    for (auto number = static_cast<std::size_t>(first_); number < plan.steps.size(); ++number) {
      const d20::Step& step = plan.steps[number];
      const std::size_t lane = number - static_cast<std::size_t>(first_);
      for_each_field(table_, step, [&](N& column, std::int16_t value) { column[lane] = value; });
    }
  }

  /// Lanes that are at none of its steps get any.
  SANDTABLE_INLINE Steps operator[](N numbers) const {
    Steps steps;
    const N index = numbers - first_;
    for_each_field(steps, table_,
                   [&](N& lanes, N column) { lanes = Lanes::look_up(column, index); });
    return steps;
  }

 private:
  SANDTABLE_INLINE static int first_in(const d20::Plan& plan) {
    return higher(0, static_cast<int>(plan.steps.size()) - Lanes::width);
  }

  template <class From, class Copy>
  SANDTABLE_INLINE static void for_each_field(Steps& to, const From& from, Copy copy) {
    // A binding, so that a new field of a blow cannot be forgotten here.
    auto& [edge, advantage, striker_at, striker_edge, target_at, target_edge, critical, glancing,
           damage, morale, pursuit] = to.blow;
    copy(edge, from.blow.edge);
    copy(advantage, from.blow.advantage);
    copy(striker_at, from.blow.striker_diminished_at);
    copy(striker_edge, from.blow.striker_diminished_edge);
    copy(target_at, from.blow.target_diminished_at);
    copy(target_edge, from.blow.target_diminished_edge);
    copy(critical, from.blow.critical_margin);
    copy(glancing, from.blow.glancing_margin);
    copy(damage.natural_20, from.blow.damage.natural_20);
    copy(damage.critical, from.blow.damage.critical);
    copy(damage.hit, from.blow.damage.hit);
    copy(damage.glancing, from.blow.damage.glancing);
    copy(morale, from.blow.morale_face);
    copy(pursuit, from.blow.pursuit_damage);
    copy(to.a_strikes, from.a_strikes);
    copy(to.after_miss.step, from.after_miss.step);
    copy(to.after_miss.rounds, from.after_miss.rounds);
    copy(to.after_hit.step, from.after_hit.step);
    copy(to.after_hit.rounds, from.after_hit.rounds);
  }

  std::int16_t first_;
  Steps table_{};
};

}  // namespace sandtable::detail
