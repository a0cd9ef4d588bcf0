// What a unit is making for, and what it costs to be far from it.

#include <algorithm>

#include "battle/grid/policy/valuation.hpp"
#include "battle/grid/sight.hpp"

namespace sandtable::detail::grid {

int Valuation::lure_of(const UnitState& enemy, bool by_shots) {
  if (by_shots && (!board_.can_shoot_at(*unit_, enemy) || board_.is_behind_gear(enemy))) return 0;
  const Appraisal::Harm& harm = setup_.appraisal.harm(unit_->kind, enemy.kind);
  const int amount = by_shots ? harm.near_shot : harm.melee;
  return amount > 0 ? std::max(1, as_prey(enemy, lineup_.of(enemy).loss_to(amount))) : 0;
}

// One that stands in a gap has no flank, so every attack on it is answered.
int Valuation::lure_from_afar(const UnitState& enemy, bool by_shots) {
  const int lure = lure_of(enemy, by_shots);
  if (lure == 0 || by_shots || setup_.is_open || !gaps_.contain(enemy.tile)) return lure;
  const int answer =
      lineup_.of(*unit_).loss_to(setup_.appraisal.harm(enemy.kind, unit_->kind).melee);
  return std::clamp(
      with_initiative(lure) - weighed(answer, weighed(weights_->retaliation, outlook_.caution)), 1,
      lure);
}

void Valuation::find_quarry() {
  if (!may_move() || !unit_->has_move || find_siege_quarry()) return;
  if (outlook_.supports) return;
  if (shoots() && find_way_to_enemy(true)) return;
  if (!board_.kind(*unit_).is(UnitType::artillery) && find_way_to_enemy(false)) return;
  wait_for_a_breach();
}

// To wait behind a friend takes as long as its fight does.
int Valuation::list_goals(bool by_shots) {
  const std::int64_t march = 2 * std::int64_t{movement_};
  const auto in_tiles = [](std::int64_t tiles) {
    return static_cast<int>(std::min<std::int64_t>(tiles, Ways::most_aversion));
  };
  const std::span<const UnitState* const> enemies = board_.standing(enemy_of(unit_->side));
  int most = 0;
  for (const UnitState* enemy : enemies) most = std::max(most, lure_from_afar(*enemy, by_shots));
  goals_.clear();
  for (const UnitState* enemy : enemies) {
    const int lure = lure_from_afar(*enemy, by_shots);
    if (lure == 0) continue;
    const int harm = std::max(1, setup_.appraisal.harm(unit_->kind, enemy->kind).melee);
    goals_.push_back({enemy->tile, reach_against(*enemy, by_shots),
                      in_tiles(march * (most - lure) / lure),
                      by_shots ? 1 : in_tiles(march + march * lineup_.of(*enemy).life / harm / 2)});
  }
  return most;
}

// With no short way to that one, it goes for the best of all, whose lure that then is.
std::optional<int> Valuation::way_to(const UnitState& enemy, bool by_shots, int& lure) {
  const Ways::Goal goal{enemy.tile, reach_against(enemy, by_shots)};
  if (setup_.is_open && !stance_) return ways_.beeline(*unit_, goal);
  std::optional<int> need;
  if (worth_of_obeying(enemy) > 0 || board_.kind(enemy).is_marked) {
    need = ways_.to(*unit_, goal);
  } else if (by_shots || !gaps_.contain(enemy.tile)) {
    need = ways_.short_way(*unit_, goal);
  }
  if (need) return need;
  lure = list_goals(by_shots);
  return ways_.to_any(*unit_, goals_);
}

// A gain that is further off counts for less.
bool Valuation::find_way_to_enemy(bool by_shots) {
  const int reach = by_shots ? board_.stats(*unit_).reach : 1;
  const Side enemy_side = enemy_of(unit_->side);
  rank_enemies(by_shots, beyond_any_field, beyond_any_field);
  const Lanes for_each_tile =
      in_each(std::min(50, doubling * weights_->remoteness / (whole * movement_ / 2 + 1)));
  const std::span<const Lineup::Harms> harms = lineup_.harms_by(*unit_);
  enemies_.lower([&](std::size_t pack) {
    const Lineup::Pack& enemies = lineup_.packs(enemy_side)[pack];
    const Lanes tiles = enemies.at.distance_to(unit_->tile);
    return (least_of(most_of(tiles - as_reach(reach / 2), Lanes{}), in_each(500)) * for_each_tile >>
            3) +
           (harms[pack].is_elusive & ~enemies.is_held & in_each(by_shots ? 0 : 2 * doubling));
  });
  const UnitState* best = nullptr;
  for (Ranking::Entry next = enemies_.take(); next.place != nobody; next = enemies_.take()) {
    best = &lineup_.unit(enemy_side, next.place);
    if (by_shots || ways_.has_room_beside(best->tile, *unit_)) break;
  }
  if (best == nullptr) return false;

  int lure = lure_of(*best, by_shots);
  if (by_shots && needs_sight(*unit_, board_)) {
    if (const std::optional<int> to_vantage = ways_.to_vantage(*unit_)) {
      follow(*to_vantage, std::max(own().harm / 4, lure), std::max(whole / 4, haste(true)));
      return true;
    }
    if (distance(unit_->tile, best->tile) <= reach) return false;
  }
  const std::optional<int> need = way_to(*best, by_shots, lure);
  if (!need) return false;
  follow(*need, std::max(own().harm / 4, lure), haste(by_shots));
  // A shooter would step back for ever, so in the end it has to come that much nearer.
  if (!by_shots && !setup_.appraisal.of(best->kind).fights && outlook_.caution == 0)
    quarry_.stride = std::max(0, quarry_.stride - board_.movement(*best));
  return true;
}

Weight Valuation::haste(bool by_shots) {
  const Weights& weights = *weights_;
  const Weight by_events = (by_shots ? 0 : weighed(outlook_.outshot, weights.haste_when_outshot)) +
                           (outlook_.is_joined ? weights.haste_when_joined : 0);
  if (outlook_.wins_by_waiting && !stance_) return std::max(0, by_events);
  const Weight usual = by_shots ? weights.shooter_haste : weights.haste;
  // As its caution fades it must want to come to blows, unless its doctrine is to wait.
  const Weight least =
      usual > 0 || stance_ ? std::max(4 * (whole - outlook_.caution), whole / 16) : 0;
  return std::max(least, usual + by_events + weighed(outlook_.lead, weights.haste_when_ahead));
}

void Valuation::follow(int need, int gain, Weight haste) {
  const int for_each_tile = weighed(std::int64_t{gain} * 16 / (2 * std::int64_t{movement_}), haste);
  const bool is_rooted = unit_->conditions.unloaded || board_.kind(*unit_).is(UnitType::artillery);
  const DistanceField* const way = ways_.followed();
  quarry_ = {ways_.end(),
             need,
             std::max(haste > 0 ? 16 : 0, for_each_tile),
             is_rooted ? 0 : movement_,
             distance(unit_->tile, ways_.end()),
             way,
             way != nullptr ? (*way)[unit_->tile] : 0};
}

}  // namespace sandtable::detail::grid
