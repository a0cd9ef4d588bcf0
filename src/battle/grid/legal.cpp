#include "battle/grid/legal.hpp"

#include <algorithm>

#include "base/contains.hpp"
#include "battle/grid/blows.hpp"
#include "battle/grid/bursts.hpp"
#include "battle/grid/sight.hpp"

namespace sandtable::detail::grid {
namespace {

using Foul = std::string_view;

constexpr Foul no_action = "it has used its action";
constexpr Foul no_move = "it has used its move";
constexpr Foul whole_turn = "that takes the whole turn";
constexpr Foul no_enemy = "no enemy is there";
constexpr Foul moves_or_shoots = "artillery moves or shoots, never both";

class FoulFinder {
 public:
  FoulFinder(const Action& action, const Board& board, Paths& paths)
      : action_(action),
        board_(board),
        paths_(paths),
        unit_(board.unit(action.unit)),
        kind_(board.kind(unit_)),
        walks_(action.to != unit_.tile) {}

  Foul find() {
    if (const UnitState* const routed = board_.shattering()) return in_pursuit_of(*routed);
    if (action_.deed == Deed::pursue) return "no unit has shattered";
    if (unit_.side != board_.state().acting) return "it is the other side's turn";
    if (!unit_.stands() || unit_.is_done()) return "it has had its turn";
    if (board_.state().actor != nobody && board_.state().actor != unit_.id)
      return "another unit has yet to finish its turn";
    if (unit_.may_step != (action_.deed == Deed::step))
      return unit_.may_step ? "it must first step back, or decline to" : "it has earned no step";
    if (!is_attack(action_.deed) && action_.facing != unit_.facing && !unit_.has_action)
      return "it changes its facing before its action, and not after";
    const Foul foul = in_deed();
    return foul.empty() && walks_ ? in_walk() : foul;
  }

 private:
  [[nodiscard]] Foul in_pursuit_of(const UnitState& routed) const {
    if (action_.deed != Deed::pursue || action_.target != routed.tile)
      return "a unit has shattered, and its enemies must first say who pursues";
    const unsigned able = who_may_pursue(routed, board_);
    if ((action_.pursuers & ~able) != 0)
      return "only a unit that is engaged with no other enemy, and mans nothing, may pursue";
    const bool is_among = distance(unit_.tile, routed.tile) == 1 &&
                          ((action_.pursuers != 0 ? action_.pursuers : able) &
                           bit_of(way_between(routed.tile, unit_.tile))) != 0;
    return is_among ? Foul() : "it is not one of the pursuers";
  }

  Foul in_walk() {
    if (unit_.is_rooted) return "it cannot move in this turn";
    if (unit_.lets_go) return "it is letting go of its equipment";
    if (!board_.can_stop(unit_, action_.to)) return "it cannot stop there";
    return paths_.reaches(unit_, action_.to, movement_left(action_.deed, unit_, board_))
               ? Foul()
               : "it cannot get that far";
  }

  [[nodiscard]] Foul in_deed() const {
    if (action_.deed >= Deed::put_down && action_.deed <= Deed::use && !unit_.has_action)
      return no_action;
    switch (action_.deed) {
      case Deed::run:
      case Deed::disengage:
      case Deed::brace:
        return unit_.is_fresh() ? in_whole_turn() : whole_turn;
      case Deed::reload:
      case Deed::let_go:
      case Deed::take_up:
      case Deed::put_down:
        return in_handling();
      case Deed::melee:
        if (kind_.is(UnitType::artillery)) return "artillery makes no melee attack";
        return target() != nullptr ? in_melee() : no_enemy;
      case Deed::shoot:
        if (target() == nullptr) return no_enemy;
        if (board_.is_shielded_by_melee(*target())) return "nobody may shoot into a melee";
        return board_.can_shoot_at(unit_, *target()) ? in_shot() : "the target is in cover";
      case Deed::batter:
      case Deed::ram:
        return in_battering();
      case Deed::dock:
        if (!unit_.conditions.manning || !kind_.equipment.bridges) return "it mans no tower";
        return is_wall(board_.terrain(action_.target)) ? in_reaching() : "no wall is there";
      case Deed::use:
        return in_using();
      default:
        return {};
    }
  }

