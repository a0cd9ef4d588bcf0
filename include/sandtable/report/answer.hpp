#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sandtable/experiments/effort.hpp"
#include "sandtable/report/summary.hpp"

namespace sandtable {

namespace detail {

/// What an answer's page needs besides the answer.
struct Page {
  Tables tables;        ///< For its charts.
  std::string subject;  ///< What was asked about, for its title.
  std::string file;     ///< Such as "report.html". Empty if there is no page.
  std::map<std::string, std::size_t>
      rows_in_whole;  ///< For those of `tables` that are only a start.
};

}  // namespace detail

/// All that a command has to say. The terminal, the report files, JSON and Python are views of it.
struct Answer {
  struct File {
    std::filesystem::path path;
    std::string text;
  };

  Summary summary;
  Tables tables;
  detail::Page page;  ///< Not for callers: `to_html` draws it.
  Work work;
  std::string command;
  std::vector<std::string> notes;  ///< What is legal in the request, but may be a slip.
  /// Reports that are no tables, by name: "run.json" and "replay.json".
  std::map<std::string, std::string, std::less<>> documents;
  /// What the request asks to have written, such as a new baseline. That is left to the caller.
  std::vector<File> files;
  std::optional<bool> passed;  ///< The verdict of `check`.
};

/// The table as its CSV report.
std::string to_csv(const Table& table);

/// The answer as `--json` prints it.
std::string to_json(const Answer& answer);

/// The answer's page with charts, as report.html holds it. Empty if it has none.
std::optional<std::string> to_html(const Answer& answer);

}  // namespace sandtable
