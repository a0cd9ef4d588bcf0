#pragma once

#include <array>

#include "cli/arguments.hpp"

/// The flags that every command accepts.
namespace sandtable::detail::cli::flags {

inline constexpr Flag out{"out", "DIR", "folder for the reports"};
inline constexpr Flag trials{"trials", "N", "engagements a match-up: 1000000, 1_000_000 or 1e6"};
inline constexpr Flag method{"method", "NAME", "sample, exact, or auto: solve what can be solved"};
inline constexpr Flag precision{"precision", "P",
                                "sample until wins are known to +-P; --trials is then the cap"};
inline constexpr Flag seed{"seed", "N", "picks the dice; the same seed gives the same results"};
inline constexpr Flag system{"system", "NAME", "d20, 3d6 or personal", true};
inline constexpr Flag set{"set", "KEY=VALUE", "sets a study key, as in rules.d20.morale_dc=15",
                          true};
inline constexpr Flag threads{"threads", "N", "threads to use (default: all cores)"};
inline constexpr Flag backend{"backend", "NAME",
                              "auto, scalar, simd or cuda; or portable, avx2, avx512"};
inline constexpr Flag mpi{"mpi", "", "share the work among the ranks that mpirun has started"};
inline constexpr Flag resume{"resume", "",
                             "go on from where a run into the same folder was stopped"};
inline constexpr Flag quiet{"quiet", "", "no progress, notes, or summary of what the reports hold"};
inline constexpr Flag help{"help", "", "this text"};
inline constexpr Flag version{"version", "", "the version"};

inline constexpr std::array common{out,     method,  precision, trials, seed,  system, set,
                                   threads, backend, mpi,       resume, quiet, help,   version};

}  // namespace sandtable::detail::cli::flags
