#include <cmath>

#include <boost/random/mersenne_twister.hpp>
#include <boost/random/normal_distribution.hpp>

#include "base/contains.hpp"
#include "base/race.hpp"
#include "support/support.hpp"

namespace sandtable::test {
namespace {

using Field = std::vector<std::size_t>;

Race race_of(std::vector<std::size_t> places, std::vector<Estimate> scores) {
  return {std::move(places),
          [scores = std::move(scores)](std::span<const std::size_t> field, std::size_t) {
            Race::Scores known;
            for (const std::size_t candidate : field) known.emplace_back(scores[candidate]);
            return known;
          }};
}

TEST_CASE(
    "a race drops the clearly worse, then all that it has no place for, but never the one to "
    "beat") {
  const std::vector<Estimate> scores{
      {0.1, 0.01}, {0.55, 0.01}, {0.53, 0.01}, {0.6, 0.01}, {0.3, 0.1}};
  CHECK(race_of({Race::everyone}, scores).run(5) == Field{3, 1, 4});
  Race narrow = race_of({2}, scores);
  CHECK(narrow.run(5) == Field{3, 1});
  narrow.keeps_first = true;
  CHECK(narrow.run(5) == Field{3, 1, 0});
  narrow.bars = [] { return std::vector{0.0, 1.0, 0.55, 1.0, 1.0}; };
  CHECK(narrow.run(5) == Field{2, 0});
}

TEST_CASE(
    "a heat drops an equal at most once in 740 times, even if its luck is the other's opposite") {
  constexpr int races = 74'000;
  boost::random::mt19937 random(1);  // NOLINT(cert-*, bugprone-random-generator-seed)
  boost::random::normal_distribution<double> luck;
  int opposite = 0;
  int unrelated = 0;
  for (int i = 0; i < races; ++i) {
    const double own = luck(random);
    opposite += contains(race_of({2}, {{own, 1}, {-own, 1}}).run(2), 0U) ? 0 : 1;
    unrelated += contains(race_of({2}, {{own, 1}, {luck(random), 1}}).run(2), 0U) ? 0 : 1;
  }
  CHECK(std::abs(opposite - 100) < 35);
  CHECK(unrelated < 6);
}

TEST_CASE("a race fills its stage heat by heat, and its listener can cancel it") {
  std::vector<double> seen;
  ProgressMeter meter([&](const Progress& progress) {
    seen.push_back(progress.share_done);
    if (progress.share_done > 0.6) throw InputError("cancelled");
  });
  Race race = race_of({2, 2}, {{0.5, 1}, {0.5, 1}});
  race.progress = &meter;
  {
    const Stage half(meter, 0.5);
    CHECK(race.run(2).size() == 2);
  }
  CHECK(seen == std::vector{0.25, 0.5});
  CHECK_THROWS_AS(static_cast<void>(race.run(2)), InputError);
}

}  // namespace
}  // namespace sandtable::test
