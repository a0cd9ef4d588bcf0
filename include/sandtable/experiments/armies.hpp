#pragma once

#include "sandtable/experiments/loadouts.hpp"

namespace sandtable {

/// An army that the budget buys.
struct Candidate {
  struct Contingent {
    std::size_t build = 0;  ///< An index into `LoadoutsResult::builds`.
    int count = 0;

    auto operator<=>(const Contingent&) const = default;
  };

  std::vector<Contingent> contingents;
  int units = 0;
  Gold total_cost = 0;
  Estimate score;  ///< Against the army named, or else its mean against all the other candidates.
  double worst_score = 0;  ///< Against any one of them. The best army has the highest.
  std::optional<Estimate> against_best;  ///< Its score against the first. Empty for that one.
};

struct ArmiesInSystem {
  System system = System::d20;
  std::vector<Candidate> candidates;   ///< The best first.
  std::optional<std::size_t> counter;  ///< The one that does best against it, if there is another.
};

struct ArmiesResult {
  std::vector<ArmiesInSystem> systems;
  Work work;
  std::optional<std::size_t> ground;  ///< The match-up whose map and terms were used.
};

/// Throws InputError unless `buy_armies` can be called with these.
void require_armies(const Study& study, const Effort& effort);

/// Searches all the builds for the armies that do best against
/// `study.loadouts.against`, or else against each other. Levies are paid for in every cycle.
ArmiesResult buy_armies(const Study& study, const LoadoutsResult& loadouts,
                        const Options& options = {});

/// Lets battles overrule duels: an option that the best army has is worth its gold.
void heed_armies(const Study& study, const ArmiesResult& armies, LoadoutsResult& loadouts);

}  // namespace sandtable
