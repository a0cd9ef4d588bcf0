#include <iostream>

#include <sandtable/sandtable.hpp>

int main() try {
  using namespace sandtable;

  Study study;
  study.rules = builtin_rules();
  study.units = {parse_unit(study.rules, "human"),
                 build_unit(study.rules, "orc", {.ancestry = "orc"})};
  study.matchups = {{.name = "ford", .a = 0, .b = 1, .terms = default_terms(study.rules)}};

  const RunResult run = run_study(study, {.effort = {.method = Method::exact}});
  for (const MatchupResult& result : run.matchups) {
    std::cout << name_of(result.system) << ' ' << result.distribution.chance(Outcome::a_win)
              << '\n';
  }

  const MemoryFiles files{{"roster.csv", "name,ancestry\nguard,human\nhorde,orc\n"}};
  const Answer answer = ask({"run", {"roster.csv"}, {{"method", "exact"}}}, files);
  std::cout << "asked " << answer.tables.at("win_rates").at(0, "a_win").number().value() << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
