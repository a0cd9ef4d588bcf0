#include "sandtable/experiments/sweep.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/text.hpp"
#include "engine/pairing.hpp"
#include "experiments/jobs.hpp"
#include "platform/threads.hpp"
#include "study/formats/problems.hpp"
#include "study/schema/resolved.hpp"

namespace sandtable {
namespace {

using namespace detail;

// A variance needs far fewer trials than the difference that it is the error of.
constexpr std::int64_t most_paired_trials = 1 << 17;
constexpr std::int64_t most_paired_battles = 1 << 11;

std::vector<std::string> settings_at(const SweepPlan& plan, std::size_t point) {
  std::vector<std::string> settings;
  for (std::size_t axis = 0; axis < plan.axes.size(); ++axis) {
    settings.push_back(plan.axes[axis].key + '=' +
                       plan.axes[axis].values.at(plan.points[point].at(axis)));
  }
  return settings;
}

// A new row or unit is in no match-up, so its key is surely mistyped.
void refuse_new_tables(const Study& written, const Study& variant) {
  const Settings known = flatten(study_tree(written));
  for (const Change& change : changes_between(known, flatten(study_tree(variant)))) {
    // A ready trait comes and goes with the units that have it.
    const std::string row = change.whole_table.substr(change.whole_table.find('.') + 1);
    const auto is_ready_made = [&](const Study& study) {
      return study.rules.qualities.contains(row) && study.rules.qualities.at(row).is_ready_made;
    };
    const bool is_terrain =
        change.whole_table.starts_with("terrain.") && written.rules.terrain.contains(row);
    if (change.whole_table.empty() || is_terrain ||
        (is_ready_made(written) && is_ready_made(variant)))
      continue;
    std::vector<std::string> keys;
    for (const auto& [key, value] : known) keys.push_back(key.substr(0, key.rfind('.')));
    throw InputError("the study has no " + change.whole_table + " to vary" +
                     Problems().suggest(change.whole_table, keys));
  }
}

void validate(const StudyLoader& load, const SweepResult& sweep, Method method) {
  const Study& written = sweep.study;
  require_fightable(written, method);
  if (std::ssize(sweep.plan.points) * std::ssize(written.matchups) > 10 * limits::matchups) {
    throw InputError(fmt::format("{} of {} are past the limit of {} together",
                                 count_of(std::ssize(sweep.plan.points), "variant"),
                                 count_of(std::ssize(written.matchups), "match-up"),
                                 with_commas(10 * limits::matchups)));
  }
  for (std::size_t point = 0; point < sweep.plan.points.size(); ++point) {
    const std::vector<std::string> settings = settings_at(sweep.plan, point);
    const Study variant = load(settings);
    if (point == 0) refuse_new_tables(written, variant);
    if (variant.systems != written.systems || variant.trials != written.trials ||
        !std::ranges::equal(variant.matchups, written.matchups, {}, &Matchup::name,
                            &Matchup::name)) {
      throw InputError(in_quotes(join(settings, " ")) +
                       " changes the study's systems, trials or list of match-ups, so there is "
                       "nothing to compare");
    }
    require_fightable(variant, method);
  }
}

double error_of_difference(const Job& job, const Odds& odds, const Job& written_job,
                           const Odds& written, const Runner& runner) {
  if (odds.trials == 0 || written.trials == 0)
    return std::sqrt(score_variance(odds) + score_variance(written));
  if (job.engagement == written_job.engagement && job.stream.seed == written_job.stream.seed)
    return 0;
  const auto [fewer, more] =
      std::minmax(odds, written, [](const Odds& x, const Odds& y) { return x.trials < y.trials; });
  const double paired = variance_of_difference(
      runner.sampler(job), runner.sampler(written_job),
      std::min(fewer.trials,
               battle_in(job.engagement) != nullptr ? most_paired_battles : most_paired_trials));
  // Under a precision the two may stop at different counts, and the longer one's last trials have
  // no pair.
  const double unpaired = 1 - static_cast<double>(fewer.trials) / static_cast<double>(more.trials);
  return std::sqrt(paired / static_cast<double>(more.trials) + unpaired * score_variance(fewer));
}

}  // namespace

SweepResult sweep_study(const StudyLoader& load, SweepPlan plan, const SweepOptions& options) {
  OddsFinder finder(options.machine, options.effort, Method::automatic);
  SweepResult sweep{std::move(plan), load({})};
  validate(load, sweep, finder.method());

  const auto fight = [&](const Study& study, const TakeResults& take) {
    const Stage stage(finder.progress(), 1, sweep.plan.points.size() + 1);
    fight_study(study, finder, take);
  };
  std::vector<Plans> written_plans;
  fight(sweep.study, [&](std::span<const Job>, std::span<FoughtMatchup> results) {
    for (const FoughtMatchup& result : results) {
      sweep.as_written.push_back(odds_of(result.distribution));
      written_plans.push_back(result.plans);
    }
  });
  for (std::size_t point = 0; point < sweep.plan.points.size(); ++point) {
    const Study variant = load(settings_at(sweep.plan, point));
    std::vector<SweepCell>& cells = sweep.points.emplace_back();
    fight(variant, [&](std::span<const Job> jobs, std::span<FoughtMatchup> results) {
      const std::size_t first = cells.size();
      cells.resize(first + jobs.size());
      parallel_for(jobs.size(), options.machine.threads, [&](std::size_t i) {
        const Odds odds = odds_of(results[i].distribution);
        const Odds& written = sweep.as_written[first + i];
        const Job written_job =
            job_of(sweep.study, results[i].system, sweep.study.matchups[results[i].matchup],
                   written_plans[first + i]);
        cells[first + i] = {
            odds,
            {score(odds) - score(written),
             error_of_difference(jobs[i], odds, written_job, written, finder.runner())}};
      });
      if (options.on_results)
        options.on_results(point, variant, results, std::span(cells).subspan(first));
    });
  }
  sweep.work = finder.work();
  return sweep;
}

}  // namespace sandtable
