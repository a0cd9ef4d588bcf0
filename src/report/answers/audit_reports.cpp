#include "report/answers/audit_reports.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/text.hpp"
#include "report/answers/small_print.hpp"
#include "report/answers/system_gap.hpp"
#include "report/model/wording.hpp"
#include "rules/systems.hpp"

namespace sandtable::detail {
namespace {

Tables tables_of(const AuditResult& audit) {
  const auto name = [&](std::size_t build) -> const std::string& {
    return audit.builds[build].name;
  };
  Table weights({"system", "term", "book_weight", "fitted_weight", "low", "high", "simple_weight",
                 "unit_strength_weight"});
  Table formulas({"system", "formula", "error", "picks_winner"});
  Table cycles({"system", "a", "b", "c", "a_beats_b", "b_beats_c", "c_beats_a"});
  for (const SystemAudit& of : audit.systems) {
    const std::string_view system = name_of(of.system);
    for (const TermWeight& term : of.terms) {
      weights.add({system, term.term, term.book, term.fitted, term.interval.low, term.interval.high,
                   term.rounded, term.unit_strength});
    }
    for (const FormulaTest& test : of.formulas)
      formulas.add({system, test.formula, test.error, test.right});
    for (const auto& [builds, scores] : of.cycles) {
      cycles.add({system, name(builds[0]), name(builds[1]), name(builds[2]), scores[0], scores[1],
                  scores[2]});
    }
  }
  Table disagreements({"a", "b", "d20_score", "3d6_score"});
  for (const auto& [a, b, d20, us3d6] : audit.disagreements)
    disagreements.add({name(a), name(b), d20, us3d6});
  return {{"audit", weights},
          {"audit_formulas", formulas},
          {"audit_cycles", cycles},
          {"audit_disagreements", disagreements}};
}

const FormulaTest& test_of(const SystemAudit& of, std::string_view formula) {
  return *std::ranges::find(of.formulas, formula, &FormulaTest::formula);
}

Table formula_table(const SystemAudit& of) {
  std::map<double, std::vector<std::string>, std::greater<>> by_weight;
  for (const TermWeight& term : of.terms) {
    if (term.rounded != 0) by_weight[term.rounded].push_back(term.term);
  }
  Table table({"the formula adds", "for each"});
  for (const auto& [weight, terms] : by_weight)
    table.add({Figure{fmt::format("{:+.0f}", weight * points_a_tier)}, join(terms, ", ")});
  return table;
}

void tell_system(Summary& summary, const AuditResult& audit, const SystemAudit& of) {
  const FormulaTest& book = test_of(of, "strength_rating");
  const FormulaTest& simple = test_of(of, "simple");
  add_line(
      summary, Tone::heading,
      "In {}, the book's rating picks the winner in {} of match-ups, and the formula below in {}.",
      name_of(of.system), percent(book.right, 0), percent(simple.right, 0));
  add_line(summary, Tone::plain,
           "Their predicted scores are off by {:.0f} and {:.0f} percentage points, on builds left "
           "out of the fit.",
           100 * book.error, 100 * simple.error);
  if (facts_of(of.system).uses_unit_strength) {
    const FormulaTest& strength = test_of(of, "unit_strength");
    add_line(summary, Tone::plain, "Unit Strength itself picks {}, and is off by {:.0f}.",
             percent(strength.right, 0), 100 * strength.error);
  }
  std::vector<std::string> tiers;
  for (const TermWeight& term : of.terms) {
    if (!term.term.ends_with("_tier") || term.term.starts_with("artillery") ||
        &term == of.terms.data())
      continue;
    tiers.push_back(fmt::format("each {} should add {} (the book has {})", term.term,
                                rounded(term.fitted, 2).text, term.book));
  }
  add_line(summary, Tone::plain, "If a step of veterancy adds 1 to a rating, then {}.",
           in_words(tiers));
  add_table(summary, formula_table(of));

  if (of.cycles.empty())
    return add_line(summary, Tone::plain, "There is no counter-cycle in the sample.");
  add_line(summary, Tone::plain,
           "No rating can express the {} in the sample: three builds, each of which beats the "
           "next. The clearest:",
           count_of(static_cast<std::int64_t>(of.cycles_found), "counter-cycle"));
  Table cycle({"", ""});
  for (std::size_t i = 0; i < 3; ++i)
    cycle.add({percent_figure(of.cycles.front().scores[i], 0),
               audit.builds[of.cycles.front().builds[i]].name});
  add_table(summary, std::move(cycle));
}

}  // namespace

Answer audit_answer(const Study& study, const AuditResult& audit) {
  Summary summary;
  for (const SystemAudit& of : audit.systems) tell_system(summary, audit, of);
  if (audit.systems.size() > 1) {
    add_line(summary, Tone::heading, "The two systems clearly disagree about {} of match-ups.",
             percent(static_cast<double>(audit.disagreements_found) /
                     static_cast<double>(audit.matchups)));
  }
  if (!audit.disagreements.empty()) {
    const auto& [a, b, d20, us3d6] = audit.disagreements.front();
    add_line(summary, Tone::plain, "{} scores {} in d20 but {} in 3d6 against {}. {}",
             audit.builds[a].name, percent(d20, 0), percent(us3d6, 0), audit.builds[b].name,
             why_systems_differ(audit.builds[a], audit.builds[b]));
  }
  add_gap(summary);
  add_line(summary, Tone::aside, "Sample: {} drawn by seed {}, {} of them fitted, in {}{}, {}.",
           count_of(std::ssize(audit.builds), "build"), study.seed,
           with_commas(static_cast<std::int64_t>(audit.fitted_builds)),
           count_of(static_cast<std::int64_t>(audit.matchups), "match-up"),
           distance_text(study, study.rules.d20.distance),
           study.play == Play::best ? "each in its best stance" : "all advancing");
  add_small_print(summary, study, audit.work);
  return {std::move(summary), tables_of(audit), {}, audit.work};
}

}  // namespace sandtable::detail
