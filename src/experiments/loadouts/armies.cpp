#include "sandtable/experiments/armies.hpp"

#include <algorithm>
#include <numeric>

#include "battle/battle.hpp"
#include "experiments/jobs.hpp"
#include "experiments/loadouts/candidates.hpp"
#include "experiments/odds_finder.hpp"

namespace sandtable {
namespace {

using namespace detail;

struct TournamentRound {
  std::string_view dice;  ///< The name of its stream.
  std::int64_t trials;
  bool is_rough;  ///< It only picks the finalists, so it ignores --trials and --precision.
};

constexpr TournamentRound qualifying_round{"heats", 32, true};
constexpr TournamentRound final_round{"final", 256, false};
constexpr TournamentRound challenge_round{"challenge", 1'024, false};

/// Three rounds, each on dice of its own, so that no army is reported on the luck that picked it.
class Tournament {
 public:
  Tournament(const Study& study, const LoadoutsResult& loadouts, const LoadoutsInSystem& of,
             OddsFinder& finder)
      : study_(study),
        builds_(loadouts.builds),
        finder_(finder),
        result_{of.system, candidates_for(*study.loadouts.budget, builds_, of.builds)},
        armies_(result_.candidates) {}

  ArmiesInSystem play(double share) && {
    constexpr std::size_t most_finalists = 6;
    if (armies_.size() < 2) return std::move(result_);
    score_against_all(armies_.size(), qualifying_round, share / 2);
    score_against_all(std::min(most_finalists, armies_.size()), final_round, share / 4);

    std::vector<Pair> challenges;
    for (std::size_t army = 1; army < armies_.size(); ++army) challenges.emplace_back(army, 0);
    const std::vector<Odds> odds = fight(challenges, challenge_round, share / 4);
    for (std::size_t army = 1; army < armies_.size(); ++army) {
      armies_[army].against_best = mean_score({&odds[army - 1], 1});
      if (!result_.counter ||
          armies_[army].against_best->value > armies_[*result_.counter].against_best->value)
        result_.counter = army;
    }
    return std::move(result_);
  }

 private:
  using Pair = std::pair<std::size_t, std::size_t>;

  /// Scores the first `count` armies afresh, and puts them in order.
  void score_against_all(std::size_t count, const TournamentRound& round, double share) {
    std::vector<Pair> pairs;
    for (std::size_t a = 0; a < count; ++a) {
      for (std::size_t b = a + 1; b < armies_.size(); ++b) pairs.emplace_back(a, b);
    }
    std::vector<std::vector<Odds>> records(armies_.size());
    for (std::size_t i = 0; Odds odds : fight(pairs, round, share)) {
      records[pairs[i].first].push_back(odds);
      std::swap(odds.chance[Outcome::a_win], odds.chance[Outcome::b_win]);
      records[pairs[i++].second].push_back(odds);
    }
    for (std::size_t army = 0; army < count; ++army) {
      armies_[army].score = mean_score(records[army]);
      armies_[army].worst_score =
          score(std::ranges::min(records[army], {}, [](const Odds& odds) { return score(odds); }));
    }
    // The mean alone would reward beating poor armies soundly, and the worst of a few trials is
    // largely luck.
    std::ranges::stable_sort(
        std::span(armies_).first(count), std::greater(), [&](const Candidate& army) {
          return std::pair(army.worst_score + (round.is_rough ? army.score.value : 0),
                           army.score.value);
        });
  }

  std::vector<Odds> fight(std::span<const Pair> pairs, const TournamentRound& round, double share) {
    const auto job = [&](std::size_t i) -> OpenJob {
      const BySide<Force> forces{
          {muster_army(armies_[pairs[i].first]), muster_army(armies_[pairs[i].second])}};
      return {{std::make_shared<const Battle>(result_.system, study_.rules, forces, Field(),
                                              default_terms(study_.rules)),
               substream(stream_of(study_, result_.system, round.dice), i)}};
    };
    return round.is_rough ? finder_.rough_odds(pairs.size(), job, round.trials, share)
                          : finder_.odds(pairs.size(), job, round.trials, share);
  }

  [[nodiscard]] Force muster_army(const Candidate& army) const {
    Force force;
    for (const auto& [build, count] : army.contingents)
      force.units.insert(force.units.end(), static_cast<std::size_t>(count), &builds_[build].unit);
    return force;
  }

  const Study& study_;
  const std::vector<Loadout>& builds_;
  OddsFinder& finder_;
  ArmiesInSystem result_;
  std::vector<Candidate>& armies_;
};

}  // namespace

void require_armies(const Study& study, const Effort& effort) {
  if (!study.loadouts.budget)
    throw InputError("--battles needs a budget to buy armies with, such as --budget 60000");
  if (effort.method == Method::exact)
    throw InputError(
        "--method exact: battles cannot be solved; --method auto solves the duels and samples the "
        "battles");
}

ArmiesResult compare_armies(const Study& study, const LoadoutsResult& loadouts,
                            const Options& options) {
  require_armies(study, options.effort);
  OddsFinder finder(options.machine, options.effort, Method::sample);
  ArmiesResult result;
  for (const LoadoutsInSystem& of : loadouts.systems) {
    result.systems.push_back(Tournament(study, loadouts, of, finder)
                                 .play(1.0 / static_cast<double>(loadouts.systems.size())));
  }
  result.work = finder.work();
  return result;
}

}  // namespace sandtable
