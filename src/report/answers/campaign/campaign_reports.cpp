#include "report/answers/campaign/campaign_reports.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "report/answers/campaign/campaign_tables.hpp"
#include "report/answers/small_print.hpp"
#include "report/model/wording.hpp"

namespace sandtable::detail {
namespace {

std::string gold_text(double gold) { return with_commas(std::llround(gold)); }

using LedgerStart = CampaignReports::LedgerStart;

void tell_end(Summary& summary, const std::string& name, const PlanResult& plan) {
  const CycleResult& end = plan.cycles.back();
  add_line(summary, Tone::heading, "{} ends cycle {} with {} gp, {} and {}.", name,
           plan.cycles.size(), with_commas(end.treasury.p50), count_of(end.units.p50, "unit"),
           end.debt.p50 > 0 ? with_commas(end.debt.p50) + " gp of debt" : "no debt");
  const auto broke = std::ranges::find(plan.cycles, 1.0, &CycleResult::broke);
  if (broke != plan.cycles.end())
    add_line(summary, Tone::warning, "It first fails to pay its upkeep in cycle {}.",
             broke - plan.cycles.begin() + 1);
}

void tell_entries(Summary& summary, const LedgerStart& ledger) {
  Table table({"cycle", "unit", "action", "paid", "received", "treasury", "debt", "veterancy"});
  const auto amount = [](Gold gold) { return Figure{gold != 0 ? with_commas(gold) : ""}; };
  for (const LedgerEntry& entry : ledger.entries) {
    table.add({entry.cycle, entry.unit, entry.action, amount(entry.paid),
               amount(entry.refunded + entry.income), Figure{with_commas(entry.treasury)},
               amount(entry.debt), entry.veterancy});
  }
  if (table.rows() > 0) add_table(summary, std::move(table));
  if (ledger.whole_size > std::ssize(ledger.entries))
    add_line(summary, Tone::plain, "ledger.csv has all {} entries.",
             with_commas(ledger.whole_size));
}

void tell_odds(Summary& summary, const Campaign& campaign, const CampaignResult& result) {
  Table table({"plan", "victories", "gp a victory", "treasury", "5% to 95%", "units left",
               "goes broke", "wiped out"});
  for (std::size_t i = 0; i < result.plans.size(); ++i) {
    const PlanResult& plan = result.plans[i];
    const CycleResult& end = plan.cycles.back();
    const std::string& name = campaign.plans[i].name;
    const std::optional<double> cost = end.cost_of_a_victory();
    add_line(summary, Tone::heading,
             "{} wins {:.1f} battles in {}{}, and goes broke {} of the time.", name,
             end.victories.mean, count_of(campaign.cycles, "cycle"),
             cost ? ", at " + gold_text(*cost) + " gp a victory" : "", percent(end.broke));
    if (i > 0) {
      add_line(summary, Tone::plain,
               "Against {} on the same dice: {:+.2f} ± {:.2f} victories, and {}{} ± {} gp left.",
               campaign.plans.front().name, plan.more_victories.value,
               z_95 * plan.more_victories.error, plan.more_treasury.value > 0 ? "+" : "",
               gold_text(plan.more_treasury.value), gold_text(z_95 * plan.more_treasury.error));
    }
    table.add({name, rounded(end.victories.mean, 2), Figure{cost ? gold_text(*cost) : ""},
               Figure{gold_text(end.treasury.mean)},
               Figure{with_commas(end.treasury.p5) + " to " + with_commas(end.treasury.p95)},
               rounded(end.units.mean, 1), percent_figure(end.broke),
               percent_figure(1 - end.survives)});
  }
  add_table(summary, std::move(table));
}

void tell_skipped(Summary& summary, const Study& study, const CampaignPlan& plan,
                  std::vector<SkippedEvent> skipped) {
  constexpr std::size_t most_told = 3;
  constexpr ByEnum<Hindrance, const char*> reasons{
      {"no such unit is left", "the unit is in debt", "there is too little gold",
       "it would change nothing", "the gear would be illegal", "there is no room"}};
  std::ranges::stable_sort(skipped, std::greater(), &SkippedEvent::times);
  for (const SkippedEvent& skip : std::span(skipped).first(std::min(most_told, skipped.size()))) {
    const CampaignEvent& event = plan.events[skip.event];
    add_line(summary, Tone::warning, "{} skips \"{}\" for {}{} {}: {}.", plan.name,
             name_of(event.action), subject_of(study, event),
             event.line > 0 ? fmt::format(" (line {})", event.line) : "",
             skip.times == 1 ? "once" : fmt::format("{:.3g} times", skip.times),
             reasons[skip.reason]);
  }
  if (skipped.size() > most_told)
    add_line(summary, Tone::warning, "campaign_skipped.csv has {} more.",
             skipped.size() - most_told);
}

Summary campaign_summary(const Study& study, const CampaignResult& result,
                         std::span<const LedgerStart> ledgers, std::int64_t ledger_trial) {
  const std::vector<CampaignPlan>& plans = study.campaign.plans;
  Summary summary;
  if (result.trials > 0) tell_odds(summary, study.campaign, result);
  for (std::size_t i = 0; i < plans.size(); ++i) {
    if (result.trials == 0) {
      tell_end(summary, plans[i].name, result.plans[i]);
      for_text_alone(summary, [&] { tell_entries(summary, ledgers[i]); });
    }
    tell_skipped(summary, study, plans[i], result.plans[i].skipped);
  }
  add_gap(summary);
  if (result.trials > 0) {
    add_line(summary, Tone::aside,
             "Method: {} of each plan, with {} fought in d20, seed {}. ledger.csv is trial {}.",
             count_of(result.trials, "campaign"), count_of(result.work.engagements, "battle"),
             study.seed, ledger_trial);
  } else {
    add_line(summary, Tone::aside, "Method: an exact ledger, as there is no battle.");
  }
  add_small_print(summary, study, result.work);
  return summary;
}

}  // namespace

CampaignReports::CampaignReports(const Study& study, const TakeRows& take_rows)
    : study_(study),
      ledger_("ledger",
              {"plan", "cycle", "unit", "action", "paid", "refunded", "income", "treasury", "debt",
               "veterancy", "note", "health"},
              take_rows),
      units_("campaign_units",
             {"plan", "cycle", "unit", "veterancy", "mean_count", "chance_of_any"}, take_rows),
      charted_ranks_({"plan", "cycle", "veterancy", "units"}),
      starts_(study.campaign.plans.size()) {}

CampaignSink CampaignReports::sink() {
  return {std::bind_front(&CampaignReports::add_entry, this),
          std::bind_front(&CampaignReports::add_headcounts, this)};
}

void CampaignReports::add_entry(std::size_t plan, LedgerEntry entry) {
  constexpr std::int64_t most_told = 20;
  ledger_.add_row({study_.campaign.plans[plan].name, entry.cycle, entry.unit, entry.action,
                   entry.paid, entry.refunded, entry.income, entry.treasury, entry.debt,
                   entry.veterancy, entry.note, entry.health});
  if (++starts_[plan].whole_size <= most_told) starts_[plan].entries.push_back(std::move(entry));
}

void CampaignReports::add_headcounts(std::size_t plan, int cycle,
                                     const std::vector<Headcount>& counts) {
  const std::string& name = study_.campaign.plans[plan].name;
  for (const Headcount& count : counts) {
    units_.add_row({name, cycle, study_.units[count.unit].name, count.veterancy, count.mean,
                    count.chance_of_any});
  }
  if (!is_charted(cycle, study_.campaign)) return;
  Rows<double> by_rank;
  for (const Headcount& count : counts) {
    if (count.veterancy) by_rank[*count.veterancy] += count.mean;
  }
  for (const std::string& veterancy : by_rank.names())
    charted_ranks_.add({name, cycle, veterancy, by_rank.at(veterancy)});
}

Answer CampaignReports::finish(const CampaignResult& result, std::int64_t ledger_trial) && {
  Answer answer{campaign_summary(study_, result, starts_, ledger_trial),
                campaign_tables(study_, result),
                {{{"cycles", charted_cycles(study_, result)}, {"ranks", charted_ranks_}}},
                result.work};
  std::move(ledger_).finish(answer.page);
  std::move(units_).finish(answer.page);
  return answer;
}

}  // namespace sandtable::detail
