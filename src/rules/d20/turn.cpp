#include "rules/d20/turn.hpp"

#include <algorithm>
#include <utility>

namespace sandtable::detail::d20 {
namespace {

class Turns {
 public:
  Turns(const Duel& duel, TurnState& turn, std::vector<Move>* moves)
      : duel_(duel), at_(turn), moves_(moves) {}

  std::optional<int> play_on(EffectSpan counted, Result result) {
    if (std::exchange(at_.is_toss_due, false)) {
      if (!forestall(counted)) return 0;
    } else {
      settle(counted, result == Result::wound, at_.timers[at_.striker()],
             at_.timers[enemy_of(at_.striker())]);
      at_.is_tick_due ? finish_tick(counted) : follow_blow(counted, result != Result::miss);
    }
    at_.tossed = {};
    // Two turns that change nothing will be followed by two more.
    while (!at_.has_something_due()) {
      const TurnState before = at_;
      take_next_turn();
      if (!at_.has_something_due()) take_next_turn();
      if (at_ == before) return std::nullopt;
    }
    at_.is_toss_due = may_toss(duel_, at_);
    return rounds_;
  }

 private:
  /// False if what was due after the toss still is.
  bool forestall(EffectSpan counted) {
    if (settle_lost_attack(counted, at_.timers[at_.acting], at_.timers[enemy_of(at_.acting)])) {
      if (at_.due == Attack::shot) conditions().unloaded = false;
      at_.is_unanswered = true;
      finish_blow(false);
      return true;
    }
    if (!is_forestalled(counted) || !can_be_answered(duel_, at_)) return false;
    at_.due = Attack::retaliation;
    return at_.is_early = true;
  }

  void finish_tick(EffectSpan counted) {
    gain_qualities(counted, at_.timers[at_.ticked()]);
    at_.is_tick_due = false;
    if (at_.aftermath != Aftermath::none) return go_through_aftermath();
    at_.is_rooted = how_many(counted, EffectKind::cannot_move) > 0;
    at_.movement = movement_after(counted, unit().movement);
    if (how_many(counted, EffectKind::loses_turn) == 0) act();
  }

  void follow_blow(EffectSpan counted, bool hit) {
    if (how_many(counted, EffectKind::cannot_retaliate) > 0) at_.is_unanswered = true;
    at_.extra_attacks += how_many(counted, EffectKind::extra_attack);
    at_.has_hit = hit;
    go_through_aftermath();
  }

  void go_through_aftermath() {
    at_.tossed = {};
    while (duel_.effects.has_triggers && at_.due != Attack::none &&
           at_.aftermath != Aftermath::of_target) {
      at_.aftermath =
          at_.aftermath == Aftermath::none ? Aftermath::of_striker : Aftermath::of_target;
      at_.is_tick_due = true;
      if (may_tick(duel_, at_)) return;
    }
    at_.is_tick_due = false;
    at_.aftermath = Aftermath::none;
    finish_blow(std::exchange(at_.has_hit, false));
  }

  [[nodiscard]] bool shoots() const {
    return unit().shoots && (duel_.effects.empty() || unit().type == UnitType::artillery ||
                             !has_run_out(duel_.effects.units[static_cast<std::size_t>(at_.acting)],
                                          at_.timers[at_.acting]));
  }
  [[nodiscard]] int reach() const {
    if (duel_.effects.distances.empty()) return unit().reach;
    return reach_left(duel_.effects, bearer_in(duel_, at_, at_.acting, false),
                      bearer_in(duel_, at_, enemy_of(at_.acting), false), unit().reach);
  }
  [[nodiscard]] const Combatant& unit() const { return duel_.units[at_.acting]; }
  [[nodiscard]] int movement() const { return at_.movement > 0 ? at_.movement : unit().movement; }
  [[nodiscard]] Conditions& conditions() { return at_.conditions[at_.acting]; }

  void note(Move::Kind kind, int tiles = 0, std::string_view quality = "") {
    if (moves_ != nullptr)
      moves_->push_back({kind, at_.acting, tiles, at_.distance, rounds_, std::string(quality)});
  }

  [[nodiscard]] bool counts_room() const { return duel_.room && skirmishes(unit(), false); }

  void take_next_turn() {
    at_.acting = enemy_of(at_.acting);
    if (at_.acting == at_.leader) ++rounds_;
    conditions().begin_turn();
    at_.is_rooted = false;
    at_.movement = 0;
    if (!duel_.effects.empty()) {
      at_.timers[at_.acting].begin_turn([this](Name quality) {
        note(Move::Kind::recover, 0, duel_.effects.names[static_cast<std::size_t>(quality)]);
      });
      at_.is_tick_due = may_tick(duel_, at_);
    }
    if (!at_.is_tick_due) act();
  }

