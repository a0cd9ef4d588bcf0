#include <doctest/doctest.h>

#include "support/program.hpp"

namespace sandtable::test {
namespace {

constexpr std::string_view trolls_and_men = R"(systems = "d20"
ancestries.troll = {like = "ogre", effects = ["heals 3"]}
[units]
trolls = {ancestry = "troll", health_left = "50%"}
men = {qualities = "poison", attack = 9}
)";

TEST_CASE("check names a changed effect, which --set and sweep reach") {
  const Scratch folder;
  folder.write("s.toml", trolls_and_men);
  const Finished changed = shell(folder,
                                 "sandtable check s.toml --update >/dev/null && sandtable check "
                                 "s.toml --set 'ancestries.troll.effects=heals 9'");
  CHECK(changed.status == 1);
  CHECK(changed.out == Has{R"(ancestries.troll.effects ["heals 3"] -> ["heals 9"])"});

  REQUIRE(shell(folder,
                "sandtable sweep s.toml --vary 'qualities.poison.effects=+0 damage,+5 damage' "
                "--vary units.trolls.qualities=fear,frenzy --out swept")
              .status == 0);
  const std::vector<Row> rows = folder.csv("swept/sweep.csv");
  REQUIRE(rows.size() == 4);
  for (const Row& row : rows) {
    if (row.at("qualities.poison.effects") == "+5 damage")
      CHECK(number(row, "a_win") < number(rows[0], "a_win") - 0.02);
  }
  CHECK(rows[0].at("qualities.poison.effects") != rows[3].at("qualities.poison.effects"));
}

TEST_CASE("a replay names each effect as it counts, and units lists them") {
  const Scratch folder;
  folder.write("s.toml", trolls_and_men);
  const std::string told =
      shell(folder, "for trial in 0 1 2 3 4 5; do sandtable replay s.toml --trial $trial; done")
          .out;
  for (const char* line : {"health 13 of 26", "heals 3 (troll)", "is poisoned for 3 turns (poison)",
                           "- 1 poisoned", "bleeds 1 (poisoned)"})
    CHECK(told == Has{line});
  CHECK(shell(folder, "sandtable replay s.toml --json").out == Has{R"("source": "troll")"});
  CHECK(shell(folder, "sandtable units s.toml").out == Has{"inflicts poisoned for 3 turns"});
}

TEST_CASE("a replay's data has no poison from a blow that missed") {
  const Scratch folder;
  folder.write("s.toml", trolls_and_men);
  const auto poisonings = [&](const std::string& damage) {
    return shell(folder,
                 "sandtable replay s.toml --json --set ancestries.troll.morale=40 --set "
                 "units.men.damage=" +
                     damage)
        .out;
  };
  CHECK(poisonings("3") == Has{"inflicts"});
  CHECK(poisonings("0").find(R"("kind": "inflicts")") == std::string::npos);
}

TEST_CASE("final numbers are neither bonuses nor open to upgrades") {
  const Scratch folder;
  CHECK(shell(folder, "sandtable duel 'orc defense=+2' human").err == Has{"suggests a bonus"});
  CHECK(shell(folder, "sandtable loadouts --from 'orc attack=4'").err == Has{"has no upgrades"});
}

TEST_CASE("a note beside an error is no error") {
  const Scratch folder;
  folder.write("s.csv", "name,armor,Player\nGuard,hevy,Ann");
  const Finished refused = shell(folder, "sandtable run s.csv");
  CHECK(refused.err == Has{"note: s.csv:1: left out"});
  CHECK(refused.err == Has{"error: s.csv:2:"});
}

TEST_CASE("losses by outcome add up to the mean losses, in duels and battles") {
  const Scratch folder;
  folder.write("s.toml", std::string(trolls_and_men) +
                             "[armies]\nx.units = 'trolls, men'\ny.units = '3 x men'");
  REQUIRE(
      shell(folder, "sandtable run s.toml --method auto --trials 500 --system d20,3d6").status ==
      0);
  const std::vector<Row> parts = folder.csv("reports/losses_by_outcome.csv");
  for (const Row& whole : folder.csv("reports/win_rates.csv")) {
    for (const std::string measure : {"mean_lost", "mean_troops_lost", "mean_gold_lost"}) {
      double sum = 0;
      for (const Row& part : parts) {
        if (part.at("system") != whole.at("system") || part.at("matchup") != whole.at("matchup") ||
            part.at("side") != "b")
          continue;
        sum += number(part, "probability") * number(part, measure);
        if (part.at("result") == "won") CHECK(part.at("probability") == whole.at("b_win"));
      }
      CHECK(sum == Near{number(whole, "b_" + measure), 1e-7});
    }
  }
}

TEST_CASE("duel takes a room and a setting, and says what is idle") {
  const Scratch folder;
  const auto duel = [&](const std::string& flags) {
    return shell(folder,
                 "sandtable duel 'elf longbow skirmish night_hunters' heavy --system d20 " + flags);
  };
  CHECK(duel("").err == Has{"do nothing in the fights asked for: in d20, night_hunters"});
  CHECK(shell(folder, "sandtable duel 'orc health_left=60%' elf").out == Has{"  9 of 15  "});
  CHECK(duel("--room endless").out == Has{"never caught"});
  const Finished at_night = duel("--setting night --room 0");
  CHECK(at_night.err.empty());
  CHECK(at_night.out == Has{"distance 10, room 0 to fall back"});
  CHECK(at_night.out == Has{"Setting: night."});
  CHECK(at_night.out.find("never caught") == std::string::npos);
}

}  // namespace
}  // namespace sandtable::test
