#include <fmt/format.h>

#include "support/program.hpp"

namespace sandtable::test {
namespace {

TEST_CASE("each analysis writes its own files, with the same bytes on any thread count") {
  const Scratch folder;
  folder.write("s.toml",
               std::string(human_and_orc) +
                   "[balance]\nkits = ['shield light']\npeers = ['orc']\nmax_changes = 1\n"
                   "[loadouts]\nbudget = 9000\nopponents = ['orc']\n[audit]\nbuilds = 400");
  const std::map<std::string, std::string> header_of{
      {"balance --ancestry ogre",
       "ancestry,scenario,tier,score,worth,worth_low,worth_high,suggested_tier,suggested_upkeep,"
       "verdict"},
      {"loadouts --from human", "system,build,ancestry"},
      {"audit --trials 50", "system,term,book_weight,fitted_weight,low,high"},
      {"sweep --method sample --vary ancestries.orc.attack=-1,3",
       "ancestries.orc.attack,system,matchup,a,b,method,trials,a_win"}};
  for (const auto& [command, header] : header_of) {
    const std::string name = command.substr(0, command.find(' '));
    const std::string run = "sandtable " + command + " s.toml";
    REQUIRE(
        shell(folder, fmt::format("{0} --threads 1 --out one && {0} --threads 3 --out three", run))
            .status == 0);
    CHECK(read_folder(folder / "one") == read_folder(folder / "three"));
    CHECK(folder.read("one/" + name + ".csv").starts_with(header));
  }
  CHECK(folder.csv("one/sweep.csv").at(0).at("ancestries.orc.attack") == "-1");
}

TEST_CASE("a fix that cannot be found is reported as that") {
  const Finished run =
      shell(Scratch(),
            "sandtable balance --ancestry ogre --tier -1 --trials 20 --set balance.max_changes=1");
  CHECK(run.status == 0);
  CHECK(run.out == Has{"No change within max_changes = 1 stat points makes it fair at tier -1"});
}

}  // namespace
}  // namespace sandtable::test
