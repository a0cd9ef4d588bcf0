#include "experiments/loadouts/shop.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include <fmt/format.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "rules/catalogue.hpp"
#include "rules/muster.hpp"
#include "study/read/unit_words.hpp"

namespace sandtable::detail {
namespace {

class Shop {
 public:
  explicit Shop(const Study& study)
      : rules_(study.rules), settings_(study.loadouts), play_(study.play) {}

  [[nodiscard]] Loadout priced(Unit unit) const {
    const Gold total = unit.cost + (settings_.cycles - 1) * unit.upkeep;
    return {std::move(unit), total};
  }

  std::vector<Loadout> builds_of(const std::string& veterancy) {
    std::vector<Loadout> builds;
    for (Build base : bases()) {
      base.veterancy = veterancy;
      for (const UnitType type : every<UnitType>()) {
        base.type = type;
        for_each_gear(rules_, base, [&](const Build& build) { offer(build, builds); });
      }
    }
    return by_price(std::move(builds));
  }

  /// The same unit, with no piece of gear cheaper than before, and some dearer.
  std::vector<Loadout> upgrades_of(const Loadout& from) {
    const Build& owned = from.unit.build;
    std::vector<Loadout> upgrades;
    for_each_gear(rules_, owned, [&](Build build) {
      if (!keeps_up_with(owned, build)) return;
      offer(build, upgrades);
      for (const std::string& quality : settings_.qualities) {
        if (has_quality(from.unit, quality)) continue;
        build.qualities = owned.qualities;
        build.qualities.push_back(quality);
        offer(build, upgrades);
      }
    });
    std::erase_if(upgrades, [&](const Loadout& to) { return to.total_cost <= from.total_cost; });
    return by_price(std::move(upgrades));
  }

  /// Takes what is over the budget off the end of a list, and returns it.
  std::vector<Loadout> cut_to_budget(std::vector<Loadout>& list) const {
    if (!settings_.budget) return {};
    const auto end = std::ranges::upper_bound(list, *settings_.budget, {}, &Loadout::total_cost);
    std::vector<Loadout> rest(std::make_move_iterator(end), std::make_move_iterator(list.end()));
    list.erase(end, list.end());
    return rest;
  }

  /// A list of stances is there to be compared, so best play must not make one of another.
  [[nodiscard]] std::optional<Stance> stance_for(Stance listed) const {
    const bool is_compared = play_ == Play::best && settings_.stances.size() > 1;
    return is_compared || listed != Stance::advance ? std::optional(listed) : std::nullopt;
  }

 private:
  [[nodiscard]] std::vector<Build> bases() const {
    std::vector<Build> bases;
    for (const std::string& ancestry : settings_.ancestries) {
      for (const Stance listed : settings_.stances) {
        const std::optional<Stance> stance = stance_for(listed);
        bases.push_back({.ancestry = ancestry, .stance = stance});
        for (const std::string& quality : settings_.qualities) {
          bases.push_back({.ancestry = ancestry, .qualities = {quality}, .stance = stance});
        }
        refuse_past_limit(std::ssize(bases));
      }
    }
    return bases;
  }

  static void refuse_past_limit(std::int64_t count) {
    if (count <= limits::builds) return;
    throw InputError(
        fmt::format("loadouts: there are more builds than the limit of {}; name fewer ancestries, "
                    "stances or qualities",
                    with_commas(limits::builds)));
  }

  void offer(const Build& build, std::vector<Loadout>& list) {
    refuse_past_limit(++seen_);
    Mustered mustered = muster(rules_, words_of(build), build);
    if (!mustered.broken.empty()) return;
    list.push_back(priced(std::move(mustered.unit)));
  }

  [[nodiscard]] bool keeps_up_with(const Build& owned, const Build& build) const {
    const auto is_no_cheaper = [](const auto& rows, const std::optional<std::string>& was,
                                  const std::optional<std::string>& is) {
      return !was || !is || rows.at(*is).cost >= rows.at(*was).cost;
    };
    const D20Rules& d20 = rules_.d20;
    return build.weapon_tier >= owned.weapon_tier && build.armor_tier >= owned.armor_tier &&
           is_no_cheaper(d20.melee, owned.melee, build.melee) &&
           is_no_cheaper(d20.ranged, owned.ranged, build.ranged) &&
           is_no_cheaper(d20.engines, owned.engine, build.engine) &&
           is_no_cheaper(d20.armor, owned.armor, build.armor);
  }

  static std::vector<Loadout> by_price(std::vector<Loadout> list) {
    std::ranges::stable_sort(list, {}, &Loadout::total_cost);
    return list;
  }

  const Rules& rules_;
  const LoadoutSettings& settings_;
  Play play_;
  std::int64_t seen_ = 0;
};

void refuse_final_numbers(const Unit& unit) {
  const FinalNumbers& given = unit.build.given;
  if (given.cost || given.attack || given.damage || given.defense || given.melee_attack ||
      given.melee_damage || given.ranged_attack || given.ranged_damage) {
    throw InputError(fmt::format(
        "{} has no upgrades: its cost, attack, damage or defense is given as a final number, which "
        "no gear changes. Describe it by its ancestry and gear.",
        in_quotes(unit.name)));
  }
}

}  // namespace

Stock stock_shop(const Study& study, const std::optional<Unit>& from) {
  const LoadoutSettings& settings = study.loadouts;
  if (from) refuse_final_numbers(*from);
  Shop shop(study);
  LoadoutsResult stock{shop.builds_of(settings.veterancy)};
  if (stock.builds.empty()) throw InputError("loadouts: no build is legal");
  std::vector<Loadout> over_budget = shop.cut_to_budget(stock.builds);
  std::vector<Loadout> levies;
  if (!is_conscript(study.rules.d20.veterancy.at(settings.veterancy)))
    levies = shop.builds_of("conscript");
  const std::vector<Loadout> dear_levies = shop.cut_to_budget(levies);
  if (stock.builds.empty() && !dear_levies.empty()) over_budget = dear_levies;
  if (stock.builds.empty()) stock.builds = std::exchange(levies, {});
  if (stock.builds.empty()) {
    throw InputError(fmt::format(
        "a budget of {} gp buys nothing: the cheapest build costs {} gp, as {}s{}",
        with_commas(settings.budget.value_or(0)), with_commas(over_budget.front().total_cost),
        over_budget.front().unit.build.veterancy,
        settings.cycles > 1 ? " over " + count_of(settings.cycles, "cycle") : ""));
  }

  for (Loadout& levy : levies) stock.builds.emplace_back(std::move(levy)).is_levy = true;

  const Build bare{.ancestry = settings.ancestries.front(),
                   .veterancy = stock.builds.front().unit.build.veterancy,
                   .stance = shop.stance_for(settings.stances.front())};
  stock.from = shop.priced(from ? *from : build_unit(study.rules, words_of(bare), bare));
  stock.upgrades = shop.upgrades_of(stock.from);
  shop.cut_to_budget(stock.upgrades);
  return {std::move(stock), std::move(over_budget)};
}

}  // namespace sandtable::detail
