#pragma once

#include <chrono>
#include <string_view>

#include "sandtable/engine/options.hpp"
#include "sandtable/report/summary.hpp"

namespace sandtable::detail::cli {

/// Writes results to standard output. Throws EnvironmentError if it cannot, unless the reader has
/// merely stopped reading, as `head` does.
void print(std::string_view text);
void print(const Summary& summary);
/// False where `print` would throw.
bool try_to_print(std::string_view text);

/// One line on standard error, such as "error: ...".
void print_remark(std::string_view kind, std::string_view text);

/// A line on standard error that redraws itself, if that is a terminal.
class ProgressBar {
 public:
  ProgressBar();

  void show(const Progress& progress);
  void clear();

 private:
  using Clock = std::chrono::steady_clock;

  bool is_terminal_;
  bool is_drawn_ = false;
  Clock::time_point start_ = Clock::now();
  Clock::time_point last_drawn_ = start_;
};

}  // namespace sandtable::detail::cli
