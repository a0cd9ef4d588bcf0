#include "experiments/odds_finder.hpp"

#include <algorithm>
#include <cmath>

#include "battle/battle.hpp"
#include "platform/stopwatch.hpp"

namespace sandtable::detail {
namespace {

/// At most the trials that `result` has if it is precise enough; otherwise an estimate.
double trials_for(double precision, const Distribution& result) {
  double reach = 0;
  for (const Side side : every<Side>()) {
    const double wins = result.chance(win_for(side));
    const Interval interval = wilson(wins, result.trials);
    reach = std::max({reach, wins - interval.low, interval.high - wins});
  }
  return static_cast<double>(result.trials) * std::pow(reach / precision, 2);
}

/// An analysis samples up to a million duels, and to solve each for every pair of stances would
/// take a hundred times as long. So it chooses about as precisely as it measures.
JobSettings for_stances(const JobSettings& settings) {
  if (settings.method != Method::sample) return exactly_if_possible;
  return {Method::sample, std::clamp<std::int64_t>(settings.trials, 256, 1'024)};
}

}  // namespace

std::int64_t size_of(const Job& job) {
  const Stakes stakes = stakes_of(job.engagement);
  const std::int64_t bins =
      stakes.full[Side::a] + stakes.full[Side::b] + std::max(stakes.max_rounds, 100);
  const Battle* const battle = battle_in(job.engagement);
  if (battle == nullptr) return bins;
  return 2 * bins + ArmyResult::whole + static_cast<std::int64_t>(battle->tiles() / 16);
}

OddsFinder::OddsFinder(const Machine& machine, const Effort& effort, Method usual_method)
    : runner_(machine), effort_(effort), method_(effort.method.value_or(usual_method)) {
  if (effort.precision && !(*effort.precision > 0)) throw InputError("precision must be above 0");
}

std::vector<Distribution> OddsFinder::fight(std::span<const Job> jobs, std::int64_t usual_trials) {
  return carry_out(jobs, settings_for(usual_trials));
}

std::vector<Odds> OddsFinder::odds(std::size_t count, const MakeJob& make_job,
                                   std::int64_t usual_trials) {
  return carry_out(count, make_job, settings_for(usual_trials));
}

void OddsFinder::sample_until(const Job& job, Distribution& result, std::int64_t most,
                              const std::function<bool(const Distribution&)>& is_enough) {
  if (result.is_exact() || is_told() || result.trials >= most || is_enough(result)) return;
  const Stopwatch stopwatch;
  const Stage stage(progress(), Stage::unforeseen);
  const auto trials_needed = [&](const Distribution& so_far) {
    return static_cast<double>(so_far.trials > result.trials && is_enough(so_far) ? so_far.trials
                                                                                  : most);
  };
  // It begins again, since trials are played in whole blocks and the last one was cut short.
  result = std::move(runner_.fight({&job, 1}, {Method::sample, most, trials_needed}).front());
  work_.seconds += stopwatch.seconds();
  work_.most_trials = std::max(work_.most_trials, result.trials);
}

std::vector<Odds> OddsFinder::rough_odds(std::size_t count, const MakeJob& make_job,
                                         std::int64_t trials) {
  return carry_out(count, make_job, {Method::sample, trials});
}

void OddsFinder::try_out(std::size_t count, const std::function<Job(std::size_t)>& make_job,
                         JobSettings settings,
                         const std::function<void(const Distribution&)>& take) {
  const Stopwatch stopwatch;
  const std::int64_t before = runner_.engagements();
  settings.may_give_up = method_ != Method::exact;
  for (std::size_t next = 0; next < count;) {
    std::vector<Job> jobs;
    for (std::int64_t size = 0; next < count && size < most_size_at_a_time;)
      size += size_of(jobs.emplace_back(make_job(next++)));
    const Stage stage(progress(), Stage::unforeseen);
    for (const Distribution& result : runner_.fight(jobs, settings)) {
      work_.battles_tried += result.battle ? result.trials : 0;
      work_.duels_tried += result.battle ? 0 : 1;
      work_.duels_sampled += result.battle || result.is_exact() ? 0 : 1;
      take(result);
    }
  }
  work_.seconds_trying += stopwatch.seconds();
  engagements_tried_ += runner_.engagements() - before;
}

JobSettings OddsFinder::settings_for(std::int64_t usual_trials) const {
  JobSettings settings{method_,
                       effort_.trials.value_or(effort_.precision ? limits::trials : usual_trials)};
  if (settings.trials < 1 || settings.trials > limits::trials)
    throw InputError("trials must be from 1 to 10^12");
  if (effort_.precision) {
    settings.trials_needed = std::bind_front(trials_for, *effort_.precision);
    settings.most_trials_needed = std::pow(*effort_.precision, -2);
  }
  return settings;
}

std::vector<Odds> OddsFinder::carry_out(std::size_t count, const MakeJob& make_job,
                                        const JobSettings& settings) {
  std::vector<Odds> odds;
  odds.reserve(count);
  while (odds.size() < count) {
    std::vector<OpenJob> open;
    for (std::int64_t size = 0; odds.size() + open.size() < count && size < most_size_at_a_time;)
      size += size_of(open.emplace_back(make_job(odds.size() + open.size())).job);
    choose_stances(open, for_stances(settings), *this);
    std::vector<Job> jobs;
    for (OpenJob& chosen : open) jobs.push_back(std::move(chosen.job));
    const Stage stage(progress(), jobs.size(), count);
    for (const Distribution& result : carry_out(jobs, settings)) odds.push_back(odds_of(result));
  }
  return odds;
}

std::vector<Distribution> OddsFinder::carry_out(std::span<const Job> jobs,
                                                const JobSettings& settings) {
  const Stopwatch stopwatch;
  std::vector<Distribution> results = runner_.fight(jobs, settings);
  work_.seconds += stopwatch.seconds();
  for (const Distribution& result : results) count(result, settings);
  return results;
}

void OddsFinder::count(const Distribution& result, const JobSettings& settings) {
  if (result.is_exact()) {
    ++work_.solved;
    return;
  }
  work_.fewest_trials =
      ++work_.sampled == 1 ? result.trials : std::min(work_.fewest_trials, result.trials);
  work_.most_trials = std::max(work_.most_trials, result.trials);
  if (settings.method == Method::automatic && !result.battle) ++work_.too_large;
  if (settings.trials_needed && settings.trials_needed(result) > static_cast<double>(result.trials))
    ++work_.imprecise;
}

Work OddsFinder::work() const {
  Work work = work_;
  work.effort = {method_, effort_.precision, effort_.trials};
  work.engagements = runner_.engagements() - engagements_tried_;
  work.backend = runner_.machine().backend;
  work.has_lacked_flowchart = runner_.has_lacked_flowchart();
  work.gpu_failure = runner_.gpu_failure();
  work.threads = runner_.machine().threads;
  return work;
}

}  // namespace sandtable::detail
