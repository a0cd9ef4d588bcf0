// What a unit is making for, and what it costs to be far from it.

#include <algorithm>

#include "battle/grid/policy/valuation.hpp"

namespace sandtable::detail::grid {

int Valuation::lure_of(const UnitState& enemy, bool by_shots) {
  if (by_shots && (!board_.can_shoot_at(*unit_, enemy) || board_.is_behind_gear(enemy))) return 0;
  const Appraisal::Harm& harm = setup_.appraisal.harm(unit_->kind, enemy.kind);
  const int amount = by_shots ? harm.near_shot : harm.melee;
  return amount > 0 ? std::max(1, as_prey(enemy, outlook_.stake(enemy).loss_to(amount))) : 0;
}

// One that stands in a gap has no flank, so every attack on it is answered.
int Valuation::lure_from_afar(const UnitState& enemy, bool by_shots) {
  const int lure = lure_of(enemy, by_shots);
  if (lure == 0 || by_shots || setup_.is_open || !ways_.is_gap(enemy.tile)) return lure;
  const int answer =
      outlook_.stake(*unit_).loss_to(setup_.appraisal.harm(enemy.kind, unit_->kind).melee);
  return std::clamp(
      with_initiative(lure) - weighed(answer, weighed(weights_->retaliation, outlook_.caution())),
      1, lure);
}

void Valuation::find_quarry() {
  if (!may_move() || !unit_->has_move || find_siege_quarry()) return;
  if (outlook_.supports()) return;
  if (shoots() && find_way_to_enemy(true)) return;
  if (!board_.kind(*unit_).is(UnitType::artillery) && find_way_to_enemy(false)) return;
  wait_for_a_breach();
}

// To wait behind a friend takes as long as its fight does.
void Valuation::list_goals(bool by_shots, int most_lure) {
  const std::int64_t march = 2 * std::int64_t{movement_};
  const auto in_tiles = [](std::int64_t tiles) {
    return static_cast<int>(std::min<std::int64_t>(tiles, Ways::most_aversion));
  };
  goals_.clear();
  for (const UnitState* enemy : board_.standing(enemy_of(unit_->side))) {
    const int lure = lure_from_afar(*enemy, by_shots);
    if (lure == 0) continue;
    const int harm = std::max(1, setup_.appraisal.harm(unit_->kind, enemy->kind).melee);
    goals_.push_back(
        {enemy->tile, by_shots ? board_.stats(*unit_).reach : 1,
         in_tiles(march * (most_lure - lure) / lure),
         by_shots ? 1 : in_tiles(march + march * outlook_.stake(*enemy).life / harm / 2)});
  }
}

// A gain that is further off counts for less.
bool Valuation::find_way_to_enemy(bool by_shots) {
  const int reach = by_shots ? board_.stats(*unit_).reach : 1;
  const int march = 2 * movement_;
  const UnitState* best = nullptr;
  std::int64_t best_lure = 0;
  std::int64_t best_delay = 1;
  int most = 0;
  for (const UnitState* enemy : board_.standing(enemy_of(unit_->side))) {
    const int lure = lure_from_afar(*enemy, by_shots);
    const int need = std::max(0, distance(unit_->tile, enemy->tile) - std::max(1, reach / 2));
    const std::int64_t delay =
        std::int64_t{march} * whole + std::int64_t{need} * weights_->remoteness;
    most = std::max(most, lure);
    if (lure * best_delay <= best_lure * delay ||
        (!by_shots && !ways_.has_room_beside(enemy->tile, *unit_)))
      continue;
    best = enemy;
    best_lure = lure;
    best_delay = delay;
  }
  if (most == 0) return false;

  std::optional<int> need =
      best != nullptr ? ways_.straight(*unit_, {best->tile, reach}) : std::nullopt;
  const bool is_straight = need.has_value();
  if (!need) {
    list_goals(by_shots, most);
    need = ways_.to_any(*unit_, goals_);
  }
  if (!need) return false;

  const int gain = std::max(own().harm / 4, best != nullptr ? static_cast<int>(best_lure) : most);
  follow(best != nullptr ? best->tile : unit_->tile, *need, gain, haste(by_shots));
  quarry_->is_straight = is_straight;
  return true;
}

Weight Valuation::haste(bool by_shots) {
  const Weights& weights = *weights_;
  const Outlook::Balance& balance = outlook_.balance();
  const Weight by_events = (by_shots ? 0 : weighed(balance.outshot, weights.haste_when_outshot)) +
                           (balance.is_joined ? weights.haste_when_joined : 0);
  if (outlook_.wins_by_waiting() && !stance_) return std::max(0, by_events);
  const Weight usual = by_shots ? weights.shooter_haste : weights.haste;
  // As its caution fades it must want to come to blows, unless its doctrine is to wait.
  const Weight least = usual > 0 || stance_ ? std::max(whole - outlook_.caution(), whole / 16) : 0;
  return std::max(least, usual + by_events + weighed(balance.lead, weights.haste_when_ahead));
}

void Valuation::follow(Tile tile, int need, int gain, Weight haste) {
  const int for_each_tile = weighed(std::int64_t{gain} * 16 / (2 * std::int64_t{movement_}), haste);
  quarry_ = {tile, need, std::max(haste > 0 ? 16 : 0, for_each_tile)};
}

// Once it could strike in its next turn, to be nearer is only a little better.
int Valuation::delay_at(int need) const {
  if (!quarry_ || need <= 0) return 0;
  const bool is_rooted = unit_->conditions.unloaded || board_.kind(*unit_).is(UnitType::artillery);
  const int near = std::min(need, is_rooted ? 0 : movement_);
  return static_cast<int>(
             std::min<std::int64_t>(std::int64_t{need - near} * quarry_->haste / 16, 1 << 27)) +
         (quarry_->haste > 0 ? 2 * near : 0);
}

// Off its way, the distance has to do for the length of the way.
int Valuation::need_from(Tile tile) const {
  if (!quarry_) return 0;
  const int nearer = distance(unit_->tile, quarry_->tile) - distance(tile, quarry_->tile);
  return quarry_->need - (quarry_->is_straight ? nearer : std::min(nearer, 0));
}

}  // namespace sandtable::detail::grid
