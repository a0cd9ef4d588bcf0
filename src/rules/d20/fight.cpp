#include "rules/d20/fight.hpp"

#include <algorithm>

#include "rules/d20/transition.hpp"

namespace sandtable::detail::d20 {
namespace {

class DuelPlayer {
 public:
  /// `record` may be null.
  DuelPlayer(const Duel& duel, Side leader, const Roll& roll, const RollDie& die, Fight* record)
      : duel_(duel),
        roll_(roll),
        die_(die),
        record_(record),
        position_(opening(duel, leader)),
        health_(duel.health_left()) {}

  Ending play() {
    std::optional<Outcome> outcome;
    while (!outcome && reach_next()) {
      const auto is_diminished = [&](Side side) {
        return health_[side] <= duel_.units[side].diminished_at;
      };
      const BySide<bool> diminished{{is_diminished(Side::a), is_diminished(Side::b)}};
      count_due(duel_, position_, diminished, counted_);
      if (position_.is_toss_due) {
        toss(nerves_in(duel_, position_, diminished, counted_));
      } else {
        outcome = position_.is_tick_due ? tick() : blow();
        tossed_.clear();
      }
    }
    return ending_with(outcome.value_or(Outcome::stalemate), outcome ? round_ : duel_.max_rounds,
                       duel_.health_left(), health_);
  }

 private:
  /// False if no blow or tick is due in time.
  bool reach_next() {
    std::vector<Move> moves;
    const std::optional<int> rounds =
        play_on(duel_, position_, counted_, result_, record_ != nullptr ? &moves : nullptr);
    for (Move& move : moves) {
      move.round += round_;
      if (move.round <= duel_.max_rounds) record_->events.emplace_back(std::move(move));
    }
    if (record_ != nullptr) record_->is_standstill = !rounds;
    round_ += rounds.value_or(0);
    return rounds && round_ <= duel_.max_rounds;
  }

  void keep(TickRecord told) {
    if (told.is_worth_telling()) record_->events.emplace_back(std::move(told));
  }

  void toss(const Nerves& nerves) {
    // To the engine a toss is a step like any other, which begins by drawing three d20.
    die_(d20_outcomes);
    position_.tossed = roll_toss(counted_, nerves, tossed_, die_);
    if (record_ == nullptr || position_.is_tick_due) return;
    BySide<TickRecord> parts = records_of_toss(
        counted_, tossed_, is_forestalled(counted_) && can_be_answered(duel_, position_));
    for (const Side end : every<Side>()) {
      TickRecord& part = parts[end];
      part.round = round_;
      part.side = end == Side::a ? position_.striker() : enemy_of(position_.striker());
      part.health_before = part.health = health_[part.side];
      if (!part.effects.empty()) tossed_.clear();
      keep(std::move(part));
    }
  }

  std::optional<Outcome> tick() {
    const Side side = position_.ticked();
    const int before = health_[side];
    health_[side] =
        after_tick<int>(before, health_from(counted_, EffectKind::bleeds, position_.tossed.bled),
                        health_from(counted_, EffectKind::heals, position_.tossed.healed),
                        duel_.units[side].health);
    const bool stands = health_[side] > 0 && how_many(counted_, EffectKind::checks_morale) == 0;
    const int pursuit = !stands && health_[side] > 0 ? pursuit_of(duel_, position_, side) : 0;
    if (record_ != nullptr)
      keep({round_, side, before, health_[side], copies_of(counted_), records_of(tossed_),
            position_.aftermath == Aftermath::none, pursuit});
    health_[side] = std::max(0, health_[side] - pursuit);
    return stands ? std::nullopt : std::optional(win_for(enemy_of(side)));
  }

  std::optional<Outcome> blow() {
    const Side striker = position_.striker();
    BlowModifiers modifiers;
    Blow aimed = aim(duel_, position_, counted_, record_ != nullptr ? &modifiers : nullptr);
    const D20Faces<int> faces = roll_();
    std::vector<int> extra_faces;
    const auto roll_die = [&](int sides) { return extra_faces.emplace_back(die_(sides)); };
    if (const int rolled =
            damage_dice(duel_.units[striker], position_.due, counted_).total(roll_die);
        rolled > 0)
      aimed.damage = damage_table(duel_.damage,
                                  damage_terms(situation_in(duel_, position_, counted_)), rolled);
    std::vector<CodedEffect> effects = copies_of(record_ != nullptr ? counted_ : EffectSpan());
    roll_chances(counted_,
                 [&](const CodedEffect& effect) { return roll_die(effect.chance.sides); });
    const Landed<int> landed =
        land(aimed, striker == Side::a, faces, Healths<int>{health_[Side::a], health_[Side::b]});
    if (record_ != nullptr) {
      itemise_diminished(aimed, health_[striker], health_[enemy_of(striker)], modifiers);
      record_->events.emplace_back(Exchange{round_, position_, aimed, modifiers, faces, health_,
                                            landed.struck, std::move(effects),
                                            std::move(extra_faces), second_morale_die_in(tossed_)});
    }

    health_ = {{landed.health.a, landed.health.b}};
    result_ = landed.struck.hit ? Result::harmless_hit : Result::miss;
    if (landed.struck.wounds) result_ = Result::wound;
    return landed.ends_duel ? std::optional(static_cast<Outcome>(landed.outcome)) : std::nullopt;
  }

  const Duel& duel_;
  const Roll& roll_;
  const RollDie& die_;
  Fight* record_;
  TurnState position_;
  BySide<int> health_;
  int round_ = 0;
  EffectList counted_;             // In the last blow or tick.
  std::vector<TossedDie> tossed_;  // For the one that is due.
  Result result_ = Result::miss;
};

}  // namespace

Fight fight(const Duel& duel, Side leader, const Roll& roll, const RollDie& die) {
  Fight record{leader};
  record.ending = DuelPlayer(duel, leader, roll, die, &record).play();
  return record;
}

Ending fight_unrecorded(const Duel& duel, Side leader, const Roll& roll, const RollDie& die) {
  return DuelPlayer(duel, leader, roll, die, nullptr).play();
}

}  // namespace sandtable::detail::d20
