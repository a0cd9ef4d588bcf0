#include <doctest/doctest.h>
#include <fmt/format.h>

#include "engine/gpu/device.hpp"
#include "support/program.hpp"
#include "support/support.hpp"

namespace sandtable::test {
namespace {

std::string with_fake_driver() {
  return "LD_LIBRARY_PATH=" +
         shell_word((std::filesystem::path(SANDTABLE_PROGRAM).parent_path() / "tests/fake_driver")
                        .string()) +
         ' ';
}

void check_same_bytes(const std::string& environment) {
  const Scratch folder;
  // Its losses are too many for a block's own memory.
  folder.write("giants.toml",
               "units = {a = {ancestry = 'giant', level = 900}, b = {ancestry = 'giant', type = "
               "'cavalry'}}\nancestries.giant = {like = 'orc', health = 3_000, damage = 400}");
  folder.write(
      "mixed.toml",
      fmt::format(
          "include = ['{}', '{}']\nmatchups = [{{a = 'archers', b = 'lancers', first = 'b'}}]",
          source_path("configs/battle.toml").string(),
          source_path("configs/personal.toml").string()));
  std::vector<std::string> runs{"giants.toml --trials 70001",
                                "mixed.toml --trials 333 --play as_written",
                                "giants.toml --precision 0.01"};
  for (const char* name :
       {"book-rules", "house-rules", "edge-cases", "edge-switches", "effects-bestiary",
        "effects-random", "effects-later", "effects-later-edges"}) {
    runs.push_back(shell_word(source_path(fmt::format("tests/reference/{}.toml", name)).string()) +
                   " --trials 3001");
  }
  for (const std::string& run : runs) {
    CAPTURE(run);
    REQUIRE(
        shell(folder,
              fmt::format(
                  "sandtable run {0} --out cpu && {1}sandtable run {0} --backend cuda --out gpu",
                  run, environment))
            .status == 0);
    CHECK(folder.read("gpu/run.json") == Has{R"("backend": "cuda")"});
    CHECK(shell(folder, "diff -r -x run.json -x '.*' cpu gpu").status == 0);
  }
}

}  // namespace

TEST_CASE("the kernel's source, run through a fake driver, gives the processor's bytes") {
  check_same_bytes(with_fake_driver());
}

TEST_CASE("a real GPU gives the processor's bytes" * doctest::skip(!gpu::why_no_device().empty())) {
  check_same_bytes("");
}

TEST_CASE("cuda exits 3 if the device is missing or fails") {
  for (const auto& [driver, reason] :
       {std::pair{"absent", "no device is detected"}, std::pair{"old", "it is for CUDA 11.8"},
        std::pair{"faulty", "it failed"}}) {
    const Finished failed =
        shell(Scratch(), with_fake_driver() + "FAKE_CUDA=" + driver +
                             " sandtable duel human orc --backend cuda --seed 1");
    CHECK(failed.status == 3);
    CHECK(failed.err == Has{reason});
  }
}

TEST_CASE("auto wants a device only for a long job, and says why it goes on without a card") {
  const Scratch folder;
  const auto duel = [&](const std::string& driver, const std::string& flags) {
    const Finished finished =
        shell(folder, fmt::format("{}FAKE_CUDA={} sandtable duel troops=1 troops=1e4 --threads 1 "
                                  "--system 3d6 --out {} {}",
                                  with_fake_driver(), driver, driver, flags));
    CHECK(finished.status == 0);
    return finished.out;
  };
  CHECK(duel("faulty", "--trials 1e6") != Has{"GPU"});
  CHECK(duel("absent", "--trials 2e8") != Has{"GPU"});
  CHECK(duel("old", "--trials 2e8") == Has{"driver is too old"});
  CHECK(duel("full", "--trials 2e8") == Has{"out of memory"});
  CHECK(folder.read("full/run.json") == Has{R"("backend": "simd")"});
  CHECK(folder.read("full/casualties.csv") == folder.read("absent/casualties.csv"));
}

}  // namespace sandtable::test
