#include "sandtable/experiments/campaign.hpp"

#include <algorithm>
#include <list>

#include <fmt/format.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "campaign/plan_tally.hpp"
#include "engine/schedule/gather.hpp"
#include "engine/schedule/runner.hpp"
#include "experiments/campaign/streaming.hpp"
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
      const int last = std::min(campaign.cycles, event.until.value_or(campaign.cycles));
      if (event.action != Action::battle || event.cycle > campaign.cycles) continue;
      if (!event.every) ++battles;
      if (event.every && event.cycle <= last) battles += (last - event.cycle) / *event.every + 1;
    }
  }
  return battles;
}

[[noreturn]] void refuse_rows(std::string_view report) {
  throw InputError(
      fmt::format("the campaign's {} would pass the limit of {} rows; give it fewer plans, cycles, "
                  "units or events",
                  report, with_commas(limits::campaign_rows)));
}

/// How many entries the ledgers of one trial have. Throws InputError past a limit.
std::int64_t measure_ledgers(const Study& study, std::uint64_t trial, Runner& runner) {
  std::int64_t headcounts = 0;
  for (const CampaignPlan& plan : study.campaign.plans)
    headcounts += std::ssize(campaign::HeadcountTally::kinds_in(plan)) * study.campaign.cycles;
  if (headcounts > limits::campaign_rows) refuse_rows("counts of units");

  Season season(study);
  const auto lets_it_be_cancelled = [&](const campaign::CampaignState&) {
    runner.progress().report(0);
  };
  std::int64_t entries = 0;
  try {
    for (const CampaignPlan& plan : study.campaign.plans) {
      entries += season
                     .play(plan, trial,
                           {.on_cycle_end = lets_it_be_cancelled,
                            .most_entries = limits::campaign_rows - entries})
                     .entries;
    }
  } catch (const campaign::LedgerTooLong&) {
    refuse_rows("ledgers");
  }
  return entries;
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

std::vector<std::optional<PlanTally>> tally_plans(const Study& study, TrialRange trials,
                                                  std::int64_t entries, Runner& runner) {
  const std::int64_t battles = battles_in(study.campaign);
  const std::int64_t cycles = study.campaign.cycles * std::ssize(study.campaign.plans);
  const std::int64_t batch_size = std::max<std::int64_t>(
      1, std::min(8'192 / std::max<std::int64_t>(1, battles), 250'000 / (entries + cycles)));
  SeasonPool seasons(study);
  const auto credit = [&](std::size_t number) {
    const std::int64_t count = batch_of(trials, batch_size, number).count;
    runner.progress().report(static_cast<double>(count) / static_cast<double>(trials.count),
                             count * battles);
  };
  const auto play_here = [&](RankShare share, Slots<PlanTally>& slots) {
    parallel_for(share.count, runner.machine().threads, [&](std::size_t nth) {
      seasons.play(batch_of(trials, batch_size, share[nth]), slots);
      credit(share[nth]);
    });
  };
  return gather<PlanTally>(runner.machine(), study.campaign.plans.size(),
                           batches_in(trials, batch_size), play_here, credit);
}

}  // namespace

CampaignResult detail::stream_campaign(const Study& study, const Options& options,
                                       std::int64_t ledger_trial, const CampaignSink& sink) {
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
  const auto shown = static_cast<std::uint64_t>(ledger_trial);
  const std::int64_t entries = measure_ledgers(study, shown, runner);
  // An entry takes about as long to write out as fifty take to play.
  const double share_of_play =
      static_cast<double>(trials.count) / (static_cast<double>(trials.count) + 50);
  const auto tallies = [&] {
    const Stage playing(runner.progress(), share_of_play);
    return tally_plans(study, trials, entries, runner);
  }();

  CampaignResult result{battles > 0 ? trials.count : 0};
  Season season(study);
  const campaign::Ranks ranks(study.rules.d20);

  const auto report_cycle = [&] { runner.progress().report(0.5 / study.campaign.cycles); };
  for (std::size_t i = 0; i < plans.size(); ++i) {
    const Stage writing(runner.progress(), (1 - share_of_play) / static_cast<double>(plans.size()));
    result.plans.push_back(tallies[i]->result());
    result.work.engagements += tallies[i]->battles();
    season.play(plans[i], shown,
                {.on_cycle_end = [&](const campaign::CampaignState&) { report_cycle(); },
                 .on_entry = std::bind_front(sink.on_entry, i)});
    tallies[i]->headcounts().for_each_cycle(ranks, trials.count,
                                            [&](int cycle, std::vector<Headcount> counts) {
                                              sink.on_headcounts(i, cycle, std::move(counts));
                                              report_cycle();
                                            });
  }
  result.work.seconds = stopwatch.seconds();
  result.work.threads = runner.machine().threads;
  result.work.backend = runner.machine().backend;
  return result;
}

CampaignResult run_campaign(const Study& study, const Options& options, std::int64_t ledger_trial) {
  std::vector<std::vector<LedgerEntry>> ledgers(study.campaign.plans.size());
  std::vector<std::vector<Headcount>> headcounts;
  CampaignResult result = stream_campaign(
      study, options, ledger_trial,
      {[&](std::size_t plan, LedgerEntry entry) { ledgers[plan].push_back(std::move(entry)); },
       [&](std::size_t, int, std::vector<Headcount> counts) {
         headcounts.push_back(std::move(counts));
       }});
  auto next = headcounts.begin();
  for (std::size_t i = 0; i < result.plans.size(); ++i) {
    result.plans[i].ledger = std::move(ledgers[i]);
    for (CycleResult& cycle : result.plans[i].cycles) cycle.headcounts = std::move(*next++);
  }
  return result;
}

}  // namespace sandtable
