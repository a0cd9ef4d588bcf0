#include "study/read/read_expectations.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "rules/catalogue.hpp"
#include "sandtable/analysis/worth.hpp"
#include "study/contenders.hpp"
#include "study/schema/study_schema.hpp"

namespace sandtable::detail {
namespace {

using About = VerdictExpectation::About;

/// One of `choices` as they spell it, whatever its case and spacing.
template <class Choices>
std::optional<std::string> read_one_of(Reader& field, const char* key, const Choices& choices) {
  Rows<std::string> rows;
  for (const std::string_view choice : choices) rows[fold(choice)] = choice;
  std::optional<std::string> word;
  field.word(key, word, rows);
  return word ? std::optional(rows.at(*word)) : std::nullopt;
}

void forbid(Reader& field, bool is_wrong, const char* key, std::string_view why) {
  const Node* const node = field.node().find(key);
  if (is_wrong && node != nullptr) field.complain(*node, why);
}

bool has_bounds(const Reader& field) {
  return field.node().find("min") != nullptr || field.node().find("max") != nullptr;
}

void check_bounds(Reader& field, const auto& expected, bool is_share) {
  forbid(field, expected.max && expected.min > expected.max, "min", "is above max");
  forbid(field, is_share && expected.min > 1.0, "min", "is a share from 0 to 1; write 45% as 0.45");
  forbid(field, is_share && expected.max > 1.0, "max", "is a share from 0 to 1; write 70% as 0.7");
}

class ExpectationReader {
 public:
  ExpectationReader(const Node& root, Study& study, Pairing pairing)
      : study_(study), knows_matchups_(pairing == Pairing::all_if_none || !study.matchups.empty()) {
    for (std::size_t i = 0; i < study.matchups.size(); ++i) matchups_[study.matchups[i].name] = i;
    const Node* systems = root.find("systems");
    is_narrowed_by_flag_ = systems != nullptr && systems->origin.line == 0;
  }

  void read(Reader& field) {
    for (const About about : every<About>()) {
      if (field.node().find(standard_key(name_of(about))) != nullptr)
        return read_verdict(field, about);
    }
    read_of_matchup(field);
  }

 private:
  void read_of_matchup(Reader& field) {
    field.require({"matchup", "metric"});
    Expectation expected;
    const Node* name = field.take_name("matchup", {"matchups"});
    schema::expectation(field, expected);
    if (!has_bounds(field)) field.complain("needs min, max or both");
    check_bounds(field, expected,
                 !expected.metric.empty() && metrics().at(expected.metric).is_share());
    if (name == nullptr || !knows_matchups_) return;
    if (!matchups_.contains(name->value)) {
      return field.complain(*name, "there is no such match-up" +
                                       field.problems().suggest(name->value, matchups_.names()));
    }
    expected.matchup = matchups_.at(name->value);
    add_for_each_system(field, expected, study_.check.expectations, "this match-up",
                        [&](System system) {
                          return is_fought_in(system, study_.matchups[expected.matchup].between);
                        });
  }

  void read_verdict(Reader& field, About about) {
    VerdictExpectation expected{about};
    const Rules& rules = study_.rules;
    if (about == About::ancestry) field.word("ancestry", expected.name, rules.ancestries);
    if (about == About::quality) field.word("qualities", expected.name, rules.qualities);
    if (about == About::unit) expected.name = read_unit_name(field);
    if (about == About::option)
      expected.name = read_one_of(field, "option", option_names()).value_or("");
    if (about == About::ancestry)
      expected.verdict = read_one_of(field, "verdict", Words<Verdict>::list);
    if (about == About::option) expected.verdict = read_one_of(field, "verdict", option_verdicts);
    if (about == About::ancestry || about == About::quality)
      expected.scenario = read_one_of(field, "scenario", balance_scenarios);
    const std::string_view metric = metric_of(about);
    read_one_of(field, "metric", std::array{metric});
    field.choice("system", expected.system);
    schema::bounds(field, expected);
    check_bounds(field, expected, about == About::option);
    if (const Node* const node = field.take(metric))
      field.complain(*node, "write its bounds as min and max");
    const bool has_verdicts = about == About::ancestry || about == About::option;
    if (!has_bounds(field) && (!has_verdicts || field.node().find("verdict") == nullptr))
      field.complain(fmt::format("needs {}min or max for its {}",
                                 has_verdicts ? "a verdict, or " : "", metric));
    const bool needs_d20 = about == About::quality || expected.scenario;
    forbid(field, needs_d20 && !facts_of(expected.system).has_tiles, "system",
           "scenarios, and a quality's worth in tiers, are d20's");

    // The two systems often disagree about a verdict, so one that names neither is d20's if it can
    // be.
    const bool names_system = field.node().find("system") != nullptr;
    if (!names_system && !needs_d20 && !is_narrowed_by_flag_ && facts_of(study_).uses_unit_strength)
      expected.system = System::us3d6;
    const std::size_t before = study_.check.verdicts.size();
    add_for_each_system(field, expected, study_.check.verdicts, "units", [&](System system) {
      return system == expected.system && !facts_of(system).is_for_fighters;
    });
    if (study_.check.verdicts.size() > before) return;
    if (is_narrowed_by_flag_) {
      field.problems().note(
          field.node().origin,
          fmt::format("this expectation is of {}, so it is left out", name_of(expected.system)));
    } else if (!names_system) {
      field.complain("is about d20, which is not one of the study's systems");
    }
  }

  template <class Expected, class Suits>
  void add_for_each_system(Reader& field, const Expected& expected, std::vector<Expected>& list,
                           std::string_view subject, Suits suits) const {
    const bool names_system = field.node().find("system") != nullptr;
    const std::size_t before = list.size();
    for (const System system : study_.systems) {
      if ((!names_system || system == expected.system) && suits(system))
        list.emplace_back(expected).system = system;
    }
    forbid(
        field, list.size() == before && !is_narrowed_by_flag_, "system",
        fmt::format("is not one of the study's systems for {}, so this could never fail", subject));
  }

  std::string read_unit_name(Reader& field) const {
    const Node* const name = field.take_name("unit", {"units"});
    if (name == nullptr) return "";
    const std::optional<std::size_t> unit = index_of(name->value, study_.units);
    if (!unit)
      field.complain(*name, "there is no such unit" +
                                field.problems().suggest(name->value, listed_names(study_.units)));
    if (unit && !study_.prices.includes(*unit))
      field.complain(*name, "is not among the units to price");
    if (study_.prices.pins.empty())
      field.problems().note(name->origin,
                            "with no prices.pin, a price follows the level of all the costs, so "
                            "this bound moves with any of them");
    return name->value;
  }

  [[nodiscard]] std::vector<std::string> option_names() const {
    std::vector<std::string> names;
    for (const Option& option : options_in(study_.rules, study_.loadouts.qualities))
      names.push_back(option.name());
    return names;
  }

  Study& study_;
  bool knows_matchups_;
  bool is_narrowed_by_flag_ = false;
  Rows<std::size_t> matchups_;
};

}  // namespace

void read_expectations(Reader& top, Study& study, Pairing pairing) {
  if (top.take("expect") == nullptr) {
    top.describe(Reader::Kind::list);
    return;
  }
  ExpectationReader reader(top.node(), study, pairing);
  top.each(
      "expect", [&](Reader& field) { reader.read(field); }, Node::Kind::list);
}

}  // namespace sandtable::detail
