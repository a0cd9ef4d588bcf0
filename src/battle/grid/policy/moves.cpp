// Which moves are worth a look.

#include <algorithm>
#include <ranges>

#include "battle/grid/policy/nearest.hpp"
#include "battle/grid/policy/valuation.hpp"

namespace sandtable::detail::grid {

namespace {

/// Any other option is better.
constexpr int last_resort = -(1 << 29);

}  // namespace

// Straight or slantwise away, as far as it can.
template <class Visit>
void Valuation::for_each_refuge(int movement, Visit visit) {
  const std::array<Direction, 4>& ways = board_.ways(unit_->side);
  const Ground& ground = setup_.ground;
  const int room = std::max(0, room_behind(*unit_, board_));
  const auto try_going = [&](int back, int aside) {
    Tile tile = step(step(unit_->tile, ways[3], std::min(back, room)), ways[1], aside);
    tile = {std::clamp(tile.x, 0, ground.width() - 1), std::clamp(tile.y, 0, ground.depth() - 1)};
    if (!board_.can_stop(*unit_, tile))
      tile = step(tile, board_.toward(unit_->side, tile, unit_->tile));
    if (tile != unit_->tile && ground.contains(tile) && board_.can_stop(*unit_, tile)) visit(tile);
  };
  const int half = movement / 2;
  try_going(movement, 0);
  if (half > 0) try_going(half, 0);
  for (const int hand : {1, -1}) {
    try_going(0, hand * movement);
    if (half > 0) try_going(movement - half, hand * half);
  }
  try_going(-movement, 0);
}

// Tiles that are better for what they are: cover, a gap, the objective, or for a unit with gifts
// any.
template <class Visit>
void Valuation::for_each_post(int movement, bool is_at_risk, Visit visit) {
  constexpr int widest = 8;
  const auto visit_if_near = [&](Tile tile) {
    if (distance(unit_->tile, tile) <= movement && board_.is_empty(tile)) visit(tile);
  };
  if (setup_.field.objective) visit_if_near(*setup_.field.objective);
  if (gap_worth_ > 0) std::ranges::for_each(posts_, visit_if_near);

  const bool gives = own().aura_reach > 0 && !board_.is_held(*unit_);
  const bool seeks_gap = gap_worth_ > 0 && !outlook_.wins_by_waiting();
  const bool seeks_cover = is_at_risk && !setup_.is_open;
  if (!gives && !seeks_gap && !seeks_cover) return;
  const std::array<Direction, 4>& ways = board_.ways(unit_->side);
  const int radius = std::min(movement, widest);
  const int rearmost = std::min(radius, std::max(0, room_behind(*unit_, board_)));
  for (int ahead = radius; ahead >= -rearmost; --ahead) {
    const int rest = radius - std::abs(ahead);
    for (int aside = -rest; aside <= rest; ++aside) {
      const Tile tile = step(step(unit_->tile, ways[0], ahead), ways[1], aside);
      if (!setup_.ground.contains(tile)) continue;
      const bool is_post = gives || (seeks_cover && shelters(board_.terrain(tile))) ||
                           (seeks_gap && ways_.is_gap(tile));
      if (is_post && board_.is_empty(tile) && board_.admits(tile, unit_->side)) visit(tile);
    }
  }
}

int Valuation::find_stands(Tile target) {
  const auto add_off_way = [&](Tile tile) {
    stands_.push_back({tile, worth_of_ending_at(tile, 0)});
  };
  const int harm = outlook_.danger_at(unit_->tile);
  int best = worth_of_place(unit_->tile, 0) - outlook_.risk_of(harm);

  const int steps = std::min(movement_, distance(unit_->tile, target) - 1);
  const bool is_straight = paths_.walk_straight(*unit_, target, steps, [&](Tile tile) {
    if (board_.can_stop(*unit_, tile)) add_off_way(tile);
  });
  if (!is_straight) {
    for (const Tile tile : paths_.tiles_around(*unit_, movement_)) {
      if (distance(tile, target) < distance(unit_->tile, target) && board_.can_stop(*unit_, tile))
        add_off_way(tile);
    }
  }
  if (harm > 0 && (!stance_ || is_told(Stance::skirmish))) for_each_refuge(movement_, add_off_way);
  if (!stance_) for_each_post(movement_, harm > 0, add_off_way);
  for (const auto& [tile, place] : stands_) {
    if (place > best && paths_.reaches(*unit_, tile, movement_)) best = place;
  }
  return best;
}

// Gives what it risks by that.
int Valuation::offer_staying(int danger) {
  const UnitState& unit = *unit_;
  const bool reloads = unit.conditions.unloaded && unit.has_move;
  const bool braces = board_.stats(unit).braces && unit.is_fresh() && unit.engaged == 0 && !reloads;
  const int risk = outlook_.risk_of(braces ? danger * 3 / 4 : danger);
  // Of equals it stays. A shooter that stays in a melee loses its next shot too.
  const int value = 1 + worth_of_place(unit.tile, need_from(unit.tile)) - risk +
                    (reloads ? own().harm / 8 : 0) -
                    (board_.is_pinned(unit) && board_.is_held(unit) ? own().harm : 0);
  offer(reloads  ? Deed::reload
        : braces ? Deed::brace
                 : Deed::wait,
        unit.tile, {}, 0, is_told_to_close() ? last_resort : value);
  return risk;
}

void Valuation::offer_moves() {
  const UnitState& unit = *unit_;
  const int risk = offer_staying(outlook_.danger_at(unit.tile));
  const auto offer_off_way = [&](Tile tile) { offer_move(tile, need_from(tile)); };
  // In any stance, a shooter may get out of a melee.
  if (stance_ && board_.is_pinned(unit) && unit.is_fresh())
    for_each_refuge(movement_, offer_off_way);
  if (!may_move()) return;
  if (stance_) {
    if (is_told_to_close()) offer_way();
    if (!unit.has_action && is_told(Stance::skirmish) && shoots()) offer_skirmish();
    return;
  }
  if (quarry_) offer_way();
  if (risk > 0 || unit.engaged != 0) {
    for_each_refuge(movement_, offer_off_way);
    if (unit.is_fresh() && unit.engaged == 0) for_each_refuge(2 * movement_, offer_off_way);
  }
  for_each_post(unit.moves_left() * movement_, risk > 0, offer_off_way);
}

void Valuation::offer_way() {
  const UnitState& unit = *unit_;
  const bool may_run =
      unit.is_fresh() && !unit.conditions.manning && (!stance_ || is_told(Stance::run));
  const int march = unit.moves_left() * movement_;
  const int most = may_run ? board_.stats(unit).run_multiple * movement_ : march;
  const Ways::Step* furthest = nullptr;
  for (const Ways::Step& next : ways_.steps() | std::views::reverse) {
    if (next.cost > most || !board_.can_stop(unit, next.tile)) continue;
    if (furthest == nullptr) furthest = &next;
    if (next.cost <= march && (!stance_ || furthest == &next))
      offer_move(next.tile, quarry_->need - next.cost);
  }
  if (furthest == nullptr || furthest->cost <= march) return;
  const int fatigue =
      unit.conditions.fatigued ? 0 : weighed(outlook_.stake(unit).worth, weights_->fatigue);
  if (!could_be_best(worth_of_place(furthest->tile, quarry_->need - furthest->cost) - fatigue))
    return;
  // Its foes were picked for two moves.
  outlook_.look(unit, *weights_, furthest->cost);
  const int harm = outlook_.danger_at(furthest->tile) * 5 / 4;
  offer(Deed::run, furthest->tile, {}, furthest->cost,
        worth_of_place(furthest->tile, quarry_->need - furthest->cost) - outlook_.risk_of(harm) -
            fatigue - parting());
}

// As in a duel, it steps back as far as keeps the nearest enemy within its reach.
void Valuation::offer_skirmish() {
  const auto nearest_to = [&](Tile tile) {
    int tiles = DistanceField::far;
    for (const UnitState* enemy : board_.standing(enemy_of(unit_->side)))
      tiles = std::min(tiles, distance(tile, enemy->tile));
    return tiles;
  };
  const int now = nearest_to(unit_->tile);
  const int stay = best_.value;
  const int movement = std::min(movement_, board_.stats(*unit_).reach - now);
  if (movement <= 0 || unit_->engaged != 0) return;
  for_each_refuge(movement, [&](Tile tile) {
    if (const int gained = nearest_to(tile) - now; gained > 0)
      offer(Deed::wait, tile, {}, movement, stay + gained);
  });
}

void Valuation::offer_move(Tile to, int need) {
  const UnitState& unit = *unit_;
  const int place = worth_of_place(to, need);
  if (!could_be_best(place)) return;
  const int value = place - outlook_.risk_of(outlook_.danger_at(to));
  const bool is_one_move = distance(unit.tile, to) <= movement_ && unit.is_fresh();
  if (is_one_move && parting() > 0) return offer(Deed::disengage, to, {}, movement_, value);
  if (is_one_move && unit.conditions.unloaded)
    offer(Deed::reload, to, {}, movement_, value + own().harm / 8);
  offer(Deed::wait, to, {}, unit.moves_left() * movement_, value - parting());
}

void Valuation::offer_steps() {
  const UnitState& unit = *unit_;
  const UnitState* const target = board_.enemy_at(step(unit.tile, unit.facing), unit.side);
  const bool is_answered = setup_.combat.cavalry_escapes_retaliation && target != nullptr &&
                           board_.would_retaliate(*target, opposite(unit.facing));
  int stay = worth_of_ending_at(unit.tile, 0);
  if (is_answered) stay -= gain_from(*target, unit, d20::Attack::retaliation).worth;
  // What it lets go of is free to shoot, or to go for others.
  for (const Direction way : every<Direction>()) {
    const UnitState* const enemy = unit.is_engaged(way) ? board_.at(step(unit.tile, way)) : nullptr;
    if (enemy == nullptr || !enemy->stands() || enemy->engaged != bit_of(opposite(way))) continue;
    stay += worth_of_pinning(*enemy);
  }
  offer(Deed::step, unit.tile, {}, 0, stay);
  if (!may_move()) return;

  // With its move left, it can then ride clear.
  const int tiles = setup_.combat.cavalry_step;
  for (const Direction way : board_.ways(unit.side)) {
    const Tile tile = step(unit.tile, way, tiles);
    if (tiles == 0 || !setup_.ground.contains(tile) || !board_.can_stop(unit, tile)) continue;
    offer(Deed::step, tile, {}, tiles,
          unit.has_move ? worth_of_place(tile, 0) : worth_of_ending_at(tile, 0));
  }
}

}  // namespace sandtable::detail::grid
