#include "report/writers/json.hpp"

#include <algorithm>
#include <charconv>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "dice/stream.hpp"
#include "sandtable/base/version.hpp"
#include "study/schema/resolved.hpp"

namespace sandtable::detail {
namespace {

using Json = nlohmann::ordered_json;

constexpr int report_format = 1;

Json json_of(const Node& node) {
  if (node.kind == Node::Kind::text) return node.value;
  if (node.is_scalar()) return Json::parse(node.value);
  Json::array_t items;
  Json::object_t entries;
  for (const Node& child : node.children) {
    if (node.kind == Node::Kind::list) {
      items.push_back(json_of(child));
    } else {
      entries.emplace_back(child.key, json_of(child));  // Keys are unique, so skip the search.
    }
  }
  return node.kind == Node::Kind::list ? Json(std::move(items)) : Json(std::move(entries));
}

Json json_of(Table::Entry cell) {
  if (cell.kind == Table::Kind::empty || cell.text.empty()) return nullptr;
  const auto reads_as = [&](auto& number) {
    const auto [end, error] = std::from_chars(cell.text.begin(), cell.text.end(), number);
    return cell.kind == Table::Kind::number && error == std::errc() && end == cell.text.end();
  };
  if (std::int64_t whole = 0; reads_as(whole)) return whole;
  if (double real = 0; reads_as(real)) return real;
  return printable(cell.text);
}

/// With `as_shown`, numbers keep the digits that they were formatted to.
Json json_of(const Table& table, std::size_t most_rows, bool as_shown) {
  Json rows = Json::array();
  std::vector<bool> is_numeric(table.columns().size(), true);
  for (std::size_t row = 0; row < std::min(table.rows(), most_rows); ++row) {
    Json& cells = rows.emplace_back(Json::array());
    for (std::size_t column = 0; column < is_numeric.size(); ++column) {
      const Table::Entry cell = table.at(row, column);
      cells.push_back(as_shown ? Json(printable(cell.text)) : json_of(cell));
      if (cell.kind == Table::Kind::text) is_numeric[column] = false;
    }
  }
  return {{"columns", table.columns()},
          {"numeric", is_numeric},
          {"rows", std::move(rows)},
          {"total", table.rows()}};
}

}  // namespace

std::string page_json(std::string_view command, std::string_view subject, const Answer& answer) {
  constexpr std::size_t most_file_rows = 6'000;
  constexpr auto tones = words("heading", "plain", "warning", "aside");
  Json page{{"version", version()},
            {"command", command},
            {"subject", printable(subject)},
            {"summary", Json::array()},
            {"tables", Json::object()}};
  for (const Summary::Block& block : answer.summary.blocks()) {
    const auto* line = std::get_if<Summary::Line>(&block);
    page["summary"].push_back(line != nullptr
                                  ? Json{{"tone", tones[static_cast<std::size_t>(line->tone)]},
                                         {"text", printable(line->text)}}
                                  : json_of(std::get<Table>(block), most_file_rows, true));
  }
  for (const auto& [name, table] : answer.files)
    page["tables"][name] = json_of(table, most_file_rows, false);
  for (const auto& [name, table] : answer.page_tables)
    page["tables"][name] = json_of(table, table.rows(), false);

  std::string text;
  for (const char c : page.dump(-1, ' ', false, Json::error_handler_t::replace)) {
    c == '<' ? text.append("\\u003c") : text.append(1, c);
  }
  return text;
}

std::string to_json(const Node& tree) { return json_of(tree).dump(2, ' ', true); }

void write_run_json(const Study& study, const RunResult& run,
                    const std::function<void(std::string_view)>& write) {
  const Work& work = run.work;
  const double rate = work.seconds > 0 ? static_cast<double>(work.engagements) / work.seconds : 0;
  Json record{{"version", version()},
              {"format", report_format},
              {"dice_layout", dice_layout_version},
              {"seed", study.seed},
              {"backend", name_of(work.backend == Backend::scalar || work.backend == Backend::cuda
                                      ? work.backend
                                      : Backend::simd)},
              {"instruction_set", name_of(work.backend)},
              {"threads", work.threads},
              {"method", name_of(work.effort.method.value_or(Method::sample))},
              {"precision", work.effort.precision ? Json(*work.effort.precision) : Json()},
              {"trials_cap",
               work.effort.precision && work.effort.trials ? Json(*work.effort.trials) : Json()},
              {"solved", work.solved},
              {"sampled", work.sampled},
              {"engagements", work.engagements},
              {"seconds", work.seconds},
              {"engagements_per_second", rate},
              {"study", json_of(study_tree(study))}};
  record["study"]["matchups"] = Json::array();

  // The match-ups go into the last, empty list one at a time: as one tree they could take a
  // gigabyte.
  const std::string text = record.dump(2);
  const std::size_t list_end = text.rfind(']');
  write(text.substr(0, list_end));
  for (const Matchup& matchup : study.matchups) {
    write(&matchup == study.matchups.data() ? "\n      " : ",\n      ");
    write(json_of(matchup_tree(study, matchup)).dump());
  }
  write("\n    " + text.substr(list_end) + "\n");
}

}  // namespace sandtable::detail
