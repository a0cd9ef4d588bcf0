#include "experiments/check/verdicts.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "analysis/frontier.hpp"
#include "analysis/measurement.hpp"
#include "base/contains.hpp"
#include "base/text.hpp"
#include "experiments/loadouts/option_verdict.hpp"
#include "experiments/prices/list_maker.hpp"
#include "rules/catalogue.hpp"
#include "study/contenders.hpp"

namespace sandtable::detail {
namespace {

void add_verdict(std::vector<std::string>& verdicts, std::string_view verdict) {
  if (!contains(verdicts, verdict)) verdicts.emplace_back(verdict);
}

/// Both ends, and the number between them that is nearest to `middle`.
std::array<double, 3> samples_of(Interval plausible, double middle) {
  return {plausible.low, std::min(std::max(middle, plausible.low), plausible.high), plausible.high};
}

/// How far behind another build one on the frontier may be. A build that the system cannot tell
/// from it has the same luck too.
double most_regret_of(const Offer& offer, std::span<const Offer> offers) {
  double most = 0;
  for (const Offer& rival : offers) {
    if (rival.price <= offer.price && rival.score.value != offer.score.value)
      most = std::max(most, rival.score.interval(z_alarm).high - offer.score.interval(z_alarm).low);
  }
  return most;
}

/// A unit with no price has one of 0, and its flaw for a verdict.
Baseline::Judged price_in(const UnitPrice& row) {
  if (!row.price) return {.verdicts = {std::string(name_of(row.flaw))}};
  const auto price = static_cast<double>(*row.price);
  const auto widened = [&](Gold end) {
    return std::round(std::clamp<double>(
        price + (static_cast<double>(end) - price) * z_alarm / z_95, 0, limits::gold));
  };
  return {
      price, {widened(row.low.value_or(0)), widened(row.high.value_or(limits::gold))}, {"priced"}};
}

void add_to(Work& work, const Work& more) {
  if (more.sampled > 0)
    work.fewest_trials =
        work.sampled > 0 ? std::min(work.fewest_trials, more.fewest_trials) : more.fewest_trials;
  work.most_trials = std::max(work.most_trials, more.most_trials);
  for (const auto count : {&Work::solved, &Work::sampled, &Work::too_large, &Work::imprecise,
                           &Work::engagements, &Work::duels_tried, &Work::duels_sampled})
    work.*count += more.*count;
  work.seconds += more.seconds;
  work.seconds_trying += more.seconds_trying;
  work.has_lacked_flowchart |= more.has_lacked_flowchart;
  if (work.gpu_failure.empty()) work.gpu_failure = more.gpu_failure;
}

}  // namespace

VerdictFinder::VerdictFinder(const Study& study, const Options& options)
    : study_(study), options_(options), finder_(options.machine, options.effort, Method::sample) {}

const Judge& VerdictFinder::judge() { return judge_ ? *judge_ : judge_.emplace(study_, finder_); }

const LoadoutsResult& VerdictFinder::loadouts() {
  return loadouts_ ? *loadouts_ : loadouts_.emplace(compare_loadouts(study_, {}, options_));
}

const PriceList& VerdictFinder::prices(System system) {
  if (!prices_.contains(system)) {
    const Stage stage(finder_.progress(), 1, unit_systems(study_).size());
    prices_.emplace(system, make_price_list(study_, system, finder_, PriceWork::prices_alone));
  }
  return prices_.at(system);
}

Scenario VerdictFinder::scenario_for(const Subject& subject, const VerdictExpectation& expected) {
  if (!expected.scenario) return judge().deciding_for(subject, expected.system);
  return *std::ranges::find(judge().scenarios(), *expected.scenario, &Scenario::name);
}

Baseline::Judged VerdictFinder::ancestry(const std::string& name, const Scenario& scenario,
                                         std::int64_t multiple) {
  judge().require_buildable({name});
  const int tier = study_.rules.ancestries.at(name).tier;
  const double tolerance = tolerance_in(study_, scenario.system);
  Ladder ladder = judge().judge(study_.rules, {name}, scenario, multiple);
  const Worth worth = ladder.worth();
  const Interval plausible = ladder.plausible_worth(z_alarm);
  std::vector<std::string> verdicts{
      std::string(name_of(sandtable::verdict_on(worth, tier, tolerance)))};
  for (const double other : samples_of(plausible, tier))
    add_verdict(verdicts, name_of(sandtable::verdict_on({other}, tier, tolerance)));
  return {value_or_bound(worth), plausible, std::move(verdicts), tier};
}

Baseline::Judged VerdictFinder::option(const LoadoutsInSystem& of, std::size_t index) {
  const OptionValue& value = of.options.at(index);
  const std::span<const Loadout> builds = loadouts().lasting_builds();
  std::vector<Offer> offers;
  for (std::size_t i = 0; i < builds.size(); ++i)
    offers.push_back({builds[i].total_cost, of.builds[i].score});
  const std::vector<Interval> regrets = plausible_regrets(offers, z_alarm);
  const Option option = options_in(study_.rules, study_.loadouts.qualities).at(index);
  Interval plausible = value.best ? regrets[*value.best] : Interval{};
  for (std::size_t i = 0; i < builds.size(); ++i) {
    if (!option.is_in(builds[i].unit.build)) continue;
    const double most =
        of.builds[i].dominated_by ? regrets[i].high : most_regret_of(offers[i], offers);
    plausible = {std::min(plausible.low, regrets[i].low), std::min(plausible.high, most)};
  }
  plausible.high = std::max(plausible.high, value.regret);
  std::vector<std::string> verdicts{std::string(verdict_on(value))};
  if (plausible.low < plausible.high) {
    for (const double regret : samples_of(plausible, close_regret))
      add_verdict(
          verdicts,
          verdict_on({.best = value.best, .is_on_frontier = regret == 0, .regret = regret}));
  }
  return {value.regret, plausible, std::move(verdicts)};
}

Baseline::Judged VerdictFinder::worth_of(const std::string& name, System system,
                                         std::int64_t multiple) {
  return ancestry(name, judge().deciding_for({name}, system), multiple);
}

Baseline::Judged VerdictFinder::judged(const VerdictExpectation& expected, std::int64_t multiple) {
  using About = VerdictExpectation::About;
  if (expected.about == About::ancestry)
    return ancestry(expected.name, scenario_for({expected.name}, expected), multiple);
  if (expected.about == About::unit) {
    const UnitPrice& row =
        *std::ranges::find(prices(expected.system).units, expected.name,
                           [&](const UnitPrice& one) { return study_.units[one.unit].name; });
    if (!row.price)
      throw InputError(fmt::format("{} is expected to have a price, but has none, being {}",
                                   in_quotes(expected.name), name_of(row.flaw)));
    return price_in(row);
  }
  if (expected.about == About::option) {
    const LoadoutsInSystem& of =
        *std::ranges::find(loadouts().systems, expected.system, &LoadoutsInSystem::system);
    const auto found = std::ranges::find(of.options, expected.name, &OptionValue::option);
    return option(of, static_cast<std::size_t>(found - of.options.begin()));
  }
  const Subject subject = Appraiser::human_with(expected.name);
  judge().require_buildable(subject);
  const auto [worth, plausible] =
      Appraiser(judge()).worth_of(expected.name, scenario_for(subject, expected), z_alarm);
  return {value_or_bound(worth), plausible};
}

void VerdictFinder::keep_in(Baseline& baseline) {
  if (study_.check.guards(Guard::balance)) {
    for (const System system : unit_systems(study_)) {
      for (const std::string& name : study_.rules.ancestries.names())
        baseline.worths[{system, name}] = worth_of(name, system);
    }
  }
  if (study_.check.guards(Guard::prices)) {
    for (const System system : unit_systems(study_)) {
      for (const UnitPrice& row : prices(system).units)
        baseline.prices[{system, study_.units[row.unit].name}] = price_in(row);
    }
  }
  if (!study_.check.guards(Guard::loadouts)) return;
  for (const LoadoutsInSystem& of : loadouts().systems) {
    for (std::size_t i = 0; i < of.options.size(); ++i)
      baseline.options[{of.system, of.options[i].option}] = option(of, i);
    // Builds that the system cannot tell apart would add nothing but lines.
    std::optional<Gold> last_price;
    for (std::size_t i = 0; i < loadouts().lasting_builds().size(); ++i) {
      const auto& [unit, price, is_levy] = loadouts().builds[i];
      if (!of.builds[i].dominated_by && std::exchange(last_price, price) != price)
        baseline.frontier[{of.system, unit.name}] = {price, of.builds[i].score};
    }
  }
}

void VerdictFinder::count_in(Work& work) const {
  add_to(work, finder_.work());
  if (loadouts_) add_to(work, loadouts_->work);
}

}  // namespace sandtable::detail
