#include <numeric>
#include <random>

#include <doctest/doctest.h>

#include "battle/grid/policy/places.hpp"

namespace sandtable::test {
namespace {

namespace grid = detail::grid;

TEST_CASE("a ranking gives up its places as a stable sort would, but for those left out") {
  std::mt19937 random(1);
  for (std::size_t packs = 1; packs < 6; ++packs) {
    std::vector<int> scores(packs * grid::lanes);
    for (int& score : scores)
      score = random() % 4 == 0 ? grid::Ranking::left_out : static_cast<int>(random() % 9) - 4;
    grid::Ranking ranking;
    ranking.rank(packs, [&](std::size_t pack) {
      grid::Lanes eight{};
      for (std::size_t lane = 0; lane < grid::lanes; ++lane)
        eight[lane] = static_cast<std::int16_t>(scores[pack * grid::lanes + lane]);
      return eight;
    });
    std::vector<std::size_t> sorted(scores.size());
    std::iota(sorted.begin(), sorted.end(), 0);
    std::erase_if(sorted,
                  [&](std::size_t place) { return scores[place] == grid::Ranking::left_out; });
    std::ranges::stable_sort(sorted, std::greater(),
                             [&](std::size_t place) { return scores[place]; });
    for (const std::size_t place : sorted) CHECK(ranking.take().place == static_cast<int>(place));
    CHECK(ranking.take().place == grid::nobody);
  }
}

TEST_CASE("eight tiles are measured at once, and an empty lane is out of any reach") {
  grid::TileLanes tiles;
  tiles.set(0, {3, 4});
  tiles.set(5, {0, 9});
  const grid::Lanes apart = tiles.distance_to({1, 6});
  CHECK(apart[0] == 4);
  CHECK(apart[5] == 4);
  CHECK(grid::bits_of(apart <= 2 * grid::beyond_any_field) == 0b10'0001);
}

TEST_CASE("of places that are worth the same, the first is the best") {
  grid::Places places;
  for (const int worth : {-7, grid::Places::ruled_out, -2, -9, -2}) places.add({}, worth);
  CHECK(places.best() == 2);
}

}  // namespace
}  // namespace sandtable::test
