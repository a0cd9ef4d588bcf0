#include "rules/d20/effects.hpp"

#include <algorithm>
#include <bit>
#include <ranges>

#include "base/limits.hpp"
#include "rules/d20/turn.hpp"

namespace sandtable::detail::d20 {
namespace {

bool may_count(const Duel& duel, const TurnState& turn, const auto& is_wanted) {
  EffectList counted;
  for (const bool a : {false, true}) {
    for (const bool b : {false, true}) {
      if (turn.due == Attack::none && a != b) continue;
      count_due(duel, turn, {{a, b}}, counted);
      if (std::ranges::any_of(counted, is_wanted)) return true;
    }
  }
  return false;
}

bool bars_parting(const CodedEffect& effect) {
  return effect.kind == EffectKind::cannot_attack &&
         std::ranges::any_of(effect.conditions, [](const CodedCondition& condition) {
           return !condition.is_negated && (condition.states & state_if(State::parting)) != 0;
         });
}

}  // namespace

Bearer bearer_in(const Duel& duel, const TurnState& turn, Side side, bool is_diminished) {
  return {.effects = duel.effects.units[static_cast<std::size_t>(side)],
          .timers = turn.timers[side],
          .states = states_of(turn.conditions[side], turn.engaged, is_diminished),
          .moved = turn.conditions[side].moved};
}

Opponents::Opponents(Attack attack, int distance, const Bearer& striking, const Bearer& struck)
    : kind(attack), striker(striking), target(struck) {
  const States of_blow = state_if(kind == Attack::shot ? State::shots : State::melee);
  striker.states |= of_blow | state_if(State::retaliating, kind == Attack::retaliation) |
                    state_if(State::parting, kind == Attack::parting);
  target.states |= of_blow;
  striker.distance = target.distance = distance;
}

void count_in_blow(const FightEffects& fight, const Opponents& units, bool is_extra,
                   EffectList& counted) {
  const auto& [kind, striker, target] = units;
  counted.clear();
  if (!is_extra && (kind == Attack::shot || kind == Attack::melee)) {
    count_effects(fight, Occasion::attacks, striker, &target, counted);
    count_effects(fight, Occasion::is_attacked, target, &striker, counted);
  } else if (kind == Attack::parting && (fight.states_asked & state_if(State::parting)) != 0) {
    count_effects(fight, Occasion::attacks, striker, &target, counted);
    count_effects(fight, Occasion::is_attacked, target, &striker, counted);
    std::erase_if(counted, [](const CodedEffect* effect) { return !bars_parting(*effect); });
  }
  count_effects(fight, Occasion::strikes, striker, &target, counted);
  count_effects(fight, Occasion::is_struck, target, &striker, counted);
}

int reach_left(const FightEffects& fight, Bearer shooter, Bearer target, int reach) {
  // A duel's turns are played without knowing who is diminished.
  for (Bearer* unit : {&shooter, &target}) unit->states &= ~state_if(State::diminished);
  EffectList counted;
  const auto is_barred_at = [&](int distance) {
    count_in_blow(fight, {Attack::shot, distance, shooter, target}, false, counted);
    return std::ranges::any_of(
        counted, [](const CodedEffect* effect) { return surely_bars_attack(*effect); });
  };
  if (!is_barred_at(reach)) return reach;
  for (const int distance : fight.distances | std::views::reverse) {
    if (distance < reach && !is_barred_at(distance)) return distance;
  }
  return reach;
}

void count_triggered(const FightEffects& fight, const Opponents& units, Occasions occasions,
                     Aftermath whose, EffectList& counted) {
  counted.clear();
  for (; occasions != 0; occasions &= occasions - 1) {
    const auto occasion = static_cast<Occasion>(std::countr_zero(occasions));
    is_the_targets(occasion)
        ? count_effects(fight, occasion, units.target, &units.striker, counted)
        : count_effects(fight, occasion, units.striker, &units.target, counted);
  }
  std::erase_if(counted, [&](const CodedEffect* effect) {
    return (is_the_targets(effect->occasion) != effect->for_enemy) !=
           (whose == Aftermath::of_target);
  });
}

void count_due(const Duel& duel, const TurnState& turn, BySide<bool> is_diminished,
               EffectList& counted) {
  counted.clear();
  if (duel.effects.empty()) return;
  const auto bearer = [&](Side side) { return bearer_in(duel, turn, side, is_diminished[side]); };
  if (turn.due == Attack::none) {
    count_effects(duel.effects, Occasion::begins_turn, bearer(turn.acting), nullptr, counted);
  } else {
    const Opponents units(turn.due, turn.distance, bearer(turn.striker()),
                          bearer(enemy_of(turn.striker())));
    turn.is_tick_due ? count_triggered(duel.effects, units, occasions_after_blow(turn.has_hit),
                                       turn.aftermath, counted)
                     : count_in_blow(duel.effects, units, turn.is_extra, counted);
  }
  if (turn.is_tick_due)
    std::erase_if(counted, [](const CodedEffect* effect) { return needs_grid(effect->kind); });
  // An attack that has been answered early has had its chance to be lost.
  if (turn.is_unanswered)
    std::erase_if(counted, [](const CodedEffect* effect) { return forestalls(*effect); });
  turn.tossed.strike_out(counted);
}

bool may_tick(const Duel& duel, const TurnState& turn) {
  return may_count(duel, turn, [](const CodedEffect* /*effect*/) { return true; });
}

bool may_toss(const Duel& duel, const TurnState& turn) {
  return duel.effects.has_tosses && may_count(duel, turn, [](const CodedEffect* effect) {
           return is_tossed(*effect) || forestalls(*effect);
         });
}

void settle(EffectSpan counted, bool has_wounded, Timers& striker, Timers& target) {
  for (const CodedEffect* effect : counted) {
    (is_the_targets(effect->occasion) ? target : striker).spend(*effect);
    if (has_wounded && effect->kind == EffectKind::inflicts) target.inflict(*effect);
  }
}

bool settle_lost_attack(EffectSpan counted, Timers& striker, Timers& target) {
  for (const CodedEffect* const& effect : counted) {
    if (effect->kind == EffectKind::cannot_attack) settle({&effect, 1}, false, striker, target);
  }
  return how_many(counted, EffectKind::cannot_attack) > 0;
}

bool is_forestalled(EffectSpan counted) {
  return how_many(counted, EffectKind::strikes_first) > 0 &&
         how_many(counted, EffectKind::cannot_retaliate) +
                 how_many(counted, EffectKind::cannot_attack) ==
             0;
}

void gain_qualities(EffectSpan counted, Timers& timers) {
  for (const CodedEffect* effect : counted) {
    if (effect->kind == EffectKind::gains) timers.inflict(*effect);
    if (effect->kind == EffectKind::is_cured) timers.cure(effect->quality);
    if (effect->kind == EffectKind::regains) timers.restore(effect->quality);
  }
}

// No unit has more health than the limit, so capping it there changes nothing.
std::int16_t health_from(EffectSpan counted, EffectKind kind, int rolled) {
  return static_cast<std::int16_t>(std::clamp(sum_of(counted, kind) + rolled, 0, limits::health));
}

std::int16_t pursuit_of(const Duel& duel, const TurnState& turn, Side side) {
  const bool is_pursued =
      turn.engaged && fate_on_failed_morale(duel.units[side].type) == Fate::shattered;
  return is_pursued ? duel.units[enemy_of(side)].pursuit_damage : std::int16_t{0};
}

int movement_after(EffectSpan counted, int usual) {
  const int sum = usual + sum_of(counted, EffectKind::movement);
  const int movement = std::clamp(how_many(counted, EffectKind::half_movement) > 0 ? sum / 2 : sum,
                                  1, limits::health);
  return movement != usual ? movement : 0;
}

bool TickRecord::is_worth_telling() const {
  const auto is_news = [](const CodedEffect& effect) {
    return !effect.is_tally && effect.kind != EffectKind::is_pushed &&
           effect.kind != EffectKind::summons && effect.kind != EffectKind::takes_a_blow &&
           (effect.kind != EffectKind::heals || (effect.rest > 0 && !effect.is_late));
  };
  return health != health_before || std::ranges::any_of(effects, is_news) ||
         std::ranges::any_of(dice, [](const DieRecord& die) { return die.at_most >= 0; });
}

std::vector<DieRecord> records_of(std::span<const TossedDie> dice) {
  std::vector<DieRecord> records;
  for (const TossedDie& die : dice)
    records.push_back({*die.effect, die.sides, die.at_most, die.face, die.is_check});
  return records;
}

BySide<TickRecord> records_of_toss(EffectSpan counted, std::span<const TossedDie> dice,
                                   bool forestalled) {
  BySide<TickRecord> parts{};
  for (TickRecord& part : parts.values) part.begins_turn = false;
  for (DieRecord& die : records_of(dice)) {
    // A chance is its owner's, and a morale check the other's.
    const bool is_of_target = is_the_targets(die.effect.occasion) == !die.is_check;
    if (!is_second_morale_die(die.effect))
      parts[is_of_target ? Side::b : Side::a].dice.push_back(std::move(die));
  }
  for (const CodedEffect* effect : counted) {
    if (effect->kind == EffectKind::cannot_attack) parts[Side::a].effects.push_back(*effect);
    if (effect->kind == EffectKind::strikes_first && forestalled)
      parts[Side::b].effects.push_back(*effect);
  }
  return parts;
}

int second_morale_die_in(std::span<const TossedDie> dice) {
  const auto found = std::ranges::find_if(
      dice, [](const TossedDie& die) { return is_second_morale_die(*die.effect); });
  return found != dice.end() ? found->face : 0;
}

}  // namespace sandtable::detail::d20
