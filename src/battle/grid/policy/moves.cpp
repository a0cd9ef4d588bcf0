// Which moves are worth a look.

#include <algorithm>
#include <ranges>

#include "battle/grid/policy/nearest.hpp"
#include "battle/grid/policy/valuation.hpp"
#include "battle/grid/sight.hpp"

namespace sandtable::detail::grid {
namespace {

/// Any other option is better.
constexpr int last_resort = -(1 << 29);

/// How far round itself a unit looks at every tile.
constexpr int furthest_look = 8;

}  // namespace

const Reach* Valuation::own_reach() {
  if (setup_.is_open) return nullptr;
  return reaches_.of(*unit_, gaps_.held_by(enemy_of(unit_->side)));
}

// Straight or slantwise in each direction, as far as the field and its room allow.
TileLanes Valuation::ring(int radius) const {
  const std::array<Direction, 4>& ways = board_.ways(unit_->side);
  const Lanes tiles = in_each(as_reach(radius));
  const Lanes half = tiles >> 1;
  const Lanes room = in_each(as_reach(std::max(0, room_behind(*unit_, board_))));
  const Lanes ahead = most_of(
      -room, Lanes{-1, -1, -1, 0, 0, 1, 1, 1} * tiles + Lanes{0, 1, 1, 0, 0, -1, -1, 0} * half);
  const Lanes aside =
      Lanes{0, 0, 0, 1, -1, 0, 0, 0} * tiles + Lanes{0, 1, -1, 0, 0, 1, -1, 0} * half;
  const auto along = [&](int Tile::*axis, int size) {
    const Lanes moved = in_each(unit_->tile.*axis) + ahead * in_each(step({}, ways[0]).*axis) +
                        aside * in_each(step({}, ways[1]).*axis);
    return least_of(most_of(moved, Lanes{}), in_each(size - 1));
  };
  return {along(&Tile::x, setup_.ground.width()), along(&Tile::y, setup_.ground.depth())};
}

// Tiles that are better for what they are: good ground, a gap or the objective.
void Valuation::list_posts(int movement, bool is_at_risk) {
  if (setup_.field.objective) places_.add(*setup_.field.objective);
  if (to_hold_) places_.add(*to_hold_);
  if (own_shelter_) places_.add(*own_shelter_);
  if (gap_worth_ > 0) {
    for (const Tile post : posts_) places_.add(post);
  }
  // For a unit with an aura, any tile may be.
  if (own().has_aura() && !board_.is_held(*unit_)) {
    for (int radius = movement; radius > 0; radius = radius * 2 / 3) places_.add(ring(radius));
  }

  const bool seeks_gap = gap_worth_ > 0 && !outlook_.wins_by_waiting;
  const bool seeks_cover = is_at_risk && !setup_.is_open;
  if (!seeks_gap && !seeks_cover && !own().minds_ground) return;
  const int radius = std::min(movement, furthest_look);
  const Direction ahead = board_.ways(unit_->side).front();
  const int rearmost = std::max(0, room_behind(*unit_, board_));
  landmarks_.for_each_near(*unit_, radius, [&](Tile tile) {
    const Terrain terrain = board_.terrain(tile);
    if (((seeks_cover && shelters(terrain)) || own().on(terrain).worth > 0 ||
         (seeks_gap && gaps_.contain(tile))) &&
        progress(tile, unit_->tile, ahead) <= rearmost)
      places_.add(tile);
  });
}

void Valuation::list_stands(Tile target) {
  const UnitState& unit = *unit_;
  const int steps = std::min(movement_, distance(unit.tile, target) - 1);
  if (!sees(unit, unit.tile, target, board_)) {
    for (const Tile tile : paths_.tiles_around(unit, std::min(movement_, furthest_look)))
      places_.add(tile);
  } else if (!paths_.walk_straight(unit, target, steps, [&](Tile tile) { places_.add(tile); })) {
    for (const Tile tile : paths_.tiles_around(unit, movement_)) {
      if (distance(tile, target) < distance(unit.tile, target)) places_.add(tile);
    }
  }
  const bool is_shot_at = is_under_fire();
  if (unit.engaged != 0 ||
      ((is_shot_at || is_near_melee(0)) && (!stance_ || is_told(Stance::skirmish)))) {
    places_.add(ring(movement_));
    if (all_ != nullptr || unit.engaged != 0) places_.add(ring(movement_ / 2));
  }
  if (!stance_) list_posts(movement_, is_shot_at);
}

void Valuation::value_stands(Tile target, bool is_mobile) {
  const UnitState& unit = *unit_;
  places_.clear();
  places_.add(unit.tile);
  if (is_mobile) list_stands(target);
  const Risks risks = weigh(places_);
  const Reach* const reach = is_mobile ? own_reach() : nullptr;
  places_.value([&, here = unit.tile, move = movement_](std::size_t place, Tile tile) {
    const bool is_legal = cost_of_move(here, tile, reach) <= move && board_.is_free_for(unit, tile);
    return is_legal || place == 0 ? -risks.at(place) : Places::ruled_out;
  });
  add_worth_of_places();
}

void Valuation::add_worth_of_places() {
  for (std::size_t place = 0; has_place_ && place < places_.size(); ++place) {
    if (places_.worth(place) != Places::ruled_out)
      places_.worth(place) += worth_of_special_place(places_.tile(place));
  }
}

Deed Valuation::deed_for_staying() const {
  const UnitState& unit = *unit_;
  if (unit.conditions.unloaded && unit.has_move) return Deed::reload;
  return board_.stats(unit).braces && unit.is_fresh() && unit.engaged == 0 ? Deed::brace
                                                                           : Deed::wait;
}

// Of equals it stays.
int Valuation::worth_of_staying(int risk) {
  if (is_told_to_close()) return last_resort;
  const UnitState& unit = *unit_;
  const Deed deed = deed_for_staying();
  return worth_of_rest + worth_of_place(unit.tile) - quarry_.delay_at(quarry_.need) -
         (deed == Deed::brace && risk > 0 ? risk * 3 / 4 : risk) +
         (deed == Deed::reload ? own().harm / 8 : 0);
}

Deed Valuation::deed_for_move(int cost) const {
  if (cost > movement_ || !unit_->is_fresh()) return Deed::wait;
  if (parting_.value_or(0) > 0) return Deed::disengage;
  return unit_->conditions.unloaded ? Deed::reload : Deed::wait;
}

const Ways::Step* Valuation::list_way() {
  const UnitState& unit = *unit_;
  const bool may_run =
      unit.is_fresh() && !unit.conditions.manning &&
      (stance_ ? is_told(Stance::run) : quarry_.need > 2 * movement_ + quarry_.stride);
  const int march = unit.moves_left() * movement_;
  const int most = may_run ? board_.stats(unit).run_multiple * movement_ : march;
  const auto backward = ways_.steps() | std::views::reverse;
  const auto furthest = std::ranges::find_if(backward, [&](const Ways::Step& step) {
    return step.cost <= most && board_.can_stop(unit, step.tile);
  });
  if (furthest == backward.end()) return nullptr;
  // Even a unit that is told to close may stop short of ground that would harm it.
  const bool must_go_far = stance_ && own().on(board_.terrain(furthest->tile)).worth >= 0;
  if (must_go_far && furthest->cost <= march) places_.add(furthest->tile);
  for (const Ways::Step& step : ways_.steps()) {
    if (must_go_far || step.cost > march) break;
    places_.add(step.tile);
  }
  return furthest->cost > march ? &*furthest : nullptr;
}

// The search is given more to choose from than the policy gains by.
void Valuation::list_moves() {
  const UnitState& unit = *unit_;
  const bool is_free = may_move() && !stance_;
  if (!is_free && !may_leave_melee()) return;
  const bool is_shot_at = (!setup_.is_open || all_ != nullptr) && is_under_fire();
  if (is_shot_at || unit.engaged != 0 || is_near_melee(1) ||
      own().on(board_.terrain(unit.tile)).worth < 0) {
    places_.add(ring(movement_));
    if (all_ != nullptr || unit.engaged != 0) places_.add(ring((movement_ + 1) / 2));
    if (all_ != nullptr && is_free && unit.is_fresh()) places_.add(ring(2 * movement_));
  }
  if (is_free) list_posts(unit.moves_left() * movement_, is_shot_at);
}

void Valuation::offer_moves() {
  const UnitState& unit = *unit_;
  places_.clear();
  places_.add(unit.tile);
  const Ways::Step* const run =
      may_move() && quarry_.need > 0 && (!stance_ || is_told_to_close()) ? list_way() : nullptr;
  list_moves();
  const std::size_t walks = places_.size();
  if (run != nullptr) places_.add(run->tile);

  const Risks risks = weigh(places_);
  const Reach* const reach = walks > 1 ? own_reach() : nullptr;
  const int march = unit.moves_left() * movement_;
  const int to_part = parting();
  const Deed by_one_move = deed_for_move(0);
  const int one_move = by_one_move == Deed::reload ? own().harm / 8
                       : by_one_move == Deed::wait ? -to_part
                                                   : 0;
  places_.value(
      [&, here = unit.tile, move = movement_, quarry = quarry_](std::size_t place, Tile tile) {
        const int cost = cost_of_move(here, tile, reach);
        if (cost > march || !board_.is_free_for(unit, tile)) return Places::ruled_out;
        return (cost <= move ? one_move : -to_part) - quarry.delay_from(tile) - risks.at(place);
      });
  add_worth_of_places();
  places_.worth(0) = worth_of_staying(risks.at(0));
  if (run != nullptr) {
    const int fatigue = unit.conditions.fatigued ? 0 : weighed(worth_of(unit), weights_->fatigue);
    places_.worth(walks) = worth_of_place(run->tile) - quarry_.delay_at(quarry_.need - run->cost) -
                           std::max(0, risks.at(walks)) * 5 / 4 - fatigue - to_part;
  }
  offer_best_place([&](std::size_t place) {
    const Tile tile = places_.tile(place);
    const Deed deed = place == 0       ? deed_for_staying()
                      : place == walks ? Deed::run
                                       : deed_for_move(cost_of_move(unit.tile, tile, reach));
    return offer(deed, tile, {}, places_.worth(place));
  });
  if (may_move() && !unit.has_action && is_told(Stance::skirmish) && shoots()) offer_skirmish();
}

// As in a duel, it steps back as far as keeps the nearest enemy within its reach.
void Valuation::offer_skirmish() {
  if (board_.standing(enemy_of(unit_->side)).empty()) return;
  const auto nearest_to = [&](Tile tile) {
    return distance(tile, lineup_.nearest(enemy_of(unit_->side), tile).tile);
  };
  const int now = nearest_to(unit_->tile);
  const int stay = best_.value;
  const int movement = std::min(movement_, board_.stats(*unit_).reach - now);
  if (movement <= 0 || unit_->engaged != 0) return;
  for (const TileLanes& tiles : {ring(movement), ring((movement + 1) / 2)}) {
    for (int lane = 0; lane < lanes; ++lane) {
      if (const int gained = nearest_to(tiles[lane]) - now; gained > 0)
        offer(Deed::wait, tiles[lane], {}, stay + gained);
    }
  }
}

void Valuation::offer_steps() {
  const UnitState& unit = *unit_;
  const UnitState* const target = board_.enemy_at(step(unit.tile, unit.facing), unit.side);
  const bool is_answered = setup_.combat.cavalry_escapes_retaliation && target != nullptr &&
                           !unit.is_unanswered &&
                           board_.would_retaliate(*target, opposite(unit.facing));
  int stay = worth_of_place(unit.tile);
  if (is_answered) stay -= gain_from(*target, unit, d20::Attack::retaliation).worth;
  // What it lets go of is free to shoot, or to go for others.
  for (const Direction way : every<Direction>()) {
    const UnitState* const enemy = unit.is_engaged(way) ? board_.at(step(unit.tile, way)) : nullptr;
    if (enemy == nullptr || !enemy->stands() || enemy->engaged != bit_of(opposite(way))) continue;
    stay += worth_of_pinning(*enemy);
  }
  places_.clear();
  places_.add(unit.tile, stay);
  const int tiles = may_move() ? setup_.combat.cavalry_step : 0;
  for (const Direction way : board_.ways(unit.side)) {
    const Tile tile = step(unit.tile, way, tiles);
    if (setup_.ground.contains(tile) && board_.is_free_for(unit, tile))
      places_.add(tile, worth_of_place(tile));
  }
  const Risks risks = weigh(places_);
  // With its move left, it can then ride clear.
  for (std::size_t place = 0; place < (unit.has_move ? 1 : places_.size()); ++place)
    places_.worth(place) -= risks.at(place);
  offer_best_place([&](std::size_t place) {
    return offer(Deed::step, places_.tile(place), {}, places_.worth(place));
  });
}

}  // namespace sandtable::detail::grid
