#pragma once

#include <filesystem>
#include <list>
#include <mutex>
#include <optional>

#include "cli/console.hpp"
#include "cli/flags.hpp"
#include "cli/interruption.hpp"
#include "platform/checkpoint.hpp"
#include "platform/staged_files.hpp"
#include "report/model/answer.hpp"
#include "sandtable/experiments/effort.hpp"
#include "study/read/draft.hpp"

namespace sandtable::detail::cli {

/// One run of one command: its arguments, and the common flags turned into what the library takes.
class Invocation {
 public:
  Invocation(std::string_view command, Arguments arguments);
  ~Invocation();
  Invocation(const Invocation&) = delete;
  Invocation& operator=(const Invocation&) = delete;

  [[nodiscard]] const Arguments& arguments() const { return arguments_; }
  [[nodiscard]] std::optional<std::string> operand(std::size_t index = 0) const;

  /// The study in `file`, if any, with the flags laid over it.
  [[nodiscard]] Draft draft(const std::optional<std::string>& file) const;
  /// Resolves a draft, and prints its notes.
  [[nodiscard]] Study resolve(const Draft& draft, Pairing pairing = Pairing::all_if_none);
  /// For the study that has been resolved.
  [[nodiscard]] Machine machine();
  [[nodiscard]] Effort effort() const;

  [[nodiscard]] std::filesystem::path out_folder() const;
  /// Files for that folder.
  StagedFiles& reports();
  /// Files for any folder. They stay out of it until `commit`.
  StagedFiles& stage(const std::filesystem::path& folder, const OverwriteGuard* guard = nullptr);
  [[nodiscard]] const OverwriteGuard& guard() const { return guard_; }
  /// One file that the user named. A device or a pipe cannot be replaced, and is written at once.
  void stage_file(const std::filesystem::path& file, std::string_view text);
  void commit();

  /// Stages an answer's files, and its page.
  void stage_answer(const Answer& answer);
  /// Does that and commits, then prints the summary and where the reports are, unless quiet.
  void conclude(Answer answer, const Work& work);
  void note(std::string_view text) const;
  [[nodiscard]] bool is_quiet() const { return arguments_.has(flags::quiet) || is_helper(); }

  /// Every MPI rank but the first plays its share of the trials, and neither writes nor prints.
  [[nodiscard]] bool is_helper() const { return cluster_ != nullptr && cluster_->rank() > 0; }

 private:
  void tidy_up();
  void start_relay();

  std::string_view command_;
  Arguments arguments_;
  OverwriteGuard guard_;
  std::mutex mutex_;  // Guards the next two against an interruption.
  std::list<StagedFiles> staged_;
  ProgressBar progress_;
  StagedFiles* reports_ = nullptr;
  std::size_t study_fingerprint_ = 0;
  Cluster* cluster_ = nullptr;
  std::optional<Checkpoint> checkpoint_;
  std::optional<Relay> relay_;
  InterruptionWatch watch_;
};

}  // namespace sandtable::detail::cli
