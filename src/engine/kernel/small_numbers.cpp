#include "engine/kernel/small_numbers.hpp"

#include <algorithm>
#include <cstdlib>
#include <span>
#include <utility>

namespace sandtable::detail {
namespace {

bool are_small(auto... numbers) { return (std::in_range<std::int8_t>(numbers) && ...); }

bool has_small_numbers(d20::Step step) {
  bool fields_are = true;
  for_each_field(step, [&](int field) { fields_are = fields_are && are_small(field); });
  const d20::Blow& blow = step.blow;
  const int widest_margin = 20 + std::abs(blow.edge) + std::abs(blow.striker_diminished_edge) +
                            std::abs(blow.target_diminished_edge);
  // A trial that one link has put out of time still works out where the next would lead.
  const int longest_link =
      std::max({step.after_miss.rounds, step.after_harmless_hit.rounds, step.after_wound.rounds});
  return fields_are && are_small(widest_margin, 2 * longest_link, blow.critical_margin,
                                 blow.glancing_margin, blow.striker_full + 1);
}

}  // namespace

bool fits_8_bits(const d20::Flowchart& chart, const FlowchartTables& tables) {
  if (chart.has_ticks_or_dice()) return false;
  if (chart.forks() && tables.steps.byte_columns.empty()) return false;
  const d20::Healths<std::int16_t> diminished_at = chart.versions.diminished_at;
  return are_small(chart.max_rounds + 1, chart.health[Side::a], chart.health[Side::b],
                   diminished_at.a + 1, diminished_at.b + 1) &&
         std::ranges::all_of(chart.steps, has_small_numbers);
}

bool fits_8_bits(const us3d6::Flowchart& chart) {
  int widest_edge = 0;
  for (const us3d6::Round& round : chart.rounds)
    widest_edge = std::max(widest_edge, std::abs(round.edge));
  for (const int edge : chart.edges) widest_edge = std::max(widest_edge, std::abs(edge));
  const int widest_lead = std::ranges::max(chart.strength.values) + widest_edge + 3 * 6;
  return are_small(chart.max_rounds + 1, widest_lead) &&
         std::ranges::all_of(std::span(chart.losses.rows).first(chart.losses.size),
                             [](const us3d6::LossTable::Row& row) {
                               return are_small(row.from, row.loser, row.winner);
                             });
}

}  // namespace sandtable::detail
