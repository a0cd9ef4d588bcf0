#include <cstdlib>
#include <fstream>
#include <sstream>
#include <utility>

#include "support/program.hpp"

// Runs the examples of every page. A `console` block's commands must print what it shows, a `sh`
// block's `sandtable` commands must succeed, and a `toml` block must be a valid study.
// scripts/regenerate rewrites the `console` blocks instead.

namespace sandtable::test {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

std::string transcript_of(const std::vector<std::string>& block, const Scratch& folder) {
  std::string transcript;
  for (const std::string& command : block) {
    if (!command.starts_with("$ ")) continue;
    transcript += command + '\n';
    const Finished run = shell(folder, command.substr(2));
    CHECK_MESSAGE(run.status <= 1, command, "\n", run.err);
    for (const std::string& line : lines_of(run.out)) {
      if (!line.starts_with("Took ")) transcript += line + '\n';
    }
  }
  return transcript;
}

/// The block as it should stand.
std::string try_block(const std::string& fence, const std::vector<std::string>& block,
                      const Scratch& folder) {
  if (fence == "```console") return transcript_of(block, folder);
  std::string text = join(block, "\n") + '\n';
  if (fence == "```toml") CHECK(error_in(text) == "no error");
  if (fence == "```sh" && text.starts_with("sandtable ")) {
    const Finished run = shell(folder, "set -e\n" + text);
    CHECK_MESSAGE(run.status == 0, text, run.err);
  }
  return text;
}

std::string with_fresh_output(const fs::path& page) {
  const Scratch folder;
  fs::copy(source_path("configs"), folder / "configs", fs::copy_options::recursive);
  fs::copy(source_path("tests/transcripts/study.toml"), folder / "transcripts.toml");
  std::string fresh;
  std::string fence;
  std::vector<std::string> block;
  for (const std::string& line : lines_of(read_file(page))) {
    if (fence.empty()) {
      if (line.starts_with("```")) fence = line;
    } else if (line == "```") {
      fresh += try_block(std::exchange(fence, ""), std::exchange(block, {}), folder);
    } else {
      block.push_back(line);
      continue;
    }
    fresh += line + '\n';
  }
  return fresh;
}

TEST_CASE("the examples in the manual, and the transcripts, are what the program does" *
          doctest::test_suite("long")) {
  std::vector<fs::path> pages{source_path("README.md"), source_path("tests/transcripts/README.md")};
  for (const fs::directory_entry& entry : fs::directory_iterator(source_path("docs"))) {
    if (entry.path().extension() == ".md") pages.push_back(entry.path());
  }
  for (const fs::path& page : pages) {
    INFO(page.string(), ": if the change is meant, run scripts/regenerate");
    const std::string fresh = with_fresh_output(page);
    // NOLINTNEXTLINE(concurrency-mt-unsafe)
    if (std::getenv("SANDTABLE_REGENERATE") != nullptr) std::ofstream(page) << fresh;
    CHECK(read_file(page) == fresh);
  }
}

}  // namespace
}  // namespace sandtable::test
