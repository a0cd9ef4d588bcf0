#include "battle/grid/policy/ways.hpp"

#include <algorithm>
#include <utility>

#include "base/contains.hpp"
#include "battle/grid/policy/lanes.hpp"
#include "battle/grid/sight.hpp"

namespace sandtable::detail::grid {

bool Ways::Kept::is_outdated(std::uint64_t now, const Ground& ground) {
  if (std::exchange(key, now) == now) return false;
  field.restart(ground);
  return true;
}

std::optional<int> Ways::straight(const UnitState& unit, Goal goal) {
  if (const std::optional<int> need = straight_to_stand(unit, goal)) return need;
  if (goal.reach != 1) return std::nullopt;
  // The sides of it are tried from the nearest.
  const int tiles = distance(unit.tile, goal.tile);
  for (const int wanted : {tiles - 1, tiles + 1}) {
    for (const Direction way : board_.ways(unit.side)) {
      const Tile tile = step(goal.tile, way);
      if (distance(unit.tile, tile) != wanted || !board_.can_stop(unit, tile)) continue;
      if (const std::optional<int> need = straight_to_stand(unit, {tile, 0})) return need;
    }
  }
  return std::nullopt;
}

std::optional<int> Ways::straight_to_stand(const UnitState& unit, Goal goal) {
  const int need = std::max(0, distance(unit.tile, goal.tile) - goal.reach);
  const int furthest = board_.furthest_move(unit);
  // In the open, whoever is in the way further on will have moved by the time that it comes there.
  const int steps = board_.setup().is_open ? std::min(need, furthest) : need;
  steps_.clear();
  followed_ = nullptr;
  end_ = goal.tile;
  Step last{unit.tile, 0};
  const bool is_clear = paths_.walk_straight(unit, goal.tile, steps, [&](Tile tile) {
    last = {tile, last.cost + 1};
    if (last.cost <= furthest) steps_.push_back(last);
  });
  if (!is_clear) return std::nullopt;
  if (steps < need || board_.can_stop(unit, last.tile)) return need;
  // A shooter can go past the friend that is in its place.
  return goal.reach > 2 ? straight_to_stand(unit, {goal.tile, distance(last.tile, goal.tile) - 1})
                        : std::nullopt;
}

int Ways::beeline(const UnitState& unit, Goal goal) {
  Tile end = goal.tile;
  for (int least = beyond_any_field; const Direction way : board_.ways(unit.side)) {
    const Tile side = step(goal.tile, way);
    if (goal.reach > 1 || !board_.can_stop(unit, side) || distance(unit.tile, side) >= least)
      continue;
    end = side;
    least = distance(unit.tile, side);
  }
  const int tiles = distance(unit.tile, end);
  const int need = end != goal.tile ? tiles : std::max(0, tiles - goal.reach);

  followed_ = nullptr;
  end_ = end;
  // A shooter can go past the friend that is in its place.
  steps_.resize(static_cast<std::size_t>(
      std::min({need + (goal.reach > 2 && need > 0 ? 1 : 0), tiles, board_.furthest_move(unit)})));
  Step last{unit.tile, 0};
  for (Heading heading(unit.tile, end, board_.ways(unit.side)); Step & next : steps_) {
    Heading::Leg& leg = heading.longer();
    --leg.steps;
    next = last = {leg.after(last.tile), last.cost + 1};
  }
  return need;
}

template <class Visit>
void Ways::for_each_stand(const Goal& goal, Visit visit) const {
  const Ground& ground = board_.setup().ground;
  const int most = std::min(goal.tile.y + goal.reach, ground.depth() - 1);
  for (int y = std::max(0, goal.tile.y - goal.reach); y <= most; ++y) {
    const int rest = goal.reach - std::abs(y - goal.tile.y);
    if (goal.tile.x >= rest) visit(Tile{goal.tile.x - rest, y});
    if (rest > 0 && goal.tile.x + rest < ground.width()) visit(Tile{goal.tile.x + rest, y});
  }
}

const DistanceField& Ways::field_for(const UnitState& unit, std::span<const Goal> goals) {
  const auto for_each_seed = [&](auto visit) {
    for (const Goal& goal : goals) {
      for_each_stand(goal, [&](Tile tile) {
        if (board_.admits(tile, unit))
          visit(tile, goal.aversion + (board_.can_stop(unit, tile) ? 0 : goal.queue));
      });
    }
  };
  std::uint64_t key = mix(board_.ground_key(), unit.side, board_.flies(unit), unit.unslowed.bits,
                          unit.footing.bits);
  for_each_seed([&](Tile tile, int cost) { key += mix(tile.x, tile.y, cost); });
  for (const int id : board_.order(enemy_of(unit.side))) {
    const UnitState& enemy = board_.unit(id);
    if (enemy.is_on_field()) key += mix(enemy.tile.x, enemy.tile.y);
  }

  Kept& kept = to_goals_[static_cast<std::size_t>(unit.kind) % to_goals_.size()];
  DistanceField& field = kept.field;
  if (kept.is_outdated(key, board_.setup().ground))
    for_each_seed([&](Tile tile, int cost) { field.reach(tile, cost); });
  field.spread(
      board_.ways(unit.side),
      [&](Tile /*later*/, Tile earlier) {
        return board_.can_pass(unit, earlier) ? board_.cost_to_leave(unit, earlier) : barred;
      },
      [&] { return field[unit.tile]; });
  return field;
}

// The next best goal is mostly as good as a way round to the best.
std::optional<int> Ways::to_any(const UnitState& unit, std::span<Goal> goals) {
  constexpr std::size_t most_tries = 3;
  const auto cost_of = [&](const Goal& goal) {
    return distance(unit.tile, goal.tile) - goal.reach + goal.aversion;
  };
  std::span<Goal> untried = goals;
  for (std::size_t tries = 0; tries < most_tries && !untried.empty();
       untried = untried.subspan(1)) {
    std::swap(untried.front(), *std::ranges::min_element(untried, {}, cost_of));
    if (!has_room_beside(untried.front().tile, unit)) continue;
    if (const std::optional<int> need = short_way(unit, untried.front())) return need;
    ++tries;
  }
  return round_to(unit, goals);
}

std::optional<int> Ways::round_to(const UnitState& unit, std::span<const Goal> goals) {
  const DistanceField& field = field_for(unit, goals);
  if (field[unit.tile] == DistanceField::far) return std::nullopt;
  return descend(field, unit, std::nullopt).cost;
}

Ways::Step Ways::descend(const DistanceField& field, const UnitState& unit,
                         std::optional<Goal> goal) {
  steps_.clear();
  followed_ = &field;
  const int furthest = board_.furthest_move(unit);
  const std::span<const Direction> ways = board_.ways(unit.side);
  Step last{unit.tile, 0};
  while (!goal || distance(last.tile, goal->tile) > goal->reach) {
    const int cost = board_.cost_to_leave(unit, last.tile);
    const auto onward = std::ranges::find_if(ways, [&](Direction way) {
      const Tile next = step(last.tile, way);
      return field[next] == field[last.tile] - cost && board_.can_pass(unit, next);
    });
    if (onward == ways.end()) break;
    last = {step(last.tile, *onward), last.cost + cost};
    // The slowest unit can still leave difficult ground.
    if (steps_.empty()) {
      steps_.push_back({last.tile, std::min(cost, board_.movement(unit))});
    } else if (last.cost <= furthest) {
      steps_.push_back(last);
    }
  }
  end_ = last.tile;
  return last;
}

// It knows nothing of units, so it serves for every trial.
const DistanceField& Ways::field_to(Tile tile, const UnitState& unit) {
  constexpr std::size_t most_tiles = 1 << 19;
  const Setup& setup = board_.setup();
  if (to_tiles_.empty())
    to_tiles_.resize(std::clamp<std::size_t>(most_tiles / setup.ground.size(), 1, 1'024));
  const std::uint64_t key =
      mix(board_.ground_key(), tile.x, tile.y, unit.footing.bits, unit.unslowed.bits);
  Kept& kept = to_tiles_[key % to_tiles_.size()];
  DistanceField& field = kept.field;
  if (kept.is_outdated(key, setup.ground)) field.reach(tile, 0);
  field.spread(
      every<Direction>(),
      [&](Tile /*later*/, Tile earlier) {
        return board_.has_footing(earlier, unit) ? board_.cost_to_leave(unit, earlier) : barred;
      },
      [&] { return std::min(field[unit.tile], distance(unit.tile, tile) + short_way_round + 1); });
  return field;
}

std::optional<int> Ways::short_way(const UnitState& unit, Goal goal) {
  if (board_.setup().is_open || board_.flies(unit) || goal.reach > 1) return straight(unit, goal);
  const DistanceField& field = field_to(goal.tile, unit);
  if (field[unit.tile] > distance(unit.tile, goal.tile) + short_way_round) return std::nullopt;
  const Step last = descend(field, unit, goal);
  if (distance(last.tile, goal.tile) <= goal.reach && board_.can_stop(unit, last.tile))
    return last.cost;
  return straight(unit, goal);
}

std::optional<int> Ways::to_vantage(const UnitState& unit) {
  constexpr int most_moves = 8;
  const int reach = board_.stats(unit).reach;
  const int movement = most_moves * board_.movement(unit);
  targets_.clear();
  for (const UnitState* enemy : board_.standing(enemy_of(unit.side))) {
    if (distance(unit.tile, enemy->tile) <= reach + movement && board_.can_shoot_at(unit, *enemy) &&
        !board_.is_behind_gear(*enemy))
      targets_.push_back(enemy->tile);
  }
  if (targets_.empty()) return std::nullopt;
  const std::optional<Tile> vantage = paths_.first_tile(unit, movement, [&](Tile tile) {
    return std::ranges::any_of(targets_, [&](Tile target) {
      return distance(tile, target) <= reach && sees(unit, tile, target, board_);
    });
  });
  return vantage ? to(unit, {*vantage, 0}) : std::nullopt;
}

int Ways::toll_at(Tile tile, Means means) {
  constexpr int of_a_guard = 3 * patience;
  const Setup& setup = board_.setup();
  const Terrain terrain = board_.terrain(tile);
  const Side attacker = enemy_of(setup.field.defender);

  if (is_walkable(terrain) && board_.has_footing(tile, attacker)) {
    const bool is_guarded =
        means != Means::waiting && gaps_.contain(tile) &&
        (board_.enemy_at(tile, attacker) != nullptr || board_.is_beside_enemy(tile, attacker));
    return terrain.cost + (is_guarded ? of_a_guard : 0);
  }
  if (means == Means::tower) return is_wall(terrain) ? patience : barred;
  return is_structure(terrain) ? 2 + std::min(setup.kind_of(terrain).stats.health / 4, 50) : barred;
}

const DistanceField& Ways::siege_field(Tile from, Means means) {
  const Field& place = board_.setup().field;
  const auto for_each_seed = [&](auto visit) {
    if (place.objective) return visit(*place.objective);
    for (const UnitState* unit : board_.standing(place.defender)) visit(unit->tile);
  };
  std::uint64_t key = mix(board_.ground_key());
  for_each_seed([&](Tile tile) { key += mix(tile.x, tile.y); });
  for (const int id :
       means != Means::waiting ? board_.order(place.defender) : std::span<const int>()) {
    const UnitState& guard = board_.unit(id);
    if (guard.is_on_field()) key += mix(guard.tile.x, guard.tile.y, guard.status);
  }
  Kept& kept = in_siege_.at(static_cast<std::size_t>(means));
  DistanceField& field = kept.field;
  if (kept.is_outdated(key, board_.setup().ground))
    for_each_seed([&](Tile tile) { field.reach(tile, 0); });
  field.spread(
      every<Direction>(), [&](Tile /*later*/, Tile earlier) { return toll_at(earlier, means); },
      [&] { return field[from]; });
  return field;
}

std::optional<Tile> Ways::next_in_siege(const DistanceField& field, Tile tile, Means means) {
  if (field[tile] == 0 || field[tile] == DistanceField::far) return std::nullopt;
  for (const Direction way : board_.ways(enemy_of(board_.setup().field.defender))) {
    if (field[step(tile, way)] == field[tile] - toll_at(tile, means)) return step(tile, way);
  }
  return std::nullopt;
}

std::optional<Tile> Ways::structure_in_the_way(Tile from, Means means) {
  if (board_.setup().structures.empty()) return std::nullopt;
  const DistanceField& field = siege_field(from, means);
  std::optional<Tile> tile = from;
  while (tile && !is_structure(board_.terrain(*tile))) tile = next_in_siege(field, *tile, means);
  // A tower opens a way, and destroys nothing.
  return means == Means::tower && tile && field[*tile] == 0 ? std::nullopt : tile;
}

std::span<const Tile> Ways::posts() {
  std::uint64_t key = mix(board_.ground_key(), board_.ways(Side::a)[1], board_.ways(Side::b)[1]);
  for (const UnitState& unit : board_.state().units)
    key += mix(unit.id, unit.tile.x, unit.tile.y, unit.status, unit.conditions.manning,
               unit.gear_health > 0);
  if (std::exchange(posts_key_, key) == key) return posts_;
  posts_.clear();
  for (const UnitState* enemy : board_.standing(enemy_of(board_.setup().field.defender))) {
    if (board_.kind(*enemy).is(UnitType::artillery)) continue;
    if (const auto post = post_against(*enemy); post && !contains(posts_, *post))
      posts_.push_back(*post);
  }
  return posts_;
}

std::optional<Tile> Ways::post_against(const UnitState& enemy) {
  const bool has_tower = enemy.conditions.manning && board_.kind(enemy).equipment.bridges;
  const Means means = has_tower ? Means::tower : Means::waiting;
  const DistanceField& field = siege_field(enemy.tile, means);
  // An attacker that stands in a gap can still be kept in it.
  const auto is_taken_gap = [&](Tile tile) {
    return board_.enemy_at(tile, enemy_of(enemy.side)) != nullptr && gaps_.contain(tile);
  };
  bool is_past_barrier = is_taken_gap(enemy.tile);
  std::optional<Tile> tile =
      board_.flies(enemy) ? std::nullopt : next_in_siege(field, enemy.tile, means);
  for (; tile; tile = next_in_siege(field, *tile, means)) {
    const bool is_closed = is_structure(board_.terrain(*tile));
    if (is_closed && std::ranges::none_of(board_.standing(enemy.side), [&](const UnitState* any) {
          return board_.can_breach(*any);
        }))
      return std::nullopt;
    if (is_closed || is_taken_gap(*tile)) {
      is_past_barrier = true;
    } else if (is_past_barrier || gaps_.contain(*tile)) {
      return tile;
    }
  }
  return board_.setup().field.objective;
}

const DistanceField& Ways::enemy_steps(const UnitState& unit) {
  const Side enemy_side = enemy_of(unit.side);
  const std::span<const Tile> held = gaps_.held_by(unit.side, &unit);
  const auto for_each_seed = [&](auto visit) {
    for (const UnitState* enemy : board_.standing(enemy_side)) {
      if (has_melee_weapon(board_.stats(*enemy).type)) visit(enemy->tile);
    }
  };
  std::uint64_t key = mix(board_.ground_key(), unit.side, 0, 0);
  for (const Tile tile : held) key += mix(tile.x, tile.y);
  for_each_seed([&](Tile tile) { key += mix(tile.x, tile.y, 0); });
  DistanceField& field = approach_.field;
  if (approach_.is_outdated(key, board_.setup().ground))
    for_each_seed([&](Tile tile) { field.reach(tile, 0); });
  field.spread(
      every<Direction>(),
      [&](Tile /*from*/, Tile to) {
        return board_.has_footing(to, enemy_side) && !contains(held, to) ? 1 : barred;
      },
      [] { return DistanceField::far; });
  return field;
}

}  // namespace sandtable::detail::grid
