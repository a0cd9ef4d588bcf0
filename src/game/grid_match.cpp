#include <algorithm>
#include <functional>
#include <limits>
#include <utility>

#include "battle/grid/called_dice.hpp"
#include "battle/grid/legal.hpp"
#include "battle/grid/mix.hpp"
#include "battle/grid/policy/playout.hpp"
#include "game/grid_choices.hpp"
#include "game/matches.hpp"

namespace sandtable::detail {
namespace {

using grid::Action;
using grid::UnitState;

constexpr double in_units(std::int64_t worth) {
  return static_cast<double>(worth) / grid::typical_worth;
}

class GridMatch final : public Match {
 public:
  explicit GridMatch(const grid::Setup& setup) : game_(setup), board_(game_.board) {}

  std::string foul_in(const Choice& choice) override {
    if (now().outcome) return "the battle is over";
    if (choice.verb == Verb::fight)
      return R"(only a 3d6 round is fought all at once; "end" ends a side's turn)";
    load_for(choice.unit);
    if (!choice.unit)
      return board_.shattering() != nullptr
                 ? "a unit has shattered, and its enemies must first say who pursues"
                 : "";
    if (!board_.unit(*choice.unit).is_on_field()) return "it is not on the field";
    if (board_.unit(*choice.unit).is_broken()) return "it is broken";
    const Action action = action_of(choice, board_);
    std::string foul(grid::foul_in(action, board_, game_.paths));
    if (foul.empty() || !choice.is_overruled) return foul;
    return can_be_overruled(action, board_)
               ? ""
               : foul + ", and that cannot be overruled; set the units by hand instead";
  }

  Moment after(const Choice& choice, const Caller& caller, AnyBattleLog* log) override {
    load_for(choice.unit);
    board_.keep_log(log != nullptr
                        ? &log->emplace<grid::BattleLog>(grid::BattleLog{&board_.setup()})
                        : nullptr);
    board_.open_round_in_log(state().round);
    grid::CalledDice dice(caller);
    choice.verb == Verb::begin ? game_.referee.begin_battle(dice) : apply(choice, dice);
    return moment();
  }

  std::vector<Choice> legal_choices(int unit) override {
    load_for(unit);
    std::vector<Choice> choices;
    for (const Action& action : actions_of(board_.unit(unit)))
      choices.push_back(choice_of(action, board_));
    return choices;
  }

  Choice own_choice() override {
    load_for({});
    return choice_of(game_.policy.choose(), board_);
  }

  std::vector<Proposal> candidates(int unit, Breadth breadth) override {
    load_for(unit);
    const std::vector<grid::Option> options = options_of(std::as_const(board_).unit(unit));
    std::vector<grid::Option> kept = unlike_among(options);
    if (breadth != Breadth::likely)
      add_the_rest(std::as_const(board_).unit(unit), options, breadth, kept);
    std::vector<Proposal> all;
    constexpr double most_handicap = 0.1;
    for (const grid::Option& option : kept) {
      const bool is_valued = option.value != grid::Option().value;
      all.push_back({choice_of(option.action, board_),
                     is_valued
                         ? std::min(most_handicap, in_units(handicap_of(option, options.front())))
                         : most_handicap});
    }
    return all;
  }

  PlayedOut play_out(const Choice* first, std::uint64_t seed, bool to_the_end) override {
    start_ = state();
    start_.opening.temper =
        grid::opening_by(static_cast<std::uint32_t>(grid::mix(seed) % grid::openings), First::a)
            .temper;
    load(start_, first != nullptr ? first->unit : std::nullopt);
    grid::Playout dice(board_, now().to_act, seed, rolls_);
    if (first != nullptr) apply(*first, dice);
    PlayedOut played{.early_actions =
                         1 + play_turns(game_, dice, start_.acting, grid::turns_in_a_playout)};
    played.lead = in_units(dice.verdict());
    played.early_luck = in_units(dice.luck());
    played.actions = played.early_actions;
    if (!to_the_end) return played;
    played.actions += play_turns(game_, dice, start_.acting, std::numeric_limits<int>::max());
    played.outcome = board_.state().outcome;
    played.luck = in_units(dice.luck());
    return played;
  }

  std::vector<Plight> try_out(const Choice& choice, int trial) override {
    load_for(choice.unit);
    TrialDice<ScalarLanes> rest(Stream{}, static_cast<std::uint64_t>(trial));
    bool is_first = true;
    grid::DiceFrom dice(
        [&] {
          D20Faces<int> faces = d20_faces<int>(rest.draw(d20_outcomes));
          if (std::exchange(is_first, false))
            faces = {trial % 20 + 1, trial / 20 + 1, faces.advantage};
          return faces;
        },
        [&](int sides) { return rest.roll_die(sides); });
    apply(choice, dice);
    return plights_in(board_.state());
  }

  std::vector<int> threats_to(int unit, std::optional<Tile> there) override {
    load_for({});
    const UnitState& own = std::as_const(board_).unit(unit);
    std::vector<int> threats;
    for (const UnitState* enemy : board_.standing(enemy_of(own.side))) {
      const d20::Combatant& stats = board_.stats(*enemy);
      const bool moves = stats.type != UnitType::artillery &&
                         board_.setup().params(enemy->id).orders.stance != Stance::hold;
      const int reach = (moves ? board_.movement(*enemy) : 0) +
                        (stats.shoots ? stats.reach + board_.range_from(enemy->tile) : 1);
      if (grid::distance(enemy->tile, there.value_or(own.tile)) <= reach)
        threats.push_back(enemy->id);
    }
    return threats;
  }

 private:
  [[nodiscard]] const grid::BattleState& state() const {
    return std::get<grid::BattleState>(now().state);
  }

