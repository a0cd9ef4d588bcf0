#include <thread>
#include <utility>

#include <doctest/doctest.h>

#include "platform/checkpoint.hpp"
#include "support/files.hpp"
#include "support/support.hpp"

namespace sandtable::test {

TEST_CASE("what a checkpoint has kept is not played again") {
  const Scratch folder;
  // The results of a leg are its items, a letter each. Only a slow leg is worth keeping.
  const auto run = [&](bool resumes, std::size_t slow_from, std::size_t dies_at) {
    Checkpoint checkpoint(folder / "progress", 7,
                          [](const std::string& warning) { FAIL(warning); });
    if (resumes) REQUIRE(checkpoint.resume());
    std::string whole;
    std::string latest;
    std::size_t played = 0;
    const auto play = [&](Stint stint) {
      if (stint.first >= dies_at) throw InputError("killed");
      if (stint.first >= slow_from) std::this_thread::sleep_for(std::chrono::milliseconds(120));
      for (std::size_t nth = 0; nth < stint.count; ++nth, ++played)
        latest += static_cast<char>('a' + stint[nth] % 26);
    };
    error_of([&] {
      Relay(nullptr, &checkpoint)
          .run({100'000, 1, play, [&] { return latest; },
                [&](const std::string& kept) { latest += kept; },
                [&](const Leg&, Stint) { whole += std::exchange(latest, ""); }});
    });
    return std::pair(whole, played);
  };
  constexpr std::size_t never = 1'000'000;
  const std::string expected = run(false, never, never).first;
  REQUIRE(expected.size() == 100'000);
  // The first leg, of 2 items, is quick. The second is kept.
  const std::size_t kept = run(false, 1, 3).second - 2;
  const auto [resumed, played] = run(true, never, never);
  CHECK((resumed == expected));
  CHECK(kept > 0);
  CHECK(played <= 100'000 - kept);
}

TEST_CASE("legs stay short after many gaps in a journal") {
  /// It has every odd item of the first 100.
  struct Patchy : Journal {
    std::optional<std::string> recall(Leg& leg) override {
      if (leg.begin < 100) leg.end = leg.begin + 1;
      return leg.begin < 100 && leg.begin % 2 == 1 ? std::optional<std::string>("") : std::nullopt;
    }
    void keep(const Leg& /*leg*/, const std::string& /*results*/) override {}
  } journal;
  std::size_t after_the_gaps = 0;
  const auto play = [&](Stint stint) {
    REQUIRE(stint.count > 0);
    if (stint.first == 100) after_the_gaps = stint.count;
  };
  Relay(nullptr, &journal)
      .run({1'000'000, 1, play, [] { return ""; }, [](const std::string&) {},
            [](const Leg&, Stint) {}});
  CHECK((after_the_gaps > 0 && after_the_gaps <= 16));
}

}  // namespace sandtable::test
