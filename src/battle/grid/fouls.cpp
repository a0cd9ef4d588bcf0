#include "battle/grid/fouls.hpp"

#include <utility>

#include "battle/grid/pathfinder.hpp"

namespace sandtable::detail::grid {
namespace {

using Foul = std::string_view;

constexpr Foul no_action = "it has used its action";
constexpr Foul no_move = "it has used its move";

class FoulFinder {
 public:
  explicit FoulFinder(const Board& board)
      : board_(board), turn_(board.turn()), unit_(board.unit(turn_.unit)) {}

  Foul operator()(const EndTurn& /*action*/) const { return {}; }

  Foul operator()(const Walk& walk) const {
    Tile tile = unit_.tile;
    for (const Direction way : walk.steps) {
      tile = step(tile, way);
      if (!board_.can_pass(unit_, tile)) return "its way is blocked";
    }
    if (tile == unit_.tile || !board_.can_stop(unit_, tile)) return "it cannot stop there";
    if (unit_.lets_go) return "it is letting go of its equipment";
    if (unit_.is(UnitType::artillery) && turn_.has_acted)
      return "artillery moves or shoots, never both";

    const bool runs = walk.gait == Walk::Gait::run;
    if (runs && unit_.conditions.manning) return "a crew cannot run with its equipment";
    if ((runs || walk.gait == Walk::Gait::disengage) && !turn_.is_fresh())
      return "that takes the whole turn";
    int moves = (turn_.has_used_move ? 0 : 1) + (turn_.has_acted ? 0 : 1);
    if (walk.gait == Walk::Gait::disengage) moves = 1;
    if (runs) moves = unit_.stats->run_multiple;
    return is_within(moves * unit_.movement(), walk, unit_, board_) ? Foul() : "it is too far";
  }

  Foul operator()(const Melee& melee) const {
    if (turn_.has_acted) return no_action;
    if (unit_.is(UnitType::artillery)) return "artillery makes no melee attack";
    return board_.enemy_at(step(unit_.tile, melee.way), unit_.side) != nullptr
               ? Foul()
               : "no enemy is there";
  }

  Foul operator()(const Shoot& shot) const {
    if (!is_on_field(shot.target) || board_.unit(shot.target).side == unit_.side)
      return "no enemy is there";
    const UnitState& target = board_.unit(shot.target);
    return board_.can_shoot_at(unit_, target) ? foul_in_shot_at(target.tile)
                                              : "the target is in cover";
  }

  Foul operator()(const Batter& batter) const {
    if (!board_.setup().ground.contains(batter.tile)) return "that is off the field";
    if (is_structure(board_.terrain(batter.tile))) {
      if (unit_.side == board_.setup().field.defender) return "the walls are its own";
    } else if (board_.owner_of_gear_at(batter.tile, unit_.side) == nullptr) {
      return "no structure or equipment is there";
    }
    if (batter.with_ram ? !unit_.conditions.manning || unit_.params->equipment.ram.damage == 0
                        : !unit_.params->besieges)
      return "only a ram or a siege attacker harms a structure or equipment";
    const bool shoots = unit_.stats->shoots && !batter.with_ram &&
                        (unit_.engaged == 0 || unit_.is(UnitType::artillery));
    return shoots ? foul_in_shot_at(batter.tile) : foul_in_reaching(batter.tile);
  }

  Foul operator()(const Dock& dock) const {
    if (!unit_.conditions.manning || !unit_.params->equipment.bridges) return "it mans no tower";
    const Foul foul = foul_in_reaching(dock.wall);
    if (!foul.empty()) return foul;
    return board_.terrain(dock.wall) == Terrain::wall ? Foul() : "no wall is there";
  }

  Foul operator()(const Reload& /*action*/) const {
    if (turn_.has_used_move) return no_move;
    return unit_.conditions.unloaded ? Foul() : "it is loaded";
  }

  Foul operator()(const Brace& /*action*/) const {
    if (!unit_.stats->braces) return "it lacks the quality brace";
    return turn_.is_fresh() ? Foul() : "that takes the whole turn";
  }

  Foul operator()(const PutDown& /*action*/) const {
    if (turn_.has_acted) return no_action;
    return unit_.gear_health > 0 && !unit_.gear_at ? Foul() : "it carries no equipment";
  }

  Foul operator()(const TakeUp& /*action*/) const {
    return unit_.gear_on_field() == unit_.tile && !unit_.conditions.manning
               ? Foul()
               : "nothing of its own is there to take up";
  }

  Foul operator()(const LetGo& /*action*/) const {
    if (turn_.has_used_move) return no_move;
    return unit_.conditions.manning ? Foul() : "it mans nothing";
  }

  Foul operator()(const Face& /*action*/) const {
    return turn_.has_turned ? "it has made its change of facing" : Foul();
  }

  Foul operator()(const GiveOrders& given) const {
    if (!is_on_field(given.unit)) return "no such unit is on the field";
    const UnitState& unit = board_.unit(given.unit);
    if (unit.side != unit_.side || !unit.stands()) return "only a standing friend takes orders";
    const bool is_open = unit.params->by_stance[given.orders.stance] != nullptr &&
                         given.orders.doctrine != Doctrine::lookahead;
    return is_open ? Foul() : "those orders are not open to it";
  }

 private:
  [[nodiscard]] bool is_on_field(int id) const {
    return id >= 0 && id < std::ssize(board_.state().units) && board_.unit(id).is_on_field();
  }

  [[nodiscard]] Foul foul_in_reaching(Tile tile) const {
    if (turn_.has_acted) return no_action;
    return distance(unit_.tile, tile) == 1 ? Foul() : "it is not adjacent";
  }

  [[nodiscard]] Foul foul_in_shot_at(Tile tile) const {
    if (turn_.has_acted) return no_action;
    if (!unit_.stats->shoots) return "it does not shoot";
    if (unit_.engaged != 0) return "an engaged unit cannot shoot";
    if (unit_.conditions.unloaded) return "it must reload";
    if (unit_.is(UnitType::artillery) && turn_.has_walked)
      return "artillery moves or shoots, never both";
    if (unit_.is(UnitType::artillery) && unit_.gear_at) return "it has left its engine";
    return distance(unit_.tile, tile) <= unit_.stats->reach ? Foul() : "it is out of reach";
  }

  const Board& board_;
  const Turn& turn_;
  const UnitState& unit_;
};

}  // namespace

std::string_view foul_in(const UnitAction& action, const Board& board) {
  if (board.state().outcome) return "the battle is over";
  return std::visit(FoulFinder(board), action);
}

bool is_within(int movement, const Walk& walk, const UnitState& unit, const Board& board) {
  if (board.setup().field.map.empty()) return std::ssize(walk.steps) <= movement;
  Tile tile = unit.tile;
  for (bool is_first = true; const Direction way : walk.steps) {
    if (!Pathfinder::spend(movement, board.cost_to_leave(unit, tile),
                           std::exchange(is_first, false)))
      return false;
    tile = step(tile, way);
  }
  return true;
}

}  // namespace sandtable::detail::grid
