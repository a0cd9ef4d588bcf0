#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "sandtable/rules/vocabulary.hpp"

namespace sandtable {

/// What plays the trials. Every back end gives the same counts.
enum class Backend : std::uint8_t {
  automatic,  ///< `simd`, or `cuda` for a job that repays its start-up.
  scalar,
  simd,      ///< The widest of the next three that this machine has.
  portable,  ///< 128-bit vectors: SSE2, NEON, or whatever the compiler makes of them.
  avx2,
  avx512,
  cuda,  ///< Duels on the first NVIDIA GPU, and all else with `simd`.
};

template <>
struct detail::Words<Backend> {
  static constexpr auto list =
      words("auto", "scalar", "simd", "portable", "avx2", "avx512", "cuda");
};

enum class Method : std::uint8_t {
  sample,
  exact,
  automatic,  ///< Solves what can be solved, and samples the rest.
};

template <>
struct detail::Words<Method> {
  static constexpr auto list = words("sample", "exact", "auto");
};

/// `scalar`, then each instruction set that this machine can run, the widest last.
std::vector<Backend> available_backends();

struct Progress {
  double share_done = 0;  ///< From 0 to 1.
  std::int64_t engagements = 0;
};

namespace detail {
class ProgressMeter;
class Relay;
}  // namespace detail

/// How to do the work. None of it changes a result.
struct Machine {
  int threads = 0;  ///< 0 for every core that the process may use.
  Backend backend = Backend::automatic;
  /// Called often, from one worker at a time. An exception from it stops the work, and reaches the
  /// caller.
  std::function<void(const Progress&)> on_progress;
  // Not for callers. The program shares and saves its work with the first, and joins a command's
  // experiments with the second, which takes the place of `on_progress`.
  detail::Relay* relay = nullptr;
  detail::ProgressMeter* meter = nullptr;
};

}  // namespace sandtable
