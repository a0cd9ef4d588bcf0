#include "battle/grid/policy/ways.hpp"

#include <algorithm>
#include <utility>

#include "base/contains.hpp"
#include "battle/grid/policy/gap.hpp"

namespace sandtable::detail::grid {

bool Ways::Kept::is_outdated(std::uint64_t now, const Ground& ground) {
  if (std::exchange(key, now) == now) return false;
  field.restart(ground);
  return true;
}

int Ways::furthest_for(const UnitState& unit) const {
  return board_.movement(unit) * std::max(2, board_.stats(unit).run_multiple);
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
  const int furthest = furthest_for(unit);
  // In the open, whoever is in the way further on will have moved by the time that it comes there.
  const int steps = board_.setup().is_open ? std::min(need, furthest) : need;
  steps_.clear();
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
        if (board_.admits(tile, unit.side))
          visit(tile, goal.aversion + (board_.can_stop(unit, tile) ? 0 : goal.queue));
      });
    }
  };
  std::uint64_t key =
      mix(board_.ground_changes(), unit.side, board_.flies(unit), unit.ignores_difficult);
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

// In the open, the next best goal is mostly as good as a way round to the best.
std::optional<int> Ways::to_any(const UnitState& unit, std::span<Goal> goals) {
  constexpr std::size_t most_tries = 3;
  const auto cost_of = [&](const Goal& goal) {
    return distance(unit.tile, goal.tile) - goal.reach + goal.aversion;
  };
  std::span<Goal> untried = goals;
  for (std::size_t tries = 0; board_.setup().is_open && tries < most_tries && !untried.empty();
       untried = untried.subspan(1)) {
    std::swap(untried.front(), *std::ranges::min_element(untried, {}, cost_of));
    if (!has_room_beside(untried.front().tile, unit)) continue;
    if (const std::optional<int> need = straight(unit, untried.front())) return need;
    ++tries;
  }
  return round_to(unit, goals);
}

std::optional<int> Ways::round_to(const UnitState& unit, std::span<const Goal> goals) {
  steps_.clear();
  const DistanceField& field = field_for(unit, goals);
  if (field[unit.tile] == DistanceField::far) return std::nullopt;
  const int furthest = furthest_for(unit);
  const std::span<const Direction> ways = board_.ways(unit.side);
  for (Step last{unit.tile, 0};;) {
    const int cost = board_.cost_to_leave(unit, last.tile);
    const auto onward = std::ranges::find(
        ways, field[last.tile] - cost, [&](Direction way) { return field[step(last.tile, way)]; });
    if (onward == ways.end()) return last.cost;
    last = {step(last.tile, *onward), last.cost + cost};
    // The slowest unit can still leave difficult ground.
    if (steps_.empty()) {
      steps_.push_back({last.tile, std::min(cost, board_.movement(unit))});
    } else if (last.cost <= furthest) {
      steps_.push_back(last);
    }
  }
}

int Ways::toll_at(Tile tile, Means means) {
  constexpr int of_a_guard = 3 * patience;
  const Setup& setup = board_.setup();
  const Terrain terrain = board_.terrain(tile);
  if (is_walkable(terrain)) {
    const Side attacker = enemy_of(setup.field.defender);
    const bool is_guarded =
        means != Means::waiting && is_gap(tile) &&
        (board_.enemy_at(tile, attacker) != nullptr || board_.is_beside_enemy(tile, attacker));
    return (terrain == Terrain::difficult ? setup.rules.difficult_cost : 1) +
           (is_guarded ? of_a_guard : 0);
  }
  if (means == Means::tower) return terrain == Terrain::wall ? patience : barred;
  return is_structure(terrain) ? 2 + std::min(setup.kind_of(terrain).stats.health / 4, 50) : barred;
}

