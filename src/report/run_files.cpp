#include "report/run_files.hpp"

#include <algorithm>

#include "engine/parallel.hpp"
#include "report/calibration_tables.hpp"
#include "report/csv.hpp"
#include "report/json.hpp"
#include "report/matchup_tables.hpp"
#include "report/unit_reports.hpp"

namespace sandtable::detail {
namespace {

struct MatchupFile {
  const char* name;
  Table (*table)(const Study&, std::span<const MatchupResult>);
};

constexpr std::array matchup_files{
    MatchupFile{"win_rates.csv", win_rates_table}, MatchupFile{"casualties.csv", casualties_table},
    MatchupFile{"fates.csv", fates_table}, MatchupFile{"rounds.csv", rounds_table}};

}  // namespace

RunFiles::RunFiles(const Study& study, StagedFiles& files, int threads)
    : study_(study), files_(files), threads_(threads), cards_(study) {
  for (const MatchupFile& file : matchup_files) {
    files_.append(file.name, csv_header(file.table(study, {})));
  }
}

// With few trials a match-up, formatting takes longer than fighting, so it uses the threads too.
void RunFiles::add(std::span<const MatchupResult> results) {
  cards_.add(results);
  constexpr std::size_t slice_size = 32;
  const std::size_t slices = (results.size() + slice_size - 1) / slice_size;
  std::vector<std::string> texts(slices * matchup_files.size());
  parallel_for(texts.size(), threads_, [&](std::size_t task) {
    const std::size_t first = task % slices * slice_size;
    const auto slice = results.subspan(first, std::min(slice_size, results.size() - first));
    texts[task] = csv_rows(matchup_files[task / slices].table(study_, slice));
  });
  for (std::size_t task = 0; task < texts.size(); ++task) {
    files_.append(matchup_files[task / slices].name, texts[task]);
  }
}

Answer RunFiles::finish(const RunResult& run, Summary summary) {
  write_run_json(study_, run, [&](std::string_view text) { files_.append("run.json", text); });
  return {std::move(summary),
          {{"units.csv", units_table(study_)},
           {"calibration.csv", calibration_table(study_, run)},
           {"calibration_gaps.csv", calibration_gaps_table(run)},
           {"calibration_summary.csv", calibration_summary_table(run)},
           {"calibration_misfits.csv", calibration_misfits_table(study_, run)}},
          cards_.tables()};
}

}  // namespace sandtable::detail
