#include "support/program.hpp"

namespace sandtable::test {
namespace {

const std::string begin_tonight = "sandtable game " +
                                  shell_word(source_path("configs/tonight.toml").string()) +
                                  " --set matchups.ford.first=a --odds 0 --save g.toml";

TEST_CASE("a game is kept up in its own file, and never overwrites another") {
  const Scratch folder;
  REQUIRE(shell(folder, begin_tonight).status == 0);
  const std::string begun = folder.read("g.toml");
  CHECK(shell(folder, "sandtable game g.toml --do 'a3 shoot b4'").out ==
        Has{"Roll d20 for a3's attack: "});
  CHECK(shell(folder, "sandtable game g.toml --dice 12").out == Has{"d20 12 + "});
  const std::string played = folder.read("g.toml");
  CHECK(played == begun + "2 = \"a3 shoot b4: 12\"\n");

  CHECK(shell(folder, "sandtable game g.toml --do end --do 'a1 stay'").err ==
        Has{"--do: \"a1 stay\": it is the other side's turn"});
  CHECK(shell(folder, begin_tonight).err == Has{"exists already"});
  CHECK(shell(folder, "sandtable game g.toml --seed 4").err == Has{"yet to begin"});
  CHECK(shell(folder, "sandtable run g.toml --trials 9").err == Has{"takes it as it began"});
  CHECK(folder.read("g.toml") == played);
  REQUIRE(shell(folder, "sandtable game g.toml --undo").status == 0);
  CHECK(folder.read("g.toml") == begun);
  CHECK(shell(folder, "sandtable game g.toml --do end").out ==
        Has{"party ends its turn, in which 6 units could still act."});
}

TEST_CASE("advice is a report, and a finished game has a review but no advice") {
  const Scratch folder;
  REQUIRE(shell(folder, begin_tonight + " && sandtable advise g.toml --trials 500").status == 0);
  CHECK(folder.read("reports/advice.csv")
            .starts_with("unit,action,to,target,score,score_low,score_high,"));
  const std::string best = folder.csv("reports/advice.csv").front().at("words");
  CHECK(shell(folder, "sandtable game g.toml --engine both --roll --do " + shell_word(best)).out ==
        Has{" has won, in round "});
  CHECK(shell(folder, "sandtable advise g.toml").err == Has{"nothing to advise"});
  CHECK(shell(folder, "sandtable review g.toml --trials 40").out == Has{"the dice"});
  const double last = number(folder.csv("reports/review.csv").back(), "a_score");
  CHECK((last == 0 || last == 1));
}

}  // namespace
}  // namespace sandtable::test
