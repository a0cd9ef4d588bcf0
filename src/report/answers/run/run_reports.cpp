#include "report/answers/run/run_reports.hpp"

#include <algorithm>
#include <array>

#include "base/contains.hpp"
#include "experiments/run/aims.hpp"
#include "platform/threads.hpp"
#include "report/answers/run/aim_reports.hpp"
#include "report/answers/run/battle_reports.hpp"
#include "report/answers/run/calibration_tables.hpp"
#include "report/answers/run/matchup_tables.hpp"
#include "report/answers/run/plan_reports.hpp"
#include "report/answers/unit_reports.hpp"
#include "study/contenders.hpp"

namespace sandtable::detail {
namespace {

struct MatchupReport {
  const char* name;
  Table (*table)(const Study&, std::span<const FoughtMatchup>);
  bool is_of_battles = false;
};

constexpr std::array matchup_reports{
    MatchupReport{"win_rates", win_rates_table},
    MatchupReport{"casualties", casualties_table},
    MatchupReport{"fates", fates_table},
    MatchupReport{"losses_by_outcome", losses_by_outcome_table},
    MatchupReport{"rounds", rounds_table},
    MatchupReport{"plans", plans_table},
    MatchupReport{"battle_units", battle_units_table, true},
    MatchupReport{"battle_casualties", battle_casualties_table, true},
    MatchupReport{"battle_stalemates", battle_stalemates_table, true}};

Tables closing_tables(const Study& study, const RunResult& run) {
  return {{"units", units_table(study)},
          {"calibration", calibration_table(study, run)},
          {"calibration_gaps", calibration_gaps_table(run)},
          {"calibration_summary", calibration_summary_table(run)},
          {"calibration_misfits", calibration_misfits_table(study, run)},
          {"aims", aims_table(study, run)}};
}

}  // namespace

std::vector<std::string> RunReports::names() {
  std::vector<std::string> names{"report.html", "run.json"};
  for (const MatchupReport& report : matchup_reports)
    names.push_back(std::string(report.name) + ".csv");
  for (const auto& [name, table] : closing_tables({}, {})) names.push_back(name + ".csv");
  return names;
}

std::set<std::string> RunReports::names_idle_for(const Study& study) {
  std::set<std::string> idle;
  if (bouts_with_aims(study).empty()) idle.insert("aims.csv");
  if (!has_best_play(study)) idle.insert("plans.csv");
  const bool has_battles = contains(study.matchups, Between::armies, &Matchup::between);
  for (const MatchupReport& report : matchup_reports) {
    if (report.is_of_battles && !has_battles) idle.insert(std::string(report.name) + ".csv");
  }
  return idle;
}

RunReports::RunReports(const Study& study, std::set<std::string> wanted, int threads,
                       TakeRows take_rows)
    : study_(study),
      wanted_(std::move(wanted)),
      threads_(threads),
      take_rows_(std::move(take_rows)),
      cards_(study) {}

// With few trials a match-up, the tables take longer than the fights, so they use the threads too.
void RunReports::add(std::span<const FoughtMatchup> results) {
  cards_.add(results);
  constexpr std::size_t part_size = 32;
  for (const MatchupReport& report : matchup_reports) {
    if (!wants(report.name)) continue;
    std::vector<Table> parts((results.size() + part_size - 1) / part_size, Table({}));
    parallel_for(parts.size(), threads_, [&](std::size_t part) {
      const std::span<const FoughtMatchup> rest = results.subspan(part * part_size);
      parts[part] = report.table(study_, rest.first(std::min(part_size, rest.size())));
    });
    take_rows_(report.name, parts);
  }
}

Answer RunReports::finish(const RunResult& run) const {
  Answer answer{.page = {cards_.tables(run)}, .work = run.work};
  for (auto& [name, table] : closing_tables(study_, run)) {
    if (wants(name)) {
      answer.tables.emplace(name, std::move(table));
    } else if (table.rows() > 0 || name != "aims") {
      // The page shows it all the same.
      answer.page.tables.emplace(name + ".csv", std::move(table));
    }
  }
  return answer;
}

}  // namespace sandtable::detail
