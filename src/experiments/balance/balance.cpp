#include "sandtable/experiments/balance.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "experiments/balance/fix_search.hpp"
#include "experiments/balance/ladder.hpp"
#include "experiments/panel.hpp"
#include "study/formats/problems.hpp"
#include "study/read/unit_words.hpp"
#include "study/schema/spelling.hpp"

namespace sandtable {
namespace {

using namespace detail;

// Engagements a rung. The first gives a worth to about ±0.003, and the second to about ±0.03.
constexpr std::int64_t judging_trials = 2'000'000;
constexpr std::int64_t scouting_trials = 24'000;
constexpr double widest_interval = 0.01;
constexpr double z_beyond_doubt = 5;

class AncestryJudge {
 public:
  AncestryJudge(const Study& study, const Options& options)
      : study_(study),
        rules_(study.rules),
        kits_(kits_of(study)),
        finder_(options.machine, options.effort, Method::sample) {
    const int distance = study.balance.distance.value_or(study.rules.d20.distance);
    scenarios_ = {{"standard", distance},
                  {"near", 1},
                  {"far", std::min(3 * distance, limits::distance)},
                  {"skirmishing", distance, true}};
    for (const std::string& veterancy : study.balance.veterancies) panel_of(study, veterancy);
  }

  void require_buildable(const std::string& ancestry) const {
    for (Build build : kits_) {
      build.ancestry = ancestry;
      for (const std::string& veterancy : study_.balance.veterancies) {
        build.veterancy = veterancy;
        build_unit(rules_, words_of(build), build);
      }
    }
  }

  AncestryBalance assess(const std::string& ancestry, double share) {
    AncestryBalance result{ancestry, rules_.ancestries.at(ancestry).tier,
                           build_unit(rules_, ancestry, {ancestry}).unit_strength};
    for (const Scenario& scenario : scenarios_) {
      auto [ladder, worth] = judge(ancestry, scenario);
      const Ladder::Rung* own = ladder.rung(result.tier);
      result.scenarios.push_back(
          {scenario.name, worth, verdict_on(worth, result.tier, study_.balance.tolerance),
           ladder.scores(), own != nullptr ? own->kit_scores : std::vector<double>()});
      finder_.runner().advance(share / static_cast<double>(scenarios_.size()));
    }
    return result;
  }

  std::vector<Fix> fixes_for(const std::string& ancestry, int tier, double share) {
    const std::vector<Fix> changes = changes_up_to(study_.balance.max_changes, study_.balance.lock);
    return search_fixes(changes, tier, [&](Fix& fix) {
      finder_.runner().advance(share / static_cast<double>(changes.size()));
      return change_stats(ancestry, fix.changes) && is_hopeful(ancestry, tier) &&
             is_fair(ancestry, tier, fix);
    });
  }

  [[nodiscard]] Work work() const { return finder_.work(); }

 private:
  Ladder ladder_for(const std::string& ancestry, const Scenario& scenario, std::int64_t trials,
                    decltype(&OddsFinder::odds) fight) {
    return {study_,
            rules_,
            kits_,
            ancestry,
            scenario,
            [this, trials, fight](std::size_t duels, const OddsFinder::MakeJob& make_job) {
              return (finder_.*fight)(duels, make_job,
                                      trials / static_cast<std::int64_t>(duels) + 1, 0);
            }};
  }

  // Where a point changes the score little, the same trials place the crossing less well.
  std::pair<Ladder, Worth> judge(const std::string& ancestry, const Scenario& scenario) {
    for (std::int64_t trials = judging_trials;; trials *= 8) {
      Ladder ladder = ladder_for(ancestry, scenario, trials, &OddsFinder::odds);
      const Worth worth = ladder.worth();
      if (!worth.value || *worth.high - *worth.low <= widest_interval || finder_.is_told() ||
          trials >= 64 * judging_trials) {
        return {std::move(ladder), worth};
      }
    }
  }

  // The change goes into the rules, as the user's would, so it reaches the panel too if the
  // ancestry is a peer.
  bool change_stats(const std::string& ancestry, const Stats& changes) {
    constexpr Stats least{-limits::stat, 0, -limits::stat, 1, -limits::stat, 1};
    Stats& stats = rules_.ancestries[ancestry].stats = study_.rules.ancestries.at(ancestry).stats;
    return std::ranges::all_of(every<Stat>(), [&](Stat stat) {
      const int change = changes.*member_for(stat);
      const int value = stats.*member_for(stat) += change;
      return change == 0 ||
             (value >= least.*member_for(stat) && (value <= limits::stat || stat == Stat::health));
    });
  }

  bool is_hopeful(const std::string& ancestry, int tier) {
    const double tolerance = study_.balance.tolerance;
    Ladder ladder =
        ladder_for(ancestry, scenarios_.front(), scouting_trials, &OddsFinder::rough_odds);
    if (study_.play == Play::best) ladder.follow(scouted_stances_);
    const Worth rough = ladder.worth(tier, tolerance < 0.5 ? 1 : 2, z_beyond_doubt);
    return rough.value && *rough.low <= tier + tolerance && *rough.high >= tier - tolerance;
  }

  // The whole interval must be fair, so that the verdict holds with other dice.
  bool is_fair(const std::string& ancestry, int tier, Fix& fix) {
    const double tolerance = study_.balance.tolerance;
    const auto [ladder, worth] = judge(ancestry, scenarios_.front());
    fix.worth = worth;
    fix.scores = ladder.scores();
    return worth.value && *worth.low >= tier - tolerance && *worth.high <= tier + tolerance;
  }

  const Study& study_;
  Rules rules_;
  std::vector<Build> kits_;
  std::vector<Scenario> scenarios_;
  OddsFinder finder_;
  Ladder::Precedents scouted_stances_;
};

std::vector<std::string> ancestries_asked(const Study& study, const BalanceQuestion& question) {
  const Rules& rules = study.rules;
  if (!question.ancestry && question.tier)
    throw InputError("a tier to aim at needs an ancestry to fix");
  if (!question.ancestry) return rules.ancestries.names();
  if (const auto name = match_word(*question.ancestry, rules.ancestries)) return {*name};
  if (const auto unit = std::ranges::find(study.units, *question.ancestry, &Unit::name);
      unit != study.units.end())
    throw InputError(fmt::format("{} is a unit, and its ancestry is {}", in_quotes(unit->name),
                                 unit->build.ancestry));
  throw InputError("there is no ancestry " + in_quotes(*question.ancestry) +
                   Problems().suggest(*question.ancestry, rules.ancestries.names()));
}

}  // namespace

BalanceResult balance_ancestries(const Study& study, const BalanceQuestion& question,
                                 const Options& options) {
  const std::vector<std::string> names = ancestries_asked(study, question);
  AncestryJudge judge(study, options);
  for (const std::string& name : names) judge.require_buildable(name);

  BalanceResult result;
  const double judging_share = question.ancestry ? 0.15 : 1;
  for (const std::string& name : names) {
    result.ancestries.push_back(
        judge.assess(name, judging_share / static_cast<double>(names.size())));
  }
  const AncestryBalance& first = result.ancestries.front();
  const int target = question.tier.value_or(first.tier);
  if (question.ancestry &&
      verdict_on(first.scenarios.front().worth, target, study.balance.tolerance) != Verdict::fair) {
    result.target_tier = target;
    result.fixes = judge.fixes_for(first.ancestry, target, 1 - judging_share);
  }
  result.work = judge.work();
  return result;
}

}  // namespace sandtable
