#include "report/answers/run/run_files.hpp"

#include <algorithm>

#include "platform/threads.hpp"
#include "report/answers/run/aim_reports.hpp"
#include "report/answers/run/battle_reports.hpp"
#include "report/answers/run/calibration_tables.hpp"
#include "report/answers/run/matchup_tables.hpp"
#include "report/answers/run/run_summary.hpp"
#include "report/answers/unit_reports.hpp"
#include "report/writers/csv.hpp"
#include "report/writers/json.hpp"

namespace sandtable::detail {
namespace {

struct MatchupFile {
  const char* name;
  Table (*table)(const Study&, std::span<const MatchupResult>);
  bool is_of_battles = false;
};

constexpr std::array matchup_files{
    MatchupFile{"win_rates.csv", win_rates_table},
    MatchupFile{"casualties.csv", casualties_table},
    MatchupFile{"fates.csv", fates_table},
    MatchupFile{"rounds.csv", rounds_table},
    MatchupFile{"battle_units.csv", battle_units_table, true},
    MatchupFile{"battle_casualties.csv", battle_casualties_table, true},
    MatchupFile{"battle_stalemates.csv", battle_stalemates_table, true}};

NamedTables closing_tables(const Study& study, const RunResult& run) {
  return {{"units.csv", units_table(study)},
          {"calibration.csv", calibration_table(study, run)},
          {"calibration_gaps.csv", calibration_gaps_table(run)},
          {"calibration_summary.csv", calibration_summary_table(run)},
          {"calibration_misfits.csv", calibration_misfits_table(study, run)},
          {"aims.csv", aims_table(study, run)}};
}

}  // namespace

std::vector<std::string> RunFiles::names() {
  std::vector<std::string> names{"report.html", "run.json"};
  for (const MatchupFile& file : matchup_files) names.emplace_back(file.name);
  for (const auto& [name, table] : closing_tables({}, {})) names.push_back(name);
  return names;
}

RunFiles::RunFiles(const Study& study, StagedFiles& files, int threads,
                   std::set<std::string> wanted)
    : study_(study), files_(files), threads_(threads), wanted_(std::move(wanted)), cards_(study) {
  for (const std::string& name : names()) files_.retire(name);
  const bool has_battles =
      std::ranges::count(study.matchups, Between::armies, &Matchup::between) > 0;
  for (const MatchupFile& file : matchup_files) {
    if (file.is_of_battles && !has_battles) wanted_.erase(file.name);
    if (wanted_.contains(file.name)) files_.append(file.name, csv_header(file.table(study, {})));
  }
}

// With few trials a match-up, formatting takes longer than fighting, so it uses the threads too.
void RunFiles::add(std::span<const MatchupResult> results) {
  cards_.add(results);
  constexpr std::size_t slice_size = 32;
  const std::size_t slices = (results.size() + slice_size - 1) / slice_size;
  std::vector<std::string> texts(slices * matchup_files.size());
  parallel_for(texts.size(), threads_, [&](std::size_t task) {
    const MatchupFile& file = matchup_files[task / slices];
    const std::size_t first = task % slices * slice_size;
    if (wanted_.contains(file.name))
      texts[task] = csv_rows(
          file.table(study_, results.subspan(first, std::min(slice_size, results.size() - first))));
  });
  for (std::size_t task = 0; task < texts.size(); ++task) {
    if (!texts[task].empty()) files_.append(matchup_files[task / slices].name, texts[task]);
  }
}

Answer RunFiles::finish(const RunResult& run) {
  if (wanted_.contains("run.json"))
    write_run_json(study_, run, [&](std::string_view text) { files_.append("run.json", text); });
  Answer answer{run_summary(study_, run, cards_.battles()), {}, cards_.tables()};
  for (auto& file : closing_tables(study_, run)) {
    if (file.first == "aims.csv" && run.aims.empty()) continue;
    (wanted_.contains(file.first) ? answer.files : answer.page_tables).push_back(std::move(file));
  }
  answer.has_page = wanted_.contains("report.html");
  return answer;
}

}  // namespace sandtable::detail