  [[nodiscard]] Foul in_using() const {
    if (!is_ready_power(action_.power, unit_, board_)) return "it has no such power ready";
    const CodedEffect& first = kind_.effects->bursts[action_.power];
    if (!needs_pick(first, *kind_.effects)) return {};
    const UnitState* const picked = board_.at(action_.target);
    const auto allows = [&](const CodedEffect& burst) {
      return is_of_power(burst, first) && may_pick(burst, unit_, action_.to, *picked, board_);
    };
    return picked != nullptr && std::ranges::any_of(kind_.effects->bursts, allows)
               ? Foul()
               : "the power reaches nobody there";
  }

  [[nodiscard]] Foul in_whole_turn() const {
    if (action_.deed == Deed::brace && unit_.engaged != 0) return "an engaged unit cannot brace";
    if (action_.deed == Deed::brace)
      return kind_.stats.braces ? Foul() : "it lacks the quality brace";
    if (!walks_) return "it must go somewhere";
    if (action_.deed == Deed::disengage) return unit_.engaged != 0 ? Foul() : "it is not engaged";
    return unit_.conditions.manning ? "a crew cannot run with its equipment" : Foul();
  }

  [[nodiscard]] Foul in_handling() const {
    if (action_.deed == Deed::put_down)
      return unit_.gear_health > 0 && !unit_.gear_at ? Foul() : "it carries no equipment";
    if (action_.deed == Deed::take_up) {
      return gear_on_field(unit_, kind_) == action_.to && !unit_.conditions.manning
                 ? Foul()
                 : "nothing of its own is there to take up";
    }
    if (!unit_.has_move) return no_move;
    if (action_.deed == Deed::let_go) return unit_.conditions.manning ? Foul() : "it mans nothing";
    return unit_.conditions.unloaded ? Foul() : "it is loaded";
  }

  [[nodiscard]] Foul in_battering() const {
    if (is_structure(board_.terrain(action_.target))) {
      if (unit_.side == board_.setup().field.defender) return "the walls are its own";
    } else if (board_.owner_of_gear_at(action_.target, unit_.side) == nullptr) {
      return "no structure or equipment is there";
    }
    if (action_.deed == Deed::ram ? !unit_.conditions.manning || !kind_.has_ram() : !kind_.besieges)
      return "only a ram or a siege attacker harms a structure or equipment";
    return is_shot(action_, board_) ? in_shot() : in_reaching();
  }

  [[nodiscard]] Foul in_reaching() const {
    return distance(action_.to, action_.target) == 1 ? Foul() : "it is not adjacent";
  }

  [[nodiscard]] Foul in_melee() const {
    const Foul foul = in_reaching();
    if (!foul.empty() || !board_.setup().has_out_of_reach) return foul;
    return Blows(board_).may_close(unit_, action_.to, *target())
               ? Foul()
               : "the target is out of reach of melee";
  }

  [[nodiscard]] Foul in_shot() const {
    if (!kind_.stats.shoots) return "it does not shoot";
    if (unit_.engaged != 0 && !walks_) return "an engaged unit cannot shoot";
    if (unit_.conditions.unloaded && (walks_ || !unit_.has_move)) return "it must reload";
    if (kind_.is(UnitType::artillery) && (walks_ || !unit_.has_move)) return moves_or_shoots;
    if (kind_.is(UnitType::artillery) && unit_.gear_at) return "it has left its engine";
    if (distance(action_.to, action_.target) > kind_.stats.reach + board_.range_from(action_.to))
      return "it is out of reach";
    return sees(unit_, action_.to, action_.target, board_) ? Foul() : "it has no line of sight";
  }

