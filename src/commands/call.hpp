#pragma once

#include <optional>
#include <string>

#include "base/progress_meter.hpp"
#include "commands/arguments.hpp"
#include "commands/hooks.hpp"
#include "study/read/draft.hpp"

namespace sandtable::detail::commands {

struct Command;

/// One request on its way to an answer. A command reads its study here, says which files it will
/// make, begins the work, and hands over long tables as they grow.
class Call {
 public:
  Call(const Command& command, const Request& request, const FileSource& files,
       const Listener& listener);

  [[nodiscard]] const Arguments& arguments() const { return arguments_; }
  [[nodiscard]] const std::vector<std::string>& operands() const { return request_.operands; }
  [[nodiscard]] std::optional<std::string> operand() const;
  [[nodiscard]] const FileSource& files() const { return files_; }
  void note(const std::string& text);
  void note_if(const std::optional<std::string>& text) {
    if (text) note(*text);
  }

  /// The study in `file`, if any, with the flags laid over it.
  [[nodiscard]] Draft draft(const std::optional<std::string>& file);
  /// The same for a command that follows a game, and reads its study through a `source` of its own.
  [[nodiscard]] Draft draft(const std::optional<std::string>& file, const FileSource& source);
  /// Sets the keys of a table from those of the flags of the same names that were given.
  void set_keys(Draft& draft, std::string_view table, std::span<const Flag> keys) const;
  /// Resolves a draft, and takes its notes.
  [[nodiscard]] Study resolve(const Draft& draft, Pairing pairing = Pairing::all_if_none);
  [[nodiscard]] Effort effort();

  /// It starts with all of the command's reports. Change it before the work begins.
  [[nodiscard]] Outline& outline() { return outline_; }
  /// Tells the outline, which may be refused, and gives what the work is to run on.
  [[nodiscard]] Machine begin_work();
  [[nodiscard]] ProgressMeter& progress() { return progress_; }

  void add_rows(const std::string& table, std::span<const Table> parts);
  void add_text(const std::string& document, std::string_view text);
  /// The command's answer, with all that has gathered here.
  [[nodiscard]] Answer complete(Answer answer);

 private:
  void tell_outline();
  [[nodiscard]] std::string fingerprint() const;

  const Command& command_;
  const Request& request_;
  const FileSource& files_;
  const Listener& listener_;
  Hooks hooks_;
  Arguments arguments_;
  Outline outline_;
  ProgressMeter progress_;
  bool has_told_outline_ = false;
  std::optional<std::string> study_file_;
  std::size_t study_fingerprint_ = 0;
  Answer gathered_;
};

}  // namespace sandtable::detail::commands
