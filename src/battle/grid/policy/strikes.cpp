// What a blow or a shot is worth.

#include <algorithm>
#include <functional>

#include "battle/grid/policy/valuation.hpp"

namespace sandtable::detail::grid {

using d20::Attack;

Valuation::Gain Valuation::gain_from(const UnitState& striker, const UnitState& target,
                                     Attack attack) {
  const Appraisal::Toll toll = setup_.appraisal.toll(blows_.between(striker, target, attack),
                                                     board_.kind(target), target.health);
  return {part_of(as_prey(target, outlook_.stake(target).worth) + worth_of_stopping(target),
                  toll.share),
          toll.is_out};
}

// An enemy on the objective wins the battle unless it is removed.
int Valuation::worth_of_stopping(const UnitState& target) const {
  return setup_.objective_for(target.side) == target.tile ? 8 * typical_worth : 0;
}

// Only the likeliest targets are worth the blow table's exact answer.
template <class Guess>
void Valuation::shortlist(int reach, Guess guess) {
  marks_.clear();
  for (const UnitState* enemy : board_.standing(enemy_of(unit_->side))) {
    const int tiles = distance(unit_->tile, enemy->tile);
    const int gain = tiles <= reach ? guess(*enemy, tiles) : 0;
    if (gain == 0) continue;
    const Mark mark{enemy, gain + worth_of_stopping(*enemy)};
    marks_.insert(std::ranges::upper_bound(marks_, mark.gain, std::greater(), &Mark::gain), mark);
  }
}

int Valuation::as_prey(const UnitState& target, int worth) const {
  const bool is_prey = target.side != unit_->side && board_.stats(target).shoots;
  return is_prey ? weighed(worth, weights_->prey) : worth;
}

int Valuation::cost_of_parting() {
  int cost = 0;
  for (const Direction way : every<Direction>()) {
    if (const UnitState* const enemy = board_.holder_of(*unit_, way))
      cost += gain_from(*enemy, *unit_, Attack::parting).worth;
  }
  return weighed(cost, weights_->parting);
}

void Valuation::offer_melees() {
  const UnitType type = board_.stats(*unit_).type;
  const bool has_shot = best_.value > Option().value;
  if (type == UnitType::artillery || (type == UnitType::ranged && unit_->engaged == 0 && has_shot))
    return;
  const int movement = may_move() && unit_->has_move ? movement_ : 0;
  // One that is held seldom gains by a parting attack, so it looks further only if it has no blow.
  if (board_.is_held(*unit_)) {
    for (const Direction way : board_.ways(unit_->side)) {
      const UnitState* const enemy = board_.enemy_at(step(unit_->tile, way), unit_->side);
      if (enemy != nullptr && enemy->stands()) offer_melees_on(*enemy, 0);
    }
    if (is_content()) return;
  }
  shortlist(movement + 1, [&](const UnitState& enemy, int /*tiles*/) {
    if (!ways_.has_room_beside(enemy.tile, *unit_)) return 0;
    return lure_of(enemy, false) + (enemy.engaged == 0 ? worth_of_pinning(enemy) / 2 : 0);
  });
  // The likeliest come first, and once it has a blow the unlikely are left out.
  for (std::size_t rank = 0; rank < marks_.size(); ++rank) {
    if (rank >= 3 && all_ == nullptr && is_content()) break;
    offer_melees_on(*marks_[rank].enemy, movement);
  }
}

void Valuation::offer_melees_on(const UnitState& enemy, int movement) {
  const bool is_plain = setup_.effects.empty() && setup_.combat.flank_bonus == 0;
  UnitState there = *unit_;
  std::optional<Gain> gain;
  // Its front, which may draw a retaliation, comes last.
  const Direction hand =
      turned(enemy.facing, board_.state().opening.left_handed[unit_->side] ? 1 : 3);
  for (const Direction side : {hand, opposite(hand), opposite(enemy.facing), enemy.facing}) {
    there.tile = step(enemy.tile, side);
    if (distance(unit_->tile, there.tile) > movement || !board_.can_stop(*unit_, there.tile))
      continue;
    const bool walks = there.tile != unit_->tile;
    // With no effects, one side of it is like another.
    if (!is_plain || walks != there.conditions.charging) gain.reset();
    there.facing = opposite(side);
    there.conditions.charging = walks;
    there.engaged = walks ? 0 : unit_->engaged;
    if (!gain) gain = gain_from(there, enemy, Attack::melee);
    if (gain->worth > 0) offer_melee(there, enemy, *gain);
  }
}

void Valuation::offer_melee(const UnitState& there, const UnitState& enemy, Gain gain) {
  int value = with_initiative(gain.worth) + worth_of_place(there.tile, 0) -
              (there.tile != unit_->tile ? parting() : 0);
  const int stands = all_of_it - gain.is_out;
  // One that fights expects to hold its enemy, and to give as good as it gets.
  const bool holds_it = !outlook_.supports();
  if (holds_it && enemy.engaged == 0) value += part_of(worth_of_pinning(enemy), stands);
  if (board_.is_pinned(there)) value -= part_of(own().harm, stands);
  if (!could_be_best(value)) return;
  if (board_.would_retaliate(enemy, opposite(there.facing))) {
    const Weight weight = weighed(weights_->retaliation, outlook_.caution());
    value -= part_of(weighed(gain_from(enemy, there, Attack::retaliation).worth, weight), stands);
    if (!could_be_best(value)) return;
  }
  value -= outlook_.risk_of(outlook_.danger_at(there.tile, holds_it ? &enemy : nullptr));
  offer(Deed::melee, there.tile, enemy.tile, movement_, value);
}

int Valuation::with_initiative(int gain) const {
  return gain + weighed(std::min(own().harm, 2 * gain), weights_->strike);
}

int Valuation::worth_of_pinning(const UnitState& enemy) const {
  const Appraisal::Of& its = setup_.appraisal.of(enemy.kind);
  return its.fights ? 0 : weighed(its.harm, weights_->pinning);
}

// It changes nothing in the battle, but the enemy has fewer troops after it.
void Valuation::offer_blow_at_broken() {
  if (best_.action.to != unit_->tile || best_.action.deed != Deed::wait ||
      !has_melee_weapon(board_.stats(*unit_).type) || !board_.has_fallen(enemy_of(unit_->side)))
    return;
  for (const Direction way : board_.ways(unit_->side)) {
    const UnitState* const enemy = board_.enemy_at(step(unit_->tile, way), unit_->side);
    if (enemy != nullptr && enemy->is_broken() && outlook_.danger_at(unit_->tile) == 0)
      return offer(Deed::melee, unit_->tile, enemy->tile, 0, best_.value + 1);
  }
}

int Valuation::harm_of_shot(const UnitState& enemy, int tiles) const {
  const d20::Combatant& stats = board_.stats(*unit_);
  const Appraisal::Harm& harm = setup_.appraisal.harm(unit_->kind, enemy.kind);
  return harm.near_shot - static_cast<int>(std::int64_t{harm.near_shot - harm.far_shot} *
                                           std::max(0, tiles - 1) / std::max(1, stats.reach - 1));
}

int Valuation::gain_from_shot(Tile from, const UnitState& enemy) {
  UnitState there = *unit_;
  there.tile = from;
  there.engaged = 0;
  int gain = gain_from(there, enemy, Attack::shot).worth;
  if (board_.kind(there).is(UnitType::artillery)) {
    const int hits = blows_.between(there, enemy, Attack::shot).hit_chance;
    gain -= part_of(loss_to_strays(enemy),
                    (TabledBlow::certain - hits) * all_of_it / TabledBlow::certain);
  }
  return with_initiative(gain);
}

// A miss lands in one of four directions, and mostly within two tiles.
int Valuation::loss_to_strays(const UnitState& enemy) {
  const int harm = board_.stats(*unit_).shot_weapon_damage * health_parts;
  int loss = 0;
  for (const Direction way : every<Direction>()) {
    for (const int tiles : {1, 2}) {
      const Tile tile = step(enemy.tile, way, tiles);
      const UnitState* const struck = setup_.ground.contains(tile) ? board_.at(tile) : nullptr;
      if (struck != nullptr && struck != unit_ && struck->stands())
        loss += outlook_.stake(*struck).loss_to(harm) * (struck->side == unit_->side ? 1 : -1);
    }
  }
  return loss / 10;
}

void Valuation::offer_shots() {
  const Kind& kind = board_.kind(*unit_);
  const bool is_artillery = kind.is(UnitType::artillery);
  const bool has_move = unit_->has_move && !unit_->conditions.unloaded;
  const bool is_mobile = has_move && !is_artillery && may_move();
  if ((!unit_->has_move && (unit_->conditions.unloaded || is_artillery)) ||
      (unit_->engaged != 0 && !is_mobile) || (is_artillery && unit_->gear_at))
    return;

  const int stride = is_mobile ? movement_ : 0;
  shortlist(kind.stats.reach + stride, [&](const UnitState& enemy, int tiles) {
    if (!board_.can_shoot_at(*unit_, enemy) || board_.is_behind_gear(enemy)) return 0;
    const int harm = harm_of_shot(enemy, tiles - stride / 2);
    return harm > 0 ? 1 + as_prey(enemy, outlook_.stake(enemy).loss_to(harm)) : 0;
  });
  if (marks_.empty()) return;

  if (!has_melee_weapon(kind.stats.type)) outlook_.keep_caution();
  stands_.clear();
  const int best_place =
      is_mobile ? find_stands(marks_.front().enemy->tile) : worth_of_ending_at(unit_->tile, 0);
  for (std::size_t rank = 0; rank < marks_.size(); ++rank) {
    const bool is_likely = rank < 3 && 2 * marks_[rank].gain >= marks_.front().gain;
    if (!is_likely && best_.value > Option().value) break;
    offer_shots_at(*marks_[rank].enemy, best_place);
  }
}

// From where it stands, it still has its move to take it to the best place.
void Valuation::offer_shots_at(const UnitState& enemy, int best_place) {
  const int reach = board_.stats(*unit_).reach;
  const int tiles = distance(unit_->tile, enemy.tile);
  const bool can_stay = tiles <= reach && unit_->engaged == 0;
  if (can_stay) {
    if (const int gain = gain_from_shot(unit_->tile, enemy); gain > 0)
      offer(Deed::shoot, unit_->tile, enemy.tile, 0, gain + best_place);
    if (is_told(Stance::skirmish)) return;
  }
  // A shot is as good from anywhere in one increment.
  const int increment = std::max(1, board_.stats(*unit_).increment);
  const auto band_of = [&](int distance) { return (distance - 1) / increment; };
  for (const auto& [tile, place] : stands_) {
    const int from_there = distance(tile, enemy.tile);
    if (from_there > reach || (can_stay && band_of(from_there) >= band_of(tiles))) continue;
    if (const int gain = gain_from_shot(tile, enemy); gain > 0)
      offer(Deed::shoot, tile, enemy.tile, movement_, gain + place - parting());
  }
}

}  // namespace sandtable::detail::grid
