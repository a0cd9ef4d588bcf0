#include "report/answers/run/calibration_tables.hpp"

#include "study/contenders.hpp"

namespace sandtable::detail {

Table calibration_table(const Study& study, const RunResult& run) {
  Table table({"system", "unit", "group", "matchups", "rating", "strength", "strength_low",
               "strength_high", "implied_rating", "residual", "note", "mean_score"});
  for (const SystemResult& result : run.systems) {
    for (std::size_t i = 0; i < result.calibration.units.size(); ++i) {
      const Contender who = contender(study, i);
      if (!is_fought_in(result.system, who.kind)) continue;
      const UnitCalibration& unit = result.calibration.units[i];
      const std::optional<Interval>& interval = unit.strength_interval;
      table.add({name_of(result.system), who.name, unit.group, unit.matchups,
                 who.kind == Between::fighters ? Cell() : who.rating, unit.strength,
                 interval ? interval->low : Cell(), interval ? interval->high : Cell(),
                 unit.implied_rating, unit.residual, unit.note, unit.mean_score});
    }
  }
  return table;
}

Table calibration_gaps_table(const RunResult& run) {
  Table table(
      {"system", "rating_gap", "matchups", "mean_score", "min_score", "max_score", "upsets"});
  for (const SystemResult& result : run.systems) {
    for (const RatingGap& gap : result.calibration.gaps) {
      table.add({name_of(result.system), gap.gap, gap.matchups, gap.mean_score, gap.min_score,
                 gap.max_score, gap.upsets});
    }
  }
  return table;
}

Table calibration_summary_table(const RunResult& run) {
  Table table({"system", "metric", "value"});
  for (const SystemResult& result : run.systems) {
    const std::string_view system = name_of(result.system);
    const Calibration& fit = result.calibration;
    table.add({system, "rank_correlation", fit.rank_correlation});
    table.add({system, "log_odds_per_rating", fit.log_odds_per_rating});
    table.add({system, "brier_score", fit.brier_score});
    table.add({system, "upset_share", fit.upset_share});
    table.add({system, "groups", fit.groups});
  }
  return table;
}

Table calibration_misfits_table(const Study& study, const RunResult& run) {
  Table table({"system", "matchup", "score", "predicted"});
  for (const SystemResult& result : run.systems) {
    for (const Misfit& misfit : result.calibration.misfits) {
      table.add({name_of(result.system), study.matchups[misfit.matchup].name, misfit.score,
                 misfit.predicted});
    }
  }
  return table;
}

}  // namespace sandtable::detail
