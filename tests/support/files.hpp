#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace sandtable::test {

std::filesystem::path source_path(std::string_view relative);

std::string read_file(const std::filesystem::path& file);

/// Each file in a folder, hidden ones and folders too, by name.
std::map<std::string, std::string> read_folder(const std::filesystem::path& folder);

using Row = std::map<std::string, std::string>;

/// Strict RFC 4180, by libcsv. Every row must be as long as the header.
std::vector<Row> parse_csv(std::string_view text);

inline double number(const Row& row, const std::string& column) {
  return std::stod(row.at(column));
}

/// A temporary folder.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  [[nodiscard]] std::filesystem::path operator/(std::string_view name) const {
    return path_ / name;
  }
  std::filesystem::path write(std::string_view name, std::string_view text) const;
  [[nodiscard]] std::string read(std::string_view name) const { return read_file(path_ / name); }
  [[nodiscard]] std::vector<Row> csv(std::string_view name) const { return parse_csv(read(name)); }

 private:
  std::filesystem::path path_;
};

}  // namespace sandtable::test
