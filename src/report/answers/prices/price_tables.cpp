#include "report/answers/prices/price_tables.hpp"

#include "base/text.hpp"
#include "report/model/wording.hpp"

namespace sandtable::detail {

namespace {

Tables unit_tables(const Study& study, const PricesResult& result) {
  Table prices({"system", "unit", "cost", "price", "price_low", "price_high"});
  Table units({"system", "unit", "score_at_cost", "score_at_cost_low", "score_at_cost_high",
               "score", "score_low", "score_high", "by_formula", "flaw", "suggested_limit"});
  Table counts({"system", "unit", "count", "score", "score_low", "score_high"});
  for (const PriceList& list : result.systems) {
    for (std::size_t i = 0; const UnitPrice& row : list.units) {
      const Unit& unit = study.units[row.unit];
      prices.add({name_of(list.system), unit.name, unit.cost, row.price, row.low, row.high});
      units.add({name_of(list.system), unit.name});
      add_score(units, list.at_cost.scores[i]);
      add_score(units, list.at_price.scores[i++]);
      units.add({row.by_formula, name_of(row.flaw), row.suggested_limit});
      for (const auto& [count, score] : row.score_by_count) {
        counts.add({name_of(list.system), unit.name, count});
        add_score(counts, score);
      }
    }
  }
  return {{"prices", prices}, {"prices_units", units}, {"prices_by_count", counts}};
}

Table accuracy_table(const Study& study, const PricesResult& result) {
  Table table({"system", "battles", "lopsided_at_cost", "lopsided_at_cost_low",
               "lopsided_at_cost_high", "lopsided", "lopsided_low", "lopsided_high",
               "formula_median_error", "formula_worst_error", "budget", "exploit", "exploit_score",
               "exploit_score_low", "exploit_score_high", "counter", "against_counter",
               "against_counter_low", "against_counter_high"});
  for (const PriceList& list : result.systems) {
    table.add({name_of(list.system), list.battles});
    add_score(table, list.at_cost.lopsided);
    add_score(table, list.at_price.lopsided);
    table.add({list.formula ? Cell(list.formula->median_error) : Cell(),
               list.formula ? Cell(list.formula->worst_error) : Cell()});
    const Exploit exploit = list.exploit.value_or(Exploit());
    table.add({list.exploit ? Cell(exploit.budget) : Cell(), army_text(study, exploit.army)});
    add_score(table, list.exploit ? std::optional(exploit.score) : std::nullopt);
    table.add({army_text(study, exploit.counter)});
    add_score(table,
              exploit.counter.empty() ? std::nullopt : std::optional(exploit.against_counter));
  }
  return table;
}

Table formula_table(const PricesResult& result) {
  Table table({"system", "term", "per", "from", "factor", "with_its_stats"});
  for (const PriceList& list : result.systems) {
    if (!list.formula) continue;
    table.add({name_of(list.system), "base", Cell(), Cell(), list.formula->base, Cell()});
    for (const auto& [name, per, from, factor, with_its_stats] : list.formula->terms)
      table.add({name_of(list.system), name, name_of(per),
                 per == PriceFormula::Term::Per::having ? Cell() : Cell(from), factor,
                 with_its_stats});
  }
  return table;
}

}  // namespace

Tables price_tables(const Study& study, const PricesResult& result) {
  Tables tables = unit_tables(study, result);
  tables.emplace("prices_accuracy", accuracy_table(study, result));
  tables.emplace("prices_formula", formula_table(result));
  return tables;
}

std::string army_text(const Study& study, const Exploit::Army& army) {
  std::vector<std::string> parts;
  for (const auto& [unit, count] : army)
    parts.push_back(fmt::format("{} x {}", count, study.units[unit].name));
  return join(parts, ", ");
}

}  // namespace sandtable::detail
