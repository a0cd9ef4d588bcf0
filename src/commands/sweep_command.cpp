#include <fmt/format.h>

#include "analysis/idleness.hpp"
#include "base/limits.hpp"
#include "commands/command.hpp"
#include "commands/matchup_flags.hpp"
#include "report/answers/sweep_reports.hpp"
#include "study/contenders.hpp"

namespace sandtable::detail::commands {
namespace {

constexpr Flag vary{"vary", "KEY=VALUES", "a,b,c or lo..hi or lo..hi:step; several make a grid",
                    true};
constexpr Flag rulings{"rulings", "", "flip each switch of the rules in turn, and rank them"};

SweepPlan plan_of(const Arguments& arguments, const Study& study) {
  if (arguments.has(vary) == arguments.has(rulings))
    throw InputError(
        arguments.worded("sweep needs either --vary=KEY=VALUES or --rulings, and not both"));
  if (arguments.has(rulings)) return rulings_of(study);
  std::vector<Axis> axes;
  for (const std::string& text : arguments.values(vary)) axes.push_back(parse_axis(text));
  return grid_of(std::move(axes));
}

Answer sweep(Call& call) {
  const Draft written = call.draft(call.operand());
  const Pairing pairing = pairing_for(call.arguments());
  const Study as_written = with_chosen_matchups(call.resolve(written, pairing), call.arguments());
  const SweepPlan plan = plan_of(call.arguments(), as_written);
  if (const auto idle = idle_in_matchups(as_written))
    call.note("before anything is varied, " + *idle);
  if (call.arguments().has(rulings) &&
      fielded_in(as_written).size() > limits::contenders_in_rulings)
    call.note(
        fmt::format("stances and doctrines are left as they are, as the match-ups have more than "
                    "{} units and armies; best play chooses them",
                    limits::contenders_in_rulings));
  const auto load = [&](const std::vector<std::string>& settings) {
    Draft variant = written;
    for (const std::string& setting : settings)
      variant.set(setting, call.arguments().name_of(vary));
    return with_chosen_matchups(variant.resolve(pairing), call.arguments());
  };
  SweepOptions options{call.begin_work(), call.effort()};
  options.on_results = [&](std::size_t point, const Study& study, auto results, auto cells) {
    const Table rows = sweep_rows(plan, point, study, results, cells);
    call.add_rows("sweep", {&rows, 1});
  };
  return sweep_answer(sweep_study(load, plan, options), call.arguments().has(rulings));
}

}  // namespace

Command sweep_command() {
  return {"sweep",
          "STUDY",
          "What if this number or ruling were different?",
          "Fights the study at every value, exactly where it can and otherwise on shared dice.",
          "sandtable sweep study.toml --vary ancestries.minotaur.health=18..26:2\n"
          "sandtable sweep study.toml --vary units.guard.armor=light,medium,heavy --vary "
          "rules.d20.distance=1,10\n"
          "sandtable sweep study.toml --rulings",
          fighting_flags({vary, rulings, only_matchup, all_pairs}),
          Product::reports,
          {"report.html", "sweep.csv", "sweep_crossings.csv", "sweep_effects.csv"},
          sweep};
}

}  // namespace sandtable::detail::commands