  void load_for(std::optional<int> unit) { load(state(), unit); }

  // A unit that has only its move left gives that up as soon as another is called on.
  void load(const grid::BattleState& from, std::optional<int> unit) {
    board_.keep_log(nullptr);
    board_.load(from);
    if (!unit || from.actor == grid::nobody || from.actor == unit || board_.shattering() != nullptr)
      return;
    UnitState& actor = board_.unit(from.actor);
    if (actor.may_step || actor.has_action) return;
    actor.end_turn();
    board_.state().actor = grid::nobody;
  }

  [[nodiscard]] Moment moment() const {
    const grid::BattleState& at = board_.state();
    Moment next{now().battle, at, at.round, at.acting, at.outcome};
    if (at.outcome) return next;
    if (const UnitState* const routed = board_.shattering()) {
      next.to_act = enemy_of(routed->side);
      for (const grid::Direction way : every<grid::Direction>()) {
        if ((who_may_pursue(*routed, board_) & grid::bit_of(way)) != 0)
          next.choosers.push_back(board_.holder_of(*routed, way)->id);
      }
      return next;
    }
    const UnitState* const actor =
        at.actor != grid::nobody ? &at.units[static_cast<std::size_t>(at.actor)] : nullptr;
    for (const UnitState* unit : board_.standing(at.acting)) {
      if (unit == actor ||
          (unit->has_action && (actor == nullptr || (!actor->may_step && !actor->has_action))))
        next.choosers.push_back(unit->id);
    }
    return next;
  }

  void apply(const Choice& choice, grid::Dice& dice) {
    if (!choice.unit) return end_turn(dice);
    Action action = action_of(choice, board_);
    if (choice.is_overruled && !grid::foul_in(action, board_, game_.paths).empty()) {
      if (board_.state().actor != grid::nobody) board_.unit(board_.state().actor).end_turn();
      UnitState& unit = board_.unit(action.unit);
      unit.has_move = unit.has_action = true;
    }
    game_.referee.apply(action, dice);
  }

  void end_turn(grid::Dice& dice) {
    const grid::BattleState& at = board_.state();
    const std::pair turn(at.round, at.acting);
    while (!at.outcome && turn == std::pair(at.round, at.acting) &&
           board_.shattering() == nullptr) {
      const int unit =
          at.actor != grid::nobody
              ? at.actor
              : (*std::ranges::find_if(board_.standing(at.acting), &UnitState::has_action))->id;
      game_.referee.apply(action_of({Verb::stay, unit}, board_), dice);
    }
  }

  std::vector<Action> actions_of(const UnitState& unit) {
    std::vector<Action> actions = legal_actions_of(unit, board_, game_.paths);
    const auto enemies = board_.standing(enemy_of(unit.side));
    for (Action& action : actions) {
      if (!unit.has_action || action.deed >= grid::Deed::melee || enemies.empty()) continue;
      const UnitState* const nearest = std::ranges::min(enemies, {}, [&](const UnitState* enemy) {
        return grid::distance(enemy->tile, action.to);
      });
      action.facing = board_.toward(unit.side, action.to, nearest->tile);
    }
    return actions;
  }

  /// Best first. The first is what the unit's doctrine would do.
  std::vector<grid::Option> options_of(const UnitState& unit) {
    std::vector<grid::Option> options;
    const Action own = game_.policy.choose_for(unit);
    game_.policy.choose_for(unit, &options);
    std::ranges::stable_sort(options, std::greater(), &grid::Option::value);
    options.insert(options.begin(), {own, options.empty() ? 0 : options.front().value});
    return options;
  }

  /// A pursuit is valued for all who may make it, so some options are another unit's.
  static std::vector<grid::Option> unlike_among(const std::vector<grid::Option>& options) {
    constexpr std::size_t most = 6;
    std::vector<grid::Option> kept;
    for (const grid::Option& option : options) {
      const auto is_like_it = [&](const grid::Option& other) {
        return is_alike(option.action, other.action, 3);
      };
      if (kept.size() < most && std::ranges::none_of(kept, is_like_it)) kept.push_back(option);
    }
    return kept;
  }

  /// Of those with one aim, the best that the tactics have valued comes first, and else the nearest
  /// to their choice.
  void add_the_rest(const UnitState& unit, std::vector<grid::Option> options, Breadth breadth,
                    std::vector<grid::Option>& kept) {
    std::vector<Action> actions = actions_of(unit);
    const Tile liked = options.front().action.to;
    std::ranges::stable_sort(
        actions, {}, [&](const Action& action) { return grid::distance(action.to, liked); });
    for (const Action& action : actions) options.push_back({action});
    std::vector<Choice> listed;
    for (const grid::Option& option : kept) listed.push_back(choice_of(option.action, board_));
    for (const grid::Option& option : options) {
      Choice choice = choice_of(option.action, board_);
      const auto stands_for_it = [&](const Choice& other) {
        return other.has_same_aim(choice) &&
               (breadth == Breadth::every_aim || other.to == choice.to);
      };
      if (std::ranges::any_of(listed, stands_for_it)) continue;
      listed.push_back(std::move(choice));
      kept.push_back(option);
    }
  }

  grid::Game game_;
  grid::Board& board_;
  grid::BattleState start_;
  std::vector<std::uint32_t> rolls_;
};

}  // namespace

std::unique_ptr<Match> match_of(const grid::Setup& setup) {
  return std::make_unique<GridMatch>(setup);
}

std::vector<Plight> plights_in(const grid::BattleState& state) {
  std::vector<Plight> plights;
  for (const UnitState& unit : state.units)
    plights.push_back({unit.health, unit.fate == Fate::standing, unit.is_awaited()});
  return plights;
}

}  // namespace sandtable::detail
