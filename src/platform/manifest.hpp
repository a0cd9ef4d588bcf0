#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "report/model/output.hpp"

namespace sandtable::detail {

/// Of a text that comes in pieces. It ignores carriage returns, which Git may add or take away.
class Checksum {
 public:
  Checksum();
  void add(std::string_view text);
  [[nodiscard]] std::string hex() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

/// The hidden file that lists a folder's reports, each with its checksum as we wrote it.
class Manifest {
 public:
  static constexpr std::string_view file_name = ".sandtable-reports";

  /// Throws InputError if a file of that name is there, and is none.
  explicit Manifest(std::filesystem::path folder);

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  [[nodiscard]] bool lists(const std::string& name) const { return checksums_.contains(name); }
  /// Whether we wrote the file just as it stands. With no manifest there, whether it begins as the
  /// reports of the releases before manifests did.
  [[nodiscard]] bool vouches_for(const std::string& name) const;

  /// Drops the files that are gone. With no manifest there, lists those that it vouches for.
  void take_stock();
  /// Beside any other checksum of that name.
  void add(const std::string& name, std::string checksum) {
    checksums_.emplace(name, std::move(checksum));
  }
  void remove(const std::string& name) { checksums_.erase(name); }

  /// Empty if it lists nothing.
  [[nodiscard]] std::string text() const;

 private:
  std::filesystem::path folder_;
  bool exists_;
  std::multimap<std::string, std::string> checksums_;
};

/// By its start. Empty if it is none of ours, or no plain file.
std::optional<Output> kind_of_file(const std::filesystem::path& file);

}  // namespace sandtable::detail
