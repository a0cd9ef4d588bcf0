#pragma once

#include <functional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "sandtable/report/answer.hpp"
#include "sandtable/study/files.hpp"

namespace sandtable {

/// A command as it would be typed: `{"run", {"study.toml"}, {{"system", "d20"}}}`.
struct Request {
  std::string command;
  std::vector<std::string> operands;
  /// Each flag's name, without dashes, and its value, which is empty for a flag that takes none.
  std::vector<std::pair<std::string, std::string>> flags;
};

namespace detail {
struct Hooks;
}

/// Follows the work. All are optional, and no two are called at once. An exception from any of them
/// cancels the work, and reaches the caller.
struct Listener {
  std::function<void(const Progress&)> on_progress;
  /// Hears each of the answer's notes as it comes up, which is before the work.
  std::function<void(const std::string&)> on_note;
  /// Takes the tables that grow with the match-ups, some rows at a time, and the answer then lacks
  /// them. Each has one call at least, and each call one part at least, which may have no rows.
  std::function<void(const std::string& table, std::span<const Table> parts)> on_rows;
  const detail::Hooks* hooks = nullptr;  ///< Not for callers: our front ends write files with it.
};

/// Carries out any command. It reads only through `files`, and neither writes nor prints. Throws
/// InputError or EnvironmentError.
Answer ask(const Request& request, const FileSource& files, const Listener& listener = {});

}  // namespace sandtable
