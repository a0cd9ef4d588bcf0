#include "report/writers/page.hpp"

#include <nlohmann/json.hpp>

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "report/model/cell_text.hpp"
#include "sandtable/base/version.hpp"
#include "sandtable/report/answer.hpp"

// An answer's page is the files of web/, the chart library and the answer as JSON, in one.
namespace sandtable::detail {
namespace {

using Json = nlohmann::ordered_json;

Json page_cell(const Cell& cell) {
  if (const std::optional<double> number = cell.number()) {
    const auto* whole = std::get_if<std::int64_t>(&cell.value());
    return whole != nullptr ? Json(*whole) : Json(*number);
  }
  const std::string text = cell.text();
  return text.empty() ? Json() : Json(printable(text));
}

/// With `as_shown`, numbers keep the digits that they were formatted to.
Json page_table(const Table& table, std::size_t most_rows, bool as_shown) {
  Json rows = Json::array();
  std::vector<bool> is_numeric;
  for (std::size_t column = 0; column < table.columns().size(); ++column)
    is_numeric.push_back(!holds_wording(table, column));
  for (std::size_t row = 0; row < std::min(table.rows(), most_rows); ++row) {
    Json& cells = rows.emplace_back(Json::array());
    for (std::size_t column = 0; column < is_numeric.size(); ++column) {
      const Cell cell = table.at(row, column);
      cells.push_back(as_shown ? Json(printable(cell.text())) : page_cell(cell));
    }
  }
  return {{"columns", table.columns()},
          {"numeric", is_numeric},
          {"rows", std::move(rows)},
          {"total", table.rows()}};
}

/// Safe to stand inside a <script> element. A long report is cut short.
std::string page_json(const Answer& answer) {
  constexpr std::size_t most_report_rows = 6'000;
  constexpr auto tones = words("heading", "plain", "warning", "aside");
  Json page{{"version", version()},
            {"command", answer.command},
            {"subject", printable(answer.page.subject)},
            {"summary", Json::array()},
            {"tables", Json::object()}};
  const Summary& summary = answer.page.summary ? *answer.page.summary : answer.summary;
  for (const Summary::Block& block : summary.blocks) {
    const auto* line = std::get_if<Summary::Line>(&block);
    page["summary"].push_back(line != nullptr
                                  ? Json{{"tone", tones[static_cast<std::size_t>(line->tone)]},
                                         {"text", printable(line->text)}}
                                  : page_table(std::get<Table>(block), most_report_rows, true));
  }
  for (const auto& [name, table] : answer.tables)
    page["tables"][name + ".csv"] = page_table(table, most_report_rows, false);
  for (const auto& [name, table] : answer.page.tables)
    page["tables"][name] = page_table(table, table.rows(), false);

  std::string text;
  for (const char c : page.dump(-1, ' ', false, Json::error_handler_t::replace)) {
    c == '<' ? text.append("\\u003c") : text.append(1, c);
  }
  return text;
}

}  // namespace

bool has_pages() { return SANDTABLE_HTML != 0; }

}  // namespace sandtable::detail

// Only the template is searched for {{names}}, never what is put into it.
std::optional<std::string> sandtable::to_html(const Answer& answer) {
  if (answer.page.file.empty()) return std::nullopt;
  std::string page;
  std::string_view rest = detail::embedded_file("page.html");
  for (std::size_t open = rest.find("{{"); open != std::string_view::npos; open = rest.find("{{")) {
    const std::size_t close = rest.find("}}", open);
    const std::string_view name = rest.substr(open + 2, close - open - 2);
    page += rest.substr(0, open);
    page += name == "answer" ? detail::page_json(answer) : std::string(detail::embedded_file(name));
    rest.remove_prefix(close + 2);
  }
  return page += rest;
}
