#include "platform/answer_files.hpp"

#include <fstream>
#include <thread>

#include <fmt/format.h>

#include "base/contains.hpp"
#include "base/text.hpp"
#include "platform/manifest.hpp"
#include "platform/threads.hpp"
#include "report/writers/csv.hpp"
#include "sandtable/base/errors.hpp"

namespace sandtable::detail {

namespace fs = std::filesystem;

std::vector<std::string> AnswerFiles::prepare(const Outline& outline) {
  outline_ = outline;
  guard_ = OverwriteGuard({outline.inputs.begin(), outline.inputs.end()});
  std::vector<std::string> notes;
  if (folder_ && !outline.reports.empty()) {
    require_writable(*folder_);
    const Manifest manifest(*folder_);
    guard_.require_replaceable(manifest, outline.reports);
    for (const std::string& report : outline.outdated) {
      if (manifest.lists(report) && fs::exists(*folder_ / report) &&
          !guard_.may_remove(manifest, report))
        notes.push_back(
            fmt::format("{} has been edited, so it stays, though it is of an earlier run",
                        (*folder_ / report).string()));
    }
  }
  require_distinct_files();
  for (const Outline::File& file : outline.files) require_replaceable(file);
  return notes;
}

void AnswerFiles::require_distinct_files() const {
  const auto identity = [](const fs::path& file) {
    return fs::weakly_canonical(fs::absolute(file));
  };
  if (outline_.files.empty()) return;
  std::set<fs::path> taken;
  for (const fs::path& input : outline_.inputs) {
    if (!fs::is_other(input)) taken.insert(identity(input));
  }
  for (const std::string& report : outline_.reports) {
    if (folder_) taken.insert(identity(*folder_ / report));
  }
  for (const auto& [file, replaces, kind] : outline_.files) {
    if (file == outline_.kept_up || fs::is_other(file) || taken.insert(identity(file)).second)
      continue;
    throw InputError(in_quotes(file.string()) +
                     " is named for two purposes, and one would overwrite the other");
  }
}

void AnswerFiles::require_replaceable(const Outline::File& file) const {
  switch (file.replaces) {
    case Outline::Replaces::nothing:
      if (!fs::exists(fs::symlink_status(file.path))) return;
      throw InputError(file.path.string() +
                       " exists already, and is left as it is; give another name");
    case Outline::Replaces::own_kind:
      if (fs::is_regular_file(file.path) && !fs::is_empty(file.path))
        guard_.require_replaceable(file.path, file.kind);
      return;
    case Outline::Replaces::its_input:
      if (!fs::is_other(file.path)) return;
      throw InputError(in_quotes(file.path.string()) +
                       " is a device or a pipe, so it cannot be updated");
  }
}

// With few trials a match-up, formatting takes longer than fighting, so it uses the threads too.
void AnswerFiles::add_rows(const std::string& table, std::span<const Table> parts) {
  const std::string report = table + ".csv";
  if (!writes(report)) return;
  if (begun_tables_.insert(table).second) {
    if (has_byte_order_mark_) add_text(report, byte_order_mark);
    add_text(report, csv_header(parts.front()));
  }
  std::vector<std::string> texts(parts.size());
  parallel_for(parts.size(), outline_.threads,
               [&](std::size_t part) { texts[part] = csv_rows(parts[part]); });
  for (const std::string& text : texts) add_text(report, text);
}

void AnswerFiles::add_text(const std::string& report, std::string_view text) {
  if (writes(report)) reports().append(report, text);
}

// A device or a pipe cannot be replaced, and is written at once.
void AnswerFiles::add_file(const Answer::File& file) {
  if (fs::is_other(file.path)) {
    if (std::ofstream(file.path) << file.text << std::flush) return;
    throw EnvironmentError("cannot write " + in_quotes(file.path.string()));
  }
  // A link's target is what the user means to replace.
  const fs::path target = fs::weakly_canonical(file.path);
  stage(target.parent_path(), {.is_durable = true}).append(target.filename(), file.text);
}

void AnswerFiles::commit(const Answer& answer) {
  for (const Answer::File& file : answer.files) {
    if (contains(outline_.files, file.path, &Outline::File::path)) add_file(file);
  }
  for (const auto& [name, table] : answer.tables) add_rows(name, {&table, 1});
  for (const auto& [name, text] : answer.documents) add_text(name, text);
  if (writes(answer.page.file)) add_text(answer.page.file, to_html(answer).value_or(""));
  for (const std::string& report : outline_.outdated) {
    if (folder_ && fs::exists(*folder_ / report)) reports().retire(report);
  }

  const std::scoped_lock lock(mutex_);
  for (StagedFiles& files : staged_) files.close();
  for (StagedFiles& files : staged_) files.commit();
}

void AnswerFiles::abandon() {
  mutex_.lock();
  for (const StagedFiles& files : staged_) files.discard();
}

StagedFiles& AnswerFiles::reports() {
  if (reports_ == nullptr) reports_ = &stage(folder_.value_or(""), {.guard = &guard_});
  return *reports_;
}

StagedFiles& AnswerFiles::stage(const fs::path& folder, StagedFiles::Options options) {
  options.pause = std::bind_front(&AnswerFiles::pause_for, this);
  const std::scoped_lock lock(mutex_);
  return staged_.emplace_back(folder, std::move(options));
}

void AnswerFiles::pause_for(const fs::path& lock) {
  constexpr std::chrono::milliseconds pause{20};
  if (++pauses_ == std::chrono::seconds(1) / pause) {
    const std::string remark =
        fmt::format("sandtable: waiting for the process that holds {}\n", in_quotes(lock.string()));
    (void)std::fputs(remark.c_str(), stderr);
  }
  if (on_wait_) on_wait_();
  mutex_.unlock();  // Or `abandon` would have to wait too.
  std::this_thread::sleep_for(pause);
  mutex_.lock();
}

}  // namespace sandtable::detail
