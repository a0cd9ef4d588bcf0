#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "platform/manifest.hpp"
#include "report/model/output.hpp"

namespace sandtable::detail {

/// Keeps a command from replacing or removing its own inputs, or any file that is not as we wrote
/// it.
class OverwriteGuard {
 public:
  OverwriteGuard() = default;
  explicit OverwriteGuard(std::vector<std::filesystem::path> inputs) : inputs_(std::move(inputs)) {}

  /// `manifest` is that of the report's folder.
  [[nodiscard]] bool may_remove(const Manifest& manifest, const std::string& report) const;

  /// Throws InputError, naming each of the reports that is there and is not as we wrote it.
  void require_replaceable(const Manifest& manifest, const std::set<std::string>& reports) const;
  /// The same for a file that may stand anywhere, and must be ours and of this kind.
  void require_replaceable(const std::filesystem::path& file, Output kind) const;

 private:
  [[nodiscard]] bool is_input(const std::filesystem::path& file) const;

  [[nodiscard]] std::string objection_to(const std::filesystem::path& file, Output kind) const;

  std::vector<std::filesystem::path> inputs_;
};

}  // namespace sandtable::detail
