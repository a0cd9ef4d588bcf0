
#include "analysis/idleness.hpp"
#include "commands/command.hpp"
#include "experiments/panel.hpp"
#include "report/answers/loadouts/loadout_summary.hpp"
#include "study/contenders.hpp"
#include "study/read/unit_words.hpp"

namespace sandtable::detail::commands {
namespace {

constexpr Flag budget{"budget", "GOLD", "the most to spend, upkeep included (default: no limit)"};
constexpr Flag cycles{
    "cycles", "N", "how many cycles a unit is kept, and paid upkeep after the first (default 1)"};
constexpr Flag battles{"battles", "", "have armies fight even with --from"};
constexpr Flag duels_alone{"duels", "",
                           "compare single units alone, which is quicker, and buy no army"};
constexpr Flag from_flag{"from", "UNIT",
                         "rank the next purchases for a study's unit, or a unit in words"};
constexpr Flag against{"against", "ARMY", "have the armies fight this one of the study's instead"};
constexpr Flag ground_flag{"matchup", "NAME", "have them fight on this match-up's map and terms"};

bool wants_battles(const Arguments& arguments, const Study& study, const Effort& effort) {
  const bool is_asked =
      arguments.has(battles) || arguments.has(against) || arguments.has(ground_flag);
  if (is_asked && arguments.has(duels_alone))
    throw InputError(arguments.worded(
        "--duels leaves out the armies that --battles, --against and --matchup ask for"));
  return is_asked || (study.loadouts.budget && !arguments.has(duels_alone) &&
                      !arguments.has(from_flag) && effort.method != Method::exact);
}

Answer loadouts(Call& call) {
  const Arguments& arguments = call.arguments();
  Draft draft = call.draft(call.operand());
  call.set_keys(draft, "loadouts", std::array{budget, cycles, against, ground_flag});
  const Study study = call.resolve(draft, Pairing::as_listed);
  const Effort effort = call.effort();
  const bool has_battles = wants_battles(arguments, study, effort);
  const std::optional<Unit> owned =
      arguments.has(from_flag)
          ? std::optional(units_named(study, arguments.values(from_flag)).front())
          : std::nullopt;
  if (!has_battles) call.outline().reports.erase("armies.csv");
  const Options options{call.begin_work(), effort};
  if (has_battles) require_armies(study, options.effort);
  LoadoutsResult result = [&] {
    const Stage duels(call.progress(), has_battles ? 0.1 : 1);
    return compare_loadouts(study, owned, options);
  }();
  std::vector<Unit> offered{result.from.unit};
  for (const Loadout& build : result.lasting_builds()) offered.push_back(build.unit);
  call.note_if(idle_against_panel(study.rules, unit_systems(study), offered,
                                  opponents_in_loadouts(study), has_battles));

  std::optional<ArmiesResult> armies;
  if (has_battles) {
    const Stage rest(call.progress(), 0.9);
    armies = buy_armies(study, result, options);
    heed_armies(study, *armies, result);
  }
  if (armies && study.play == Play::best)
    call.note("best play chose the stances in the duels; the armies fought as written");
  if (armies && !study.loadouts.against && !study.loadouts.opponents.empty())
    call.note(
        arguments.worded("the opponents are for the duels, and the armies fought each other; "
                         "--against=ARMY has them fight yours"));
  return loadouts_answer(study, result, owned.has_value(), armies);
}

}  // namespace

Command loadouts_command() {
  return {"loadouts",
          "[STUDY]",
          "What should I buy with this gold?",
          "Scores every legal build against a panel, and finds those that nothing cheaper beats. "
          "With a\n"
          "budget, it has armies of them fight, and recommends one.",
          "sandtable loadouts --budget 60000\n"
          "sandtable loadouts study.toml --budget 60000 --cycles 10 --against horde\n"
          "sandtable loadouts study.toml --from guard --system d20",
          fighting_flags({budget, cycles, from_flag, duels_alone, battles, against, ground_flag}),
          Product::reports,
          {"report.html", "loadouts.csv", "loadouts_by_count.csv", "conscripts.csv", "upgrades.csv",
           "options.csv", "armies.csv"},
          loadouts};
}

}  // namespace sandtable::detail::commands
