#include "analysis/rating_terms.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "analysis/logistic.hpp"
#include "rules/catalogue.hpp"
#include "rules/systems.hpp"

namespace sandtable::detail {
namespace {

struct Term {
  std::string name;
  double book_weight;
  std::function<double(const Build&)> amount;
};

/// The tiers are terms of their own.
bool needs_term(const Option& option) {
  return is_an_addition(option) && option.kind != Option::Kind::weapon_tier &&
         option.kind != Option::Kind::armor_tier;
}

std::vector<Term> terms_of(const Study& study) {
  const Rules& rules = study.rules;
  std::vector<Term> terms{
      {"veterancy_tier", 1,
       [&](const Build& build) { return rules.d20.veterancy.at(build.veterancy).tier; }},
      {"weapon_tier", 0.5, &Build::weapon_tier},
      {"armor_tier", 0.5, &Build::armor_tier},
      {"ancestry_tier", 1,
       [&](const Build& build) {
         return build.engine ? 0 : rules.ancestries.at(build.ancestry).tier;
       }},
      // The book counts it all the same, but an engine's stats replace its crew's.
      {"artillery_crew_tier", 1, [&](const Build& build) {
         return build.engine ? rules.ancestries.at(build.ancestry).tier : 0;
       }}};
  for (const Option& option : options_in(rules, study.audit.qualities)) {
    if (!needs_term(option)) continue;
    const double book =
        option.kind == Option::Kind::quality ? rules.qualities.at(option.word).tier.to_double() : 0;
    terms.push_back({option.name(), book,
                     [option](const Build& build) { return option.is_in(build) ? 1 : 0; }});
  }
  return terms;
}

/// `rate` gives a build's number. Only the slope from that to log-odds is fitted.
template <class Rate>
FormulaTest test_formula(const char* name, std::size_t builds, Rate rate,
                         std::span<const Contest> to_fit, std::span<const Contest> to_test) {
  Features ratings;
  for (std::size_t build = 0; build < builds; ++build)
    ratings.push_back({static_cast<double>(rate(build))});
  const double slope = fit_weights(ratings, to_fit).log_odds.front();
  double squares = 0;
  double right = 0;
  for (const Contest& contest : to_test) {
    const double predicted = logistic(slope * (ratings[contest.a][0] - ratings[contest.b][0]));
    const double agreement = (predicted - 0.5) * (contest.score - 0.5);
    squares += std::pow(predicted - contest.score, 2);
    right += agreement == 0 ? 0.5 : static_cast<double>(agreement > 0);
  }
  const auto count = static_cast<double>(to_test.size());
  return {name, std::sqrt(squares / count), right / count};
}

}  // namespace

SystemAudit weigh_terms(const Study& study, System system, std::span<const Unit> builds,
                        std::span<const Contest> to_fit, std::span<const Contest> to_test) {
  // A term that no fitted build has cannot be weighed.
  std::vector<Term> terms = terms_of(study);
  const std::span<const Unit> fitted_builds = builds.first(to_test.front().a);
  terms.erase(std::remove_if(terms.begin() + 1, terms.end(),
                             [&](const Term& term) {
                               return std::ranges::all_of(fitted_builds, [&](const Unit& unit) {
                                 return term.amount(unit.build) == 0;
                               });
                             }),
              terms.end());
  Features features;
  std::vector<double> strengths;
  for (const Unit& unit : builds) {
    features.emplace_back();
    for (const Term& term : terms) features.back().push_back(term.amount(unit.build));
    strengths.push_back(unit.unit_strength);
  }
  const Weights weights = fit_weights(features, to_fit);
  if (!(weights.log_odds.front() > 1e-3)) {
    throw InputError(
        "audit measures in veterancy tiers, and under these rules veterancy gives no advantage "
        "in " +
        std::string(name_of(system)));
  }
  const std::vector<double> strength_weights = fit_linear(features, strengths);

  SystemAudit audit{system};
  std::vector<double> rounded;
  for (std::size_t i = 0; i < terms.size(); ++i) {
    const bool may_be_nothing =
        weights.relative_intervals[i].low * weights.relative_intervals[i].high <= 0;
    rounded.push_back(
        may_be_nothing ? 0 : std::round(points_a_tier * weights.relative[i]) / points_a_tier);
    audit.terms.push_back(
        {terms[i].name, terms[i].book_weight, weights.relative[i], weights.relative_intervals[i],
         rounded.back(),
         facts_of(system).uses_unit_strength ? std::optional(strength_weights[i]) : std::nullopt});
  }

  const auto test = [&](const char* name, auto rate) {
    audit.formulas.push_back(test_formula(name, builds.size(), rate, to_fit, to_test));
  };
  const auto weighted_by = [&](const std::vector<double>& by) {
    return [&](std::size_t build) {
      return std::inner_product(by.begin(), by.end(), features[build].begin(), 0.0);
    };
  };
  test("strength_rating", [&](std::size_t build) { return builds[build].strength_rating; });
  if (facts_of(system).uses_unit_strength)
    test("unit_strength", [&](std::size_t build) { return strengths[build]; });
  test("simple", weighted_by(rounded));
  test("fitted", weighted_by(weights.relative));
  return audit;
}

}  // namespace sandtable::detail
