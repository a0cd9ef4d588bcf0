#include "sandtable/experiments/balance.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "experiments/balance/appraiser.hpp"
#include "experiments/balance/remedies.hpp"
#include "experiments/balance/us3d6_standing.hpp"
#include "study/contenders.hpp"
#include "study/formats/problems.hpp"
#include "study/schema/spelling.hpp"

namespace sandtable {
namespace {

using namespace detail;

AncestryBalance assess(const Judge& judge, const std::string& ancestry) {
  const Study& study = judge.study();
  const Subject subject{ancestry};
  AncestryBalance result{
      .ancestry = ancestry,
      .tier = study.rules.ancestries.at(ancestry).tier,
      .unit_strength = build_unit(study.rules, ancestry, {ancestry}).unit_strength,
      .battle_traits = judge.battle_traits_of(subject)};
  const std::string deciding = judge.deciding_for(subject).name;
  for (const Scenario& scenario : judge.scenarios()) {
    Ladder ladder = judge.measure(subject, scenario, scenario.name == deciding);
    const Worth worth = ladder.worth();
    const Ladder::Rung* const own = ladder.rung(result.tier);
    result.scenarios.push_back(
        {scenario.name, worth, verdict_on(worth, result.tier, study.balance.tolerance),
         ladder.scores(), own != nullptr ? own->kit_scores : std::vector<double>()});
    if (scenario.name != deciding) continue;
    result.in_veterancy = ladder.worth_in(Yardstick::veterancy);
    result.in_gear = ladder.worth_in(Yardstick::gear);
    if (own != nullptr) result.equal_ratings = own->splits;
  }
  if (any_system(study, &SystemFacts::uses_unit_strength))
    result.in_3d6 = standing_in_3d6(judge, ancestry);
  return result;
}

std::string ancestry_named(const Study& study, const std::string& typed) {
  const Rules& rules = study.rules;
  if (const auto name = match_word(typed, rules.ancestries)) return *name;
  if (const auto unit = std::ranges::find(study.units, typed, &Unit::name);
      unit != study.units.end())
    throw InputError(fmt::format("{} is a unit, and its ancestry is {}", in_quotes(unit->name),
                                 unit->build.ancestry));
  throw InputError("there is no ancestry " + in_quotes(typed) +
                   Problems().suggest(typed, rules.ancestries.names()));
}

std::string quality_named(const Study& study, const std::string& typed) {
  if (const auto name = match_word(typed, study.rules.qualities)) return *name;
  throw InputError("there is no quality " + in_quotes(typed) +
                   Problems().suggest(typed, study.rules.qualities.names()));
}

/// Each once, in the order given.
std::vector<std::string> resolved(const Study& study, const std::vector<std::string>& typed,
                                  decltype(ancestry_named) named) {
  Rows<bool> names;
  for (const std::string& word : typed) names[named(study, word)] = true;
  return names.names();
}

std::vector<std::string> ancestries_named(const Study& study, const BalanceQuestion& question) {
  if (question.ancestries.empty() && question.tier)
    throw InputError("a tier to aim at needs an ancestry to fix");
  std::vector<std::string> names = resolved(study, question.ancestries, ancestry_named);
  if (names.size() > limits::rivals) {
    throw InputError(fmt::format("{} ancestries are past the limit of {} to fix together",
                                 names.size(), limits::rivals));
  }
  return names;
}

}  // namespace

BalanceResult balance_ancestries(const Study& study, const BalanceQuestion& question,
                                 const Options& options) {
  const std::vector<std::string> named = ancestries_named(study, question);
  const std::vector<std::string> qualities = resolved(study, question.qualities, quality_named);
  const std::vector<std::string>& judged =
      named.empty() && qualities.empty() ? study.rules.ancestries.names() : named;
  OddsFinder finder(options.machine, options.effort, Method::sample);
  const Judge judge(study, finder);
  for (const std::string& name : judged) judge.require_buildable({name});
  for (const std::string& name : qualities) judge.require_buildable(Appraiser::human_with(name));

  BalanceResult result;
  const double fixing_share = named.empty() ? 0 : 0.8;
  const double share = (1 - fixing_share) / static_cast<double>(judged.size() + qualities.size());
  for (MultipleFinder multiples(study, judge.kits(), finder); const std::string& name : judged) {
    const Stage stage(finder.progress(), share);
    result.ancestries.push_back(assess(judge, name));
    result.ancestries.back().price = multiples.of_ancestry(name);
  }
  for (Appraiser appraiser(judge); const std::string& name : qualities) {
    const Stage stage(finder.progress(), share);
    result.qualities.push_back(appraiser.appraise(name));
  }
  if (!named.empty()) {
    const Stage stage(finder.progress(), fixing_share);
    result.remedies = remedies_for(judge, result.ancestries, question.tier);
    result.rivalries = rivalries_of(judge, result.remedies);
  }
  result.work = finder.work();
  return result;
}

}  // namespace sandtable
