#include "cli/command.hpp"
#include "report/loadout_summary.hpp"
#include "study/unit_words.hpp"

namespace sandtable::detail::cli {
namespace {

constexpr Flag budget{"budget", "GOLD", "the most to spend, upkeep included (default: no limit)"};
constexpr Flag cycles{"cycles", "N", "how many cycles a unit is kept (default 10)"};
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
  const LoadoutsResult result = compare_loadouts(study, owned, {call.machine(), call.effort()});
  call.conclude(loadouts_answer(study, result, owned.has_value()), result.work);
  return Exit::done;
}

}  // namespace

Command loadouts_command() {
  return {"loadouts",
          "[STUDY]",
          "What is worth its gold?",
          "Scores every legal build against a panel, and finds those that nothing cheaper beats.",
          "sandtable loadouts --budget 60000\n"
          "sandtable loadouts study.toml --from guard --system d20",
          fighting_flags({budget, cycles, from_flag}),
          loadouts};
}

}  // namespace sandtable::detail::cli
