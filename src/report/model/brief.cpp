#include "report/model/brief.hpp"

#include "report/model/wording.hpp"

namespace sandtable::detail {

Summary brief(const Summary& summary, Dialect dialect) {
  Summary text;
  for (const auto& [content, use, excerpt] : summary.blocks) {
    if (use == Summary::Use::as_advice) {
      add_line(text, Tone::plain, "{}", in_dialect(dialect, std::get<Summary::Line>(content).text));
    } else if (excerpt) {
      const auto& whole = std::get<Table>(content);
      std::vector<std::string> columns = whole.columns();
      columns.resize(excerpt->columns);
      Table table(std::move(columns));
      for (const std::size_t row : excerpt->rows) {
        for (std::size_t column = 0; column < excerpt->columns; ++column)
          table.add({whole.at(row, column)});
      }
      add_table(text, std::move(table));
      if (excerpt->rows.size() < whole.rows()) add_line(text, Tone::aside, "{}", excerpt->note);
    } else {
      text.blocks.push_back({content});
    }
  }
  return text;
}

}  // namespace sandtable::detail
