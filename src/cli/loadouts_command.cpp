#include "cli/command.hpp"
#include "report/answers/loadouts/loadout_summary.hpp"
#include "study/read/unit_words.hpp"

namespace sandtable::detail::cli {
namespace {

constexpr Flag budget{"budget", "GOLD", "the most to spend, upkeep included (default: no limit)"};
constexpr Flag cycles{"cycles", "N", "how many cycles a unit is kept (default 10)"};
constexpr Flag battles{"battles", "", "also have whole armies within the budget fight each other"};
constexpr Flag from_flag{"from", "UNIT",
                         "rank the next purchases for a study's unit, or a unit in words"};

Exit loadouts(Invocation& call) {
  const Arguments& arguments = call.arguments();
  Draft draft = call.draft(call.operand());
  for (const Flag& flag : {budget, cycles}) {
    if (const auto value = arguments.value(flag))
      draft.set_text(fmt::format("loadouts.{}", flag.name), *value, dashed(flag));
  }
  const Study study = call.resolve(draft, Pairing::as_listed);
  const std::optional<Unit> owned =
      arguments.has(from_flag)
          ? std::optional(units_named(study, arguments.values(from_flag)).front())
          : std::nullopt;
  const Options options{call.machine(), call.effort()};
  if (arguments.has(battles)) require_armies(study, options.effort);
  const LoadoutsResult result = compare_loadouts(study, owned, options);
  Work work = result.work;
  std::optional<ArmiesResult> armies;
  if (arguments.has(battles)) {
    armies = compare_armies(study, result, options);
    work.seconds += armies->work.seconds;
  }
  call.reports().retire("armies.csv");
  call.conclude(loadouts_answer(study, result, owned.has_value(), armies), work);
  return Exit::done;
}

}  // namespace

Command loadouts_command() {
  return {"loadouts",
          "[STUDY]",
          "What is worth its gold?",
          "Scores every legal build against a panel, and finds those that nothing cheaper beats.",
          "sandtable loadouts --budget 60000 --battles\n"
          "sandtable loadouts study.toml --from guard --system d20",
          fighting_flags({budget, cycles, from_flag, battles}),
          loadouts};
}

}  // namespace sandtable::detail::cli
