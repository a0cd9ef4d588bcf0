#include <set>

#include <fmt/format.h>

#include "base/text.hpp"
#include "engine/replay.hpp"
#include "engine/sampler.hpp"
#include "engine/schedule/backends.hpp"
#include "support/chi_square.hpp"
#include "support/every_backend.hpp"
#include "support/random_duels.hpp"
#include "textbook.hpp"

namespace sandtable::test {
namespace {

TEST_CASE("every back end tallies what replaying each trial gives") {
  CHECK(for_random_duels(400, [](const Job& job) { return every_backend_matches(job, 141); }));
}

TEST_CASE("part-filled vectors and blocks change no count") {
  for (const System system : {System::d20, System::us3d6}) {
    const Job job = job_between(system, "cavalry charge", "shield brace hold");
    for (const int trials :
         {1, 2, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 129, 1023, 1024, 1025, 2049}) {
      CHECK_MESSAGE(every_backend_matches(job, trials), trials);
    }
  }
}

TEST_CASE("a trial that has been packed with others ends in its own place") {
  // These two seldom hit, and one hit is enough, so their last trials are packed again and again.
  const Rules rules = rules_with({"ancestries.elf={defense=40, health=1}"});
  const Rules longer =
      rules_with({"ancestries.elf={defense=40, health=1}", "rules.max_rounds=200"});
  for (const Job& job :
       {job_between(System::d20, "human", "orc"), job_between(System::d20, "elf", "elf", rules),
        job_between(System::d20, "elf cavalry", "elf shield hold", rules),
        job_between(System::d20, "ogre regeneration", "regular poison"),
        job_between(System::us3d6, "human unit_strength=20", "orc unit_strength=14"),
        // Two of those again, in lanes of 16 bits.
        job_between(System::d20, "elf", "elf", longer),
        job_between(System::us3d6, "human unit_strength=20", "orc unit_strength=14", longer)}) {
    constexpr int trials = block_size + 300;
    std::vector<Ending> replayed;
    for (int trial = 0; trial < trials; ++trial) replayed.push_back(ending_of(replay(job, trial)));

    for (const Backend backend : available_backends()) {
      int alike = 0;
      const auto compare = [&](const TrialGroup& group, const Endings& endings) {
        for (std::size_t i = 0; i < static_cast<std::size_t>(group.size); ++i) {
          const Ending& expected = replayed.at(group.first_trial + group.offsets[i]);
          const bool is_alike = static_cast<Outcome>(endings.outcome[i]) == expected.outcome &&
                                endings.rounds[i] == expected.rounds &&
                                endings.left[Side::a][i] == expected.left[Side::a] &&
                                endings.left[Side::b][i] == expected.left[Side::b];
          alike += is_alike ? 1 : 0;
        }
      };
      Sampler(job.engagement, job.stream, kernel_for(backend)).play({0, trials}, compare);
      CHECK_MESSAGE(alike == trials, name_of(backend));
    }
  }
}

TEST_CASE("versions and damage dice keep a duel in step, unless they bear on what comes next") {
  const auto stays_in_step = [](const std::string& orc) {
    const Job job = job_between(System::d20, "veteran orc", "veteran human",
                                rules_with({"ancestries.orc={" + orc + "}"}));
    CHECK_MESSAGE(every_backend_matches(job, 700), orc);
    const auto& duel = std::get<d20::Duel>(job.engagement);
    return FlowchartTables(duel, flowchart_of(duel)->for_coin(false)).parting_step < 0;
  };
  CHECK(stays_in_step("effects='+3 attack against diminished; +2 damage while diminished'"));
  CHECK(stays_in_step("effects='+4 defense while diminished'"));
  CHECK(stays_in_step("damage='2d4+1'"));
  CHECK(stays_in_step("damage='3d12'"));
  CHECK_FALSE(stays_in_step("effects='extra attack while diminished'"));
  CHECK_FALSE(stays_in_step("effects='advantage while diminished'"));
  CHECK_FALSE(stays_in_step("damage='1d8', effects='+2 damage while diminished'"));
  CHECK_FALSE(stays_in_step("effects='inflicts frightened for 1 turn 50% of the time'"));
}

TEST_CASE("no lane overflows at the limits") {
  const Rules rules = rules_with(
      {"rules.max_rounds=10000", "rules.d20.distance=1000", "rules.d20.max_increments=1000",
       "rules.d20.ranged.longbow.increment=1000", "rules.3d6.cavalry=1000",
       "rules.3d6.cavalry_charge=1000",
       "ancestries.orc={attack=1000, damage=1000, defense=1000, health=6000, morale=1000, "
       "movement=1000}",
       "ancestries.elf={attack=-1000, damage=1, defense=-1000, health=6000, morale=-1000}"});
  const char* const huge = "hero orc cavalry troops=1000000 level=1000 av=1000 leadership=1000";
  for (const System system : {System::d20, System::us3d6}) {
    CHECK(every_backend_matches(job_between(system, huge, "hero elf leadership=-1000", rules), 9));
    CHECK(every_backend_matches(job_between(system, "hero elf fearless", huge, rules), 9));
    CHECK(every_backend_matches(job_between(system, huge, huge, rules), 3));
    CHECK(every_backend_matches(
        job_between(system, "hero elf longbow skirmish", "hero orc hold", rules), 2));
  }
}

TEST_CASE("no lane overflows with effects at their limits") {
  const auto thirty = [](const std::string& phrase) { return join(std::vector(30, phrase), ";"); };
  for (const char* phrase :
       {"+1000 attack", "+1000 damage", "drains 1000", "heals 1000", "bleeds 1000", "crumbles 1000",
        "reduction 1000", "+1000 roll", "extra attack"}) {
    const Rules rules = rules_with(
        {"ancestries.orc={health=30000, damage=1000, effects='" + thirty(phrase) + "'}",
         "ancestries.elf={health=30000, damage=1000, effects='" + thirty("-1000 roll") + "'}"});
    for (const System system : {System::d20, System::us3d6}) {
      CHECK_MESSAGE(
          every_backend_matches(job_between(system, "orc unit_strength=30000 health_left=99%",
                                            "elf unit_strength=9", rules),
                                9),
          phrase);
    }
  }
}

TEST_CASE(
    "flowcharts of every size give the replay's counts, and so does a duel too large for a "
    "flowchart") {
  std::set<int> sizes;
  for (const int timers : {1, 2, 3, 12}) {
    std::string phrases = "heals 2 while diminished";
    for (int i = 0; i < timers; ++i)
      phrases += fmt::format("; +1 damage against diminished every {} rounds", 2 + i);
    const Rules rules = rules_with(
        {"ancestries.orc.effects='" + phrases + "'",
         fmt::format("qualities.venom.effects='inflicts poisoned for {} turns'", timers)});
    const Job job = job_between(System::d20, "veteran orc", "veteran venom", rules);
    const auto charts = flowchart_of(std::get<d20::Duel>(job.engagement));
    const std::size_t steps = charts ? charts->for_coin(false).steps.size() : 0;
    sizes.insert(charts ? 1 + (steps > 32 ? 1 : 0) + (steps > 64 ? 1 : 0) : 0);
    CHECK_MESSAGE(every_backend_matches(job, 150), timers);

    Runner runner({});
    CHECK(runner.fight({&job, 1}, {Method::automatic, 10}).front().is_exact() ==
          charts.has_value());
    CHECK(runner.has_lacked_flowchart() == !charts);
  }
  CHECK(sizes.contains(0));
  CHECK(sizes.contains(3));
}

TEST_CASE("losses by outcome are those of the replays") {
  const Job job = job_between(System::d20, "ogre regeneration health_left=9", "regular poison");
  BySide<ByEnum<Outcome, double>> lost{};
  for (int trial = 0; trial < 300; ++trial) {
    const Ending ending = ending_of(replay(job, trial));
    lost[Side::a][ending.outcome] += std::max(0, 9 - ending.left[Side::a]);
    lost[Side::b][ending.outcome] += 30 - ending.left[Side::b];
  }
  const Distribution result = sample(job, 300);
  for (const Side side : every<Side>()) CHECK((result.sides[side].lost_by_outcome == lost[side]));
}

TEST_CASE("the textbook baseline, written apart, plays the same game" *
          doctest::test_suite("long")) {
  CHECK(for_random_duels(
      300,
      [](const Job& job) {
        return worst_fit(sample(job, 20'000), bench::play_by_textbook(job.engagement, 20'000, 1)) >
               implausible;
      },
      Homebrew::without));
}

TEST_CASE("every distribution accounts for every trial") {
  CHECK(for_random_duels(200, [](const Job& job) {
    const Distribution result = sample(job, 999);
    std::vector<double> totals(6);
    for (const double count : result.outcomes.values) totals[0] += count;
    for (const Bin& bin : result.rounds) totals[1] += bin.weight;
    for (std::size_t side = 0; side < 2; ++side) {
      for (const Bin& bin : result.sides.values[side].lost) totals[2 + side] += bin.weight;
      for (const double count : result.sides.values[side].fates.values)
        totals[4 + side] += std::abs(count);
    }
    return result.trials == 999 && totals == std::vector<double>(6, 999);
  }));
}

TEST_CASE("a mirror match is even") {
  CHECK(for_random_duels(
      200,
      [](Job job) {
        if (auto* duel = std::get_if<d20::Duel>(&job.engagement)) {
          duel->units[Side::b] = duel->units[Side::a];
          duel->first = First::random;
        } else {
          auto& other = std::get<us3d6::Duel>(job.engagement);
          other.units[Side::b] = other.units[Side::a];
          other.full[Side::b] = other.full[Side::a];
        }
        const Distribution result = sample(job, 20'000);
        const double a = result.outcomes[Outcome::a_win];
        const double b = result.outcomes[Outcome::b_win];
        return std::abs(a - b) <= 5 * std::sqrt(a + b);
      },
      Homebrew::without));
}

}  // namespace
}  // namespace sandtable::test
