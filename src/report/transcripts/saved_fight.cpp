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
#include "study/excerpt.hpp"

namespace sandtable::detail {
namespace {

std::string file_of(const Study& saved, const Trial& trial, const std::string& what) {
  return sealed(Output::saved_fight,
                fmt::format("{} of {}, trial {}.\n", what, printable(in_quotes(trial.matchup.name)),
                            trial.number) +
                    brief_toml(saved));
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

std::string battle_in_progress(const Trial& trial, const Replay& replay, int round) {
  return file_of(study_of_position(trial.study, trial.matchup, trial.system, trial.plans,
                                   position_in_replay(replay, round)),
                 trial, fmt::format("the position after round {}", round));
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
  forget_absent_units(saved, trial.study);
  return file_of(saved, trial, "the survivors");
}

}  // namespace

std::string saved_study(const Trial& trial, const Replay& replay) {
  return trial.stop_after ? battle_in_progress(trial, replay, *trial.stop_after)
                          : survivors(trial, replay);
}

}  // namespace sandtable::detail
