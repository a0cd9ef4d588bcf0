// What a blow or a shot is worth.

#include <algorithm>

#include "battle/grid/combat.hpp"
#include "battle/grid/policy/valuation.hpp"
#include "battle/grid/sight.hpp"

namespace sandtable::detail::grid {

using d20::Attack;

int Valuation::worth_taken(const UnitState& target, const Appraisal::Toll& toll) const {
  return part_of(as_prey(target, worth_of(target)) + worth_of_stopping(target), toll.share);
}

[[gnu::flatten]] Valuation::Gain Valuation::gain_from(const UnitState& striker,
                                                      const UnitState& target, Attack attack) {
  const Appraisal::Toll toll = tolls_.of(striker, target, attack);
  return {worth_taken(target, toll), toll};
}

[[gnu::flatten]] Valuation::Gain Valuation::gain_from_attack(const UnitState& there,
                                                             const UnitState& enemy,
                                                             Attack attack) {
  const Appraisal::Toll toll = tolls_.of(there, enemy, attack);
  // However slow the work, it beats standing idle.
  int worth = std::max(worth_taken(enemy, toll), toll.share > 0 ? worth_of_rest + 1 : 0);
  if (toll.splash > 0) worth += worth_of_splash(there, enemy, attack, toll.splash);
  if (toll.uses_up) worth -= worth_of_reserve();
  return {as_ordered(worth, enemy, toll), toll};
}

// Its orders come before its friends, and before its thrift.
int Valuation::as_ordered(int worth, const UnitState& enemy, const Appraisal::Toll& toll) const {
  return worth <= 0 && toll.share > 0 && worth_of_obeying(enemy) > 0 ? 1 : worth;
}

[[gnu::noinline]] int Valuation::worth_of_splash(const UnitState& there, const UnitState& enemy,
                                                 Attack attack, int tiles) {
  const Manner manner = blows_.manner_of(there, enemy, attack).as_splash();
  int worth = 0;
  for (const Side side : every<Side>()) {
    for (const UnitState* other : board_.standing(side)) {
      if (!is_splashed(*other, there, enemy, tiles) ||
          (attack == Attack::shot && board_.is_behind_gear(*other)))
        continue;
      const std::array<Party, 2> parties = blows_.parties_of(there, *other, attack, true);
      const TabledBlow& blow = blows_.table().find(parties[0], parties[1], manner);
      const int taken =
          worth_taken(*other, setup_.appraisal.toll(blow, board_.kind(*other), other->health));
      worth += side == there.side ? -taken : taken;
    }
  }
  return worth;
}

// What it would add against the best enemy that may soon be in reach, which is half a promise. In a
// melee or a long lull there is nothing to wait for.
int Valuation::worth_of_reserve() const {
  if (own().reserve.empty() || unit_->engaged != 0 || board_.state().lull == lull::longest)
    return 0;
  int most = 0;
  for (const UnitState* enemy : board_.standing(enemy_of(unit_->side))) {
    const int soon = board_.stats(*unit_).reach + 2 * (movement_ + board_.movement(*enemy));
    if (distance(unit_->tile, enemy->tile) <= soon)
      most = std::max(most, part_of(own().reserve[static_cast<std::size_t>(enemy->kind)],
                                    lineup_.of(*enemy).vigour));
  }
  return most / 2;
}

// An enemy on the objective wins the battle unless it is removed.
int Valuation::worth_of_stopping(const UnitState& target) const {
  if (setup_.has_missions && target.side != unit_->side && is_about_to_score(target))
    return 4 * typical_worth;
  return setup_.objective_for(target.side) == target.tile ? 8 * typical_worth : 0;
}

int Valuation::as_prey(const UnitState& target, int worth) const {
  const bool is_prey = target.side != unit_->side && board_.stats(target).shoots;
  return is_prey ? weighed(worth, weights_->prey) : worth;
}

// Only the likeliest targets are worth the blow table's exact answer.
void Valuation::rank_enemies(bool by_shots, int within, int stride) {
  const std::span<const Lineup::Pack> packs = lineup_.packs(enemy_of(unit_->side));
  const std::span<const Lineup::Harms> harms = lineup_.harms_by(*unit_);
  const Lanes prey = in_each(log_of(std::max(1, weights_->prey)) - log_of(whole));
  const Lanes shelters = lineup_.shelters_from(*unit_);
  const Lanes reach = in_each(as_reach(board_.stats(*unit_).reach));
  std::optional<Tile> objective = setup_.objective_for(enemy_of(unit_->side));
  for (const Mission& mission : setup_.field.missions.values)
    objective = objective ? objective : mission.holds;
  enemies_.rank(packs.size(), [&](std::size_t number) {
    const Lineup::Pack& pack = packs[number];
    const Lineup::Harms& its = harms[number];
    const Lanes tiles = pack.at.distance_to(unit_->tile);
    const Lanes range = least_of(most_of(tiles - as_reach(stride), Lanes{}), reach);
    const Lanes harm = by_shots ? its.near_shot - (its.falloff * range >> 4) : its.melee;
    const Lanes can_harm = (harm > log_of_nothing / 2) & (tiles <= as_reach(within));
    const Lanes is_about_to_win = objective ? pack.at.distance_to(*objective) == 0 : Lanes{};
    return scored_if(
        by_shots ? can_harm & ((pack.shelter & shelters) == 0) : can_harm,
        its.priority + pack.log_lure + (is_about_to_win & 4 * doubling) +
            least_of(harm, pack.log_life) + ((pack.shot_reach > 0) & prey) +
            (by_shots ? Lanes{} : (pack.melee_reach == 0) & ~pack.is_held & doubling / 2));
  });
}

int Valuation::cost_of_parting() {
  int cost = 0;
  if (!setup_.rules.parting_attacks) return cost;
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
  if (board_.is_held(*unit_) && all_ == nullptr) {
    offer_melees_in_place();
    if (is_content() && board_.kind(*unit_).priorities.empty()) return;
  }
  rank_enemies(false, movement + 1, 0);
  // The likeliest come first, and once it has a blow the unlikely are left out.
  do {
    places_.clear();
    for (int targets = 0; targets < 2;) {
      const int place = enemies_.take().place;
      if (place == nobody) return offer_listed_melees();
      const std::size_t listed = places_.size();
      list_melees_on(lineup_.unit(enemy_of(unit_->side), place), movement);
      targets += places_.size() > listed ? 1 : 0;
    }
    offer_listed_melees();
  } while (all_ != nullptr || best_.value == Option().value || own().is_choosy ||
           (has_place_ && !stance_));
}

void Valuation::offer_melees_in_place() {
  places_.clear();
  for (const Direction way : board_.ways(unit_->side)) {
    const UnitState* const enemy = board_.enemy_at(step(unit_->tile, way), unit_->side);
    if (enemy != nullptr && enemy->stands()) list_melees_on(*enemy, 0);
  }
  offer_listed_melees();
}

void Valuation::offer_listed_melees() {
  if (places_.size() == 0) return;
  const Risks risks = weigh(places_);
  for (std::size_t place = 0; place < places_.size(); ++place)
    places_.worth(place) -= risks.at(place);
  offer_best_place([&](std::size_t place) {
    return offer(Deed::melee, places_.tile(place), board_.unit(places_.engaged(place)).tile,
                 places_.worth(place));
  });
}

void Valuation::list_melees_on(const UnitState& enemy, int movement) {
  const bool is_plain =
      setup_.combat.flank_bonus == 0 && !setup_.asks_angle && setup_.effects.most_moved == 0 &&
      (setup_.effects.states_asked & of_neighbours) == 0 && setup_.givers[Side::a].empty() &&
      setup_.givers[Side::b].empty() && (setup_.is_open || setup_.effects.empty());
  const Reach* const reach = movement > 0 ? own_reach() : nullptr;
  UnitState there = *unit_;
  std::optional<Gain> gain;
  // Its front, which may draw a retaliation, comes last.
  const Direction hand =
      turned(enemy.facing, board_.state().opening.left_handed[unit_->side] ? 1 : 3);
  for (const Direction side : {hand, opposite(hand), opposite(enemy.facing), enemy.facing}) {
    there.tile = step(enemy.tile, side);
    if (cost_of_move(unit_->tile, there.tile, reach) > movement ||
        !board_.can_stop(*unit_, there.tile) || !blows_.may_close(*unit_, there.tile, enemy))
      continue;
    const bool walks = there.tile != unit_->tile;
    // Most often, one side of it is like another.
    if (!is_plain || walks != there.conditions.charging) gain.reset();
    there.facing = opposite(side);
    there.conditions.charging = walks;
    there.conditions.moved = unit_->conditions.moved;
    there.conditions.move(distance(unit_->tile, there.tile), setup_.effects.most_moved);
    there.engaged = walks ? 0 : unit_->engaged;
    if (!gain) gain = gain_from_attack(there, enemy, Attack::melee);
    if (gain->worth <= 0) continue;

    const int worth = worth_of_obeying(enemy) + with_initiative(gain->worth) +
                      worth_of_engaging(there, enemy, gain->toll) + worth_of_place(there.tile) -
                      (walks ? parting() : 0);
    // It cannot escape from a melee.
    places_.add(there.tile, worth - (is_to_escape_ ? worth_to_mission(there.tile) : 0), enemy.id);
  }
}

int Valuation::worth_of_engaging(const UnitState& there, const UnitState& enemy,
                                 const Appraisal::Toll& toll) {
  const int stands = all_of_it - toll.is_out;
  const int of_pinning = !outlook_.supports && enemy.engaged == 0 ? worth_of_pinning(enemy) : 0;
  if (toll.bars_retaliation ||
      !board_.would_retaliate(enemy, opposite(there.facing), toll.assures_retaliation))
    return part_of(of_pinning, stands);
  const Weight weight = there.tile != unit_->tile ? weights_->retaliation : weights_->exchange;
  const int answer = weighed(gain_from(enemy, there, Attack::retaliation).worth,
                             weighed(weight, outlook_.caution));
  return toll.is_forestalled ? part_of(of_pinning, stands) - answer
                             : part_of(of_pinning - answer, stands);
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
  if (!board_.has_fallen(enemy_of(unit_->side)) || best_.action.to != unit_->tile ||
      best_.action.deed != Deed::wait || !own().fights)
    return;
  for (const Direction way : board_.ways(unit_->side)) {
    const UnitState* const enemy = board_.enemy_at(step(unit_->tile, way), unit_->side);
    if (enemy != nullptr && enemy->is_broken() && !is_near_melee(0) && !own().is_choosy &&
        blows_.may_close(*unit_, unit_->tile, *enemy))
      return void(offer(Deed::melee, unit_->tile, enemy->tile, best_.value + 1));
  }
}

int Valuation::gain_from_shot(Tile from, const UnitState& enemy) {
  UnitState there = *unit_;
  there.tile = from;
  there.engaged = 0;
  there.conditions.move(distance(unit_->tile, from), setup_.effects.most_moved);
  auto [gain, toll] = gain_from_attack(there, enemy, Attack::shot);
  if (board_.kind(there).is(UnitType::artillery) && setup_.rules.artillery_scatters) {
    const int hits = blows_.between(there, enemy, Attack::shot).hit_chance;
    gain -= part_of(loss_to_strays(enemy),
                    (TabledBlow::certain - hits) * all_of_it / TabledBlow::certain);
  }
  if (setup_.rules.friendly_fire > 0 && !board_.kind(there).is(UnitType::artillery))
    gain -= loss_to_friendly_fire(there, enemy);
  gain = as_ordered(gain, enemy, toll);
  return gain > 0 ? worth_of_obeying(enemy) + with_initiative(gain) : gain;
}

int Valuation::loss_to_friendly_fire(const UnitState& there, const UnitState& enemy) {
  const int misses = TabledBlow::certain - blows_.between(there, enemy, Attack::shot).hit_chance;
  const int chance = std::min(misses, setup_.rules.friendly_fire * TabledBlow::certain / 20);
  for (const Direction way : board_.ways(there.side)) {
    const UnitState* const ally =
        enemy.is_engaged(way) ? board_.at(step(enemy.tile, way)) : nullptr;
    if (ally != nullptr && ally->stands())
      return part_of(
          lineup_.of(*ally).loss_to(board_.stats(there).shot_weapon_damage * health_parts),
          chance * all_of_it / TabledBlow::certain);
  }
  return 0;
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
        loss += lineup_.of(*struck).loss_to(harm) * (struck->side == unit_->side ? 1 : -1);
    }
  }
  return loss / 10;
}

