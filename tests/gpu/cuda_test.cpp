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
  for (const char* name : {"book-rules", "house-rules", "edge-cases", "edge-switches",
                           "effects-bestiary", "effects-random"}) {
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
    CHECK(shell(folder, "diff -r -x run.json cpu gpu").status == 0);
  }
}

}  // namespace

TEST_CASE("the kernel's source, run through a fake driver, gives the processor's bytes") {
  check_same_bytes(with_fake_driver());
}

TEST_CASE("a real GPU gives the processor's bytes" * doctest::skip(!gpu::why_no_device().empty())) {
  check_same_bytes("");
}

TEST_CASE("a missing or failing device exits 3, and auto wants one only for a long job") {
  const Scratch folder;
  const auto duel = [&](const std::string& driver, const std::string& flags) {
    return shell(folder, with_fake_driver() + "FAKE_CUDA=" + driver +
                             " sandtable duel human orc --threads 1 --system 3d6 " + flags);
  };
  const Finished absent = duel("absent", "--backend cuda");
  CHECK(absent.status == 3);
  CHECK(absent.err == Has{"no device is detected"});
  CHECK(duel("faulty", "--backend cuda").status == 3);
  CHECK(duel("faulty", "--trials 1e6").status == 0);
  CHECK(duel("faulty", "--trials 1e10").status == 3);
  CHECK(duel("absent", "--trials 2e8").status == 0);
}

}  // namespace sandtable::test
