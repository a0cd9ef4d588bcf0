#include "duels.hpp"

#include <array>

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include "ratios.hpp"
#include "textbook.hpp"

namespace sandtable::bench {
namespace {

struct Pair {
  const char* name;
  const char* a;
  const char* b;
};

constexpr std::array pairs{Pair{"melee", "human", "orc"},
                           Pair{"shooting", "elf longbow", "human shield"},
                           Pair{"cavalry", "cavalry charge", "dwarf shield brace hold"}};

void measure_engine(const std::string& name, const std::vector<detail::Job>& jobs,
                    std::int64_t trials, const Machine& machine) {
  measure(name, static_cast<double>(trials * std::ssize(jobs)), [=] {
    benchmark::DoNotOptimize(detail::Runner(machine).fight(jobs, {.trials = trials}));
  });
}

void register_pair(System system, const Pair& pair) {
  constexpr std::int64_t trials = 1'000'000;
  const detail::Job job = job_between(system, pair.a, pair.b);
  const auto name = [&](std::string_view path) {
    return fmt::format("{}/{}/{}", name_of(system), pair.name, path);
  };
  measure(name("textbook"), trials,
          [=] { benchmark::DoNotOptimize(play_by_textbook(job.engagement, trials, 1)); });
  const std::vector<Backend> backends = available_backends();
  for (const Backend backend : backends) {
    measure_engine(name(name_of(backend)), {job}, trials, {.threads = 1, .backend = backend});
    compare(name(name_of(backend)), name("textbook"), backend == backends.back() ? 12 : 0);
  }
}

void register_threads(const std::string& name, std::size_t matchups, std::int64_t trials) {
  const std::vector jobs(matchups, job_between(System::d20, pairs[0].a, pairs[0].b));
  measure_engine(name + "/1_thread", jobs, trials, {.threads = 1});
  measure_engine(name + "/2_threads", jobs, trials, {.threads = 2});
  compare(name + "/2_threads", name + "/1_thread", 1.8);
}

}  // namespace

void register_duels() {
  for (const System system : {System::d20, System::us3d6}) {
    for (const Pair& pair : pairs) register_pair(system, pair);
  }
  register_threads("one_matchup", 1, 50'000'000);
  register_threads("many_matchups", 20'000, 1'000);
  compare("many_matchups/1_thread", "one_matchup/1_thread");
}

}  // namespace sandtable::bench