  void act() {
    if (!at_.engaged) {
      const int need = std::max(0, at_.distance - (shoots() ? reach() : 1));
      carry_out(
          intent_of(unit(), conditions().unloaded && shoots(), need, movement(), at_.is_rooted));
    } else if (unit().type == UnitType::artillery) {
      note(Move::Kind::pinned);
    } else {
      at_.due = Attack::melee;
    }
  }

  void carry_out(Intent intent) {
    switch (intent.kind) {
      case Intent::Kind::attack:
        if (conditions().unloaded && shoots()) note(Move::Kind::reload);
        at_.steps_back = skirmishes(unit(), conditions().unloaded) && !at_.is_rooted && shoots();
        return attack();
      case Intent::Kind::reload:
        note(Move::Kind::reload);
        conditions().unloaded = false;
        if (intent.tiles > 0) advance(intent.tiles);
        return;
      case Intent::Kind::hold:
        conditions().braced = unit().braces;
        return note(unit().braces ? Move::Kind::brace : Move::Kind::hold);
      case Intent::Kind::advance:
        return advance(intent.tiles);
      case Intent::Kind::advance_and_attack:
        advance(intent.tiles);
        attack();
        // Where nothing asks, it is left unset, so that turn states that play alike are equal.
        conditions().charging =
            (unit().charges || duel_.notes_charging) && is_charging_after(at_.due, true);
        return;
      case Intent::Kind::run:
        conditions().run();
        return advance(intent.tiles, Move::Kind::run);
    }
  }

  void advance(int tiles, Move::Kind kind = Move::Kind::advance) {
    at_.distance -= tiles;
    conditions().move(tiles, duel_.effects.most_moved);
    if (counts_room()) at_.room[at_.acting] += tiles;
    note(kind, tiles);
  }

  void attack() {
    at_.engaged = !shoots();
    at_.due = at_.engaged ? Attack::melee : Attack::shot;
    conditions().unloaded = unit().reloads;
  }

  void finish_blow(bool hit) {
    if (std::exchange(at_.is_early, false)) {
      at_.due = Attack::melee;
      at_.is_unanswered = true;
      return;
    }
    const Attack made = at_.due;
    const bool steps_back = at_.steps_back || (hit && hit_moves_striker(duel_, at_));

    const NextInAttack next =
        next_in_attack(duel_.rules, at_.extra_attacks > 0, can_be_answered(duel_, at_), steps_back);
    at_.is_extra = next == NextInAttack::extra_attack;
    if (at_.is_extra) {
      --at_.extra_attacks;
      return;
    }
    at_.is_unanswered = false;
    at_.steps_back = steps_back;
    at_.due = next == NextInAttack::retaliation ? Attack::retaliation : Attack::none;
    if (next != NextInAttack::step_back) return;

    const int tiles = made == Attack::shot ? give_ground() : duel_.rules.cavalry_step;
    at_.distance += tiles;
    if (made == Attack::shot) conditions().move(tiles, duel_.effects.most_moved);
    at_.engaged = at_.steps_back = false;
    if (tiles > 0) note(Move::Kind::step_back, tiles);
  }

  int give_ground() {
    const int wanted = std::clamp(reach() - at_.distance, 0, movement());
    if (!counts_room()) return wanted;
    const int tiles = std::min(wanted, at_.room[at_.acting]);
    at_.room[at_.acting] -= tiles;
    return tiles;
  }

  const Duel& duel_;
  TurnState& at_;
  std::vector<Move>* moves_;
  int rounds_ = 0;
};

}  // namespace

TurnState opening(const Duel& duel, Side leader) {
  return {.distance = duel.distance,
          .leader = leader,
          .acting = enemy_of(leader),
          .room = {{duel.room.value_or(0), duel.room.value_or(0)}}};
}

bool hit_moves_striker(const Duel& duel, const TurnState& turn) {
  return turn.due == Attack::melee && !turn.is_rooted &&
         wheels_away(duel.units[turn.acting], duel.units[enemy_of(turn.acting)]);
}

bool can_be_answered(const Duel& duel, const TurnState& turn) {
  const Side target = enemy_of(turn.acting);
  return duel.rules.retaliations > 0 && !turn.is_unanswered &&
         retaliates(turn.due, duel.units[target], turn.conditions[target]);
}

std::optional<int> play_on(const Duel& duel, TurnState& turn, EffectSpan counted, Result result,
                           std::vector<Move>* moves) {
  return Turns(duel, turn, moves).play_on(counted, result);
}

}  // namespace sandtable::detail::d20
