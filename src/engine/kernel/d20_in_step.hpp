#pragma once

#include "engine/kernel/d20_vector.hpp"
#include "engine/kernel/look_up.hpp"

namespace sandtable::detail {

/// Plays d20 duels for as long as all that go on are at one step, which their own `step` does not
/// follow. Most duels never fork, and here no lane looks up who strikes or what comes next.
template <class Lanes>
class D20InStep {
 public:
  using Trials = D20Trials<Lanes>;

  /// Gives the step at which they part, and its round.
  SANDTABLE_INLINE static d20::Link play(const d20::Flowchart& chart, const FlowchartTables& tables,
                                         Trials& trials) {
    d20::Link at = chart.start;
    while (at.rounds <= chart.max_rounds && trials.go_on() && at.step != tables.parting_step) {
      const d20::Step step = chart.steps[static_cast<std::size_t>(at.step)];
      const N round = TrialVector::round_of(at, chart.max_rounds);
      pack_if_sparse(trials);
      if (step.blow.rare_parts != d20::RareParts{}) {
        strike([&](TrialVector&) -> auto& { return step.blow; }, step.blow.rare_parts.second_die,
               step.a_strikes, round, trials);
      } else {
        // With its flags as constants, the commonest kind gets loops of its own.
        step.a_strikes ? strike_plainly(chart, tables, {at.step, true, round}, trials)
                       : strike_plainly(chart, tables, {at.step, false, round}, trials);
      }
      at = {step.after_miss.step, static_cast<std::int16_t>(at.rounds + step.after_miss.rounds)};
    }
    return at;
  }

 private:
  using TrialVector = D20Vector<Lanes>;
  using N = typename Lanes::Number;

  /// A step whose blow has no rare parts.
  struct PlainStep {
    std::int16_t number;
    bool a_strikes;
    N round;
  };

  SANDTABLE_INLINE static void strike_plainly(const d20::Flowchart& chart,
                                              const FlowchartTables& tables, PlainStep at,
                                              Trials& trials) {
    const auto strike_with = [&](auto blow_for, auto... roll_more) __attribute__((always_inline)) {
      const auto plain_blow_for = [&](TrialVector & vector) __attribute__((always_inline)) {
        auto blow = blow_for(vector);
        blow.rare_parts = {};
        return blow;
      };
      strike(plain_blow_for, false, at.a_strikes, at.round, trials, roll_more...);
    };
    const auto number = static_cast<std::size_t>(at.number);
    const d20::Step step = chart.steps[number];
    const d20::Versions versions = chart.versions;
    if (!versions.has(at.number) && step.first_die == 0)
      return strike_with([&](TrialVector&) { return step.blow; });

    SharedFields shared = tables.shared;
    shared.rare_parts.keen = false;  // That spares a look-up.
    const Mask<N> every_lane = all<N>(0) == 0;
    const auto blow_of = [&](auto found) __attribute__((always_inline)) {
      if constexpr (Lanes::width > 1) {
        found.a_strikes = all<N>(at.a_strikes) != 0;
        shared.fill_in(found);
      }
      return found.blow;
    };
    if (versions.has(at.number)) {
      with_items<Lanes>(
          chart.steps, tables.steps, [&](auto step_at) __attribute__((always_inline)) {
            strike_with([&](TrialVector & vector) __attribute__((always_inline)) {
              return blow_of(
                  step_at(versions.version_of(all<N>(at.number), vector.now.health), every_lane));
            });
          });
    } else if constexpr (!has_byte_lanes<N>) {
      const auto blow = blow_of(item_at<Lanes>(chart.steps, tables.steps, number));
      const d20::ExtraDie* const dice = &chart.dice[static_cast<std::size_t>(step.first_die)];
      const auto roll_damage = [&](TrialVector & vector) __attribute__((always_inline)) {
        vector.rolled_damage = d20::roll_extra<N>(dice, vector.dice).damage + step.first_damage;
      };
      with_items<Lanes>(
          chart.damages, tables.damages, [&](auto damage_at) __attribute__((always_inline)) {
            const auto as_rolled = [&](TrialVector & vector) __attribute__((always_inline)) {
              auto rolled = blow;
              rolled.damage = damage_at(vector.rolled_damage, every_lane);
              return rolled;
            };
            strike_with(as_rolled, roll_damage);
          });
    }
  }

  /// Once the d20 are rolled, it calls `roll_more(vector)` if there is one, and then
  /// `blow_for(vector)`.
  SANDTABLE_INLINE static void strike(auto blow_for, bool has_second_die, bool a_strikes, N round,
                                      Trials& trials, auto... roll_more) {
    const auto roll = [&](TrialVector& vector) {
      const auto draw = vector.dice.draw(has_second_die ? d20_outcomes : two_d20_outcomes);
      (roll_more(vector), ...);
      return draw;
    };
    trials.sift(
        roll, [&](TrialVector & vector,
                  typename TrialVector::Draw draw) __attribute__((always_inline)) {
          const D20Faces<N> faces = has_second_die ? d20_faces<N>(draw) : two_d20_faces<N>(draw);
          const Mask<N> due = vector.now.step >= 0;
          const d20::Landed<N> landed = land(blow_for(vector), a_strikes, faces, vector.now.health);
          const N step = landed.ends_duel ? ~landed.outcome : vector.now.step;
          vector.move_where(due, {landed.health, round, step});
          return vector.now.step;
        });
  }
};

}  // namespace sandtable::detail
