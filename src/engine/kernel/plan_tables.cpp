#include "engine/kernel/plan_tables.hpp"

namespace sandtable::detail {
namespace {

template <class Item>
FieldTable table_of(const std::vector<Item>& items) {
  FieldTable table{items.size()};
  if (items.empty()) return table;
  for (Item item : items) {
    for_each_field(item, [&](std::int16_t field) { table.rows.push_back(field); });
    while (table.rows.size() % FieldTable::fields_at_once != 0) table.rows.push_back(0);
  }
  table.row_size = table.rows.size() / table.size;
  if (table.size > FieldTable::column_size) return table;

  table.columns.resize(table.row_size * FieldTable::column_size);
  for (std::size_t row = 0; row < table.size; ++row) {
    for (std::size_t field = 0; field < table.row_size; ++field)
      table.columns[field * FieldTable::column_size + row] =
          table.rows[row * table.row_size + field];
  }
  return table;
}

}  // namespace

PlanTables::PlanTables(const d20::Duel& duel, const d20::Plan& plan) {
  if (!plan.forks() && plan.ticks.empty()) return;
  steps = table_of(plan.steps);
  ticks = table_of(plan.ticks);
  shared.diminished_at = plan.versions.diminished_at;
  shared.full = {static_cast<std::int16_t>(duel.units[Side::a].health),
                 static_cast<std::int16_t>(duel.units[Side::b].health)};
  for (const d20::Step& step : plan.steps) {
    shared.striker_diminished_edge = step.blow.striker_diminished_edge;
    shared.critical_margin = step.blow.critical_margin;
    shared.glancing_margin = step.blow.glancing_margin;
    shared.twists.second_die |= step.blow.twists.second_die;
    shared.twists.loss_on_failure |= step.blow.twists.loss_on_failure;
    shared.twists.drain |= step.blow.twists.drain;
    shared.forks_on_hit |= step.forks_on_hit;
    shared.forks_on_wound |= step.forks_on_wound;
  }
}

}  // namespace sandtable::detail
