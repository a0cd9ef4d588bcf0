#include <algorithm>
#include <fstream>

#include <doctest/doctest.h>

#include "support/files.hpp"

namespace sandtable::test {
namespace {

namespace fs = std::filesystem;

/// The text between `opening` and the next `end`, on each line that starts with `opening`.
std::vector<std::string> words_after(std::string_view opening, char end, const fs::path& file) {
  std::vector<std::string> words;
  std::ifstream lines(file);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with(opening)) continue;
    line.erase(0, opening.size());
    words.push_back(line.substr(0, line.find(end)));
  }
  return words;
}

TEST_CASE("each folder includes only from those above it on the manual's map") {
  const auto map = words_after("| `src/", '`', source_path("docs/architecture.md"));
  const auto place_of = [&](const fs::path& file) {
    return std::ranges::find(map, file.begin()->string()) - map.begin();
  };
  const fs::path src = source_path("src");
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(src)) {
    const fs::path file = entry.path().lexically_relative(src);
    if (!entry.is_regular_file() || !file.has_parent_path()) continue;
    REQUIRE_MESSAGE(place_of(file) < std::ssize(map), file, " is not on the map");
    for (const std::string& header : words_after("#include \"", '"', entry)) {
      const bool is_for_all = header.starts_with("sandtable/") ||
                              header == "platform/threads.hpp" ||
                              header == "platform/stopwatch.hpp";
      CHECK_MESSAGE((is_for_all || place_of(header) <= place_of(file)), file, " includes ", header);
    }
  }
}

}  // namespace
}  // namespace sandtable::test
