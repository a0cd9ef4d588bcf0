#include <doctest/doctest.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include "platform/lock_file.hpp"
#include "support/program.hpp"
#include "support/support.hpp"

namespace sandtable::test {
namespace {

std::map<std::string, std::string> timeless_reports(const std::filesystem::path& folder) {
  std::map<std::string, std::string> files = read_folder(folder);
  std::erase_if(files, [](const auto& file) {
    return file.first == "run.json" || file.first.starts_with(".sandtable-stage") ||
           file.first == ".sandtable-lock" || file.first == ".sandtable-reports";
  });
  return files;
}

/// Not under a sanitizer, which makes writes of its own, nor where strace is missing or forbidden.
bool can_inject_faults() {
#ifdef SANDTABLE_SANITIZED
  return false;
#else
  return shell(Scratch(), "strace -o trace true").status == 0;
#endif
}

std::string roster_of(int units) {
  std::string roster = "name,troops\n";
  for (int i = 0; i < units; ++i) roster += fmt::format("unit {},{}\n", i, 100 + 10 * i);
  return roster;
}

}  // namespace

TEST_CASE("a killed run resumes to the same bytes, and another study does not") {
  const Scratch folder;
  const std::string checkpoint = "reports/.sandtable-run.checkpoint";
  folder.write("study.toml", human_and_orc);
  const std::string run = "sandtable run study.toml --trials 2e7";
  shell(folder, fmt::format("{} --backend scalar --threads 1 & until [ -s {} ] || ! kill -0 $!; do "
                            "sleep 0.01; done; sleep 0.05; kill -9 $!; wait",
                            run, checkpoint));
  const std::string saved = folder.read(checkpoint);
  REQUIRE(saved.size() > 100);

  for (const char* change :
       {" --seed 2", " --set ancestries.orc.health=16", " --precision 0.001"}) {
    const Finished other = shell(folder, run + change + " --resume");
    CHECK(other.status == 2);
    CHECK(other.err == Has{"is of another study"});
  }
  CHECK(folder.read(checkpoint) == saved);

  CHECK(shell(folder, run + " --resume --out whole").err == Has{"starts from the beginning"});
  // As it was left, then with its last record cut short, then with that record damaged.
  std::string damaged = saved;
  damaged[saved.size() - 50] ^= 1;
  for (const std::string& bytes : {saved, saved.substr(0, saved.size() - 9), damaged}) {
    folder.write(checkpoint, bytes);
    CHECK(shell(folder, run + " --resume").status == 0);
    CHECK((timeless_reports(folder / "reports") == timeless_reports(folder / "whole")));
  }
}

TEST_CASE("a kill at any write or rename leaves every report whole" *
          doctest::skip(!can_inject_faults())) {
  const Scratch folder;
  folder.write("roster.csv", roster_of(3));
  const std::string run = "sandtable run roster.csv --trials 100 --threads 1 --quiet";
  REQUIRE(shell(folder, run + " --out old && " + run + " --seed 2 --out new").status == 0);
  const auto old_files = timeless_reports(folder / "old");
  const auto new_files = timeless_reports(folder / "new");
  for (const char* calls : {"write", "/rename"}) {
    int kills = 0;
    for (bool was_killed = true; was_killed; kills += was_killed ? 1 : 0) {
      const Finished traced = shell(
          folder, fmt::format("rm -rf reports; cp -r old reports; strace "
                              "-o trace -e inject={}:signal=KILL:when={} {} --seed 2; exit $?",
                              calls, kills + 1, run));
      REQUIRE((traced.status == 0 || traced.status == 137));
      was_killed = traced.status != 0;
      const auto files = timeless_reports(folder / "reports");
      CHECK(files.size() == old_files.size());
      for (const auto& [name, text] : files)
        CHECK((text == old_files.at(name) || text == new_files.at(name)));
      CHECK(shell(folder, run).status == 0);  // The manifest knows the old and the new.
    }
    CHECK(kills >= 10);
  }
}

TEST_CASE("a full disk at any write exits 3, and changes no report" *
          doctest::skip(!can_inject_faults())) {
  const Scratch folder;
  folder.write("roster.csv", roster_of(3));
  const std::string run = "sandtable run roster.csv --trials 100 --threads 1 --quiet";
  REQUIRE(shell(folder, run).status == 0);
  const auto before = read_folder(folder / "reports");
  for (int write = 1; write <= 10; ++write) {
    const Finished full = shell(folder, fmt::format("strace -o trace -e "
                                                    "inject=write:error=ENOSPC:when={} {} --seed 2",
                                                    write, run));
    CHECK(full.status == 3);
    CHECK(full.err == Has{"No space left"});
    CHECK((read_folder(folder / "reports") == before));
  }
}

TEST_CASE("an unwritable folder exits 3 before the work, and a closed pipe does no harm") {
  const Scratch folder;
  folder.write("study.toml", human_and_orc);
  for (const char* command :
       {"run study.toml", "balance --ancestry orc", "loadouts", "audit",
        "sweep study.toml --rulings --method sample", "check study.toml --update --method sample",
        "campaign study.toml --set campaign.force=orc --set 'campaign.events=[{action=\"battle\", "
        "every=1, against=\"human\"}]'"}) {
    const Finished refused = shell(
        folder,
        fmt::format("ulimit -t 20; sandtable {} --trials 1e12 --out study.toml/reports", command));
    CHECK(refused.status == 3);
    CHECK(refused.err == Has{"cannot write"});
  }
  CHECK(shell(folder, "set -o pipefail; sandtable run study.toml | true").status == 0);
  CHECK(folder.csv("reports/win_rates.csv").size() == 2);
}

TEST_CASE("of two runs into one folder, one leaves all its reports") {
  const Scratch folder;
  folder.write("roster.csv", roster_of(12));
  const std::string run = "sandtable run roster.csv --trials 100 --quiet";
  REQUIRE(shell(folder, run + " --out 1 && " + run + " --seed 2 --out 2").status == 0);
  for (int i = 0; i < 5; ++i) {
    REQUIRE(shell(folder, run + " & " + run + " --seed 2 && wait $!").status == 0);
    const auto files = timeless_reports(folder / "reports");
    CHECK((files == timeless_reports(folder / "1") || files == timeless_reports(folder / "2")));
  }
}

TEST_CASE("a run that waits for a folder says so, and then ends on a signal or goes on") {
  const Scratch folder;
  folder.write("study.toml", human_and_orc);
  std::filesystem::create_directory(folder / "reports");
  const LockFile lock(folder / "reports");
  REQUIRE(lock.is_held());
  const std::string wait_for_folder =
      "rm -f said; sandtable run study.toml --quiet 2>said & "
      "for try in {1..600}; do grep -s 'waiting for' said && break; sleep 0.05; done; ";
  const Finished ended =
      shell(folder, wait_for_folder + "kill -USR1 $!; sleep 0.1; kill $!; wait $!");
  CHECK(ended.out == Has{"reports/.sandtable-lock"});
  CHECK(ended.status == 143);
  CHECK(!std::filesystem::exists(folder / "reports/win_rates.csv"));
  // A holder lets go by deleting the file.
  const Finished freed = shell(folder, wait_for_folder + "rm reports/.sandtable-lock; wait $!");
  CHECK(freed.out == Has{"waiting for"});
  CHECK(freed.status == 0);
  CHECK(folder.csv("reports/win_rates.csv").size() == 2);
}

TEST_CASE("a user's own lock on the folder keeps no run waiting") {
  const Scratch folder;
  folder.write("study.toml", human_and_orc);
  std::filesystem::create_directory(folder / "reports");
  const int reports = open((folder / "reports").c_str(), O_RDONLY | O_CLOEXEC);
  REQUIRE(flock(reports, LOCK_EX | LOCK_NB) == 0);
  CHECK(shell(folder,
              "sandtable run study.toml & for try in {1..1200}; do kill -0 $! || break; "
              "[ $try != 1200 ] || kill -9 $!; sleep 0.05; done; wait $!")
            .status == 0);
  close(reports);
}

TEST_CASE("a baseline is on the disk before it replaces the old one" *
          doctest::skip(!can_inject_faults())) {
  const Scratch folder;
  folder.write("study.toml", human_and_orc);
  const std::string update = "sandtable check study.toml --update --quiet";
  CHECK(shell(folder, "strace -y -o trace -e fsync,/rename " + update +
                          "; grep -F study.baseline trace | cut -c 1-5")
            .out == "fsync\nrenam\n");
  const std::string before = folder.read("study.baseline.toml");
  CHECK(shell(folder, "strace -o trace -e inject=fsync:error=EIO " + update +
                          " --set ancestries.orc.health=30")
            .status == 3);
  CHECK(folder.read("study.baseline.toml") == before);
}

}  // namespace sandtable::test
