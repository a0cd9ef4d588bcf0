#include "experiments/prices/list_maker.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "analysis/price_terms.hpp"
#include "base/text.hpp"
#include "experiments/prices/pricer.hpp"
#include "experiments/prices/trial_of_list.hpp"
#include "experiments/prices/variants.hpp"

namespace sandtable::detail {

namespace {

// Shares of the battles. They add up to 1.
constexpr double to_screen = 0.005;
constexpr double to_settle = 0.06;
constexpr double to_fit = 0.342;
constexpr double to_attack = 0.06;
/// With more, a unit would be so dear that the armies which do not exploit it lose.
constexpr double to_learn_from_attacks = 0.003;
constexpr double to_test_costs = 0.05;
constexpr double to_test_prices = 0.13;
constexpr double to_find_exploit = 0.15;
constexpr double to_find_limits = 0.07;
constexpr double to_price_variants = 0.13;

constexpr int attacks = 3;
constexpr std::size_t exploits_an_attack = 4;
/// A small roster gets the battles of this many units, since its tests need as many.
constexpr std::size_t fewest_units_counted = 8;
/// For a roster that costs nothing.
constexpr double usual_cost = 1'000;

std::vector<Recruit> roster_of(const Study& study) {
  const PriceSettings& settings = study.prices;
  std::vector<Recruit> pool;
  for (std::size_t unit = 0; unit < study.units.size(); ++unit) {
    const int most = settings.most.contains(unit) ? settings.most.at(unit) : limits::army;
    if (settings.includes(unit))
      pool.push_back(
          {.unit = &study.units[unit], .price = Pricer::usual_price, .kind = unit, .most = most});
  }
  if (pool.size() < 2) {
    throw InputError(
        fmt::format("a price says what a unit is worth against others, so prices needs two units "
                    "or more, and there is {}",
                    pool.empty() ? "none" : "only " + in_quotes(pool.front().unit->name)));
  }
  if (pool.size() > limits::priced_units) {
    throw InputError(
        fmt::format("{} units are past the limit of {} to price together; price some at a time, "
                    "with one unit pinned in all",
                    with_commas(std::ssize(pool)), limits::priced_units));
  }
  return pool;
}

class ListMaker {
 public:
  ListMaker(const Study& study, System system, OddsFinder& finder)
      : study_(study),
        settings_(study.prices),
        finder_(finder),
        pool_(roster_of(study)),
        arena_(study, system, settings_, "prices", finder),
        battles_(settings_.battles *
                 static_cast<std::int64_t>(std::max(pool_.size(), fewest_units_counted))),
        list_{system} {}

  PriceList make(PriceWork work) && {
    const std::int64_t battles_before = finder_.work().battles_tried;
    spend(to_screen, [&](std::int64_t battles) { set_aside_unpriceable(battles); });
    const Pricer pricer = fitted();
    write_prices(pricer);
    if (work == PriceWork::with_tests) {
      test();
      spend(to_price_variants, [&](std::int64_t battles) { add_formula(pricer.pool(), battles); });
    }
    list_.units.insert(list_.units.end(), unpriced_.begin(), unpriced_.end());
    for (Evenness* evenness : {&list_.at_cost, &list_.at_price})
      evenness->scores.resize(list_.units.size());
    list_.battles = finder_.work().battles_tried - battles_before;
    return std::move(list_);
  }

 private:
  void spend(double share, const std::function<void(std::int64_t)>& work) {
    const Stage stage(finder_.progress(), share);
    work(std::llround(share * static_cast<double>(battles_)));
  }