void Valuation::offer_shots() {
  const Kind& kind = board_.kind(*unit_);
  const bool is_artillery = kind.is(UnitType::artillery);
  const bool has_move = unit_->has_move && !unit_->conditions.unloaded;
  const bool is_mobile = has_move && !is_artillery && (may_move() || may_leave_melee());
  if ((!unit_->has_move && (unit_->conditions.unloaded || is_artillery)) ||
      (unit_->engaged != 0 && !is_mobile) || (is_artillery && unit_->gear_at))
    return;

  const int stride = is_mobile ? movement_ : 0;
  rank_enemies(true, kind.stats.reach + board_.range_from(unit_->tile) + stride, stride / 2);
  const Ranking::Entry first = enemies_.take();
  if (first.place == nobody) return;

  if (!own().fights) outlook_.caution = whole;
  const UnitState& likeliest = lineup_.unit(enemy_of(unit_->side), first.place);
  value_stands(likeliest.tile, is_mobile);
  const int best_place = places_.worth(places_.best());
  offer_shots_at(likeliest, best_place);
  const int most_targets = own().is_choosy ? 8 : all_ != nullptr ? 4 : 2;
  const int least_score = own().is_choosy
                              ? Ranking::left_out
                              : first.score - (all_ != nullptr ? doubling : doubling / 2);
  for (int rank = 1; rank < most_targets || best_.value == Option().value; ++rank) {
    const Ranking::Entry next = enemies_.take();
    if (next.place == nobody || (next.score < least_score && best_.value > Option().value)) break;
    offer_shots_at(lineup_.unit(enemy_of(unit_->side), next.place), best_place);
  }
}

