#include "platform/overwrite_guard.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sandtable/base/errors.hpp"

namespace sandtable::detail {

namespace fs = std::filesystem;

namespace {

Problem refusal(const fs::path& file, std::string_view why, std::string_view advice) {
  return {file.string(), 0, fmt::format("{}, so it is left as it is; {}", why, advice)};
}

}  // namespace

bool OverwriteGuard::is_input(const fs::path& file) const {
  std::error_code absent;
  return std::ranges::any_of(
      inputs_, [&](const fs::path& input) { return fs::equivalent(input, file, absent); });
}

bool OverwriteGuard::may_remove(const Manifest& manifest, const std::string& report) const {
  return !is_input(manifest.folder() / report) && manifest.vouches_for(report);
}

std::string OverwriteGuard::objection_to(const fs::path& file, Output kind) const {
  if (is_input(file)) return "this is an input, and the output would overwrite it";
  if (const std::optional<Output> found = kind_of_file(file); found && found != kind)
    return fmt::format("this holds {}, and {} would overwrite it", name_of(*found), name_of(kind));
  return "sandtable did not write this as it stands, and would overwrite it";
}

void OverwriteGuard::require_replaceable(const Manifest& manifest,
                                         const std::set<std::string>& reports) const {
  std::vector<Problem> problems;
  for (const std::string& report : reports) {
    const fs::path file = manifest.folder() / report;
    std::error_code absent;
    const fs::file_status status = fs::symlink_status(file, absent);
    // No rename can replace a folder, so one is in no danger.
    if (!fs::exists(status) || fs::is_directory(status) || may_remove(manifest, report)) continue;
    problems.push_back(refusal(file,
                               manifest.lists(report) && !is_input(file)
                                   ? "this report has been edited since sandtable wrote it"
                                   : objection_to(file, Output::report),
                               "move or delete it, or name another folder for the reports"));
  }
  if (!problems.empty()) throw InputError(std::move(problems));
}

void OverwriteGuard::require_replaceable(const fs::path& file, Output kind) const {
  if (is_input(file) || kind_of_file(file) != kind)
    throw InputError({refusal(file, objection_to(file, kind), "name another file")});
}

}  // namespace sandtable::detail
