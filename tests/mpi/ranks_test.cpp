#include <doctest/doctest.h>
#include <fmt/format.h>
#include <unistd.h>

#include "support/program.hpp"
#include "support/support.hpp"

namespace sandtable::test {
namespace {

std::string mpirun() {
  return std::string("mpirun --timeout 200 --oversubscribe") +
         (geteuid() == 0 ? " --allow-run-as-root" : "");
}

}  // namespace

TEST_CASE("two and three ranks write the bytes of one process") {
  const Scratch folder;
  std::filesystem::create_symlink(source_path("configs"), folder / "configs");
  std::filesystem::create_symlink(source_path("tests/cases"), folder / "cases");
  int ranks = 2;
  for (const std::string command :
       {"run configs/showcase.toml --trials 3000", "run configs/showcase.toml --precision 0.02",
        "run configs/personal.toml --method exact",
        "run configs/battle.toml --trials 900 --play as_written",
        "run cases/unhelpful-friend.toml --trials 500 --play best --set matchups=[] --set "
        "'matchups=[{a=\"patrol\", b=\"horse\"}]'",
        "campaign configs/campaign.toml --trials 200",
        "balance --ancestry orc --trials 1000 --set balance.price_battles=300",
        "prices configs/prices.toml --battles 200",
        "loadouts --budget 20000 --trials 100 --set search.battles=4000",
        "sweep configs/sweep.toml --rulings"}) {
    CAPTURE(command);
    ranks = 5 - ranks;
    REQUIRE(shell(folder, fmt::format("rm -rf one many; sandtable {} --out one", command)).status ==
            0);
    const Finished shared = shell(
        folder, fmt::format("{} -n {} sandtable {} --mpi --out many", mpirun(), ranks, command));
    CAPTURE(shared.err);
    REQUIRE(shared.status == 0);
    CHECK(shared.err == Has{fmt::format("{} ranks share the work", ranks)});
    CHECK(shared.out.find("Took") == shared.out.rfind("Took"));
    CHECK(shared.out.find('\x1b') == std::string::npos);
    CHECK(shell(folder, "diff -r -x run.json -x '.*' one many").status == 0);
  }
}

TEST_CASE("a rank that fails ends the job, and leaves the earlier reports whole") {
  const Scratch folder;
  folder.write("study.toml", human_and_orc);
  REQUIRE(shell(folder, "sandtable run study.toml").status == 0);
  const std::string run = "sandtable run study.toml --mpi --trials 1e12";
  const auto check_failure = [&, before = shell(folder, "cksum reports/*").out](
                                 const std::string& second_rank, const std::string& message) {
    const Finished failed =
        shell(folder, fmt::format("{} -n 1 {} : -n 1 {}", mpirun(), run, second_rank));
    CHECK(failed.status != 0);
    CHECK(failed.err.find("time limit for job") == std::string::npos);
    CHECK(failed.err == Has{message});
    CHECK(shell(folder, "cksum reports/*").out == before);
  };
  check_failure(run + " --seed 2", "error on rank 1: its study, flags or version differ");
  check_failure("bash -c 'ulimit -t 2; exec " + run + "'", "mpirun");
}

TEST_CASE("bad input is reported once") {
  const Scratch folder;
  const Finished bad = shell(folder, mpirun() + " -n 3 sandtable run missing.toml --mpi");
  CHECK(bad.status == 2);
  CHECK(bad.err == Has{"missing.toml"});
  CHECK(bad.err.find("error:") == bad.err.rfind("error:"));
}

TEST_CASE("a process that finds itself the only rank says so") {
  const Finished alone = shell(Scratch(), mpirun() + " -n 1 sandtable duel elf orc --mpi --quiet");
  CHECK(alone.status == 0);
  CHECK(alone.err == Has{"--mpi found one rank"});
}

}  // namespace sandtable::test
