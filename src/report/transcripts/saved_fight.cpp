#include "report/transcripts/saved_fight.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "base/contains.hpp"
#include "base/text.hpp"
#include "battle/grid/position.hpp"
#include "battle/line/position.hpp"
#include "report/writers/authorship.hpp"
#include "rules/systems.hpp"
#include "study/brief.hpp"
#include "study/schema/spelling.hpp"

namespace sandtable::detail {
namespace {

/// Orders must name no unit that the file leaves out.
void forget_absent_units(Study& saved, const Study& whole) {
  const auto is_absent = [&](const std::string& name) {
    return contains(whole.units, name, &Unit::name) && !contains(saved.units, name, &Unit::name) &&
           !contains(sorts_of_unit_in(whole.rules), name);
  };
  for (Unit& unit : saved.units) {
    std::erase_if(unit.build.targets, is_absent);
    if (unit.build.guards && !contains(saved.units, *unit.build.guards, &Unit::name) &&
        !grid::parse_tile(*unit.build.guards))
      unit.build.guards.reset();
  }
}

std::string file_of(Study saved, const Trial& trial, const std::string& what) {
  forget_absent_units(saved, trial.study);
  return sealed(Output::saved_fight,
                fmt::format("{} of {}, trial {}.\n", what, printable(in_quotes(trial.matchup.name)),
                            trial.number) +
                    brief_toml(saved));
}

/// Units and armies share their names, so one that is taken gets a number.
std::string free_name(const std::string& wanted, const Study& study) {
  std::string name = wanted;
  for (int number = 2;
       contains(study.units, name, &Unit::name) || contains(study.armies, name, &Army::name);
       ++number)
    name = fmt::format("{} {}", wanted, number);
  return name;
}

/// Call it once the study has all its units.
void enlist(Army army, Study& study) {
  army.name = free_name(army.name, study);
  study.armies.push_back(std::move(army));
}

BattlePosition position_in_replay(const Replay& replay, int round) {
  if (const auto* log = std::get_if<grid::BattleLog>(&replay)) {
    // A standoff's log ends early, as every later round would go the same way.
    const auto last = std::ranges::find_if(log->rounds.rbegin(), log->rounds.rend(),
                                           [&](const auto& kept) { return kept.number <= round; });
    BattlePosition position = position_of(last->after, *log->setup);
    position.round = round + 1;
    return position;
  }
  const auto& log = std::get<line::BattleLog>(replay);
  return position_after(*std::ranges::find(log.rounds, round, &line::LineState::rounds_fought),
                        *log.setup);
}

/// A doctrine stays in the position only where it is not the study's, and `lookahead` is kept.
void drop_needless_orders(const Force& force, std::vector<UnitPosition>& positions) {
  for (auto position = positions.begin(); const Unit* unit : force.units) {
    if (force.looks_ahead(*unit) || position->doctrine == force.written_doctrine_of(*unit))
      position->doctrine.reset();
    ++position;
  }
}

std::string battle_in_progress(const Trial& trial, const Replay& replay, int round) {
  Study saved{.seed = trial.study.seed,
              .trials = trial.study.trials,
              .systems = {trial.system},
              .rules = trial.study.rules};
  std::map<std::size_t, std::size_t> kept;
  const auto keep = [&](std::size_t& unit) {
    if (kept.try_emplace(unit, kept.size()).second) saved.units.push_back(trial.study.units[unit]);
    unit = kept.at(unit);
  };

  Field field = trial.matchup.field ? *trial.matchup.field : Field();
  BattlePosition& position = field.position.emplace(position_in_replay(replay, round));
  const BySide<Force> forces = forces_in(trial.study, trial.matchup);
  BySide<Army> armies;
  for (const Side side : every<Side>()) {
    Army& army = armies[side] = trial.study.armies[trial.matchup.unit(side)];
    army.name = trial.name(side);
    if (trial.plans && !army.deploys_as_listed) {
      army.deploys_first.clear();
      for (const UnitPlan& orders : (*trial.plans)[side].units)
        army.deploys_first.push_back(orders.unit);
    }
    std::ranges::for_each(army.units, keep);
    std::ranges::for_each(army.deploys_first, keep);
    drop_needless_orders(forces[side], position.units[side]);
  }
  for (Army& army : armies.values) enlist(std::move(army), saved);

  Matchup matchup{trial.matchup.name, 0, 1, trial.matchup.terms, Between::armies};
  matchup.terms.play = Play::as_written;
  if (position.turn) matchup.terms.first = position.turn == Side::a ? First::a : First::b;
  matchup.field = std::make_shared<const Field>(std::move(field));
  saved.matchups = {matchup};
  return file_of(saved, trial, fmt::format("the position after round {}", round));
}

std::vector<UnitEnding> unit_endings_in(const Trial& trial, const Replay& replay) {
  if (const auto* log = std::get_if<grid::BattleLog>(&replay)) return log->ending.units;
  if (const auto* log = std::get_if<line::BattleLog>(&replay)) return log->ending.units;
  const Ending ending = ending_of(replay);
  std::vector<UnitEnding> units;
  for (const Side side : every<Side>()) {
    UnitEnding& unit = units.emplace_back(UnitEnding{.left = ending.left[side]});
    if (ending.outcome == win_for(enemy_of(side)))
      unit.fate =
          d20::fate_on_failed_morale(trial.study.units[trial.matchup.unit(side)].build.type);
  }
  return units;
}

/// Under their old name they would merge with the roster's, in a study that includes both.
std::string name_of_survivors(const std::string& name) {
  constexpr std::string_view prefix = "surviving ";
  return name.starts_with(prefix) ? name : std::string(prefix) + name;
}

std::optional<Unit> survivor_of(const Unit& unit, const UnitEnding& ending, System system) {
  const bool by_strength = facts_of(system).uses_unit_strength;
  if (ending.left == 0 || ending.fate == Fate::shattered) return std::nullopt;
  Unit survivor = unit;
  Build& build = survivor.build;
  build.health_left = build.strength_left = std::nullopt;
  if (ending.left < (by_strength ? unit.unit_strength : unit.health))
    (by_strength ? build.strength_left : build.health_left) = Portion{ending.left};
  if (ending.equipment_lost == 1) {
    build.mans.reset();
    build.carries.reset();
  }
  // Its place and hour were those of this battle.
  build.arrives.reset();
  build.arrives_at.reset();
  if (grid::parse_tile(build.guards.value_or(""))) build.guards.reset();
  if (build != unit.build) survivor.name = name_of_survivors(unit.name);
  return survivor;
}

/// The place among the study's units of one that is built like this. It gets a number if its name
/// is taken.
std::size_t enter(Unit unit, std::map<std::size_t, std::string>& first_names, Study& study) {
  for (const auto& [index, name] : first_names) {
    if (name == unit.name && study.units[index].build == unit.build) return index;
  }
  first_names[study.units.size()] = unit.name;
  unit.name = free_name(unit.name, study);
  study.units.push_back(std::move(unit));
  return study.units.size() - 1;
}

/// Orders go on to name those who are now called survivors.
void follow_survivors(Build& build, const Study& saved) {
  const auto is_saved = [&](const std::string& name) {
    return contains(saved.units, name, &Unit::name);
  };
  if (build.guards && !is_saved(*build.guards) && is_saved(name_of_survivors(*build.guards)))
    build.guards = name_of_survivors(*build.guards);
  for (std::string& target : build.targets) {
    if (!is_saved(target) && is_saved(name_of_survivors(target)))
      target = name_of_survivors(target);
  }
}

std::string survivors(const Trial& trial, const Replay& replay) {
  Study saved{.rules = trial.study.rules};
  std::map<std::size_t, std::string> first_names;
  const std::vector<UnitEnding> endings = unit_endings_in(trial, replay);
  auto ending = endings.begin();
  const bool is_battle = trial.matchup.between == Between::armies;
  std::vector<Army> armies;
  for (const Side side : every<Side>()) {
    Army army = is_battle ? trial.study.armies[trial.matchup.unit(side)]
                          : Army{"", {trial.matchup.unit(side)}};
    army.name = name_of_survivors(trial.name(side));
    army.deploys_first.clear();
    army.retreat = {};
    for (const std::size_t unit : std::exchange(army.units, {})) {
      if (std::optional<Unit> survivor =
              survivor_of(trial.study.units[unit], *ending++, trial.system))
        army.units.push_back(enter(std::move(*survivor), first_names, saved));
    }
    if (is_battle && !army.units.empty()) armies.push_back(std::move(army));
  }
  for (Unit& unit : saved.units) follow_survivors(unit.build, saved);
  for (Army& army : armies) enlist(std::move(army), saved);
  return file_of(saved, trial, "the survivors");
}

}  // namespace

std::string saved_study(const Trial& trial, const Replay& replay) {
  return trial.stop_after ? battle_in_progress(trial, replay, *trial.stop_after)
                          : survivors(trial, replay);
}

}  // namespace sandtable::detail
