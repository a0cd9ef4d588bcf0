#include "platform/overwrite_guard.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "platform/manifest.hpp"
#include "sandtable/base/errors.hpp"

namespace sandtable::detail {

namespace fs = std::filesystem;

bool OverwriteGuard::is_input(const fs::path& file) const {
  std::error_code absent;
  return std::ranges::any_of(
      inputs_, [&](const fs::path& input) { return fs::equivalent(input, file, absent); });
}

bool OverwriteGuard::may_remove(const fs::path& file, Output kind) const {
  if (is_input(file)) return false;
  return kind == Output::report ? Manifest(file.parent_path()).vouches_for(file.filename())
                                : kind_of_file(file) == kind;
}

void OverwriteGuard::require_replaceable(const fs::path& file, Output kind,
                                         std::string_view advice) const {
  std::error_code absent;
  const fs::file_status status = fs::symlink_status(file, absent);
  // No rename can replace a folder, so one is in no danger.
  if (!fs::exists(status) || fs::is_directory(status) || may_remove(file, kind)) return;
  std::string why = "sandtable did not write this as it stands, and would overwrite it";
  if (is_input(file)) {
    why = "this is an input, and the output would overwrite it";
  } else if (Manifest(file.parent_path()).lists(file.filename()) && kind == Output::report) {
    why = "this report has been edited since sandtable wrote it";
  } else if (const std::optional<Output> found = kind_of_file(file); found && found != kind) {
    why = fmt::format("this holds {}, and {} would overwrite it", name_of(*found), name_of(kind));
  }
  throw InputError(
      {{file.string(), 0, fmt::format("{}, so it is left as it is; {}", why, advice)}});
}

}  // namespace sandtable::detail
