#include "engine/kernel/small_numbers.hpp"

#include <algorithm>
#include <cstdlib>
#include <span>
#include <utility>

namespace sandtable::detail {
namespace {

bool are_small(auto... numbers) { return (std::in_range<std::int8_t>(numbers) && ...); }

bool has_small_numbers(const SharedFields& shared) {
  // A drain takes its amount from full health, and in a spare lane that amount is -1.
  return are_small(shared.full.a + 1, shared.full.b + 1, shared.diminished_at.a + 1,
                   shared.diminished_at.b + 1, shared.highest_plain_face, shared.critical_margin,
                   shared.glancing_margin);
}

bool has_small_numbers(d20::Step step, const SharedFields& shared, bool chart_forks) {
  bool fields_fit = true;
  for_each_field(step, [&](int field) { fields_fit = fields_fit && are_small(field); });
  const int widest_margin = 20 + std::abs(step.blow.edge) +
                            std::abs(shared.striker_diminished_edge) +
                            std::abs(step.blow.target_diminished_edge);
  // Past a fork, a trial that one link has put out of time still works out where the next leads.
  const int longest_link =
      std::max({step.after_miss.rounds, step.after_harmless_hit.rounds, step.after_wound.rounds});
  return fields_fit && are_small(widest_margin, chart_forks ? 2 * longest_link : 0);
}

}  // namespace

bool fits_8_bits(const d20::Flowchart& chart, const FlowchartTables& tables) {
  const bool forks = chart.forks();
  if (chart.has_ticks_or_dice() || (forks && tables.steps.byte_columns.empty())) return false;
  return are_small(chart.max_rounds + 1, chart.health[Side::a], chart.health[Side::b]) &&
         has_small_numbers(tables.shared) &&
         std::ranges::all_of(chart.steps, [&](const d20::Step& step) {
           return has_small_numbers(step, tables.shared, forks);
         });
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
