#include "analysis/idleness.hpp"
#include "base/text.hpp"
#include "commands/command.hpp"
#include "commands/matchup_flags.hpp"
#include "engine/solver/solver.hpp"
#include "experiments/jobs.hpp"
#include "report/model/wording.hpp"
#include "report/transcripts/replay_reports.hpp"
#include "report/transcripts/saved_fight.hpp"

namespace sandtable::detail::commands {
namespace {

constexpr Flag matchup_flag{"matchup", "NAME", "needed unless the study has only one"};
constexpr Flag trial_flag{"trial", "N", "counts from 0 (default 0); with --find, where to start"};
constexpr Flag find_outcome{"find", "OUTCOME",
                            "the first a_win, b_win, mutual or stalemate, or win of a named unit"};
constexpr Flag stop_after{"stop-after", "ROUND", "tell it only that far"};
constexpr Flag save{"save", "FILE",
                    "write a study of the battle where it stops, or of the survivors"};

constexpr Flag unit_a{"a", "UNIT", "with --b, replay a trial of `duel` in place of a match-up"};
constexpr Flag unit_b{"b", "UNIT", "each is a unit of the study, or one in words"};

Study study_to_replay(Call& call) {
  const Arguments& arguments = call.arguments();
  if (arguments.has(unit_a) != arguments.has(unit_b) ||
      (arguments.has(unit_a) && arguments.has(matchup_flag)))
    throw InputError(arguments.worded("replay takes either --matchup, or both --a and --b"));
  if (arguments.has(unit_a))
    return duel_study(call, call.operand(), {*arguments.value(unit_a), *arguments.value(unit_b)});
  if (!call.operand())
    throw InputError(arguments.worded("STUDY is missing, and there is no --a and --b either"));
  for (const Flag& flag : terms_flags) {
    if (arguments.has(flag))
      throw InputError(arguments.worded(dashed(flag) +
                                        " goes with --a and --b; a match-up has terms of its own"));
  }
  return call.resolve(call.draft(call.operand()));
}

const Matchup& chosen_matchup(const Study& study, const Arguments& arguments) {
  const std::optional<std::string> name = arguments.value(matchup_flag);
  require_fightable(study, Method::sample);
  if (!name && study.matchups.size() == 1) return study.matchups.front();
  if (!name) {
    throw InputError(fmt::format("the study has {}; choose one with {}, such as {}",
                                 count_of(std::ssize(study.matchups), "match-up"),
                                 arguments.name_of(matchup_flag),
                                 shell_word(study.matchups.front().name)));
  }
  return matchup_named(study, *name);
}

Outcome outcome_named(const std::string& word, const Trial& trial) {
  if (const auto outcome = match_enum<Outcome>(word)) return *outcome;
  std::vector<std::string> choices = words_for<Outcome>();
  for (const Side side : every<Side>()) {
    if (trial.own_name(side) == word) return win_for(side);
    choices.push_back(trial.own_name(side));
  }
  throw InputError(in_quotes(word) + " is no outcome to find" + Problems().suggest(word, choices));
}

std::int64_t search(const Machine& machine, const Job& job, const Trial& from, Outcome outcome) {
  Runner runner(machine);
  const std::int64_t end = from.study.trials;
  const std::int64_t glance_end = std::min(end, from.number + 100'000);
  if (const auto found = find_trial(job, outcome, from.number, glance_end, runner)) return *found;
  constexpr std::int64_t long_search = 100'000'000;
  if (end >= long_search && is_solvable(job.engagement)) {
    const auto odds = solve_unless_slower(job.engagement, static_cast<double>(end));
    if (odds && odds->chance(outcome) == 0)
      throw InputError(fmt::format("the exact chance of {} is 0", name_of(outcome)));
  }
  if (const auto found =
          glance_end < end ? find_trial(job, outcome, glance_end, end, runner) : std::nullopt)
    return *found;
  throw InputError(fmt::format(
      "no trial from {} on, of the study's {}, ends in {}; more trials would look further",
      with_commas(from.number), with_commas(end), name_of(outcome)));
}

std::optional<int> last_round_for(const Arguments& arguments, const Matchup& matchup) {
  const bool goes_on = matchup.field && matchup.field->position;
  const int before_the_first = goes_on ? matchup.field->position->round - 1 : 0;
  const std::optional<int> round =
      arguments.number<int>(stop_after, {before_the_first, limits::rounds});
  if (arguments.has(save) && matchup.between == Between::fighters)
    throw InputError("this cannot be saved, as a study cannot give fighters their wounds");
  if (arguments.has(save) && round && matchup.between == Between::units)
    throw InputError("only a battle can be saved before its end; make an army of each unit");
  return round;
}

Answer replay_trial(Call& call) {
  const Arguments& arguments = call.arguments();
  const Study study = study_to_replay(call);
  if (arguments.has(flags::system) && study.systems.size() > 1)
    throw InputError("a replay is of one system");
  const Matchup& matchup = chosen_matchup(study, arguments);
  Trial trial{study, matchup, system_for(study, matchup),
              arguments.number<std::int64_t>(trial_flag, {0, limits::trials - 1}).value_or(0)};
  const std::optional<int> last_round = last_round_for(arguments, matchup);
  const std::optional<std::string> file = arguments.value(save);
  if (file)
    call.outline().files.push_back({*file, Outline::Replaces::own_kind, Output::saved_fight});
  call.note_if(idle_in_matchups(study, {&trial.system, 1}, {&matchup, 1}));
  if (!has_page(trial)) call.outline().reports.clear();
  const Machine machine = call.begin_work();
  OddsFinder finder(machine, {}, Method::sample);
  trial.plans = choose_plans(study, trial.system, std::array{&matchup}, finder).front();
  const Job job = job_of(study, trial.system, matchup, trial.plans);
  if (const auto wanted = arguments.value(find_outcome)) {
    trial.number = search(machine, job, trial, outcome_named(*wanted, trial));
  } else if (trial.number >= study.trials) {
    call.note(fmt::format("a run of {} stops before this one", count_of(study.trials, "trial")));
  }

  const Replay played = replay(job, trial.number);
  const int rounds = ending_of(played).rounds;
  if (last_round < rounds) trial.stop_after = last_round;
  if (last_round >= rounds)
    call.note(fmt::format("the fight is over in round {}{}", rounds,
                          file ? ", so the file has its survivors" : ""));
  Answer answer = replay_answer(trial, played);
  if (file) {
    answer.files.push_back({*file, saved_study(trial, played)});
    add_line(answer.summary, Tone::plain, "Saved {} to {}.",
             trial.stop_after ? "the position" : "the survivors", *file);
  }
  return answer;
}

}  // namespace

Command replay_command() {
  std::vector<Flag> own{matchup_flag, trial_flag, find_outcome, stop_after, save, unit_a, unit_b};
  own.insert(own.end(), terms_flags.begin(), terms_flags.end());
  own.insert(own.end(), {flags::system, flags::seed, flags::trials, flags::play, flags::set,
                         flags::threads, flags::backend});
  return {"replay",
          "[STUDY]",
          "What happened in one engagement of a run, roll by roll?",
          "Give it the same seed and settings as the run. The system is the study's first, unless "
          "told.",
          "sandtable replay study.toml --matchup \"guard vs herd\" --system d20 --trial 17\n"
          "sandtable replay study.toml --matchup \"guard vs herd\" --find guard --json\n"
          "sandtable replay siege.toml --trial 3 --stop-after 5 --save round-6.toml\n"
          "sandtable replay --a \"elf longbow\" --b orc --distance 20",
          own,
          Product::summary_and_page,
          {"replay.html"},
          replay_trial};
}

}  // namespace sandtable::detail::commands
