#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "sandtable/engine/options.hpp"

namespace sandtable {

/// How to find the odds. For what is left empty, each experiment has a default of its own.
struct Effort {
  std::optional<Method> method;
  /// Sample each match-up until its 95% win intervals reach no further than this either side.
  std::optional<double> precision;
  /// For each match-up, in place of the study's. With `precision`, the most that any gets.
  std::optional<std::int64_t> trials;
};

/// What every experiment takes.
struct Options {
  Machine machine;
  Effort effort;
};

/// How an experiment's odds were in fact found.
struct Work {
  Effort effort;               ///< As asked for, with the method filled in.
  std::int64_t solved = 0;     ///< Match-ups solved exactly.
  std::int64_t sampled = 0;    ///< Match-ups sampled.
  std::int64_t too_large = 0;  ///< Those of them that `Method::automatic` could not solve.
  std::int64_t imprecise = 0;  ///< Those of them that ran out of trials short of the precision.
  std::int64_t fewest_trials = 0;
  std::int64_t most_trials = 0;
  std::int64_t engagements = 0;
  double seconds = 0;  ///< Spent finding odds.
  Backend backend = Backend::automatic;
  int threads = 0;
  bool has_lacked_flowchart =
      false;  ///< Some duel had so many effects that it was played turn by turn.
  // To choose plans and to probe tactics. These are in none of the counts above.
  std::int64_t duels_tried = 0;    ///< Pairs of stances, each solved if it could be.
  std::int64_t duels_sampled = 0;  ///< Those of them that could not.
  std::int64_t battles_tried = 0;  ///< Single battles.
  double seconds_trying = 0;
  std::string gpu_failure;  ///< Why `Backend::automatic` went on without this machine's GPU.
};

}  // namespace sandtable
