#include "duels.hpp"

#include <array>

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "dice_alone.hpp"
#include "engine/gpu/device.hpp"
#include "engine/replay.hpp"
#include "ratios.hpp"
#include "sandtable/study/load.hpp"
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

/// Against the textbook. 0 for none.
double target_for(Backend backend) {
  if (backend == Backend::avx512) return 30;
  return backend == Backend::avx2 ? 18 : 0;
}

void measure_engine(const std::string& name, const std::vector<detail::Job>& jobs,
                    std::int64_t trials, const Machine& machine) {
  measure(name, static_cast<double>(trials * std::ssize(jobs)), [=] {
    benchmark::DoNotOptimize(detail::Runner(machine).fight(jobs, {.trials = trials}));
  });
}

/// How many draws a trial takes: one for each blow in d20, and for each round in 3d6.
double mean_draws(const detail::Job& job) {
  constexpr int trials = 2'000;
  std::ptrdiff_t draws = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const detail::Replay replayed = replay(job, trial);
    const auto* fight = std::get_if<detail::d20::Fight>(&replayed);
    draws += fight == nullptr ? std::get<detail::us3d6::Fight>(replayed).ending.rounds
                              : std::ranges::count_if(fight->events, [](const auto& event) {
                                  return std::holds_alternative<detail::d20::Exchange>(event);
                                });
  }
  return static_cast<double>(draws) / trials;
}

RollDice widest_dice() {
#ifdef __x86_64__
  if (available_backends().back() == Backend::avx512) return roll_avx512;
  if (available_backends().back() == Backend::avx2) return roll_avx2;
#endif
  return roll_portable;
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
    compare(name(name_of(backend)), name("textbook"), target_for(backend));
  }
  measure(name("dice_alone"), trials,
          [draws = mean_draws(job)] { benchmark::DoNotOptimize(widest_dice()(trials, draws)); });
  compare(name(name_of(backends.back())), name("dice_alone"));
  if (!detail::gpu::why_no_device().empty()) return;
  measure_engine(name("cuda"), {job}, 10'000'000'000, {.backend = Backend::cuda});
  compare(name("cuda"), name("textbook"));
  compare(name("cuda"), name(name_of(backends.back())));
}

/// The first two have the plain melee's units, so only their effects can slow them.
void register_effects() {
  constexpr std::int64_t trials = 1'000'000;
  const Rules rules = parse_study(R"(
    qualities.drilled.effects = "+1 attack against orc in melee; +1 defense while retaliating; +1 damage while charging"
    qualities.cruel.effects = "+1 attack against diminished; +1 damage while diminished"
    ancestries.swordsman = {like = "human", damage = "1d8"}
    ancestries.brute = {like = "orc", damage = "2d4"}
    ancestries.troll = {like = "ogre", health = 20, qualities = "regeneration", effects = "extra attack while diminished"})")
                          .rules;
  const auto add = [&](const std::string& name, const char* a, const char* b, const char* against,
                       double target) {
    const detail::Job job{detail::make_engagement(System::d20, rules, parse_unit(rules, a),
                                                  parse_unit(rules, b), default_terms(rules)),
                          detail::stream_of(1, "d20", name)};
    for (const Backend backend : available_backends()) {
      const auto path = [&](std::string_view duel) {
        return fmt::format("d20/{}/{}", duel, name_of(backend));
      };
      measure_engine(path(name), {job}, trials, {.threads = 1, .backend = backend});
      compare(path(name), against != nullptr ? against : path("melee"),
              backend == available_backends().back() ? target : 0);
    }
    if (detail::gpu::why_no_device().empty())
      measure_engine("d20/" + name + "/cuda", {job}, 1'000'000'000, {.backend = Backend::cuda});
  };
  add("conditions", "human drilled", "orc", nullptr, 0.8);
  add("conditions_on_health", "human cruel", "orc", nullptr, 0.8);
  add("damage_dice", "swordsman", "brute", "d20/melee/textbook", 8);
  add("troll", "troll", "regular poison", "d20/melee/textbook", 8);
}

void register_threads(const std::string& name, std::size_t matchups, std::int64_t trials) {
  const std::vector jobs(matchups, job_between(System::d20, pairs[0].a, pairs[0].b));
  measure_engine(name + "/1_thread", jobs, trials, {.threads = 1, .backend = Backend::simd});
  measure_engine(name + "/2_threads", jobs, trials, {.threads = 2, .backend = Backend::simd});
  compare(name + "/2_threads", name + "/1_thread", 1.8);
}

}  // namespace

void register_duels() {
  for (const System system : {System::d20, System::us3d6}) {
    for (const Pair& pair : pairs) register_pair(system, pair);
  }
  register_effects();
  register_threads("one_matchup", 1, 50'000'000);
  register_threads("many_matchups", 20'000, 1'000);
  compare("many_matchups/1_thread", "one_matchup/1_thread", 0.5);
}

}  // namespace sandtable::bench
