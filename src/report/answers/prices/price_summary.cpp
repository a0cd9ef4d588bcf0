#include "report/answers/prices/price_summary.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "report/answers/prices/price_tables.hpp"
#include "report/answers/small_print.hpp"
#include "report/answers/system_gap.hpp"
#include "report/model/wording.hpp"
#include "study/contenders.hpp"

namespace sandtable::detail {

namespace {

Figure gold_figure(std::optional<Gold> gold) {
  return gold ? Figure{with_commas(*gold)} : Figure{};
}

Figure score_figure(const std::optional<Estimate>& score) {
  return score ? percent_figure(score->value, 0) : Figure{};
}

/// Empty if no army was found.
std::string range_of_scores(const Evenness& evenness) {
  std::vector<double> scores;
  for (const std::optional<Estimate>& score : evenness.scores) {
    if (score) scores.push_back(score->value);
  }
  return scores.empty()
             ? ""
             : percent(std::ranges::min(scores), 0) + " to " + percent(std::ranges::max(scores), 0);
}

class PriceTeller {
 public:
  PriceTeller(Summary& summary, const Study& study, const PriceList& list)
      : summary_(summary), study_(study), list_(list) {}

  void tell() {
    tell_evenness();
    tell_prices();
    tell_what_was_forced();
    tell_flaws();
    if (list_.exploit) tell_exploit(*list_.exploit);
    if (list_.formula) tell_formula(*list_.formula);
  }

 private:
  [[nodiscard]] const std::string& name(std::size_t unit) const { return study_.units[unit].name; }

  void tell_evenness() {
    const auto& [lopsided, scores] = list_.at_price;
    constexpr double next_to_unknown = 0.25;
    if (!lopsided || lopsided->error > next_to_unknown) {
      return add_line(
          summary_, Tone::heading,
          "In {}, these prices are untested, as too few pairs of armies of equal gold fought.",
          name_of(list_.system));
    }
    const std::optional<Estimate>& before = list_.at_cost.lopsided;
    add_line(
        summary_, Tone::heading, "In {}, these prices leave {} of equal-gold battles lopsided{}.",
        name_of(list_.system), percent(lopsided->value, 0),
        before ? fmt::format(", where today's costs leave {}", percent(before->value, 0)) : "");
    add_line(summary_, Tone::plain, "The armies that have any one unit score {} on average{}.",
             range_of_scores(list_.at_price),
             before ? fmt::format(", and today {}", range_of_scores(list_.at_cost)) : "");
    constexpr double rough = 0.025;
    if (lopsided->error > rough)
      add_line(summary_, Tone::warning,
               "These shares may be off by {:.0f} percentage points, as they rest on few battles. "
               "Raise prices.battles to know better.",
               100 * z_95 * lopsided->error);
  }

  void tell_prices() {
    constexpr std::size_t most_listed = 30;
    Table table(
        {"unit", "cost", "price", "95% interval", "its armies score today", "at this price"});
    for (std::size_t i = 0; const UnitPrice& row : list_.units) {
      std::string interval = gold_figure(row.low).text + " to " + gold_figure(row.high).text;
      if (!row.low || !row.high) interval = row.price ? (row.low ? "or more" : "or less") : "";
      if (study_.prices.pins.contains(row.unit)) interval = "pinned";
      table.add({name(row.unit), gold_figure(study_.units[row.unit].cost), gold_figure(row.price),
                 Figure{interval}, score_figure(list_.at_cost.scores[i]),
                 score_figure(list_.at_price.scores[i])});
      ++i;
    }
    add_table(summary_, std::move(table), most_listed, "prices.csv");
  }

  [[nodiscard]] std::string flaw_text(const UnitPrice& row) const {
    const std::string& unit = name(row.unit);
    switch (row.flaw) {
      case PriceFlaw::none:
        return "";
      case PriceFlaw::harmless:
        return fmt::format(
            "{} has no price, as it cannot hurt any unit here. The rest were priced without it.",
            unit);
      case PriceFlaw::unhurt:
        return fmt::format(
            "{} has no price, as no unit here can hurt it. The rest were priced without it.", unit);
      case PriceFlaw::too_strong:
        return fmt::format(
            "{} is worth more than any army of this size, so its price is only a least. Raise "
            "prices.size, or add units nearer to it.",
            unit);
      case PriceFlaw::too_weak:
        return fmt::format(
            "{} counts for next to nothing in armies of this size, so its price is only a most.",
            unit);
      case PriceFlaw::best_massed:
      case PriceFlaw::best_alone:
        break;
    }
    const auto by_score = [](const auto& entry) { return entry.second.value; };
    const auto& fewest = *row.score_by_count.begin();
    const auto& other = row.flaw == PriceFlaw::best_massed
                            ? *std::ranges::max_element(row.score_by_count, {}, by_score)
                            : *row.score_by_count.rbegin();
    return fmt::format(
        "No one price suits {}: an army scores {} with {}, and {} with {}. Limit it to {} an army.",
        unit, percent(fewest.second.value, 0), fewest.first, percent(other.second.value, 0),
        other.first, row.suggested_limit.value_or(1));
  }

