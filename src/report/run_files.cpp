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
    : study_(study), files_(files), threads_(threads) {
  files_.append("units.csv", to_csv(units_table(study)));
  for (const MatchupFile& file : matchup_files) {
    files_.append(file.name, csv_header(file.table(study, {})));
  }
}

// With few trials a match-up, formatting takes longer than fighting, so it uses the threads too.
void RunFiles::add(std::span<const MatchupResult> results) {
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

void RunFiles::finish(const RunResult& run) {
  files_.append("calibration.csv", to_csv(calibration_table(study_, run)));
  files_.append("calibration_gaps.csv", to_csv(calibration_gaps_table(run)));
  files_.append("calibration_summary.csv", to_csv(calibration_summary_table(run)));
  files_.append("calibration_misfits.csv", to_csv(calibration_misfits_table(study_, run)));
  write_run_json(study_, run, [&](std::string_view text) { files_.append("run.json", text); });
}

}  // namespace sandtable::detail
