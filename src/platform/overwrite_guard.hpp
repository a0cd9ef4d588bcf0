#pragma once

#include <filesystem>
#include <string_view>
#include <utility>
#include <vector>

#include "report/model/output.hpp"

namespace sandtable::detail {

/// Keeps a command from replacing or removing its own inputs, or any file that is not as we wrote
/// it.
class OverwriteGuard {
 public:
  OverwriteGuard() = default;
  explicit OverwriteGuard(std::vector<std::filesystem::path> inputs) : inputs_(std::move(inputs)) {}

  [[nodiscard]] bool may_remove(const std::filesystem::path& file,
                                Output kind = Output::report) const;

  /// Throws InputError, which ends in `advice`, unless the file is absent, or ours and of this
  /// kind.
  void require_replaceable(const std::filesystem::path& file, Output kind,
                           std::string_view advice) const;
  void require_replaceable_report(const std::filesystem::path& file) const {
    require_replaceable(file, Output::report,
                        "move or delete it, or name another folder for the reports");
  }

 private:
  [[nodiscard]] bool is_input(const std::filesystem::path& file) const;

  std::vector<std::filesystem::path> inputs_;
};

}  // namespace sandtable::detail
