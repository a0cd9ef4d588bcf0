#pragma once

#include <span>
#include <vector>

#include "engine/schedule/runner.hpp"
#include "sandtable/experiments/plans.hpp"
#include "sandtable/study/study.hpp"

// Best play in a d20 duel.
namespace sandtable::detail {

class OddsFinder;

/// A job whose two units may have their stances still to choose.
struct OpenJob {
  struct Option {
    Stance stance;
    d20::Combatant combatant;
  };

  Job job;
  BySide<std::vector<Option>> options{};  ///< Empty unless it is a d20 duel with best play.
  /// If set, the stances in it are taken untried. If it has none, those chosen are left there.
  std::optional<BySide<Stance>>* precedent = nullptr;
};

OpenJob duel_job(System system, const Rules& rules, const Unit& a, const Unit& b,
                 const Terms& terms, Stream stream);

inline const JobSettings exactly_if_possible{Method::automatic, 100'000};

/// Tries every pair of stances, and gives each job the two with the highest guarantees. It returns
/// them with every `unit` 0, or nothing for a job that had no choice.
std::vector<Plans> choose_stances(std::span<OpenJob> jobs, const JobSettings& settings,
                                  OddsFinder& finder);

/// The job with these two stances, which must be among its options.
void take_stances(OpenJob& open, BySide<Stance> stances);

}  // namespace sandtable::detail
