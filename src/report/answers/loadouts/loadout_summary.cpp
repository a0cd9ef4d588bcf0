#include "report/answers/loadouts/loadout_summary.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "experiments/loadouts/option_verdict.hpp"
#include "report/answers/loadouts/army_reports.hpp"
#include "report/answers/loadouts/loadout_tables.hpp"
#include "report/answers/small_print.hpp"
#include "report/model/wording.hpp"
#include "study/contenders.hpp"
#include "study/read/unit_words.hpp"

namespace sandtable::detail {
namespace {

constexpr std::size_t most_rows_shown = 8;

Figure gain_figure(double gain, int decimals) {
  return {fmt::format("{:+.{}f}", 100 * gain, decimals)};
}

class LoadoutTeller {
 public:
  LoadoutTeller(Summary& summary, const Study& study, const LoadoutsResult& result,
                const LoadoutsInSystem& of)
      : summary_(summary), settings_(study.loadouts), result_(result), of_(of) {}

  void tell_upgrades() {
    tell_next_purchase(Tone::heading, fmt::format("In {}, the", name_of(of_.system)));

    Table table({"upgrade to", "extra gp", "percentage points gained", "for 1,000 gp"});
    for (const Upgrade& upgrade : of_.upgrades) {
      table.add({kit_words_of(result_.upgrades[upgrade.to].unit.build),
                 Figure{with_commas(upgrade.extra_cost)}, gain_figure(upgrade.score_gain, 1),
                 gain_figure(upgrade.gain_per_1000(), 2)});
    }
    if (table.rows() > 0) add_table(summary_, std::move(table), most_rows_shown, "upgrades.csv");
  }

  void tell_builds() {
    const std::vector<std::size_t> frontier = frontier_of(false);
    const std::size_t best = frontier.back();
    add_line(summary_, Tone::heading, "In {}, the best single unit is {} ({} gp), which scores {}.",
             name_of(of_.system), name(result_.builds[best]),
             with_commas(result_.builds[best].total_cost), percent(of_.builds[best].score.value));
    tell_next_purchase(Tone::plain, "The");
    tell_poor_options();
    if (result_.builds.back().is_levy) {
      const std::size_t levy = frontier_of(true).back();
      add_line(summary_, Tone::plain, "Conscripts last one battle. The best are {} ({} gp), at {}.",
               name(result_.builds[levy]), with_commas(result_.builds[levy].total_cost),
               percent(of_.builds[levy].score.value));
    }
    if (settings_.budget) tell_counts();
    if (!settings_.budget) for_text_alone(summary_, [&] { tell_frontier(frontier); });
  }

  void tell_poor_options() {
    std::vector<std::string> cheaper;
    std::vector<std::string> useless;
    for (const OptionValue& option : of_.options) {
      if (verdict_on(option) != "never worth it") continue;
      if (option.worth_it_at) {
        cheaper.push_back(
            fmt::format("{} at {} gp", option.option, with_commas(*option.worth_it_at)));
      } else {
        useless.push_back(option.option);
      }
    }
    if (!cheaper.empty())
      add_line(summary_, Tone::plain, "Worth buying only at a lower price: {}.",
               join(cheaper, "; "));
    if (!useless.empty())
      add_line(summary_, Tone::plain, "No better than the alternatives, even for free: {}.",
               in_words(useless));
  }

 private:
  [[nodiscard]] std::string name(const Loadout& loadout) const {
    return short_name(settings_, loadout);
  }

  [[nodiscard]] std::vector<std::size_t> frontier_of(bool levies) const {
    std::vector<std::size_t> frontier;
    for (std::size_t i = 0; i < of_.builds.size(); ++i) {
      if (result_.builds[i].is_levy == levies && !of_.builds[i].dominated_by) frontier.push_back(i);
    }
    return frontier;
  }

  void tell_next_purchase(Tone tone, std::string_view opening) {
    if (of_.upgrades.empty() || of_.upgrades.front().score_gain <= 0) {
      return add_line(summary_, tone, "{} budget allows no purchase that improves {}.", opening,
                      result_.from.unit.name);
    }
    const Upgrade& best = of_.upgrades.front();
    add_line(summary_, tone,
             "{} best next purchase for {} makes it {}: its score gains {:.1f} percentage points, "
             "for {} gp.",
             opening, result_.from.unit.name, kit_words_of(result_.upgrades[best.to].unit.build),
             100 * best.score_gain, with_commas(best.extra_cost));
  }

  void add_build(Table& table, std::size_t build) const {
    table.add({name(result_.builds[build]), Figure{with_commas(result_.builds[build].total_cost)},
               percent_figure(of_.builds[build].score.value)});
  }

