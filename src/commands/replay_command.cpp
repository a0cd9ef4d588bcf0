#include "analysis/idleness.hpp"
#include "base/text.hpp"
#include "commands/command.hpp"
#include "engine/solver/solver.hpp"
#include "experiments/jobs.hpp"
#include "report/transcripts/replay_reports.hpp"

namespace sandtable::detail::commands {
namespace {

constexpr Flag matchup_flag{"matchup", "NAME", "needed unless the study has only one"};
constexpr Flag trial_flag{"trial", "N", "counts from 0 (default 0); with --find, where to start"};
constexpr Flag find_outcome{"find", "OUTCOME",
                            "the first a_win, b_win, mutual or stalemate, or win of a named unit"};

const Matchup& chosen_matchup(const Study& study, const std::optional<std::string>& name) {
  require_fightable(study, Method::sample);
  if (!name && study.matchups.size() == 1) return study.matchups.front();
  if (!name) {
    throw InputError(fmt::format("the study has {}; choose one, as in --matchup {}",
                                 count_of(std::ssize(study.matchups), "match-up"),
                                 shell_word(study.matchups.front().name)));
  }
  std::vector<std::string> names;
  for (const Matchup& matchup : study.matchups) {
    if (matchup.name == *name) return matchup;
    names.push_back(matchup.name);
  }
  throw InputError("--matchup: there is no match-up " + in_quotes(*name) +
                   Problems().suggest(*name, names));
}

System system_for(const Study& study, const Matchup& matchup) {
  for (const System system : study.systems) {
    if (is_fought_in(system, matchup.between)) return system;
  }
  throw InputError(fmt::format("--system: {} is not fought in {}", in_quotes(matchup.name),
                               name_of(study.systems.front())));
}

Outcome outcome_named(const std::string& word, const Trial& trial) {
  if (const auto outcome = match_enum<Outcome>(word)) return *outcome;
  std::vector<std::string> choices = words_for<Outcome>();
  for (const Side side : every<Side>()) {
    if (trial.own_name(side) == word) return win_for(side);
    choices.push_back(trial.own_name(side));
  }
  throw InputError("--find: " + in_quotes(word) + " is no outcome" +
                   Problems().suggest(word, choices));
}

std::int64_t search(const Machine& machine, const Job& job, const Trial& from, Outcome outcome) {
  Runner runner(machine);
  const std::int64_t end = from.study.trials;
  constexpr std::int64_t long_search = 100'000'000;
  if (end >= long_search && is_solvable(job.engagement) &&
      solve(job.engagement).chance(outcome) == 0) {
    throw InputError(fmt::format("--find: the exact chance of {} is 0", name_of(outcome)));
  }
  if (const auto found = find_trial(job, outcome, from.number, end, runner)) return *found;
  throw InputError(fmt::format(
      "--find: no trial from {} on, of the study's {}, ends in {}; --trials looks further",
      with_commas(from.number), with_commas(end), name_of(outcome)));
}

Answer replay_trial(Call& call) {
  const Arguments& arguments = call.arguments();
  const Study study = call.resolve(call.draft(call.operand()));
  if (arguments.has(flags::system) && study.systems.size() > 1)
    throw InputError("--system: a replay is of one system");
  const Matchup& matchup = chosen_matchup(study, arguments.value(matchup_flag));
  Trial trial{study, matchup, system_for(study, matchup),
              arguments.number<std::int64_t>(trial_flag, {0, limits::trials - 1}).value_or(0)};
  const Job job = job_of(study, trial.system, trial.matchup);
  call.note_if(idle_in_matchups(study, {&trial.system, 1}, {&matchup, 1}));
  if (!has_page(trial)) call.outline().reports.clear();
  const Machine machine = call.begin_work();
  if (const auto wanted = arguments.value(find_outcome)) {
    trial.number = search(machine, job, trial, outcome_named(*wanted, trial));
  } else if (trial.number >= study.trials) {
    call.note(fmt::format("a run of {} stops before this one", count_of(study.trials, "trial")));
  }

  return replay_answer(trial, replay(job, trial.number));
}

}  // namespace

Command replay_command() {
  return {"replay",
          "STUDY",
          "What happened in one engagement of a run, roll by roll?",
          "Give it the same seed and settings as the run. The system is the study's first, unless "
          "told.",
          "sandtable replay study.toml --matchup \"guard vs herd\" --system d20 --trial 17\n"
          "sandtable replay study.toml --matchup \"guard vs herd\" --find guard --json",
          {matchup_flag, trial_flag, find_outcome, flags::system, flags::seed, flags::trials,
           flags::set, flags::threads, flags::backend},
          Product::summary_and_page,
          {"replay.html"},
          replay_trial};
}

}  // namespace sandtable::detail::commands
