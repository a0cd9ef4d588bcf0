#include "support/program.hpp"

namespace sandtable::test {
namespace {

TEST_CASE("every command's help has an example") {
  const Scratch folder;
  const Finished names =
      shell(folder, "sandtable --help | sed -n '/^Commands:/,/^$/s/^  \\([a-z]*\\).*/\\1/p'");
  CHECK(split(names.out, "\n").size() >= 5);
  for (const std::string& name : split(names.out, "\n")) {
    const Finished help = shell(folder, "sandtable " + name + " --help");
    CHECK(help.status == 0);
    CHECK(help.out == Has{"Examples:\n  sandtable " + name});
  }
  CHECK(shell(folder, "sandtable --version").out == Has{"sandtable 0."});
}

TEST_CASE("bad usage exits 2, says why, and writes nothing") {
  const Scratch folder;
  folder.write("s.toml", human_and_orc);
  const std::map<std::string, std::string> message_for{
      {"", "give a command"},
      {"rnu", "did you mean \"run\""},
      {"run", "STUDY is missing"},
      {"run s.toml extra", "unexpected \"extra\""},
      {"run s.toml --tri 5", "did you mean --trials"},
      {"run s.toml --trials -5", "--trials: trials = \"-5\": is past the limit"},
      {"run s.toml --trials", "missing"},
      {"run s.toml --trials=", "--trials is missing its value: --trials N"},
      {"run s.toml --quiet=yes", "--quiet takes no value"},
      {"run s.toml --trails=", "did you mean --trials"},
      {"run s.toml -x", "unknown flag \"-x\""},
      {"run s.toml -trials 5", "did you mean --trials"},
      {"run -- --quiet", "--quiet"},
      {"run s.toml --seed 1 --seed 2", "given twice"},
      {"run s.toml --out --quiet", "--out"},
      {"run s.toml --threads 0", "from 1 to 1,024"},
      {"run s.toml --backend smid", "did you mean \"simd\""},
      {"run s.toml --system d6", "unknown word"},
      {"duel orc", "UNIT_B is missing"},
      {"duel orc elf --distance 0", "from 1 to 1,000"}};
  for (const auto& [words, message] : message_for) {
    const Finished run = shell(folder, "sandtable " + words);
    CHECK(run.status == 2);
    CHECK(run.out.empty());
    CHECK(run.err == Has{message});
  }
  CHECK(read_folder(folder / "").size() == 1);
}

TEST_CASE("a value may follow its flag or an equals sign, and be any word") {
  const Scratch folder;
  const std::string usual = shell(folder, "sandtable duel human orc --seed 7 --system d20").out;
  CHECK(usual == Has{"seed 7"});
  CHECK(shell(folder, "sandtable duel --seed=7 human --system=d20 -- orc").out == usual);
  CHECK(shell(folder, "sandtable duel human orc --out quiet && test -f quiet/units.csv").status ==
        0);
  CHECK(shell(folder, "sandtable duel -h").out == Has{"Usage: sandtable duel"});
}

TEST_CASE("duel answers on the terminal, and writes only when asked") {
  const Scratch folder;
  CHECK(shell(folder, "sandtable duel human orc --system d20").out == Has{"In d20, orc wins 72."});
  CHECK(shell(folder, "sandtable duel hold hold").out == Has{"neither side comes within reach"});
  CHECK(read_folder(folder / "").empty());
  CHECK(
      shell(
          folder,
          "sandtable init . && sandtable duel guard 'regular minotaur' --study study.toml --out r")
          .status == 0);
  CHECK(folder.csv("r/units.csv").at(1).at("health") == "44");
}

TEST_CASE("init writes a study that runs, and overwrites nothing") {
  const Scratch folder;
  CHECK(shell(folder,
              "sandtable init 'my army' && sandtable run 'my army/study.toml' && sandtable run "
              "my*/roster.csv")
            .status == 0);
  folder.write("my army/study.toml", "mine");
  CHECK(shell(folder, "sandtable init 'my army'").status == 2);
  CHECK(folder.read("my army/study.toml") == "mine");
}

TEST_CASE("units shows the working, and rules goes back into a study") {
  const Scratch folder;
  folder.write(
      "s.toml",
      "include = ['r.toml']\nunits.a = {type = 'cavalry', armor = 'heavy', veterancy = 'regular'}");
  const Finished run = shell(folder,
                             "sandtable rules --set ancestries.human.movement=5 > r.toml && "
                             "sandtable units s.toml --seed 3");
  CHECK(run.out == Has{"8  5 human x 2 cavalry - 2 heavy"});
  CHECK(run.out == Has{"1,500  1,000 regular x 1.5 cavalry"});
  CHECK(run.err == Has{"--seed has no effect on units"});
}

}  // namespace
}  // namespace sandtable::test
