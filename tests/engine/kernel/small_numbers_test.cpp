#include <algorithm>

#include <fmt/format.h>

#include "engine/kernel/small_numbers.hpp"
#include "support/every_backend.hpp"

namespace sandtable::test {
namespace {

bool is_played_in_8_bits(const Job& job) {
  const auto* const duel = std::get_if<d20::Duel>(&job.engagement);
  if (duel == nullptr) return fits_8_bits(flowchart_of(std::get<us3d6::Duel>(job.engagement)));
  const d20::Flowcharts charts = *flowchart_of(*duel);
  return std::ranges::all_of(charts.by_leader.values, [&](const d20::Flowchart& chart) {
    return fits_8_bits(chart, FlowchartTables(*duel, chart));
  });
}

/// `setting` has a place for a number. Plays the highest that fits 8 bits, and some that do not.
void check_either_side_of_limit(System system, std::string_view a, std::string_view b,
                                std::string_view setting, std::string_view also = "seed=1") {
  INFO(setting, " for ", a);
  const auto job_with = [&](int number) {
    return job_between(system, a, b,
                       rules_with({std::string(also), fmt::format(fmt::runtime(setting), number)}));
  };
  int fits = 21;
  int too_high = 200;
  REQUIRE(is_played_in_8_bits(job_with(fits)));
  CHECK_FALSE(is_played_in_8_bits(job_with(too_high)));
  CHECK(every_backend_matches(job_with(too_high), 70));
  while (fits + 1 < too_high) {
    const int middle = (fits + too_high) / 2;
    (is_played_in_8_bits(job_with(middle)) ? fits : too_high) = middle;
  }
  // Enough trials that the widest vectors are packed.
  CHECK_MESSAGE(every_backend_matches(job_with(fits), 700), fits);
  CHECK_MESSAGE(every_backend_matches(job_with(too_high), 70), too_high);
}

TEST_CASE("the book's units are played in 8 bits, but not with ticks or damage dice") {
  for (const System system : {System::d20, System::us3d6}) {
    CHECK(is_played_in_8_bits(job_between(system, "hero orc heavy", "hero dwarf shield")));
    CHECK(is_played_in_8_bits(job_between(system, "elf longbow", "human shield")));
    CHECK(is_played_in_8_bits(job_between(system, "cavalry charge", "dwarf shield brace hold")));
  }
  CHECK_FALSE(is_played_in_8_bits(job_between(System::d20, "ogre regeneration", "human")));
  CHECK_FALSE(is_played_in_8_bits(
      job_between(System::d20, "orc", "human", rules_with({"ancestries.orc.damage='1d4'"}))));
}

TEST_CASE("a d20 duel gives the replay's counts on either side of what fits 8 bits") {
  // Cavalry looks up its steps, and infantry does not.
  for (const char* const orc : {"orc", "orc cavalry"}) {
    for (const char* const setting :
         {"ancestries.orc.health={}", "ancestries.orc.attack={}", "ancestries.orc.defense={}",
          "ancestries.orc.damage={}", "ancestries.orc.effects='drains {}'",
          "ancestries.orc.effects='crumbles {}'",
          "ancestries.orc.effects='+{} attack against diminished'",
          "rules.d20.conditions.diminished.attack=-{}",
          "rules.d20.conditions.diminished.defense=-{}", "rules.d20.critical_margin={}",
          "rules.d20.glancing_margin=-{}"})
      check_either_side_of_limit(System::d20, orc, "human", setting);
    check_either_side_of_limit(System::d20, orc, "orc", "ancestries.orc.health={}",
                               "rules.d20.diminished_share=0.99");
    check_either_side_of_limit(System::d20, orc, "human", "ancestries.orc.health={}",
                               "ancestries.orc.effects='drains half'");
    // Neither can hurt the other, so they come to the last round.
    check_either_side_of_limit(System::d20, orc, "orc", "rules.max_rounds={}",
                               "ancestries.orc.effects='reduction 30'");
    // Their last blow leads past the last round in one link.
    check_either_side_of_limit(System::d20, orc, "orc", "rules.max_rounds={}",
                               "ancestries.orc.effects='cannot attack after 2 times'");
  }
}

TEST_CASE("a 3d6 duel gives the replay's counts on either side of what fits 8 bits") {
  for (const char* const setting :
       {"rules.3d6.cavalry={}", "rules.3d6.cavalry_charge={}", "rules.3d6.losses.rout.from={}",
        "rules.3d6.losses.even.loser={}", "rules.3d6.losses.even.winner={}",
        "rules.3d6.unit_strength.berserks={}", "ancestries.orc.effects='-{} roll every 2 rounds'"})
    check_either_side_of_limit(System::us3d6, "orc cavalry charge berserks", "human", setting);
  check_either_side_of_limit(System::us3d6, "orc", "orc", "rules.max_rounds={}",
                             "rules.3d6.losses.even={from=0, loser=0, winner=0}");
}

}  // namespace
}  // namespace sandtable::test
