#include "report/writers/markup.hpp"

#include <algorithm>
#include <cctype>

#include "base/text.hpp"
#include "report/model/brief.hpp"
#include "report/model/cell_text.hpp"
#include "report/model/wording.hpp"
#include "sandtable/rules/vocabulary.hpp"

namespace sandtable::detail {
namespace {

std::string escape_markdown(std::string_view raw) {
  const std::string text = printable(raw);
  const auto is_letter = [&](std::size_t i) {
    return i < text.size() && std::isalnum(static_cast<unsigned char>(text[i])) != 0;
  };
  std::string escaped;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    // Within a word an underscore is plain, while a colon or www. can begin a link or an emoji.
    const bool is_active = std::string_view("\\`*[]|~$#@&").find(c) != std::string_view::npos ||
                           (c == '_' && !(is_letter(i - 1) && is_letter(i + 1))) ||
                           (c == ':' && text[i + 1] != ' ') ||
                           (c == '.' && escaped.ends_with("www"));
    if (is_active) escaped += '\\';
    escaped += c == '<' ? "&lt;" : std::string(1, c);
  }
  return escaped;
}

std::string table_html(const Table& table) {
  const auto element = [](std::string_view tag, bool is_left, std::string_view text) {
    return fmt::format(R"(<{0} style="text-align: {1}">{2}</{0}>)", tag, is_left ? "left" : "right",
                       escape_markup(text));
  };
  std::vector<std::string> rows(table.rows() + 1);
  for (std::size_t column = 0; column < table.columns().size(); ++column) {
    const bool is_left = holds_wording(table, column);
    rows.front() += element("th", is_left, table.columns()[column]);
    for (std::size_t row = 0; row < table.rows(); ++row)
      rows[row + 1] += element("td", is_left, table.at(row, column).text());
  }
  return "<table>\n<tr>" + join(rows, "</tr>\n<tr>") + "</tr>\n</table>\n";
}

}  // namespace

std::string escape_markup(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text)) {
    const std::size_t special = std::string_view("<>&\"").find(c);
    if (special == std::string_view::npos) {
      escaped += c;
    } else {
      escaped += words("&lt;", "&gt;", "&amp;", "&quot;")[special];
    }
  }
  return escaped;
}

std::string to_markdown(std::string_view title, const Summary& summary) {
  std::string out = fmt::format("## {}\n\n", title);
  for (const Summary text = brief(summary); const Summary::Block& block : text.blocks) {
    const auto* line = std::get_if<Summary::Line>(&block.content);
    if (line == nullptr || line->text.empty()) continue;
    if (line->tone == Tone::warning) {
      out += "- " + escape_markdown(line->text) + '\n';
    } else {
      out += (out.ends_with("\n\n") ? "" : "\n") + escape_markdown(line->text) + "\n\n";
    }
  }
  return out;
}

std::string summary_html(const Summary& summary) {
  constexpr auto styles = words("font-weight: bold", "", "color: #b45309", "opacity: 0.7");
  std::string out;
  for (const Summary text = brief(summary); const Summary::Block& block : text.blocks) {
    const auto* line = std::get_if<Summary::Line>(&block.content);
    if (line == nullptr) {
      out += table_html(std::get<Table>(block.content));
    } else {
      out += fmt::format("<div style=\"white-space: pre-wrap; {}\">{}</div>\n",
                         styles[static_cast<std::size_t>(line->tone)],
                         line->text.empty() ? " " : escape_markup(line->text));
    }
  }
  return out;
}

std::string to_junit(std::string_view suite, std::span<const TestCase> cases) {
  const auto failed =
      std::ranges::count_if(cases, [](const TestCase& c) { return !c.failures.empty(); });
  const std::string totals =
      fmt::format(R"(name="{}" tests="{}" failures="{}" errors="0")", suite, cases.size(), failed);
  std::string out = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite {0}>\n", totals);
  for (const TestCase& test : cases) {
    out += fmt::format(R"(    <testcase classname="{}" name="{}")", test.group,
                       escape_markup(test.name));
    if (test.failures.empty()) {
      out += "/>\n";
      continue;
    }
    out += fmt::format(">\n      <failure message=\"{}\">", escape_markup(test.failures.front()));
    for (const std::string& failure : test.failures) out += escape_markup(failure) + '\n';
    out += "</failure>\n    </testcase>\n";
  }
  return out + "  </testsuite>\n</testsuites>\n";
}

}  // namespace sandtable::detail
