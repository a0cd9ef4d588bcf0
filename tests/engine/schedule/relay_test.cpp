#include <barrier>
#include <future>

#include <doctest/doctest.h>

#include "engine/schedule/relay.hpp"
#include "support/duels.hpp"

namespace sandtable::test {
namespace {

/// Ranks that are threads.
class Crew : public Cluster {
 public:
  Crew(int rank, std::vector<std::string>& table, std::barrier<>& barrier)
      : rank_(rank), table_(table), barrier_(barrier) {}

  [[nodiscard]] int rank() const override { return rank_; }
  [[nodiscard]] int ranks() const override { return static_cast<int>(table_.size()); }
  std::vector<std::string> exchange(const std::string& mine) override {
    table_[static_cast<std::size_t>(rank_)] = mine;
    barrier_.arrive_and_wait();
    std::vector<std::string> all = table_;
    barrier_.arrive_and_wait();
    return all;
  }

 private:
  int rank_;
  std::vector<std::string>& table_;
  std::barrier<>& barrier_;
};

}  // namespace

TEST_CASE("every rank ends with the results of one process") {
  std::vector<Job> jobs(500, job_between(System::us3d6, "human", "orc"));
  for (std::uint64_t i = 0; i < jobs.size(); ++i) jobs[i].stream.label = i;
  jobs.push_back(job_between(System::d20, "cavalry", "longbow"));
  const auto fight = [&](const Machine& machine) {
    Runner runner(machine);
    const auto sampled = runner.fight(jobs, {.trials = 100});
    const auto long_one = runner.fight({&jobs.back(), 1}, {.trials = 140'000});
    return std::tuple(sampled, long_one, runner.fight(jobs, {Method::exact}), runner.engagements());
  };

  std::vector<std::string> table(3);
  std::barrier<> barrier(3);
  std::array<decltype(fight({})), 3> results;
  {
    std::vector<std::future<void>> ranks;
    for (int rank = 0; rank < 3; ++rank) {
      ranks.push_back(std::async(std::launch::async, [&, rank] {
        Crew crew(rank, table, barrier);
        Relay relay(&crew, nullptr);
        results[static_cast<std::size_t>(rank)] = fight({.threads = 1 + rank, .relay = &relay});
      }));
    }
  }
  for (const auto& result : results) CHECK((result == fight({})));
}

}  // namespace sandtable::test
