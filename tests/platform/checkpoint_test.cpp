#include <thread>
#include <utility>

#include <doctest/doctest.h>

#include "platform/checkpoint.hpp"
#include "support/files.hpp"
#include "support/support.hpp"

namespace sandtable::test {

TEST_CASE("what a checkpoint has kept is not played again") {
  const Scratch folder;
  // The results of a chunk are its items, a letter each. Only a slow chunk is worth keeping.
  const auto run = [&](bool resumes, std::size_t slow_from, std::size_t dies_at) {
    Checkpoint checkpoint(folder / "progress", 7,
                          [](const std::string& warning) { FAIL(warning); });
    if (resumes) REQUIRE(checkpoint.resume());
    std::string whole;
    std::string latest;
    std::size_t played = 0;
    const auto play = [&](RankShare share) {
      if (share.first >= dies_at) throw InputError("killed");
      if (share.first >= slow_from) std::this_thread::sleep_for(std::chrono::milliseconds(120));
      for (std::size_t nth = 0; nth < share.count; ++nth, ++played)
        latest += static_cast<char>('a' + share[nth] % 26);
    };
    error_of([&] {
      Relay(nullptr, &checkpoint)
          .run({100'000, 1, play, [&] { return latest; },
                [&](const std::string& kept) { latest += kept; },
                [&](const Chunk&, RankShare) { whole += std::exchange(latest, ""); }});
    });
    return std::pair(whole, played);
  };
  constexpr std::size_t never = 1'000'000;
  const std::string expected = run(false, never, never).first;
  REQUIRE(expected.size() == 100'000);
  // The first chunk, of 2 items, is quick. The second is kept.
  const std::size_t kept = run(false, 1, 3).second - 2;
  const auto [resumed, played] = run(true, never, never);
  CHECK((resumed == expected));
  CHECK(kept > 0);
  CHECK(played <= 100'000 - kept);
}

TEST_CASE("chunks stay short after many gaps in a journal") {
  /// It has every odd item of the first 100.
  struct Patchy : Journal {
    std::optional<std::string> recall(Chunk& chunk) override {
      if (chunk.begin < 100) chunk.end = chunk.begin + 1;
      return chunk.begin < 100 && chunk.begin % 2 == 1 ? std::optional<std::string>("")
                                                       : std::nullopt;
    }
    void keep(const Chunk& /*chunk*/, const std::string& /*results*/) override {}
  } journal;
  std::size_t after_the_gaps = 0;
  const auto play = [&](RankShare share) {
    REQUIRE(share.count > 0);
    if (share.first == 100) after_the_gaps = share.count;
  };
  Relay(nullptr, &journal)
      .run({1'000'000, 1, play, [] { return ""; }, [](const std::string&) {},
            [](const Chunk&, RankShare) {}});
  CHECK((after_the_gaps > 0 && after_the_gaps <= 16));
}

}  // namespace sandtable::test