  void tell_what_was_forced() {
    constexpr double coarse = 0.04;
    const UnitPrice& worst = *std::ranges::max_element(
        list_.units, {}, [](const UnitPrice& row) { return std::abs(row.rounding); });
    if (std::abs(worst.rounding) > coarse) {
      add_line(summary_, Tone::warning,
               "Rounding to a multiple of {} moves the price of {} by {}, which makes the list "
               "less even. {}",
               with_commas(list_.step), name(worst.unit), percent(std::abs(worst.rounding), 0),
               list_.step > 1 ? "Use a smaller step."
                              : "For finer prices, pin a unit at a larger number.");
    }
    for (std::size_t i = 0; const UnitPrice& row : list_.units) {
      if (list_.at_price.is_off(i) && study_.prices.pins.size() > 1 &&
          study_.prices.pins.contains(row.unit)) {
        add_line(summary_, Tone::warning,
                 "The pins do not agree: at its pinned price, armies with {} score {}. Pin only "
                 "one unit to see its fair price.",
                 name(row.unit), score_figure(list_.at_price.scores[i]).text);
      }
      ++i;
    }
  }

  void tell_flaws() {
    for (const UnitPrice& row : list_.units) {
      if (row.flaw != PriceFlaw::none) add_line(summary_, Tone::warning, "{}", flaw_text(row));
    }
  }

  void tell_exploit(const Exploit& exploit) {
    if (exploit.score.value <= 0.5)
      return add_line(summary_, Tone::plain,
                      "The search found no army for {} gp that does better than a random one.",
                      with_commas(exploit.budget));
    add_line(summary_, Tone::plain,
             "The best army found for {} gp is {}. It scores {} against random armies.",
             with_commas(exploit.budget), army_text(study_, exploit.army),
             percent(exploit.score.value, 0));
    if (exploit.counter.empty())
      return add_line(summary_, Tone::warning, "That gold buys no counter to it without {}.",
                      name(exploit.mainstay));
    const std::string counter = army_text(study_, exploit.counter);
    const std::string score = percent(exploit.against_counter.value, 0);
    if (exploit.against_counter.value <= Exploit::fair_score)
      return add_line(summary_, Tone::plain,
                      "The best counter without {} is {}, which holds it to {}.",
                      name(exploit.mainstay), counter, score);
    add_line(summary_, Tone::warning,
             "No counter without {} was found: even against {} it scores {}.",
             name(exploit.mainstay), counter, score);
  }

  void tell_formula(const PriceFormula& formula) {
    using Per = PriceFormula::Term::Per;
    add_gap(summary_);
    if (formula.median_error > 0.5)
      return add_line(summary_, Tone::plain,
                      "These units are too few, or too unlike, for a formula to price new ones.");
    add_line(summary_, Tone::plain,
             "To price a new unit in {}, start from {} gp for a bare human recruit, and multiply. "
             "On units that it had not seen, this was usually off by {}, and at worst by {}.",
             name_of(list_.system), with_commas(std::llround(formula.base)),
             percent(formula.median_error, 0), percent(formula.worst_error, 0));
    // What matters most comes first, as a terminal has no room for it all.
    std::vector<PriceFormula::Term> terms = formula.terms;
    const auto matters = [](const PriceFormula::Term& term) {
      return term.per != Per::having || std::abs(term.factor - 1) >= 0.05;
    };
    std::ranges::stable_sort(terms, std::greater(), matters);
    const auto listed = static_cast<std::size_t>(std::ranges::count_if(terms, matters));
    Table table({"for", "times", "with the stats that it adds"});
    for (const auto& [term, per, from, factor, with_its_stats] : terms) {
      const std::string stat = term == "unit_strength" ? "Unit Strength" : term;
      table.add({per == Per::having
                     ? term
                     : fmt::format("each {} {} from {}",
                                   per == Per::point ? "point of" : "doubling of", stat, from),
                 rounded(factor, per == Per::point ? 3 : 2), rounded(with_its_stats, 2)});
    }
    add_table(summary_, std::move(table), listed, "prices_formula.csv");
  }

