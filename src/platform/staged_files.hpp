#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "platform/lock_file.hpp"
#include "platform/manifest.hpp"
#include "platform/open_file.hpp"
#include "platform/overwrite_guard.hpp"

namespace sandtable::detail {

/// Throws EnvironmentError if it is plain already that no file could be written there. It makes
/// nothing.
void require_writable(const std::filesystem::path& folder);

/// Files that replace those of the same names in a folder, all at the end or not at all.
///
/// They grow in a hidden folder inside it, so a full disk or an interruption leaves the earlier
/// ones whole. Every failure throws EnvironmentError.
class StagedFiles {
 public:
  struct Options {
    /// If there is one, only what it allows is replaced or removed, and the folder's manifest is
    /// kept.
    const OverwriteGuard* guard = nullptr;
    /// Whether the files must outlast a power cut. Reports can be made again, and need not.
    bool is_durable = false;
    /// Lets a little time pass while another process holds this lock. It may throw, to give up.
    std::function<void(const std::filesystem::path& lock)> pause;
  };

  /// Makes the folder if need be, and clears away what killed runs have left in it.
  StagedFiles(std::filesystem::path folder, Options options);
  ~StagedFiles();
  StagedFiles(const StagedFiles&) = delete;
  StagedFiles& operator=(const StagedFiles&) = delete;

  void append(const std::string& name, std::string_view text);

  /// Has `commit` delete an earlier file of this name, unless there is a new one.
  void retire(std::string name) { retired_.push_back(std::move(name)); }

  /// Ends the writing. A full disk shows by now at the latest.
  void close();

  /// Moves every file into place. Of two processes that do so at once, one goes wholly first.
  void commit();

  /// Deletes what has not been committed. Unlike the rest, it may be called from another thread.
  void discard() const noexcept;

 private:
  [[nodiscard]] std::unique_ptr<LockFile> take_turn() const;
  [[noreturn]] void fail(const std::string& name, int error) const;
  void remove_leftovers() const;
  void put_in_place(const Manifest& manifest) const;

  std::filesystem::path folder_;
  Options options_;
  std::filesystem::path stage_;
  std::unique_ptr<LockFile> in_use_;
  std::map<std::string, OpenFile> files_;
  std::map<std::string, Checksum> checksums_;
  std::vector<std::string> retired_;
};

}  // namespace sandtable::detail
