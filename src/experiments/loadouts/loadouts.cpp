#include "sandtable/experiments/loadouts.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "analysis/frontier.hpp"
#include "experiments/loadouts/scoreboard.hpp"
#include "experiments/loadouts/shop.hpp"
#include "experiments/panel.hpp"
#include "rules/catalogue.hpp"
#include "rules/muster.hpp"
#include "study/contenders.hpp"
#include "study/read/unit_words.hpp"

namespace sandtable {
namespace {

using namespace detail;
using Entries = std::vector<Scoreboard::Entry>;

// Engagements a build. All get the first, which gives a score to about ±0.005; only those that may
// still matter go on to the next.
constexpr std::array<std::int64_t, 3> trials_a_build{25'600, 204'800, 819'200};
constexpr std::size_t upgrades_refined = 20;

std::vector<Rules> with_each_dearer(const Rules& rules, const std::vector<Option>& options) {
  std::vector<Rules> dearer;
  for (const Option& option : options) ++option.price_in(dearer.emplace_back(rules));
  return dearer;
}

class BuildScorer {
 public:
  BuildScorer(const Study& study, System system, const Stock& stock,
              std::span<const Unit> opponents, OddsFinder& finder)
      : study_(study),
        system_(system),
        stock_(stock.lists),
        lasting_(stock_.lasting_builds()),
        levies_(std::span(stock_.builds).subspan(lasting_.size())),
        board_(study, system, opponents, finder),
        options_(options_in(study.rules, study.loadouts.qualities)),
        dearer_(with_each_dearer(study.rules, options_)),
        builds_(enter(lasting_)),
        levy_entries_(enter(levies_)),
        upgrades_(enter(stock_.upgrades)),
        from_(board_.enter(stock_.from.unit)) {
    for (const Loadout& loadout : stock.over_budget) {
      if (!a_cut_could_bring(loadout)) continue;
      near_budget_.push_back(&loadout);
      near_entries_.push_back(board_.enter(loadout.unit));
    }
  }

  LoadoutsInSystem score_builds(ProgressMeter& progress) {
    const Race race{
        .places = std::vector(trials_a_build.size(), Race::everyone),
        .play = [&](auto entries,
                    std::size_t heat) { return board_.play(entries, trials_a_build.at(heat)); },
        .bars = [&] { return bars(); },
        .progress = &progress};
    static_cast<void>(race.run(board_.size()));  // Every build is reported.

    const std::vector<Offer> offers = offers_of(lasting_, builds_);
    const std::vector<std::size_t> best = best_for_price(offers);
    LoadoutsInSystem result{system_};
    add_standings(offers, result.builds);
    add_standings(offers_of(levies_, levy_entries_), result.builds);
    for (std::size_t option = 0; option < options_.size(); ++option)
      result.options.push_back(value_of(option, offers, best));
    result.upgrades = ranked_upgrades();
    for (Gold count = 1; study_.loadouts.budget && count <= limits::army; ++count) {
      const auto end =
          std::ranges::upper_bound(offers, *study_.loadouts.budget / count, {}, &Offer::price);
      if (end == offers.begin()) break;
      result.best_by_count.push_back(best[static_cast<std::size_t>(end - offers.begin()) - 1]);
    }
    return result;
  }

 private:
  /// How often a build pays an option's price: cavalry pays twice for armor, and tier 4 pays for
  /// tier 3.
  [[nodiscard]] Gold leverage_of(std::size_t option, const Unit& unit) const {
    return muster(dearer_[option], "", unit.build).unit.cost - unit.cost;
  }

  Gold price_of(std::size_t option) { return options_[option].price_in(dearer_[option]) - 1; }

  bool a_cut_could_bring(const Loadout& loadout) {
    for (std::size_t option = 0; option < options_.size(); ++option) {
      if (options_[option].is_in(loadout.unit.build) &&
          loadout.total_cost - leverage_of(option, loadout.unit) * price_of(option) <=
              study_.loadouts.budget)
        return true;
    }
    return false;
  }

  std::optional<Gold> break_even_price(std::size_t option, std::vector<Offer> offers) {
    std::vector<Gold> leverage;
    std::vector<bool> wanted;
    const auto add = [&](const Unit& unit) {
      leverage.push_back(leverage_of(option, unit));
      wanted.push_back(options_[option].is_in(unit.build));
    };
    for (const Loadout& loadout : lasting_) add(loadout.unit);
    for (std::size_t i = 0; i < near_budget_.size(); ++i) {
      add(near_budget_[i]->unit);
      offers.push_back({near_budget_[i]->total_cost, board_.score(near_entries_[i])});
    }
    const std::optional<Gold> cut =
        cut_to_reach_frontier(offers, leverage, wanted, study_.loadouts.budget);
    return cut && *cut <= price_of(option) ? std::optional(price_of(option) - *cut) : std::nullopt;
  }

  Entries enter(std::span<const Loadout> list) {
    Entries entries;
    for (const Loadout& loadout : list) entries.push_back(board_.enter(loadout.unit));
    return entries;
  }

  [[nodiscard]] std::vector<Offer> offers_of(std::span<const Loadout> list,
                                             const Entries& entries) const {
    std::vector<Offer> offers;
    for (std::size_t i = 0; i < list.size(); ++i)
      offers.push_back({list[i].total_cost, board_.score(entries[i])});
    return offers;
  }

  [[nodiscard]] std::vector<std::size_t> builds_with(const Option& option) const {
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < builds_.size(); ++i) {
      if (option.is_in(lasting_[i].unit.build)) found.push_back(i);
    }
    return found;
  }

  /// What each must be able to score to be on the frontier, or to be some option's best build.
  /// Levies and the leading upgrades always go on.
  [[nodiscard]] std::vector<double> bars() const {
    std::vector<double> bars(board_.size(), HUGE_VAL);
    const std::vector<Interval> regrets = plausible_regrets(offers_of(lasting_, builds_), Race::z);
    for (const Option& option : options_) {
      const std::vector<std::size_t> builds = builds_with(option);
      // An option that may be on the frontier needs only the builds that may be.
      double allowed = HUGE_VAL;
      for (const std::size_t i : builds)
        allowed = std::min(allowed, regrets[i].low == 0 ? 0 : regrets[i].high);
      for (const std::size_t i : builds) {
        const double at_best = board_.score(builds_[i]).interval(Race::z).high;
        bars[builds_[i]] = std::min(bars[builds_[i]], at_best + regrets[i].low - allowed);
      }
    }
    for (const Scoreboard::Entry levy : levy_entries_) bars[levy] = -HUGE_VAL;
    bars[from_] = -HUGE_VAL;
    const std::vector<Upgrade> upgrades = ranked_upgrades();
    for (const Upgrade& upgrade :
         std::span(upgrades).first(std::min(upgrades_refined, upgrades.size())))
      bars[upgrades_[upgrade.to]] = -HUGE_VAL;
    return bars;
  }

  static void add_standings(const std::vector<Offer>& offers, std::vector<Standing>& standings) {
    const std::vector<std::size_t> best = best_for_price(offers);
    const std::size_t first = standings.size();
    for (std::size_t i = 0; i < offers.size(); ++i) {
      standings.push_back({offers[i].score, is_on_frontier(offers[i], offers[best[i]])
                                                ? std::nullopt
                                                : std::optional(first + best[i])});
    }
  }

  OptionValue value_of(std::size_t option, const std::vector<Offer>& offers,
                       const std::vector<std::size_t>& best) {
    OptionValue value{options_[option].name(), price_of(option)};
    for (const std::size_t i : builds_with(options_[option])) {
      const bool is_on = is_on_frontier(offers[i], offers[best[i]]);
      const double regret =
          is_on ? 0 : std::max(0.0, offers[best[i]].score.value - offers[i].score.value);
      if (value.best && !is_on && (value.is_on_frontier || regret >= value.regret)) continue;
      value.best = i;
      value.is_on_frontier = is_on;
      value.regret = regret;
    }
    if (!value.is_on_frontier) value.worth_it_at = break_even_price(option, offers);
    return value;
  }

  [[nodiscard]] std::vector<Upgrade> ranked_upgrades() const {
    std::vector<Upgrade> upgrades;
    for (std::size_t i = 0; i < upgrades_.size(); ++i) {
      upgrades.push_back({i, stock_.upgrades[i].total_cost - stock_.from.total_cost,
                          board_.score(upgrades_[i]).value - board_.score(from_).value});
    }
    std::ranges::stable_sort(upgrades, std::greater(), &Upgrade::gain_per_1000);
    return upgrades;
  }

  const Study& study_;
  System system_;
  const LoadoutsResult& stock_;
  std::span<const Loadout> lasting_, levies_;
  Scoreboard board_;
  std::vector<Option> options_;
  std::vector<Rules> dearer_;  // For each option, the rules with 1 gp on its price.
  Entries builds_, levy_entries_, upgrades_;
  Scoreboard::Entry from_;
  std::vector<const Loadout*> near_budget_;
  Entries near_entries_;
};

}  // namespace

LoadoutsResult compare_loadouts(const Study& study, const std::optional<Unit>& from,
                                const Options& options) {
  const std::vector<Unit> opponents = opponents_in_loadouts(study);
  Stock stock = stock_shop(study, from);
  OddsFinder finder(options.machine, options.effort, Method::sample);

  for (const System system : unit_systems(study)) {
    const Stage stage(finder.progress(), 1, unit_systems(study).size());
    stock.lists.systems.push_back(
        BuildScorer(study, system, stock, opponents, finder).score_builds(finder.progress()));
  }
  stock.lists.work = finder.work();
  return std::move(stock.lists);
}

}  // namespace sandtable
