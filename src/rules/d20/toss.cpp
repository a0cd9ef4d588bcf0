#include "rules/d20/toss.hpp"

#include <utility>

namespace sandtable::detail::d20 {
namespace {

/// Asks for the same dice however they fall, so that a flowchart can list them.
template <class IsLow>
class Tosser {
 public:
  Tosser(const Nerves& nerves, IsLow is_low) : nerves_(nerves), is_low_(std::move(is_low)) {}

  EffectList failing_in(EffectSpan counted) && {
    EffectList failed;
    for (const CodedEffect* effect : counted) {
      if (is_tossed(*effect) && !counts(*effect)) failed.push_back(effect);
    }
    return failed;
  }

 private:
  bool counts(const CodedEffect& effect) {
    if (is_second_morale_die(effect)) return decides_check(effect);
    const Nerve& nerve = is_the_targets(effect.occasion) ? nerves_.striker : nerves_.target;
    bool holds =
        effect.chance.is_certain() || is_low_({&effect, effect.chance.sides, effect.chance.faces});
    if (effect.kind == EffectKind::rallies)
      return !fails_check(effect, nerve, effect.amount) && holds;
    if (effect.kind == EffectKind::checks_morale)
      return !nerve.crumbles && fails_check(effect, nerve, effect.amount) && holds;
    if (effect.needs_failed_morale)
      holds = fails_check(effect, nerve, effect.morale_modifier) && holds;
    return holds;
  }

  bool fails_check(const CodedEffect& effect, const Nerve& nerve, int modifier) {
    if (nerve.hardest == 1) return false;
    const TossedDie die{&effect, 20, nerve.face(modifier) - 1, true};
    const bool first = is_low_(die);
    if (nerve.has_advantage) return is_low_(die) && first;
    return (nerve.has_disadvantage && is_low_(die)) || first;
  }

  // The second die is rolled first. The effect counts if that settles the check, whatever the first
  // will show.
  bool decides_check(const CodedEffect& effect) {
    const Nerve& nerve = nerves_.in_blow;
    const bool is_better = effect.kind == EffectKind::morale_advantage;
    if (nerve.hardest == 1 || !(is_better ? nerve.has_advantage : nerve.has_disadvantage) ||
        std::exchange(has_second_die_, true))
      return false;
    return is_low_({&effect, 20, nerve.face() - 1, true}) != is_better;
  }

  const Nerves& nerves_;
  IsLow is_low_;
  bool has_second_die_ = false;
};

template <class IsLow>
EffectList failing_in(EffectSpan counted, const Nerves& nerves, IsLow is_low) {
  return Tosser<IsLow>(nerves, std::move(is_low)).failing_in(counted);
}

}  // namespace

std::vector<TossedDie> dice_of_toss(EffectSpan counted, const Nerves& nerves) {
  std::vector<TossedDie> dice;
  failing_in(counted, nerves, [&](const TossedDie& die) {
    dice.push_back(die);
    return true;
  });
  for (const CodedEffect* effect : counted) {
    if (is_tossed(*effect) && effect->kind != EffectKind::damage)
      dice.insert(dice.end(), static_cast<std::size_t>(effect->dice.count),
                  {effect, effect->dice.sides, -1});
  }
  return dice;
}

Tossed roll_toss(EffectList& counted, const Nerves& nerves, std::vector<TossedDie>& dice,
                 const RollDie& die) {
  dice = dice_of_toss(counted, nerves);
  Tossed tossed;
  for (TossedDie& one : dice) {
    one.face = die(one.sides);
    if (one.at_most >= 0) continue;
    const EffectKind kind = one.effect->kind;
    (kind == EffectKind::heals    ? tossed.healed
     : kind == EffectKind::bleeds ? tossed.bled
                                  : tossed.suffered) += one.face;
  }
  auto next = dice.begin();
  tossed.failed = failing_in(
      counted, nerves, [&](const TossedDie& asked) { return (next++)->face <= asked.at_most; });
  std::erase_if(tossed.failed, [&](const CodedEffect* effect) {
    if (effect->kind != EffectKind::suffers) return false;
    int rolled = 0;
    for (const TossedDie& one : dice)
      rolled += one.effect == effect && one.at_most < 0 ? one.face : 0;
    tossed.suffered -= effect->is_halved_on_a_pass ? (effect->amount + rolled + 1) / 2 : rolled;
    return effect->is_halved_on_a_pass;
  });
  tossed.strike_out(counted);
  return tossed;
}

std::vector<TossWay> ways_of_toss(EffectSpan counted, const Nerves& nerves, int most) {
  const auto chances = std::ranges::count_if(dice_of_toss(counted, nerves),
                                             [](const TossedDie& die) { return die.at_most >= 0; });
  const int told_apart = std::min(most, static_cast<int>(chances));
  std::vector<TossWay> ways(std::size_t{1} << told_apart);
  for (int place = 0; TossWay & way : ways) {
    int number = 0;
    way.failed = failing_in(counted, nerves, [&](const TossedDie& die) {
      const double of_low = static_cast<double>(die.at_most) / die.sides;
      if (number == told_apart) return of_low >= 0.5;
      const bool is_low = (place >> number++ & 1) == 0;
      way.chance *= is_low ? of_low : 1 - of_low;
      return is_low;
    });
    ++place;
  }
  return ways;
}

}  // namespace sandtable::detail::d20
