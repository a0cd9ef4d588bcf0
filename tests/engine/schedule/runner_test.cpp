#include <stdexcept>

#include "platform/threads.hpp"
#include "support/duels.hpp"

namespace sandtable::test {
namespace {

TEST_CASE("threads change no count") {
  const std::vector jobs{job_between(System::d20, "human", "orc"),
                         job_between(System::us3d6, "human", "goblin")};
  const std::vector<Distribution> alone = Runner({1}).fight(jobs, {.trials = 200'001});
  for (const int threads : {2, 3, 17})
    CHECK(Runner({threads}).fight(jobs, {.trials = 200'001}) == alone);
}

TEST_CASE("progress rises to the whole, and an exception from it stops the work") {
  const Job job = job_between(System::d20, "human", "orc");
  std::vector<Progress> seen;
  sample(job, 300'000,
         {.threads = 3, .on_progress = [&](const Progress& now) { seen.push_back(now); }});
  CHECK(seen.front().share_done < 0.5);
  CHECK(seen.back().share_done == Near{1});
  CHECK(seen.back().engagements == 300'000);

  const Machine impatient{.threads = 3,
                          .on_progress = [](const Progress&) { throw std::runtime_error("stop"); }};
  CHECK_THROWS_WITH(sample(job, 1'000'000'000'000, impatient), "stop");
}

TEST_CASE("of several failures the first reaches the caller") {
  const auto fail_from_5 = [](std::size_t index) {
    if (index >= 5) throw std::runtime_error(std::to_string(index));
  };
  CHECK_THROWS_WITH(parallel_for(100, 4, fail_from_5), "5");
}

}  // namespace
}  // namespace sandtable::test
