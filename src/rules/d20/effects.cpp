#include "rules/d20/effects.hpp"

#include <algorithm>

#include "base/limits.hpp"

namespace sandtable::detail::d20 {
namespace {

Bearer bearer_in(const Duel& duel, const TurnState& turn, Side side, bool is_diminished) {
  return {duel.effects.units[static_cast<std::size_t>(side)], turn.timers[side],
          states_of(turn.conditions[side], turn.engaged, is_diminished)};
}

}  // namespace

void count_in_blow(const FightEffects& fight, Attack kind, bool is_extra, Bearer striker,
                   Bearer target, EffectList& counted) {
  const States of_blow = state_if(kind == Attack::shot ? State::shots : State::melee);
  striker.states |= of_blow | state_if(State::retaliating, kind == Attack::retaliation) |
                    state_if(State::parting, kind == Attack::parting);
  target.states |= of_blow;

  counted.clear();
  if (!is_extra && (kind == Attack::shot || kind == Attack::melee))
    count_effects(fight, Occasion::attacks, striker, &target, counted);
  count_effects(fight, Occasion::strikes, striker, &target, counted);
  count_effects(fight, Occasion::is_struck, target, &striker, counted);
}

void count_due(const Duel& duel, const TurnState& turn, BySide<bool> is_diminished,
               EffectList& counted) {
  counted.clear();
  if (duel.effects.empty()) return;
  const auto bearer = [&](Side side) { return bearer_in(duel, turn, side, is_diminished[side]); };
  if (turn.is_tick_due)
    return count_effects(duel.effects, Occasion::begins_turn, bearer(turn.acting), nullptr,
                         counted);
  count_in_blow(duel.effects, turn.due, turn.is_extra, bearer(turn.striker()),
                bearer(enemy_of(turn.striker())), counted);
}

bool may_tick(const Duel& duel, const TurnState& turn) {
  EffectList counted;
  for (const bool is_diminished : {false, true}) {
    count_effects(duel.effects, Occasion::begins_turn,
                  bearer_in(duel, turn, turn.acting, is_diminished), nullptr, counted);
  }
  return !counted.empty();
}

void settle(EffectSpan counted, bool has_wounded, Timers& striker, Timers& target) {
  for (const CodedEffect* effect : counted) {
    (effect->occasion == Occasion::is_struck ? target : striker).spend(*effect);
    if (has_wounded && effect->kind == EffectKind::inflicts) target.inflict(*effect);
  }
}

// No unit has more health than the limit, so capping it there changes nothing.
std::int16_t health_from(EffectSpan counted, EffectKind kind) {
  return static_cast<std::int16_t>(std::min(sum_of(counted, kind), limits::health));
}

int movement_after(EffectSpan counted, int usual) {
  const int sum = usual + sum_of(counted, EffectKind::movement);
  const int movement = std::clamp(how_many(counted, EffectKind::half_movement) > 0 ? sum / 2 : sum,
                                  1, limits::health);
  return movement != usual ? movement : 0;
}

bool TickRecord::is_worth_telling() const {
  return health != health_before || std::ranges::any_of(effects, [](const CodedEffect& effect) {
           return effect.kind != EffectKind::heals || effect.rest > 0;
         });
}

}  // namespace sandtable::detail::d20
