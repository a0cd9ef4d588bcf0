#include "support/files.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include <csv.h>

namespace sandtable::test {
namespace fs = std::filesystem;

fs::path source_path(std::string_view relative) {
  return fs::path(SANDTABLE_SOURCE_DIR) / relative;
}

std::string read_file(const fs::path& file) {
  const std::ifstream stream(file, std::ios::binary);
  if (!stream) throw std::runtime_error("cannot read " + file.string());
  std::ostringstream text;
  text << stream.rdbuf();
  return text.str();
}

std::map<std::string, std::string> read_folder(const fs::path& folder) {
  std::map<std::string, std::string> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    files[entry.path().filename()] = entry.is_directory() ? "(folder)" : read_file(entry.path());
  }
  return files;
}

std::vector<Row> parse_csv(std::string_view text) {
  using Lines = std::vector<std::vector<std::string>>;
  const auto on_cell = [](void* cell, std::size_t size, void* lines) {
    static_cast<Lines*>(lines)->back().emplace_back(static_cast<char*>(cell), size);
  };
  const auto on_row = [](int, void* lines) { static_cast<Lines*>(lines)->emplace_back(); };
  Lines lines(1);
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
  const bool parsed =
      csv_parse(&parser, text.data(), text.size(), on_cell, on_row, &lines) == text.size() &&
      csv_fini(&parser, on_cell, on_row, &lines) == 0;
  csv_free(&parser);
  if (!parsed) throw std::runtime_error("not CSV");

  std::vector<Row> rows;
  for (std::size_t i = 1; i + 1 < lines.size(); ++i) {
    if (lines[i].size() != lines[0].size()) throw std::runtime_error("a ragged row");
    Row& row = rows.emplace_back();
    for (std::size_t column = 0; column < lines[0].size(); ++column)
      row[lines[0][column]] = lines[i][column];
  }
  return rows;
}

Scratch::Scratch() {
  std::string name = fs::temp_directory_path() / "sandtable-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  path_ = name;
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path Scratch::write(std::string_view name, std::string_view text) const {
  fs::path file = path_ / name;
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << text;
  return file;
}

}  // namespace sandtable::test
