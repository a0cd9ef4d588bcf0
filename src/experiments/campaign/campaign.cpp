#include "sandtable/experiments/campaign.hpp"

#include <algorithm>
#include <list>

#include "base/limits.hpp"
#include "campaign/plan_tally.hpp"
#include "engine/schedule/gather.hpp"
#include "engine/schedule/runner.hpp"
#include "platform/stopwatch.hpp"
#include "platform/threads.hpp"

namespace sandtable {
namespace {

using namespace detail;
using campaign::PlanTally;
using campaign::Season;

std::int64_t battles_in(const Campaign& campaign) {
  std::int64_t battles = 0;
  for (const CampaignPlan& plan : campaign.plans) {
    for (const CampaignEvent& event : plan.events) {
      for (int cycle = 1; event.action == Action::battle && cycle <= campaign.cycles; ++cycle)
        battles += event.falls_in(cycle) ? 1 : 0;
    }
  }
  return battles;
}

/// Plays batches of trials on any thread. A season outlives its batch, for the sake of the battles
/// that it has set up.
class SeasonPool {
 public:
  explicit SeasonPool(const Study& study) : study_(study) {}

  /// Adds to one slot for each plan.
  void play(TrialRange trials, Slots<PlanTally>& slots) {
    std::list<Season> season = borrow();
    const std::vector<CampaignPlan>& plans = study_.campaign.plans;
    std::vector<PlanTally> tallies;
    for (const CampaignPlan& plan : plans) tallies.emplace_back(study_, plan);
    PlanTally* tally = nullptr;
    const campaign::Observer observer{
        [&](const campaign::CampaignState& state) { tally->add_cycle(state); },
        [&](std::size_t event, Hindrance reason) { tally->add_skip(event, reason); }};

    for (std::int64_t trial = trials.first; trial < trials.first + trials.count; ++trial) {
      std::pair<int, Gold> first;
      for (std::size_t i = 0; i < plans.size(); ++i) {
        tally = &tallies[i];
        const campaign::CampaignState& end =
            season.front().play(plans[i], static_cast<std::uint64_t>(trial), observer);
        if (i == 0) first = {end.victories, end.treasury};
        tally->add_end(end.battles, end.victories - first.first, end.treasury - first.second);
      }
    }
    for (std::size_t i = 0; i < plans.size(); ++i) slots.add(i, std::move(tallies[i]));
    const std::scoped_lock lock(mutex_);
    idle_.splice(idle_.begin(), season);
  }

 private:
  std::list<Season> borrow() {
    const std::scoped_lock lock(mutex_);
    if (idle_.empty()) idle_.emplace_back(study_);
    std::list<Season> one;
    one.splice(one.begin(), idle_, idle_.begin());
    return one;
  }

  const Study& study_;
  std::mutex mutex_;
  std::list<Season> idle_;
};

}  // namespace

CampaignResult run_campaign(const Study& study, const Options& options, std::int64_t ledger_trial) {
  const std::vector<CampaignPlan>& plans = study.campaign.plans;
  if (plans.empty())
    throw InputError(
        "the study has no [campaign]; give it one, with a force or some [[campaign.events]]");
  const std::int64_t battles = battles_in(study.campaign);
  const TrialRange trials{0, battles > 0 ? options.effort.trials.value_or(study.trials) : 1};
  if (trials.count < 1 || trials.count > limits::trials)
    throw InputError("trials must be from 1 to 10^12");
  if (battles > 0 && (ledger_trial < 0 || ledger_trial >= trials.count))
    throw InputError("the ledger's trial must be from 0 to " + std::to_string(trials.count - 1));

  const Stopwatch stopwatch;
  Runner runner(options.machine);
  SeasonPool seasons(study);
  const std::int64_t batch_size =
      std::max<std::int64_t>(1, 2'048 / std::max<std::int64_t>(1, battles));
  const auto credit = [&](std::size_t number) {
    const std::int64_t count = batch_of(trials, batch_size, number).count;
    runner.report(static_cast<double>(count) / static_cast<double>(trials.count), count * battles);
  };
  const auto play_here = [&](RankShare share, Slots<PlanTally>& slots) {
    parallel_for(share.count, runner.machine().threads, [&](std::size_t nth) {
      seasons.play(batch_of(trials, batch_size, share[nth]), slots);
      credit(share[nth]);
    });
  };
  const auto tallies = gather<PlanTally>(runner.machine(), plans.size(),
                                         batches_in(trials, batch_size), play_here, credit);

  CampaignResult result{battles > 0 ? trials.count : 0};
  Season season(study);
  for (std::size_t i = 0; i < plans.size(); ++i) {
    PlanResult& plan =
        result.plans.emplace_back(tallies[i]->result(campaign::Ranks(study.rules.d20)));
    season.play(plans[i], static_cast<std::uint64_t>(ledger_trial), {.ledger = &plan.ledger});
    result.work.engagements += tallies[i]->battles();
  }
  result.work.seconds = stopwatch.seconds();
  result.work.threads = runner.machine().threads;
  result.work.backend = Backend::scalar;
  return result;
}

}  // namespace sandtable