  void tell_counts() {
    Table table({"units", "best build", "gp each", "score"});
    const std::vector<std::size_t>& best = of_.best_by_count;
    for (std::size_t end = 0; end < best.size();) {
      const std::size_t first = end;
      while (end < best.size() && best[end] == best[first]) ++end;
      table.add({Figure{end > first + 1 ? fmt::format("{} to {}", first + 1, end)
                                        : std::to_string(end)}});
      add_build(table, best[first]);
    }
    add_table(summary_, std::move(table), most_rows_shown, "loadouts_by_count.csv");
  }

  /// Evenly spaced builds of the frontier, with both of its ends.
  void tell_frontier(const std::vector<std::size_t>& frontier) {
    const std::size_t rows = std::min(most_rows_shown, frontier.size());
    Table table({"best for its price", "gp", "score"});
    for (std::size_t row = 0; row < rows; ++row)
      add_build(table, frontier[row * (frontier.size() - 1) / std::max<std::size_t>(1, rows - 1)]);
    add_table(summary_, std::move(table));
    if (rows < frontier.size())
      add_line(summary_, Tone::aside, "These are {} of {}. loadouts.csv has them all.", rows,
               frontier.size());
  }

  Summary& summary_;
  const LoadoutSettings& settings_;
  const LoadoutsResult& result_;
  const LoadoutsInSystem& of_;
};

Summary loadouts_summary(const Study& study, const LoadoutsResult& result, bool about_upgrades,
                         const std::optional<ArmiesResult>& armies) {
  const LoadoutSettings& settings = study.loadouts;
  Summary summary;
  for (std::size_t system = 0; const LoadoutsInSystem& of : result.systems) {
    LoadoutTeller teller(summary, study, result, of);
    if (armies) add_armies(summary, study, result, armies->systems[system++]);
    // Beside an army, the best unit for a duel would be a second answer.
    about_upgrades ? teller.tell_upgrades()
    : armies       ? teller.tell_poor_options()
                   : teller.tell_builds();
  }
  add_gap(summary);
  const std::string& veterancy = result.builds.front().unit.build.veterancy;
  if (veterancy != settings.veterancy)
    add_line(summary, Tone::plain, "The budget buys only conscripts, who last one battle.");
  const auto has_levies = [&](const ArmiesInSystem& of) {
    return std::ranges::any_of(
        of.candidates.front().contingents,
        [&](const Candidate::Contingent& part) { return result.builds[part.build].is_levy; });
  };
  if (armies && settings.cycles == 1 && std::ranges::any_of(armies->systems, has_levies))
    add_advice(summary, "Conscripts last one battle. For an army that must last, give --cycles=N.");
  if (armies && armies->systems.front().candidates.front().contingents !=
                    armies->systems.back().candidates.front().contingents)
    add_line(summary, Tone::plain,
             "The advice differs by system, as 3d6 ignores d20's stats and most of its gear. It "
             "counts troops, level, armor and shields.");
  if (!about_upgrades && !armies) {
    add_advice(summary,
               settings.budget
                   ? "These are one unit against one. For the army to buy, leave out --duels= and "
                     "--method=exact."
                   : "These are one unit against one. For the army to buy, give --budget=GOLD.");
  }
  add_line(summary, Tone::aside, "{} ({} {}) {}, {}, in duels against {}{}.",
           count_of(std::ssize(result.lasting_builds()), "build"), veterancy,
           in_words(settings.ancestries, "or"),
           settings.budget ? "within " + with_commas(*settings.budget) + " gp" : "at any price",
           settings.cycles > 1 ? "with upkeep for " + count_of(settings.cycles, "cycle")
                               : "without upkeep",
           settings.opponents.empty() ? in_words(study.balance.peers) + " as recruits and regulars"
                                      : in_words(settings.opponents),
           distance_text(study, study.rules.d20.distance));
  if (armies) {
    add_line(summary, Tone::aside,
             "Armies: {} to search and {} to measure, {}, with the doctrine combined.{}",
             count_of(armies->work.battles_tried, "battle"), with_commas(armies->work.engagements),
             battleground_text(study, armies->ground, facts_of(study).has_tiles),
             settings.cycles > 1 ? " Conscripts are paid for in each cycle." : "");
  }
  add_small_print(summary, study, result.work);
  return summary;
}

}  // namespace

Answer loadouts_answer(const Study& study, const LoadoutsResult& result, bool about_upgrades,
                       const std::optional<ArmiesResult>& armies) {
  Answer answer{loadouts_summary(study, result, about_upgrades, armies),
                loadout_tables(study, result),
                {loadout_chart_tables(study, result)},
                result.work};
  if (armies) {
    answer.tables.emplace("armies", armies_table(study, result, *armies));
    answer.work.seconds += armies->work.seconds + armies->work.seconds_trying;
  }
  return answer;
}

}  // namespace sandtable::detail
