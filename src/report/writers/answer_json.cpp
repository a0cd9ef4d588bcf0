#include "report/writers/answer_json.hpp"

#include <cmath>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "report/model/cell_text.hpp"
#include "sandtable/base/version.hpp"

namespace sandtable::detail {
namespace {

using Json = nlohmann::ordered_json;

constexpr int answer_format = 1;

// Numbers are spelled as in the CSV files, so that the two agree to the digit.
void append_json(std::string& out, const Cell& cell) {
  const std::optional<double> number = cell.number();
  if (number ? std::isfinite(*number) : std::holds_alternative<bool>(cell.value())) {
    append_cell(out, cell);
  } else {
    const std::string text = cell.text();
    out += number || text.empty() ? "null" : ascii_json(text);
  }
}

}  // namespace

std::string json_rows(const Table& table, bool follows_others) {
  std::vector<std::string> keys;
  for (const std::string& column : table.columns())
    keys.push_back(fmt::format("{}{}: ", keys.empty() ? "{" : ", ", ascii_json(column)));
  std::string out;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (row > 0 || follows_others) out += ",\n      ";
    for (std::size_t column = 0; column < keys.size(); ++column)
      append_json(out += keys[column], table.at(row, column));
    out += '}';
  }
  return out;
}

void write_answer_json(const Answer& answer, SpooledRows tables, const WriteText& write) {
  if (const auto own = answer.documents.find(replay_document); own != answer.documents.end())
    return write(own->second);

  Json head{{"format", answer_format}, {"version", version()}, {"command", answer.command}};
  if (answer.passed) head["passed"] = *answer.passed;
  head["summary"] = to_string(answer.summary);
  head["notes"] = answer.notes;
  for (const auto& [name, table] : answer.tables) {
    if (table.rows() > 0)
      tables[name] = [&rows = table](const WriteText& take) { take(json_rows(rows)); };
    tables.try_emplace(name);
  }

  JsonStream out(write);
  out.add_members(head);
  out.open_object("tables");
  for (const auto& [name, give_rows] : tables) {
    out.open_list(name);
    if (give_rows) {
      out.begin_item();
      give_rows(write);
    }
    out.close();
  }
  out.close();
  out.close();
}

std::string errors_json(std::span<const Problem> problems, std::span<const std::string> notes) {
  const auto or_null = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
  Json errors = Json::array();
  for (const Problem& problem : problems) {
    errors.push_back({{"file", or_null(problem.file)},
                      {"line", problem.line > 0 ? Json(problem.line) : Json()},
                      {"key", or_null(problem.key)},
                      {"message", problem.message}});
  }
  return ascii_json({{"format", answer_format},
                     {"version", version()},
                     {"errors", std::move(errors)},
                     {"notes", notes}},
                    2) +
         '\n';
}

}  // namespace sandtable::detail

std::string sandtable::to_json(const Answer& answer) {
  std::string json;
  detail::write_answer_json(answer, {}, [&](std::string_view text) { json += text; });
  return json;
}