std::size_t Valuation::best_place_to_shoot(const UnitState& enemy, int within) {
  std::size_t best = 0;
  int most = Places::ruled_out;
  for (std::size_t place = 1; place < places_.size(); ++place) {
    const Tile tile = places_.tile(place);
    if (places_.worth(place) <= most || distance(tile, enemy.tile) > within ||
        !sees(*unit_, tile, enemy.tile, board_))
      continue;
    best = place;
    most = places_.worth(place);
  }
  return best;
}

// From where it stands, it still has its move to take it to the best place.
void Valuation::offer_shots_at(const UnitState& enemy, int best_place) {
  const d20::Combatant& stats = board_.stats(*unit_);
  const int tiles = distance(unit_->tile, enemy.tile);
  // A shot is as good from anywhere in one increment, so it need try only the best place of each.
  const int increment = std::max(1, stats.increment);
  const auto nearer_than = [&](int distance) {
    int nearer = (distance - 1) / increment * increment;
    for (const int asked : setup_.effects.distances)
      nearer = asked < distance ? std::max(nearer, asked) : nearer;
    return nearer;
  };
  int within = stats.reach;
  const auto offer_from = [&](std::size_t place) {
    const int gain = gain_from_shot(places_.tile(place), enemy);
    return gain <= 0 || offer(Deed::shoot, places_.tile(place), enemy.tile,
                              gain + places_.worth(place) - parting());
  };
  // Ground that helps a shot does so in any increment.
  if (const std::size_t best = places_.best(); own().minds_ground && best != 0 &&
                                               distance(places_.tile(best), enemy.tile) <= within &&
                                               sees(*unit_, places_.tile(best), enemy.tile, board_))
    offer_from(best);
  if (tiles <= stats.reach + board_.range_from(unit_->tile) && unit_->engaged == 0 &&
      sees(*unit_, unit_->tile, enemy.tile, board_)) {
    if (const int gain = gain_from_shot(unit_->tile, enemy); gain > 0)
      offer(Deed::shoot, unit_->tile, enemy.tile, gain + best_place);
    if (is_told(Stance::skirmish)) return;
    within = std::min(within, nearer_than(tiles));
  }
  while (within > 0 && within >= tiles - movement_) {
    const std::size_t best = best_place_to_shoot(enemy, within);
    if (best == 0) return;
    if (offer_from(best)) {
      within = nearer_than(distance(places_.tile(best), enemy.tile));
    } else {
      places_.worth(best) = Places::ruled_out;
    }
  }
}

}  // namespace sandtable::detail::grid