  void set_aside_unpriceable(std::int64_t battles) {
    // Too few would take luck for a flaw.
    constexpr std::int64_t fewest_a_unit = 80;
    const std::vector<PriceFlaw> flaws =
        find_unpriceable(arena_, pool_, std::max(battles, fewest_a_unit * std::ssize(pool_)));
    std::vector<std::string> causes;
    bool is_one_pinned = false;
    for (std::size_t i = 0; const Recruit& recruit : std::exchange(pool_, {})) {
      const PriceFlaw flaw = flaws[i++];
      if (flaw == PriceFlaw::none) {
        pool_.push_back(recruit);
        continue;
      }
      unpriced_.push_back({.unit = recruit.kind, .flaw = flaw});
      causes.push_back(in_quotes(recruit.unit->name) +
                       (flaw == PriceFlaw::harmless ? " cannot hurt any unit" : " cannot be hurt"));
      is_one_pinned |= settings_.pins.contains(recruit.kind);
    }
    if (pool_.size() < 2 || is_one_pinned) {
      throw InputError(fmt::format("in {}, {}, so no price is right for {}, and {}",
                                   name_of(list_.system), some_of(causes, 6),
                                   causes.size() == 1 ? "it" : "them",
                                   is_one_pinned ? "no other can be set by such a pin"
                                                 : "fewer than two units are left to price"));
    }
  }

  /// In the user's gold, of one of the Pricer's. It is empty if no unit is pinned.
  [[nodiscard]] std::optional<double> worth_by_pins() const {
    if (settings_.pins.empty()) return std::nullopt;
    double sum = 0;
    for (const auto& [unit, price] : settings_.pins) sum += static_cast<double>(price);
    return sum / static_cast<double>(settings_.pins.size()) / Pricer::usual_price;
  }

  Pricer fitted() {
    std::vector<bool> is_pinned;
    for (Recruit& recruit : pool_) {
      is_pinned.push_back(settings_.pins.contains(recruit.kind));
      if (is_pinned.back())
        recruit.price =
            std::max<Gold>(1, std::llround(static_cast<double>(settings_.pins.at(recruit.kind)) /
                                           worth_by_pins().value_or(1)));
    }
    Pricer pricer(arena_, pool_, is_pinned, pool_.size());
    spend(to_settle, [&](std::int64_t battles) { pricer.settle(battles); });
    for (int attack = 0;; ++attack) {
      spend(to_fit / (attacks + 1), [&](std::int64_t battles) { pricer.refine(battles); });
      if (attack == attacks) return pricer;
      std::vector<ArmyList> exploits;
      spend(to_attack / attacks, [&](std::int64_t battles) {
        exploits = search_exploits(arena_, pricer.pool(), battles, exploits_an_attack);
      });
      for (const ArmyList& army : exploits)
        spend(to_learn_from_attacks / attacks / exploits_an_attack,
              [&](std::int64_t battles) { pricer.try_army(army, battles); });
    }
  }

  [[nodiscard]] static double worth_by_costs(std::span<const Recruit> fitted) {
    double costs = 0;
    double prices = 0;
    for (const Recruit& recruit : fitted) {
      costs += static_cast<double>(recruit.unit->cost);
      prices += static_cast<double>(recruit.price);
    }
    return (costs > 0 ? costs : usual_cost * static_cast<double>(fitted.size())) / prices;
  }

  /// From here on, the pool has the prices of the list.
  void write_prices(const Pricer& pricer) {
    worth_ = worth_by_pins().value_or(worth_by_costs(pricer.pool()));
    const double lowest =
        worth_ * static_cast<double>(std::ranges::min(pricer.pool(), {}, &Recruit::price).price);
    while (static_cast<double>(list_.step) * 1000 <= lowest) list_.step *= 10;
    list_.step = settings_.step.value_or(list_.step);
    for (std::size_t i = 0; i < pool_.size(); ++i) {
      UnitPrice& row =
          list_.units.emplace_back(UnitPrice{.unit = pool_[i].kind, .flaw = pricer.flaw_of(i)});
      const auto price = static_cast<double>(pricer.pool()[i].price);
      const double reach = std::exp(z_95 * pricer.log_price(i).error);
      pool_[i].price = settings_.pins.contains(row.unit) ? settings_.pins.at(row.unit)
                                                         : in_gold(price, list_.step);
      row.price = row.low = row.high = pool_[i].price;
      if (settings_.pins.contains(row.unit)) continue;
      row.low = std::min(pool_[i].price, in_gold(price / reach));
      row.high = std::max(pool_[i].price, in_gold(price * reach));
      row.rounding = static_cast<double>(pool_[i].price) / (price * worth_) - 1;
      if (row.flaw == PriceFlaw::too_strong) row.high.reset();
      if (row.flaw == PriceFlaw::too_weak) row.low.reset();
    }
  }

