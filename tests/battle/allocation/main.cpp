#include <cstdio>
#include <cstdlib>
#include <new>

#include "battle/battle.hpp"
#include "experiments/jobs.hpp"
#include "sandtable/study/load.hpp"

// Fails if a battle of the studies that it is given allocates. It is a program of its own, since it
// replaces operator new.

namespace {
long allocations = 0;
}

[[gnu::noinline]] void* operator new(std::size_t size) {
  ++allocations;
  if (void* const memory = std::malloc(size)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
  std::free(memory);
}

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  using namespace sandtable;
  long battles = 0;
  long inside = 0;
  for (const char* const file : std::span(argv + 1, argv + argc)) {
    const Study study = load_study(file);
    for (const auto& [system, matchup] : bouts_of(study)) {
      const detail::Job job = detail::job_of(study, system, study.matchups[matchup]);
      detail::BattlePlayer player(*battle_in(job.engagement));
      constexpr std::uint64_t trials = 200;
      // Its lists and its table of blows grow to their size.
      for (std::uint64_t trial = 0; trial < trials; ++trial) player.play(job.stream, trial);
      const long before = allocations;
      for (std::uint64_t trial = 0; trial < trials; ++trial, ++battles)
        player.play(job.stream, trial);
      inside += allocations - before;
    }
  }
  std::printf("%ld allocations in %ld battles, and %ld outside them\n", inside, battles,
              allocations - inside);
  return battles > 0 && allocations > 0 && inside == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