  Summary& summary_;
  const Study& study_;
  const PriceList& list_;
};

/// Of the two units whose prices the systems put furthest out of proportion.
void add_gap_in_prices(Summary& summary, const Study& study, const PricesResult& result) {
  constexpr double wholly = 3;
  if (result.systems.size() < 2) return;
  const PriceList& d20 = main_list(study, result);
  const PriceList& us3d6 = result.systems[&d20 == result.systems.data() ? 1 : 0];
  std::vector<std::pair<double, std::size_t>> ratios;
  for (const UnitPrice& row : d20.units) {
    const UnitPrice& other = *std::ranges::find(us3d6.units, row.unit, &UnitPrice::unit);
    if (row.price && other.price)
      ratios.emplace_back(static_cast<double>(*row.price) / static_cast<double>(*other.price),
                          row.unit);
  }
  if (ratios.empty()) return;
  const auto [least, most] = std::ranges::minmax(ratios);
  if (most.first < wholly * least.first) return;
  add_line(
      summary, Tone::warning,
      "The systems disagree: against {}, {} is worth {:.1f} times as much in d20 as in 3d6. {}",
      study.units[least.second].name, study.units[most.second].name, most.first / least.first,
      why_systems_differ(study.units[most.second], study.units[least.second]));
}

void add_method(Summary& summary, const Study& study, const PricesResult& result) {
  const PriceSettings& settings = study.prices;
  std::vector<std::string> grounds;
  for (const std::size_t matchup : settings.matchups)
    grounds.push_back(battleground_text(study, matchup, facts_of(study).has_tiles));
  const int most = std::min(settings.most_kinds, settings.size);
  const bool has_caps =
      std::ranges::any_of(settings.most, [](const auto& cap) { return cap.second > 0; });
  add_line(summary, Tone::aside,
           "A battle is lopsided if one army scores over {}. Armies were random: about {} of "
           "{}{}{}, {}{}. Neither side chose its tactics.",
           percent(Evenness::lopsided_score, 0), count_of(settings.size, "unit"),
           settings.fewest_kinds < most ? fmt::format("{} to ", settings.fewest_kinds) : "",
           count_of(most, "kind"), has_caps ? " or as the caps allow" : "",
           grounds.empty() ? battleground_text(study, {}, false) : in_words(grounds),
           settings.settings.empty() ? "" : ", in " + in_words(settings.settings, "or"));
  add_line(
      summary, Tone::aside,
      "Prices are in gp, without upkeep, and {}. Method: {}, seed {}. Scores are of armies and "
      "dice that the fit did not use.",
      settings.pins.empty() ? "add up to about what today's costs do" : "follow from those pinned",
      count_of(result.work.battles_tried, "battle"), study.seed);
  Work work = result.work;
  work.battles_tried = 0;
  add_small_print(summary, study, work);
}

}  // namespace

const PriceList& main_list(const Study& study, const PricesResult& result) {
  return *std::ranges::find(result.systems, main_system(study), &PriceList::system);
}

Summary prices_summary(const Study& study, const PricesResult& result, const std::string& file) {
  Summary summary;
  bool suggests_limit = false;
  for (const PriceList& list : result.systems) {
    PriceTeller(summary, study, list).tell();
    suggests_limit |= std::ranges::any_of(
        list.units, [](const UnitPrice& row) { return row.suggested_limit.has_value(); });
  }
  add_gap(summary);
  add_gap_in_prices(summary, study, result);
  if (suggests_limit)
    add_advice(summary,
               "To price the units under a limit, give --cap=LIMIT, as in \"3 x archers\".");
  for_text_alone(summary, [&] {
    if (file.empty())
      return add_advice(summary, "To save the prices as a study to include, give --write=FILE.");
    add_line(summary, Tone::plain,
             "Wrote {}'s prices to {}. Add it to the study's include to put them in force.",
             name_of(main_system(study)), file);
  });
  add_method(summary, study, result);
  return summary;
}

}  // namespace sandtable::detail
