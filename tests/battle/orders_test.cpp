#include <doctest/doctest.h>

#include "battle/scripted.hpp"
#include "engine/replay.hpp"
#include "support/battles.hpp"

namespace sandtable::test {
namespace {

const std::string meadow =
    "......./......./......./......./......./......./......./......./.......";

const std::string roster = R"(
systems = ["d20"]
[units]
foot = {}
king = { damage = 1 }
horse = { type = "cavalry" }
ogre = { ancestry = "ogre" }
bows = { type = "ranged", ranged = "longbow" }
)";

Study skirmish(const std::string& units, const std::string& a, const std::string& b,
               const std::string& keys, const std::vector<std::string>& settings = {}) {
  return parse_study(
      fmt::format(
          "{}{}\n[armies]\nx.units = '{}'\ny.units = '{}'\n[[matchups]]\na = 'x'\nb = 'y'\n{}",
          roster, units, a, b, keys),
      settings);
}

const std::string on_meadow = "map = ['" + replace_all(meadow, "/", "', '") + "']\n";

TEST_CASE("a unit goes for its targets first, in their order, if they are in reach") {
  for (const Doctrine doctrine : {Doctrine::nearest, Doctrine::combined, Doctrine::lookahead}) {
    const auto story_of = [&](const std::string& unit, const std::string& ogre) {
      return Played({{unit + " @ D9"},
                     {"health=2 damage=9 hold @ D7", "dwarf hold @ B7", "ogre hold @ " + ogre},
                     meadow},
                    {}, doctrine)
          .story();
    };
    CHECK(story_of("longbow", "G6") == Has{"0 shot 1"});
    CHECK(story_of("longbow targets=ogre/dwarf", "G6") == Has{"0 shot 3"});
    CHECK(story_of("targets=ogre/dwarf", "E6") == Has{"0 melee 3"});
    CHECK(story_of("targets=ogre/dwarf", "G1") == Has{"0 melee 2"});
  }
}

TEST_CASE("a guard goes to its post, and never strays from it") {
  const Played battle({{"guards=B7 @ G9"}, {"hold @ B1"}, meadow, 8}, {}, Doctrine::combined);
  CHECK(grid::distance(tile(battle.tile_of(0)), tile("B7")) <= 2);
  CHECK(battle.story().find("melee") == std::string::npos);
  CHECK(Played({{"guards=B7 @ B7"}, {"hold @ B4"}, meadow, 4}, {}, Doctrine::combined).story() ==
        Has{"0 melee 1"});
}

TEST_CASE("a guard keeps up with the unit that it guards") {
  const Study study =
      skirmish("escort = { guards = 'Bows', type = 'cavalry' }", "bows, escort", "post",
               "distance = 30", {"units.post={stance='hold', health=900}", "rules.max_rounds=8"});
  const Replay played = replay(job_of(study, System::d20, study.matchups.front()), 0);
  const auto& rounds = std::get<grid::BattleLog>(played).rounds;
  for (const auto& round : rounds)
    CHECK(grid::distance(round.after.units[0].tile, round.after.units[1].tile) <= 2);
  CHECK(grid::distance(rounds.front().after.units[1].tile, rounds.back().after.units[1].tile) > 10);
}

TEST_CASE("a late unit arrives at its tile, beside it if that is taken, or at its edge") {
  CHECK(Played({{"hold arrives=2 @ A1"}, {"hold @ G1"}, meadow, 3}).story() == "0 arrive A1");
  CHECK(Played({{"hold arrives=2 arrives_at=G1"}, {"hold artillery ballista @ G1"}, meadow, 2})
            .story()
            .starts_with("0 arrive G2"));
  CHECK(Played({{"hold arrives=1"}, {"hold"}, meadow, 1}).story() == "0 arrive D9");
  CHECK(Played({{"hold arrives=2"}, {"hold"}, meadow, 1}).ending().outcome == Outcome::b_win);
}

TEST_CASE("a side with units still to come has not lost, in either system") {
  for (const System system : {System::d20, System::us3d6}) {
    const Study study = skirmish("relief = { veterancy = 'hero', arrives = 40 }", "king, relief",
                                 "2 x foot", "", {only(system)});
    const Distribution result = results_of(study, 20).front();
    CHECK(result.chance(Outcome::a_win) == 1);
    CHECK(result.rounds.front().value >= 40);
    CHECK(result.battle->armies[Side::a].units.front().fates[Fate::standing] == 0);
  }
}

TEST_CASE("in a 3d6 line, volleys and spare units follow their orders") {
  const auto first_enemy_of = [](int unit, const Scene& scene) {
    const Replay played = replay(job_in(scene, System::us3d6), 0);
    for (const line::Comparison& pair : std::get<line::BattleLog>(played).comparisons) {
      if (pair.striker == unit) return pair.target;
    }
    return -1;
  };
  CHECK(first_enemy_of(0, {{"longbow targets=dwarf"}, {"human", "dwarf", "orc"}, "", 5}) == 2);
  CHECK(first_enemy_of(0, {{"longbow targets=orc"}, {"human", "dwarf", "orc"}, "", 5}) == 3);
  CHECK(first_enemy_of(0, {{"targets=orc"}, {"human", "dwarf", "orc"}, "", 5}) == 3);
  CHECK(first_enemy_of(2, {{"human", "elf", "cavalry guards=elf"}, {"orc", "dwarf"}, "", 5}) == 4);
  CHECK(first_enemy_of(1, {{"human", "human"}, {"orc"}, "", 1, {"rules.3d6.most_beside=0"}}) == -1);
}

TEST_CASE("a side wins by holding a tile as the last round ends, and plays for it") {
  const std::string keys = on_meadow + "a_holds = 'A8'\nuntil = 4";
  CHECK(score_in(skirmish("post = { stance = 'hold' }", "foot", "post", keys), 10) == 1);
  CHECK(score_in(skirmish("post = { stance = 'hold' }", "post", "post", keys), 10) == 0);
  CHECK(score_in(skirmish("post = { stance = 'hold' }", "post", "post", keys + "\nb_holds = 'A8'"),
                 10) == 0.5);
  // The enemy gets there first, and is too tough to shift in time.
  CHECK(score_in(skirmish("", "king", "ogre", on_meadow + "a_holds = 'D2'\nuntil = 3"), 20) < 0.1);
}

TEST_CASE("a side wins by getting units off the far edge, and loses once too few are left") {
  CHECK(score_in(skirmish("", "2 x horse", "2 x ogre", on_meadow), 50) < 0.3);
  const Distribution raid =
      results_of(skirmish("", "2 x horse", "2 x ogre", on_meadow + "a_escapes = 2"), 50).front();
  CHECK(raid.chance(Outcome::a_win) > 0.9);
  CHECK(raid.rounds.back().value <= 3);
  CHECK(score_in(skirmish("post = { stance = 'hold' }", "post", "post", "a_escapes = 1"), 5) == 0);
}

TEST_CASE("a side wins by destroying a named unit, which its own side keeps safe") {
  for (const System system : {System::d20, System::us3d6}) {
    const auto score_with = [&](const std::string& keys) {
      return score_in(skirmish("", "2 x bows", "king, 6 x foot", keys,
                               {only(system), "units.king={health=4, unit_strength=2}"}),
                      100);
    };
    CHECK(score_with("a_destroys = 'king'") > score_with("") + 0.3);
  }
  const auto loss_of_king = [](const std::string& keys) {
    const Distribution result =
        results_of(skirmish("", "3 x foot", "king, 4 x foot", keys), 100).front();
    return 1 - result.chance(result.battle->armies[Side::b].units.front().fates[Fate::standing]);
  };
  CHECK(loss_of_king("a_destroys = 'king'") < 0.5);
}

TEST_CASE("an army may count its losses in health, cost or units") {
  const auto retreats = [](LossMeasure by) {
    const Retreat retreat{.at_percent_lost = 50, .by = by};
    RetreatCount count(retreat);
    count.add(10, 0, 9'000);
    count.add(30, 30, 1'000);
    count.add(30, 6, 1'000);
    return count.retreats_after(1);
  };
  CHECK_FALSE(retreats(LossMeasure::health));
  CHECK(retreats(LossMeasure::cost));
  CHECK_FALSE(retreats(LossMeasure::units));
}

TEST_CASE("bad orders and missions name their line") {
  const auto error_with = [](const std::string& unit, const std::string& keys) {
    return error_of([&] { skirmish(unit, "foot, odd", "king", keys); });
  };
  CHECK(
      error_with("odd = { targets = ['kng'] }", "") ==
      Has{R"(:9: units.odd.targets = "kng": is no unit, type, ancestry, veterancy or quality; did you mean "king")"});
  CHECK(error_with("odd = { guards = 'nobody' }", "") == Has{":9: units.odd.guards"});
  CHECK(error_with("odd = { guards = 'odd' }", "") == Has{"cannot guard itself"});
  CHECK(error_with("odd = { guards = 'Z9' }", on_meadow) ==
        Has{":9: units.odd.guards = \"Z9\": in \"x vs y\", Z9 is off the map"});
  CHECK(error_with("odd = { arrives_at = 'A1' }", on_meadow) == Has{"needs the round"});
  CHECK(error_with("odd = { arrives = 2, arrives_at = 'A2' }", "map = ['..', 'R.', '..']") ==
        Has{":9: units.odd.arrives_at"});
  CHECK(error_with("odd = {}", "a_destroys = 'foot'") == Has{":16: "});
  CHECK(error_with("odd = {}", "until = 101") == Has{"is past the last round"});
  CHECK(error_with("odd = {}", "a_escapes = 3") == Has{"is more than the 2 units of side a"});
  CHECK(error_with("odd = {}", on_meadow + "a_holds = 'A1'") == Has{"until"});
  CHECK(error_with("odd = {}", "a_escapes = 1\na_destroys = 'king'") ==
        Has{"one way to win at most"});
}

TEST_CASE("a quiet battle goes on until it is time to take the tile, which a free unit does") {
  const std::string keys =
      "a_holds = 'A5'\nuntil = 20\na_at = ['E7', 'B5', 'A3']\nb_at = ['C1']\n"
      "map = ['.....', 'XXXXX', '.X...', 'XX...', '.....', '.....', '.....']";
  CHECK(score_in(skirmish("sentry = { guards = 'E3' }", "foot, sentry, king", "ogre", keys), 20) ==
        1);
}

TEST_CASE("a unit that has escaped is not destroyed") {
  const Study study = skirmish(
      "post = { stance = 'hold' }", "post", "horse, foot",
      on_meadow + "a_destroys = 'horse'\nb_escapes = 2\na_at = ['A9']\nb_at = ['G8', 'G1']");
  CHECK(score_in(study, 20) < 0.5);
}

TEST_CASE("besiegers make no way through water that only the garrison can swim") {
  const Study study =
      skirmish("ram = { mans = 'ram' }\nmerfolk = { stance = 'hold', qualities = ['swimmer'] }",
               "ram, 3 x ogre", "merfolk",
               "objective = 'E1'\nb_at = ['A1']\nmap = ['.......', '.......', '.......', "
               "'R##=###', '.......', '.......', '.......', '.......']");
  CHECK(score_in(study, 20) == 1);
}

TEST_CASE("nobody wins a battle to which nobody comes") {
  CHECK(score_in(skirmish("late = { arrives = 9 }", "late", "late", "until = 5"), 20) == 0.5);
}

}  // namespace
}  // namespace sandtable::test
