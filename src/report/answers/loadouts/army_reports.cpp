#include "report/answers/loadouts/army_reports.hpp"

#include "base/text.hpp"
#include "report/answers/loadouts/loadout_tables.hpp"
#include "report/model/wording.hpp"
#include "rules/systems.hpp"

namespace sandtable::detail {
namespace {

std::string roll_of(const Study& study, const LoadoutsResult& loadouts, const Candidate& army) {
  std::vector<std::string> parts;
  for (const auto& [build, count] : army.contingents) {
    const Loadout& loadout = loadouts.builds[build];
    parts.push_back(fmt::format("{} x {}{}", count, loadout.is_levy ? "conscript " : "",
                                short_name(study.loadouts, loadout)));
  }
  return join(parts, " + ");
}

void tell_armies_against(Summary& summary, const Study& study, const LoadoutsResult& loadouts,
                         const ArmiesInSystem& of, const std::string& opponent) {
  const Candidate& best = of.candidates.front();
  add_line(summary, Tone::heading,
           "In {}, buy {} ({} gp). It is the best army found against {}, and scores {}.",
           name_of(of.system), roll_of(study, loadouts, best), with_commas(best.total_cost),
           opponent, percent(best.score.value));
  Table table({"army", "gp", "score"});
  for (const Candidate& army : of.candidates)
    table.add({roll_of(study, loadouts, army), Figure{with_commas(army.total_cost)},
               percent_figure(army.score.value)});
  add_table(summary, std::move(table));
}

void tell_armies(Summary& summary, const Study& study, const LoadoutsResult& loadouts,
                 const ArmiesInSystem& of) {
  const Candidate& best = of.candidates.front();
  if (!of.counter)
    return add_line(summary, Tone::heading,
                    "In {}, buy {}. It is the only army that the budget buys.", name_of(of.system),
                    roll_of(study, loadouts, best));
  add_line(summary, Tone::heading,
           "In {}, buy {} ({} gp). It is the hardest to beat of the armies found, with a mean "
           "score of {} against {}.",
           name_of(of.system), roll_of(study, loadouts, best), with_commas(best.total_cost),
           percent(best.score.value), count_of(std::ssize(of.candidates) - 1, "other"));
  const Candidate& counter = of.candidates[*of.counter];
  add_line(summary, Tone::plain, "{} {}, which scores {} against it.",
           counter.against_best->interval().low > 0.5
               ? "It is countered by"
               : "None of them beats it by more than luck could. The nearest is",
           roll_of(study, loadouts, counter), percent(counter.against_best->value));
  if (facts_of(of.system).uses_unit_strength)
    add_line(
        summary, Tone::warning,
        "Many units are favoured in 3d6, where splitting a unit nearly doubles its Unit Strength.");
  Table table({"army", "gp", "mean score", "worst score", "against the best"});
  for (const Candidate& army : of.candidates) {
    table.add({roll_of(study, loadouts, army), Figure{with_commas(army.total_cost)},
               percent_figure(army.score.value), percent_figure(army.worst_score),
               army.against_best ? percent_figure(army.against_best->value) : Figure{}});
  }
  add_table(summary, std::move(table), 5, "armies.csv");
}

}  // namespace

void add_armies(Summary& summary, const Study& study, const LoadoutsResult& loadouts,
                const ArmiesInSystem& of) {
  const std::optional<std::size_t> against = study.loadouts.against;
  against ? tell_armies_against(summary, study, loadouts, of, study.armies[*against].name)
          : tell_armies(summary, study, loadouts, of);
}

Table armies_table(const Study& study, const LoadoutsResult& loadouts, const ArmiesResult& result) {
  Table table({"system", "rank", "army", "units", "mixed", "total_cost", "score", "score_low",
               "score_high", "against_best", "against_best_low", "against_best_high", "worst_score",
               "counter"});
  for (const ArmiesInSystem& of : result.systems) {
    const bool is_scored = study.loadouts.against || of.counter;
    for (std::size_t i = 0; i < of.candidates.size(); ++i) {
      const Candidate& army = of.candidates[i];
      table.add({name_of(of.system), i + 1, roll_of(study, loadouts, army), army.units,
                 army.contingents.size() > 1, army.total_cost});
      add_score(table, is_scored ? std::optional(army.score) : std::nullopt);
      add_score(table, army.against_best);
      table.add({is_scored ? Cell(army.worst_score) : Cell(), of.counter == i});
    }
  }
  return table;
}

}  // namespace sandtable::detail
