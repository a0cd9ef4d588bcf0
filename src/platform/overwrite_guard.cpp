#include "platform/overwrite_guard.hpp"

#include <algorithm>
#include <fstream>

#include <fmt/format.h>

#include "report/writers/authorship.hpp"
#include "sandtable/base/errors.hpp"

namespace sandtable::detail {

namespace fs = std::filesystem;

bool OverwriteGuard::is_input(const fs::path& file) const {
  std::error_code absent;
  return std::ranges::any_of(
      inputs_, [&](const fs::path& input) { return fs::equivalent(input, file, absent); });
}

bool OverwriteGuard::may_remove(const fs::path& file) const {
  std::error_code absent;
  if (!fs::is_regular_file(file, absent) || is_input(file)) return false;
  std::ifstream stream(file, std::ios::binary);
  std::string start(telling_bytes, ' ');
  start.resize(static_cast<std::size_t>(stream.read(start.data(), telling_bytes).gcount()));
  return is_our_output(file.filename().string(), start);
}

void OverwriteGuard::require_replaceable(const fs::path& file, std::string_view advice) const {
  std::error_code absent;
  const fs::file_status status = fs::symlink_status(file, absent);
  // No rename can replace a folder, so one is in no danger.
  if (!fs::exists(status) || fs::is_directory(status) || may_remove(file)) return;
  throw InputError(
      {{file.string(), 0,
        fmt::format("{}, so it is left as it is; {}",
                    is_input(file)
                        ? "this is an input, and the output would overwrite it"
                        : "sandtable did not write this as it stands, and would overwrite it",
                    advice)}});
}

}  // namespace sandtable::detail