  [[nodiscard]] const UnitState* target() const {
    return board_.enemy_at(action_.target, unit_.side);
  }

  const Action& action_;
  const Board& board_;
  Paths& paths_;
  const UnitState& unit_;
  const Kind& kind_;
  bool walks_;
};

/// Every tile that a deed of that side could be aimed at.
std::vector<Tile> targets_for(Side side, const Board& board) {
  std::vector<Tile> targets;
  for (const int id : board.order(enemy_of(side))) {
    const UnitState& enemy = board.unit(id);
    for (const std::optional<Tile> tile :
         {enemy.is_on_field() ? std::optional(enemy.tile) : std::nullopt, enemy.gear_at}) {
      if (tile && !is_structure(board.terrain(*tile)) && !contains(targets, *tile))
        targets.push_back(*tile);
    }
  }
  std::ranges::copy_if(board.setup().structures, std::back_inserter(targets),
                       [&](Tile tile) { return is_structure(board.terrain(tile)); });
  return targets;
}

template <class Offer>
void offer_powers_of(const UnitState& unit, Tile to, std::span<const Direction> facings,
                     const Board& board, Offer offer) {
  const UnitEffects* const effects = board.kind(unit).effects;
  for (std::uint8_t power = 0; effects != nullptr && power < effects->bursts.size(); ++power) {
    const bool picks = needs_pick(effects->bursts[power], *effects);
    for (const UnitState& other : board.state().units) {
      if (picks ? !other.is_on_field() : other.id != unit.id) continue;
      for (const Direction facing : facings)
        offer({unit.id, Deed::use, facing, to, picks ? other.tile : Tile{}, 0, power});
    }
  }
}

template <class Offer>
void offer_turns_of(const UnitState& unit, std::span<const Direction> facings,
                    std::span<const Tile> targets, const Board& board, Paths& paths, Offer offer) {
  const int furthest = std::max(board.furthest_move(unit), board.setup().combat.cavalry_step);
  const std::span<const Tile> around = paths.tiles_around(unit, furthest);
  for (const Tile to : std::vector(around.begin(), around.end())) {
    offer({unit.id, Deed::step, unit.facing, to});
    const bool may_act = distance(unit.tile, to) <= board.movement(unit);
    if (may_act) offer_powers_of(unit, to, facings, board, offer);
    for (const Deed deed : {Deed::wait, Deed::run, Deed::disengage, Deed::brace, Deed::reload,
                            Deed::let_go, Deed::take_up, Deed::put_down}) {
      for (const Direction facing : facings) offer({unit.id, deed, facing, to});
    }
    const int reach = may_act ? std::max(1, board.stats(unit).reach + board.range_from(to)) : -1;
    for (const Tile target : targets) {
      if (distance(to, target) > reach) continue;
      for (const Deed deed : {Deed::melee, Deed::shoot, Deed::batter, Deed::ram, Deed::dock})
        offer({unit.id, deed, unit.facing, to, target});
    }
  }
}

template <class Offer>
void offer_pursuits_of(const UnitState& routed, const Board& board, Offer offer) {
  const UnitState& first = *first_of(who_may_pursue(routed, board), routed, board);
  offer({first.id, Deed::pursue, first.facing, first.tile, routed.tile});
  for (const Direction way : board.ways(routed.side)) {
    const UnitState* const taker = board.holder_of(routed, way);
    for (std::uint8_t pursuers = 1; taker != nullptr && pursuers < 16; ++pursuers)
      offer({taker->id, Deed::pursue, taker->facing, taker->tile, routed.tile, pursuers});
  }
}

}  // namespace

std::string_view foul_in(const Action& action, const Board& board, Paths& paths) {
  if (board.state().outcome) return "the battle is over";
  if (action.unit < 0 || action.unit >= std::ssize(board.state().units)) return "no such unit";
  if (!board.setup().ground.contains(action.to) || !board.setup().ground.contains(action.target))
    return "that is off the field";
  return FoulFinder(action, board, paths).find();
}

std::vector<Action> legal_actions(const Board& board, Paths& paths) {
  std::vector<Action> actions;
  if (board.state().outcome) return actions;
  const auto offer = [&](const Action& action) {
    if (foul_in(action, board, paths).empty()) actions.push_back(action);
  };
  if (const UnitState* const routed = board.shattering()) {
    offer_pursuits_of(*routed, board, offer);
    return actions;
  }
  const std::vector<Tile> targets = targets_for(board.state().acting, board);
  for (const UnitState* unit : board.standing(board.state().acting)) {
    if (!unit->is_done())
      offer_turns_of(*unit, board.ways(unit->side), targets, board, paths, offer);
  }
  return actions;
}

std::vector<Action> legal_actions_of(const UnitState& unit, const Board& board, Paths& paths) {
  std::vector<Action> actions;
  const auto offer = [&](const Action& action) {
    if (action.unit == unit.id && foul_in(action, board, paths).empty()) actions.push_back(action);
  };
  if (const UnitState* const routed = board.state().outcome ? nullptr : board.shattering()) {
    offer_pursuits_of(*routed, board, offer);
  } else if (unit.stands() && !unit.is_done()) {
    offer_turns_of(unit, {&unit.facing, 1}, targets_for(unit.side, board), board, paths, offer);
  }
  return actions;
}

bool can_be_overruled(const Action& action, const Board& board) {
  const UnitState& unit = board.unit(action.unit);
  const Ground& ground = board.setup().ground;
  if (board.state().outcome || board.shattering() != nullptr || unit.side != board.state().acting ||
      !unit.stands() || !ground.contains(action.to) || !ground.contains(action.target) ||
      !board.can_stop(unit, action.to))
    return false;
  const bool has_target = board.enemy_at(action.target, unit.side) != nullptr;
  if (action.deed == Deed::melee)
    return has_target && distance(action.to, action.target) == 1 &&
           !board.kind(unit).is(UnitType::artillery);
  if (action.deed == Deed::shoot) return has_target && board.stats(unit).shoots;
  return action.deed <= Deed::disengage;
}

int movement_left(Deed deed, const UnitState& unit, const Board& board) {
  const int move = board.movement(unit);
  switch (deed) {
    case Deed::wait:
    case Deed::take_up:
      return unit.moves_left() * move;
    case Deed::run:
      return board.stats(unit).run_multiple * move;
    case Deed::step:
      return board.setup().combat.cavalry_step;
    case Deed::brace:
    case Deed::let_go:
      return 0;
    default:
      return unit.is_fresh() ? move : 0;
  }
}

bool is_shot(const Action& action, const Board& board) {
  if (action.deed != Deed::batter) return action.deed == Deed::shoot;
  const UnitState& unit = board.unit(action.unit);
  return board.stats(unit).shoots &&
         (unit.engaged == 0 || action.to != unit.tile || board.kind(unit).is(UnitType::artillery));
}

unsigned who_may_pursue(const UnitState& unit, const Board& board) {
  unsigned ways = 0;
  if (!board.setup().rules.allows_pursuit) return ways;
  for (const Direction way : every<Direction>()) {
    const UnitState* const enemy = board.holder_of(unit, way);
    if (enemy != nullptr && enemy->engaged == bit_of(opposite(way)) && !enemy->conditions.manning)
      ways |= bit_of(way);
  }
  return ways;
}

const UnitState* first_of(unsigned pursuers, const UnitState& unit, const Board& board) {
  for (const Direction way : board.ways(unit.side)) {
    if ((pursuers & bit_of(way)) != 0) return board.at(step(unit.tile, way));
  }
  return nullptr;
}

}  // namespace sandtable::detail::grid
