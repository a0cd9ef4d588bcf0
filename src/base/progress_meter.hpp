#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <mutex>
#include <string>
#include <utility>

#include "sandtable/engine/options.hpp"

namespace sandtable::detail {

/// How far a command has come. Work fills the innermost Stage, and knows nothing of those round it.
/// Any report may throw, which is how a caller cancels.
class ProgressMeter {
 public:
  explicit ProgressMeter(std::function<void(const Progress&)> on_progress)
      : on_progress_(std::move(on_progress)) {}

  /// Any thread may call it.
  void report(double part_of_stage, std::int64_t engagements = 0);

  /// If set, a search tells it of each thing that it finds.
  std::function<void(const std::string&)> on_find;

 private:
  friend class Stage;
  struct Span {
    double width = 1;
    double end = 1;
  };

  std::function<void(const Progress&)> on_progress_;
  std::mutex mutex_;
  Progress progress_;
  Span stage_;
};

/// The next part of the stage round it. All of it is done when it ends.
class Stage {
 public:
  /// For work whose length nobody knows. It can be cancelled, and moves the meter no further.
  static constexpr double unforeseen = 0;

  Stage(ProgressMeter& meter, double part);
  Stage(ProgressMeter& meter, std::size_t some, std::size_t of_all)
      : Stage(meter, static_cast<double>(some) / static_cast<double>(of_all)) {}
  ~Stage() noexcept(false);
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;

 private:
  ProgressMeter& meter_;
  ProgressMeter::Span outer_;
  int exceptions_;
};

}  // namespace sandtable::detail
