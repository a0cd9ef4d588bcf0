#include <algorithm>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "ratios.hpp"
#include "tuning.hpp"

namespace sandtable::bench {
namespace {

struct Ratio {
  std::string name;
  std::string yardstick;
  double target;
  bool is_cost = false;
};

std::vector<Ratio>& ratios() {
  static std::vector<Ratio> list;
  return list;
}

/// Prints the usual table, then the ratios between the median rates of this one run.
class RatioReporter : public benchmark::ConsoleReporter {
 public:
  RatioReporter() : ConsoleReporter(OO_Tabular) {}

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type != Run::RT_Iteration || !run.counters.contains("items")) continue;
      rates_[run.run_name.function_name].push_back(run.counters.at("items").value);
    }
    ConsoleReporter::ReportRuns(runs);
  }

  void Finalize() override {
    fmt::print("\n");
    for (const auto& [name, yardstick, target, is_cost] : ratios()) {
      if (!rates_.contains(name) || !rates_.contains(yardstick)) continue;
      const double ratio =
          is_cost ? median(yardstick) / median(name) : median(name) / median(yardstick);
      const std::string verdict =
          target > 0 ? fmt::format("  target {}: {}", target,
                                   (is_cost ? ratio <= target : ratio >= target) ? "met" : "MISSED")
                     : "";
      fmt::print("{:<26} {:>8.2f} x the {} of {:<26}{}\n", name, ratio, is_cost ? "cost" : "rate",
                 yardstick, verdict);
    }
  }

 private:
  double median(const std::string& name) {
    std::vector<double>& rates = rates_[name];
    std::ranges::sort(rates);
    return rates[rates.size() / 2];
  }

  std::map<std::string, std::vector<double>> rates_;
};

}  // namespace

void measure([[maybe_unused]] const std::string& name, double items, std::function<void()> work) {
  [[maybe_unused]] const auto loop = [items, work = std::move(work)](benchmark::State& state) {
    while (state.KeepRunning()) work();
    state.counters["items"] = {items, benchmark::Counter::kIsIterationInvariantRate};
  };
#ifndef __clang_analyzer__  // It cannot see that the library owns what it registers.
  benchmark::RegisterBenchmark(name.c_str(), loop)->UseRealTime()->Unit(benchmark::kMillisecond);
#endif
}

void count([[maybe_unused]] const std::string& name, std::function<Figures()> work) {
  [[maybe_unused]] const auto once = [work = std::move(work)](benchmark::State& state) {
    while (state.KeepRunning()) {
      for (const auto& [figure, value] : work()) state.counters[figure] = value;
    }
  };
#ifndef __clang_analyzer__
  benchmark::RegisterBenchmark(name.c_str(), once)
      ->Iterations(1)
      ->Repetitions(1)
      ->UseRealTime()
      ->Unit(benchmark::kSecond);
#endif
}

void compare(const std::string& name, const std::string& yardstick, double target) {
  ratios().push_back({name, yardstick, target});
}

void compare_cost(const std::string& name, const std::string& yardstick, double target) {
  ratios().push_back({name, yardstick, target, true});
}

}  // namespace sandtable::bench

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  if (argc == 3 && argv[1] == std::string_view("--tune")) {
    sandtable::bench::tune_weights(std::stoi(argv[2]));
    return 0;
  }
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  sandtable::bench::register_duels();
  sandtable::bench::register_battles();
  sandtable::bench::register_tactics();
  sandtable::bench::register_advice();
  sandtable::bench::register_solver();
  sandtable::bench::register_page();
  sandtable::bench::register_reports();
  sandtable::bench::register_analyses();
  sandtable::bench::register_prices();
  sandtable::bench::RatioReporter reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter);
  return 0;
}
