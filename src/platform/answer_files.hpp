#pragma once

#include <functional>
#include <list>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "platform/staged_files.hpp"
#include "report/model/outline.hpp"
#include "sandtable/report/answer.hpp"

namespace sandtable::detail {

/// Puts one answer on the disk: its reports into a folder, and its files where the request says.
/// It writes only what the outline lists, and nothing is in place before `commit`.
class AnswerFiles {
 public:
  struct Destination {
    std::optional<std::filesystem::path> folder;  ///< With none, the reports go nowhere.
    bool has_byte_order_mark = false;             ///< At the start of each CSV report.
  };

  /// While another process has its turn in a folder, it says so on standard error, and calls
  /// `on_wait` every so often. That may throw, to give up.
  explicit AnswerFiles(Destination destination, std::function<void()> on_wait = {})
      : folder_(std::move(destination.folder)),
        has_byte_order_mark_(destination.has_byte_order_mark),
        on_wait_(std::move(on_wait)) {}

  /// Comes first. Throws InputError if a file would be lost, and EnvironmentError if the folder
  /// cannot be written. It makes nothing, and gives notes on the outdated reports that will stay.
  std::vector<std::string> prepare(const Outline& outline);

  void add_rows(const std::string& table, std::span<const Table> parts);
  void add_text(const std::string& report, std::string_view text);
  /// Adds the rest of the answer, and moves it all into place.
  void commit(const Answer& answer);

  /// For another thread, just before the process ends: deletes what is staged, and blocks any
  /// commit for good.
  void abandon();

 private:
  [[nodiscard]] bool writes(const std::string& report) const {
    return folder_ && outline_.reports.contains(report);
  }
  void require_distinct_files() const;
  void require_replaceable(const Outline::File& file) const;
  StagedFiles& reports();
  StagedFiles& stage(const std::filesystem::path& folder, StagedFiles::Options options);
  void pause_for(const std::filesystem::path& lock);
  void add_file(const Answer::File& file);

  std::optional<std::filesystem::path> folder_;
  bool has_byte_order_mark_;
  std::function<void()> on_wait_;
  int pauses_ = 0;
  Outline outline_;
  OverwriteGuard guard_;
  std::set<std::string> begun_tables_;
  std::mutex mutex_;  // Guards `staged_` against `abandon`.
  std::list<StagedFiles> staged_;
  StagedFiles* reports_ = nullptr;
};

}  // namespace sandtable::detail
