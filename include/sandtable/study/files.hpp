#pragma once

#include <filesystem>
#include <initializer_list>
#include <map>
#include <string>

namespace sandtable {

/// Where studies, their includes, sheets and baselines come from. The same limits hold for all.
class FileSource {
 public:
  virtual ~FileSource() = default;

  [[nodiscard]] virtual bool has(const std::filesystem::path& file) const = 0;
  /// The one name of all the paths that lead to this file.
  [[nodiscard]] virtual std::filesystem::path identity_of(
      const std::filesystem::path& file) const = 0;
  /// The file's bytes. It may stop once it has more than `limit`. Throws std::system_error.
  [[nodiscard]] virtual std::string read(const std::filesystem::path& file,
                                         std::size_t limit) const = 0;
};

/// Texts by path, as in `MemoryFiles{{"study.toml", text}, {"folk/orcs.csv", sheet}}`.
class MemoryFiles : public FileSource {
 public:
  MemoryFiles(std::initializer_list<std::pair<std::filesystem::path, std::string>> files = {});

  /// Adds the file, or replaces it.
  void write(const std::filesystem::path& file, std::string text);

  [[nodiscard]] bool has(const std::filesystem::path& file) const override;
  [[nodiscard]] std::filesystem::path identity_of(const std::filesystem::path& file) const override;
  [[nodiscard]] std::string read(const std::filesystem::path& file,
                                 std::size_t limit) const override;

 private:
  std::map<std::filesystem::path, std::string> texts_;
};

/// The machine's own files.
class DiskFiles : public FileSource {
 public:
  [[nodiscard]] bool has(const std::filesystem::path& file) const override;
  [[nodiscard]] std::filesystem::path identity_of(const std::filesystem::path& file) const override;
  [[nodiscard]] std::string read(const std::filesystem::path& file,
                                 std::size_t limit) const override;
};

}  // namespace sandtable
