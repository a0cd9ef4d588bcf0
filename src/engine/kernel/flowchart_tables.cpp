#include "engine/kernel/flowchart_tables.hpp"

#include <algorithm>
#include <utility>

namespace sandtable::detail {
namespace {

template <class Entry>
std::vector<Entry> columns_of(const FieldTable& table) {
  constexpr std::size_t column_size = FieldTable::column_size<Entry>;
  const auto fits = [](std::int16_t field) { return std::in_range<Entry>(field); };
  if (table.size > column_size || !std::ranges::all_of(table.rows, fits)) return {};
  std::vector<Entry> columns(table.row_size * column_size);
  for (std::size_t row = 0; row < table.size; ++row) {
    for (std::size_t field = 0; field < table.row_size; ++field)
      columns[field * column_size + row] =
          static_cast<Entry>(table.rows[row * table.row_size + field]);
  }
  return columns;
}

template <class Item>
FieldTable table_of(const std::vector<Item>& items) {
  FieldTable table{items.size()};
  if (items.empty()) return table;
  for (Item item : items) {
    for_each_field(item, [&](std::int16_t field) { table.rows.push_back(field); });
    while (table.rows.size() % FieldTable::fields_at_once != 0) table.rows.push_back(0);
  }
  table.row_size = table.rows.size() / table.size;
  table.columns = columns_of<std::int16_t>(table);
  table.byte_columns = columns_of<std::int8_t>(table);
  return table;
}

int parting_step_of(const d20::Flowchart& chart) {
  d20::Link at = chart.start;
  if (!chart.ticks.empty()) return at.step;
  // The way has no forks yet, so after this many steps it only repeats.
  for (std::size_t taken = 0; taken < chart.steps.size() && at.rounds <= chart.max_rounds;
       ++taken) {
    if (!chart.stays_in_step(at.step)) return at.step;
    at = chart.steps[static_cast<std::size_t>(at.step)].after_miss;
  }
  return -1;
}

}  // namespace

FlowchartTables::FlowchartTables(const d20::Duel& duel, const d20::Flowchart& chart)
    : shared(SharedFields::of(duel)) {
  if (!chart.forks() && !chart.has_ticks_or_dice()) return;
  steps = table_of(chart.steps);
  ticks = table_of(chart.ticks);
  damages = table_of(chart.damages);
  if (std::ranges::any_of(chart.dice, &d20::ExtraDie::stride)) wounds = table_of(chart.wounds);
  shared.add_flags_of(chart);
  parting_step = parting_step_of(chart);
}

SharedFields SharedFields::of(const d20::Duel& duel) {
  const auto narrow = [](int number) { return static_cast<std::int16_t>(number); };
  const auto& [a, b] = duel.units.values;
  return {.diminished_at = {narrow(a.diminished_at), narrow(b.diminished_at)},
          .full = {narrow(a.health), narrow(b.health)},
          .striker_diminished_edge = narrow(duel.rules.diminished.attack),
          .highest_plain_face = narrow(duel.rules.natural_20_from - 1),
          .critical_margin = narrow(duel.rules.critical_margin),
          .glancing_margin = narrow(duel.rules.glancing_margin),
          .rare_parts = {.fumble = duel.rules.natural_1_misses}};
}

void SharedFields::add_flags_of(const d20::Flowchart& chart) {
  for (const d20::Step& step : chart.steps) {
    rare_parts.keen |= step.blow.rare_parts.keen;
    rare_parts.second_die |= step.blow.rare_parts.second_die;
    rare_parts.loss_on_failure |= step.blow.rare_parts.loss_on_failure;
    rare_parts.drain |= step.blow.rare_parts.drain;
    forks_on_hit |= step.forks_on_hit;
    forks_on_wound |= step.forks_on_wound;
  }
}

}  // namespace sandtable::detail
