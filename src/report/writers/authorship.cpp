#include "report/writers/authorship.hpp"

#include <algorithm>
#include <array>
#include <string>

#include <fmt/format.h>

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "dice/stream.hpp"
#include "study/formats/toml_out.hpp"

namespace sandtable::detail {
namespace {

/// The files that are not CSV: how each begins, and something that soon follows.
struct Opening {
  Output kind;
  std::string_view name;  ///< Empty if the user names it.
  std::string_view start;
  std::string_view mark;
};

constexpr std::array openings{
    Opening{Output::report, "report.html", "<!DOCTYPE html>", "<title>sandtable</title>\n<style>"},
    Opening{Output::report, "replay.html", "<!DOCTYPE html>", "<title>sandtable</title>\n<style>"},
    Opening{Output::report, "run.json", "{\n  \"version\": ", "\n  \"dice_layout\": "},
    Opening{Output::junit, "", "<?xml ", "\n<testsuites name=\"sandtable check\" "},
    Opening{Output::markdown, "", "## Balance check: passed\n"},
    Opening{Output::markdown, "", "## Balance check: failed\n"}};

bool is_our_header(std::string_view name, std::string_view header) {
  return std::ranges::any_of(
      split(embedded_file("headers_before_manifests.txt"), "\n"), [&](std::string_view line) {
        if (!line.starts_with(std::string(name) + ' ')) return false;
        line.remove_prefix(name.size() + 1);
        return line.starts_with('*') ? header.ends_with(line.substr(1)) : header == line;
      });
}

std::string_view opening_of_study(Output kind) {
  if (kind == Output::prices) return "# Include these prices in the study. ";
  return kind == Output::fixes ? "# Include this in the study. " : "# It holds ";
}

std::string with_checksum(std::string_view study) {
  return fmt::format("{}, which replaces it only while unchanged ({:08x}).\n{}", saved_mark,
                     static_cast<std::uint32_t>(stream_of(0, "", study).label), study);
}

}  // namespace

std::string sealed(Output kind, std::string_view rest) {
  return with_checksum(fmt::format("{}{}", opening_of_study(kind), rest));
}

std::set<std::string> reports_before_manifests() {
  std::set<std::string> names;
  for (const Opening& opening : openings) {
    if (opening.kind == Output::report) names.emplace(opening.name);
  }
  for (const std::string& line : split(embedded_file("headers_before_manifests.txt"), "\n")) {
    if (!line.starts_with('#')) names.insert(line.substr(0, line.find(' ')));
  }
  return names;
}

std::optional<Output> kind_of_output(std::string_view name, std::string_view start) {
  if (start.starts_with(byte_order_mark)) start.remove_prefix(byte_order_mark.size());
  std::string text(start);
  std::erase(text, '\r');  // Git may have changed the line ends.
  for (const Opening& opening : openings) {
    if ((opening.name.empty() || opening.name == name) && text.starts_with(opening.start) &&
        text.find(opening.mark) != std::string::npos)
      return opening.kind;
  }
  const std::string_view study = std::string_view(text).substr(text.find('\n') + 1);
  if (text == with_checksum(study)) {
    for (const Output kind : {Output::fixes, Output::prices}) {
      if (study.starts_with(opening_of_study(kind))) return kind;
    }
    return Output::saved_fight;
  }
  if (is_our_header(name, text.substr(0, text.find('\n')))) return Output::report;
  return std::nullopt;
}

}  // namespace sandtable::detail
