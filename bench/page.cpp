#include "report/writers/page.hpp"

#include <benchmark/benchmark.h>

#include "ratios.hpp"
#include "report/answers/run/matchup_cards.hpp"
#include "report/answers/run/run_summary.hpp"
#include "sandtable/study/load.hpp"

namespace sandtable::bench {

// The target is that ten of the showcase's pages take less time than its fights.
void register_page() {
  if (!detail::has_pages()) return;
  const Study study = load_study(SANDTABLE_SOURCE_DIR "/configs/showcase.toml");
  measure("showcase/fights", 1, [=] { benchmark::DoNotOptimize(run_study(study)); });
  std::vector<FoughtMatchup> results;
  const auto keep = [&](std::span<const FoughtMatchup> some) {
    results.insert(results.end(), some.begin(), some.end());
  };
  const RunResult run = run_study(study, {.effort = {Method::exact}, .on_results = keep});
  measure("showcase/page", 1, [=] {
    detail::MatchupCards cards(study);
    cards.add(results);
    benchmark::DoNotOptimize(
        to_html({.summary = detail::run_summary(study, run, cards.firsts()),
                 .page = {.tables = cards.tables(run), .file = "report.html"}}));
  });
  compare("showcase/page", "showcase/fights", 10);
}

}  // namespace sandtable::bench