const DistanceField& Ways::siege_field(Tile from, Means means) {
  const Field& place = board_.setup().field;
  const auto for_each_seed = [&](auto visit) {
    if (place.objective) return visit(*place.objective);
    for (const UnitState* unit : board_.standing(place.defender)) visit(unit->tile);
  };
  std::uint64_t key = mix(board_.ground_changes());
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
  std::uint64_t key =
      mix(board_.ground_changes(), board_.ways(Side::a)[1], board_.ways(Side::b)[1]);
  for (const UnitState& unit : board_.state().units)
    key += mix(unit.id, unit.tile.x, unit.tile.y, unit.status, unit.conditions.manning);
  if (std::exchange(posts_key_, key) == key) return posts_;
  posts_.clear();
  for (const UnitState* enemy : board_.standing(enemy_of(board_.setup().field.defender))) {
    if (board_.kind(*enemy).is(UnitType::artillery)) continue;
    if (const Tile post = post_against(*enemy); !contains(posts_, post)) posts_.push_back(post);
  }
  return posts_;
}

Tile Ways::post_against(const UnitState& enemy) {
  const bool has_tower = enemy.conditions.manning && board_.kind(enemy).equipment.bridges;
  const Means means = has_tower ? Means::tower : Means::waiting;
  const DistanceField& field = siege_field(enemy.tile, means);
  bool is_past_structure = false;
  std::optional<Tile> tile =
      board_.flies(enemy) ? std::nullopt : next_in_siege(field, enemy.tile, means);
  for (; tile; tile = next_in_siege(field, *tile, means)) {
    if (is_structure(board_.terrain(*tile))) {
      is_past_structure = true;
    } else if (is_past_structure || is_gap(*tile)) {
      return *tile;
    }
  }
  return *board_.setup().field.objective;
}

bool Ways::is_gap(Tile tile) {
  if (gaps_.size() == 0) gaps_ = {board_.setup().ground.width(), board_.setup().ground.depth()};
  const auto now = static_cast<std::uint32_t>(2 * board_.ground_changes());
  if ((gaps_[tile] & ~1U) != now) {
    const auto is_free = [&](Tile other) { return is_walkable(board_.terrain(other)); };
    gaps_[tile] = now + (lies_in_gap(tile, board_.setup(), is_free, round_gap_) ? 1 : 0);
  }
  return gaps_[tile] != now;
}

void Ways::follow_enemies_of(const UnitState& unit, Stoppers stoppers, bool to_the_end) {
  const Side enemy_side = enemy_of(unit.side);
  const auto is_held = [&](const UnitState* holder) {
    return holder != nullptr && holder->side == unit.side && holder->id != unit.id &&
           holder->stands() && (stoppers == Stoppers::all_friends || is_gap(holder->tile));
  };
  std::uint64_t key = mix(board_.ground_changes(), unit.side, 0, 0);
  for (const UnitState* holder : board_.standing(unit.side))
    key += is_held(holder) ? mix(holder->tile.x, holder->tile.y) : 0;
  int furthest = 0;
  for (const UnitState* enemy : board_.standing(enemy_side)) {
    if (!has_melee_weapon(board_.stats(*enemy).type)) continue;
    key += mix(enemy->tile.x, enemy->tile.y, enemy->kind);
    furthest = std::max(furthest, board_.stats(*enemy).movement);
  }
  if (approach_.is_outdated(key, board_.setup().ground)) {
    for (const UnitState* enemy : board_.standing(enemy_side)) {
      if (has_melee_weapon(board_.stats(*enemy).type)) approach_.field.reach(enemy->tile, 0);
    }
  }
  approach_.field.spread(
      every<Direction>(),
      [&](Tile from, Tile to) {
        if (!board_.has_footing(to, enemy_side) || is_held(board_.at(to))) return barred;
        return board_.terrain(from) == Terrain::difficult ? board_.setup().rules.difficult_cost : 1;
      },
      [&] { return to_the_end ? DistanceField::far : furthest + 1; });
}

}  // namespace sandtable::detail::grid
