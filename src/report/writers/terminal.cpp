#include "report/writers/terminal.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "report/model/brief.hpp"
#include "report/model/cell_text.hpp"
#include "report/model/wording.hpp"

namespace sandtable::detail {
namespace {

std::string styled(const std::string& text, Tone tone, bool colour) {
  if (!colour || tone == Tone::plain) return text;
  const char* const code = tone == Tone::heading ? "1" : tone == Tone::warning ? "33" : "2";
  return fmt::format("\x1b[{}m{}\x1b[0m", code, text);
}

/// One column, header first, with every cell padded to the same width.
std::vector<std::string> padded_column(const Table& table, std::size_t column) {
  std::vector<std::string> cells{printable(table.columns()[column])};
  const bool has_text = holds_wording(table, column);
  for (std::size_t row = 0; row < table.rows(); ++row) {
    cells.push_back(printable(table.at(row, column).text()));
  }
  std::size_t width = 0;
  for (const std::string& cell : cells) width = std::max(width, display_width(cell));
  for (std::string& cell : cells) {
    cell.insert(has_text ? cell.size() : 0, width - display_width(cell), ' ');
  }
  return cells;
}

std::string lay_out(const Table& table, bool colour) {
  std::vector<std::string> lines(table.rows() + 1);
  for (std::size_t column = 0; column < table.columns().size(); ++column) {
    const std::vector<std::string> cells = padded_column(table, column);
    for (std::size_t i = 0; i < lines.size(); ++i) lines[i] += "  " + cells[i];
  }
  std::string out;
  for (std::string& line : lines) {
    line.erase(line.find_last_not_of(' ') + 1);
    if (!line.empty())
      out += styled(line, &line == lines.data() ? Tone::aside : Tone::plain, colour) + '\n';
  }
  return out;
}

}  // namespace

std::string to_terminal(const Summary& summary, bool colour) {
  std::string out;
  bool after_heading = false;
  bool after_table = false;
  for (const Summary text = brief(summary); const Summary::Block& block : text.blocks) {
    const auto* line = std::get_if<Summary::Line>(&block.content);
    const bool is_heading = line != nullptr && line->tone == Tone::heading;
    const bool is_gap = line != nullptr && line->text.empty();
    const bool stands_apart =
        is_heading || is_gap || after_table || (line == nullptr && !after_heading);
    if (stands_apart && !out.empty() && !out.ends_with("\n\n")) out += '\n';
    if (is_gap) continue;
    out += line != nullptr ? styled(printable(line->text), line->tone, colour) + '\n'
                           : lay_out(std::get<Table>(block.content), colour);
    after_heading = is_heading;
    after_table = line == nullptr;
  }
  return out;
}

}  // namespace sandtable::detail

std::string sandtable::to_string(const Summary& summary) {
  return detail::to_terminal(summary, false);
}
