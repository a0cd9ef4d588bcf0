#pragma once

#include <list>
#include <mutex>
#include <optional>
#include <span>

#include "platform/staged_files.hpp"
#include "report/model/outline.hpp"
#include "sandtable/report/answer.hpp"

namespace sandtable::detail {

/// Puts one answer on the disk: its reports into a folder, and its files where the request says.
/// It writes only what the outline lists, and nothing is in place before `commit`.
class AnswerFiles {
 public:
  /// With no folder, the reports go nowhere.
  explicit AnswerFiles(std::optional<std::filesystem::path> folder) : folder_(std::move(folder)) {}

  /// Comes first. Throws InputError if a file would be lost, and EnvironmentError if the folder
  /// cannot be written. It makes nothing.
  void prepare(const Outline& outline);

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
  StagedFiles& stage(const std::filesystem::path& folder, const OverwriteGuard* guard);
  void add_file(const Answer::File& file);

  std::optional<std::filesystem::path> folder_;
  Outline outline_;
  OverwriteGuard guard_;
  std::set<std::string> begun_tables_;
  std::mutex mutex_;  // Guards `staged_` against `abandon`.
  std::list<StagedFiles> staged_;
  StagedFiles* reports_ = nullptr;
};

}  // namespace sandtable::detail