  [[nodiscard]] Gold in_gold(double price, Gold step = 1) const {
    const double steps = std::min<double>(price * worth_, limits::gold) / static_cast<double>(step);
    return step * std::clamp<Gold>(std::llround(steps), 1, limits::gold / step);
  }

  void test() {
    std::vector<Recruit> at_cost = pool_;
    for (Recruit& recruit : at_cost) recruit.price = recruit.unit->cost;
    spend(to_test_costs, [&](std::int64_t battles) {
      list_.at_cost = measure_evenness(arena_, at_cost, battles);
    });
    spend(to_test_prices,
          [&](std::int64_t battles) { list_.at_price = measure_evenness(arena_, pool_, battles); });
    std::vector<ArmyList> massed;
    spend(to_find_limits, [&](std::int64_t battles) {
      massed = suggest_limits(arena_, pool_, battles, list_.units);
    });
    // A unit that a pin or the step has made a bargain needs another price, and no limit.
    for (std::size_t i = 0; UnitPrice & row : list_.units) {
      if (list_.at_price.is_off(i++) && row.suggested_limit) {
        row.flaw = PriceFlaw::none;
        row.suggested_limit.reset();
      }
    }
    spend(to_find_exploit, [&](std::int64_t battles) {
      list_.exploit = find_exploit(arena_, pool_, battles, massed);
    });
  }

  void add_formula(const std::vector<Recruit>& fitted, std::int64_t battles) {
    std::vector<Recruit> pool;
    std::vector<UnitPrice*> rows;
    for (std::size_t i = 0; i < fitted.size(); ++i) {
      if (!list_.units[i].low || !list_.units[i].high) continue;
      pool.push_back(fitted[i]);
      rows.push_back(&list_.units[i]);
    }
    if (pool.size() < 2) return;
    const std::vector<Variant> variants =
        variants_of(study_.rules, list_.system, pool, arena_.new_seed());
    std::vector<Recruit> newcomers;
    for (const auto& [unit, family] : variants)
      newcomers.push_back({.unit = &unit, .price = pool[family].price, .most = pool[family].most});
    const std::vector<Estimate> logs = price_newcomers(arena_, pool, newcomers, battles);
    std::vector<PricedUnit> priced;
    for (const Recruit& recruit : pool)
      priced.push_back({recruit.unit, static_cast<double>(recruit.price), priced.size()});
    for (std::size_t i = 0; const auto& [unit, family] : variants)
      priced.push_back({&unit, std::exp(logs[i++].value), family});
    FormulaFit fit = fit_price_formula(study_.rules, list_.system, priced);
    fit.formula.base *= worth_;
    list_.formula = std::move(fit.formula);
    for (std::size_t i = 0; i < rows.size(); ++i)
      rows[i]->by_formula = in_gold(fit.unseen[i], list_.step);
  }

  const Study& study_;
  const PriceSettings& settings_;
  OddsFinder& finder_;
  std::vector<Recruit> pool_;
  Arena arena_;
  std::int64_t battles_;
  PriceList list_;
  std::vector<UnitPrice> unpriced_;
  double worth_ = 1;  // In the user's gold, of one of the Pricer's.
};

}  // namespace

PriceList make_price_list(const Study& study, System system, OddsFinder& finder, PriceWork work) {
  return ListMaker(study, system, finder).make(work);
}

}  // namespace sandtable::detail
