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

std::string dumped(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', true, Json::error_handler_t::replace);
}

// Numbers are spelled as in the CSV files, so that the two agree to the digit.
void append_json(std::string& out, const Cell& cell) {
  const std::optional<double> number = cell.number();
  if (number ? std::isfinite(*number) : std::holds_alternative<bool>(cell.value())) {
    append_cell(out, cell);
  } else {
    const std::string text = cell.text();
    out += number || text.empty() ? "null" : dumped(text);
  }
}

}  // namespace

std::string json_rows(const Table& table) {
  std::vector<std::string> keys;
  for (const std::string& column : table.columns())
    keys.push_back(fmt::format("{}{}: ", keys.empty() ? ",\n      {" : ", ", dumped(column)));
  std::string out;
  for (std::size_t row = 0; row < table.rows(); ++row) {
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
  head["tables"] = Json::object();
  // The rows go into the last, empty object a table at a time: as one tree they could take
  // gigabytes.
  const std::string text = dumped(head, 2);
  write(text.substr(0, text.rfind('{') + 1));

  for (const auto& [name, table] : answer.tables)
    tables[name] = [&rows = table](const WriteText& take) { take(json_rows(rows)); };
  for (const char* separator = ""; const auto& [name, give_rows] : tables) {
    write(fmt::format("{}\n    {}: [", std::exchange(separator, ","), dumped(name)));
    std::size_t comma = 1;
    give_rows([&](std::string_view rows) {
      if (!rows.empty()) write(rows.substr(std::exchange(comma, 0)));
    });
    write(comma == 0 ? "\n    ]" : "]");
  }
  write("\n  }\n}\n");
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
  return dumped({{"format", answer_format},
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
