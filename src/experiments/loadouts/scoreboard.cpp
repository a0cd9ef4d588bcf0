#include "experiments/loadouts/scoreboard.hpp"

#include <algorithm>
#include <utility>

#include "battle/choices.hpp"
#include "experiments/jobs.hpp"

namespace sandtable::detail {

Scoreboard::Scoreboard(const Study& study, System system, std::span<const Unit> opponents,
                       OddsFinder& finder)
    : study_(study), system_(system), opponents_(opponents), finder_(finder) {}

Engagement Scoreboard::engagement(const Unit& unit, const Unit& opponent) const {
  return make_engagement(system_, study_.rules, unit, opponent, default_terms(study_.rules));
}

Scoreboard::Entry Scoreboard::enter(const Unit& unit) {
  const Engagement first = engagement(unit, opponents_.front());
  for (auto [twin, end] = by_first_engagement_.equal_range(first); twin != end; ++twin) {
    const Unit& other = *rows_[twin->second].unit;
    const auto fight_alike = [&](const Unit& opponent) {
      return engagement(unit, opponent) == engagement(other, opponent);
    };
    if (unit.build.stance.has_value() == other.build.stance.has_value() &&
        std::ranges::all_of(opponents_, fight_alike))
      return twin->second;
  }
  by_first_engagement_.emplace(first, rows_.size());
  rows_.push_back({&unit});
  return rows_.size() - 1;
}

Race::Scores Scoreboard::play(std::span<const Entry> entries, std::int64_t trials) {
  std::vector<Row*> due;
  for (const Entry entry : entries) {
    Row& row = rows_[entry];
    const bool is_final =
        std::exchange(row.is_played, true) && (row.score.error == 0 || finder_.is_told());
    if (!is_final) due.push_back(&row);
  }

  const std::size_t panel = opponents_.size();
  const Stream stream = stream_of(study_, system_, "loadouts");
  const std::size_t at_a_time = (1 << 16) / panel + 1;
  for (std::span<Row* const> rest = due; !rest.empty();) {
    const std::span<Row* const> rows = rest.first(std::min(at_a_time, rest.size()));
    rest = rest.subspan(rows.size());
    const auto make_job = [&](std::size_t duel) {
      return duel_job(system_, study_.rules, *rows[duel / panel]->unit, opponents_[duel % panel],
                      default_terms(study_), substream(stream, duel % panel));
    };
    const Stage stage(finder_.progress(), rows.size(), due.size());
    const std::vector<Odds> odds =
        finder_.odds(rows.size() * panel, make_job, (trials - 1) / std::ssize(opponents_) + 1);
    for (std::size_t i = 0; i < rows.size(); ++i)
      rows[i]->score = mean_score(std::span(odds).subspan(i * panel, panel));
  }
  Race::Scores scores;
  for (const Entry entry : entries) scores.emplace_back(score(entry));
  return scores;
}

}  // namespace sandtable::detail
