#include "platform/staged_files.hpp"
#include "support/files.hpp"
#include "support/support.hpp"

namespace sandtable::test {
namespace {

using Folder = std::map<std::string, std::string>;

TEST_CASE("files appear on commit only, and others are left alone") {
  const Scratch folder;
  folder.write("a.csv", "old");
  folder.write("notes.txt", "mine");
  StagedFiles(folder / "").append("a.csv", "abandoned");
  CHECK(read_folder(folder / "") == Folder{{"a.csv", "old"}, {"notes.txt", "mine"}});
  {
    StagedFiles files(folder / "");
    files.append("a.csv", "ne");
    files.append("a.csv", "w");
    files.commit();
  }
  CHECK(read_folder(folder / "") == Folder{{"a.csv", "new"}, {"notes.txt", "mine"}});
}

TEST_CASE("a killed run's leftovers are cleared away, and a live run's are not") {
  const Scratch folder;
  folder.write(".sandtable-stage-abcdef/a.csv", "half");
  StagedFiles live(folder / "");
  live.append("a.csv", "whole");
  StagedFiles(folder / "").commit();
  live.commit();
  CHECK(folder.read("a.csv") == "whole");
  CHECK(!std::filesystem::exists(folder / ".sandtable-stage-abcdef"));
}

TEST_CASE("a folder in a file's way is found before anything moves") {
  const Scratch folder;
  folder.write("b.csv/x", "");
  CHECK_THROWS_AS(StagedFiles(folder / "").append("b.csv", ""), EnvironmentError);
}

}  // namespace
}  // namespace sandtable::test
