#include <doctest/doctest.h>

#include "battle/scripted.hpp"

namespace sandtable::test {
namespace {

std::string rows_of(int count, const std::string& row) {
  return join(std::vector(static_cast<std::size_t>(count), row), "/");
}

Played valued(const Scene& scene) { return Played(scene, {}, Doctrine::combined); }

TEST_CASE("a unit strikes from a side that draws no retaliation") {
  CHECK(valued({{"human @ B4"}, {"hold @ B2"}, rows_of(4, "...")}).story() ==
        Has{"0 melee 1, 1 melee 0"});
}

TEST_CASE("a unit stops outside the reach of an enemy that would strike first, but not for ever") {
  const auto battle = [](int rounds) {
    return valued({{"human @ A1"}, {"doctrine=defend @ K1"}, lane, rounds});
  };
  CHECK(battle(1).tile_of(0) == "E1");
  CHECK(battle(6).story() == Has{"melee"});
}

TEST_CASE("two that are within reach of each other do not both wait for the first blow") {
  const std::string guard = "heavy shield brace";
  CHECK(valued({{guard + " @ A1"}, {guard + " @ E1"}, lane, 5}).story() == Has{"melee"});
}

TEST_CASE("an engine that sidesteps is caught in the end") {
  CHECK(valued({{"veteran @ A1"}, {"artillery catapult @ B8"}, rows_of(8, "...."), 20}).story() ==
        Has{"0 melee 1"});
}

TEST_CASE("a side that wins by waiting goes on waiting") {
  const Played siege = valued({{"hold @ A9"}, {"human @ A1"}, rows_of(9, "..."), 20, {}, "B1"});
  CHECK(siege.story().find("melee") == std::string::npos);
  CHECK(siege.ending().outcome == Outcome::b_win);
}

TEST_CASE("a phrase that the tactics have never heard of steers them") {
  const auto target_with = [](const std::string& phrase) {
    const Scene scene{{"longbow hold odd @ C5"},
                      {"hold orc @ B1", "hold dwarf @ D1"},
                      rows_of(5, "....."),
                      1,
                      {"qualities.odd.effects='" + phrase + "'"}};
    return valued(scene).story();
  };
  CHECK(target_with("+6 damage against orc") == "0 shot 1");
  CHECK(target_with("+6 damage against dwarf") == "0 shot 2");
  CHECK(target_with("+9 attack against dwarf; inflicts bleeding against dwarf") == "0 shot 2");
}

TEST_CASE("a unit with a bonus for flanking joins a friend's fight") {
  const auto story = [](const std::string& phrase) {
    return valued({{"hold @ A2", "odd @ C3"},
                   {"hold heavy @ A1", "hold health_left=3 @ E1"},
                   rows_of(3, "....."),
                   1,
                   {"qualities.odd.effects='" + phrase + "'"}})
        .story();
  };
  CHECK(story("+30 damage while flanking") == Has{"1 melee 2"});
  CHECK(story("+1 morale while flanking") == Has{"1 melee 3"});
}

TEST_CASE("a stance is obeyed, and without one a unit decides for itself") {
  const auto archer = [](const std::string& stance) {
    return valued({{stance + " longbow @ K1"}, {"hold @ Z1", "human @ N1"}, lane}).story();
  };
  CHECK(archer("").starts_with("0 shot 2, 0 back"));
  CHECK(archer("skirmish").starts_with("0 shot 2, 0 back G1"));
  CHECK(archer("advance").find("0 back") == std::string::npos);
  CHECK(archer("hold").starts_with("0 shot 2, 2 advance"));

  const auto foot = [](const std::string& stance) {
    return valued({{stance + " human @ A1"}, {"hold @ U1"}, lane}).story();
  };
  CHECK(foot("advance") == "0 advance I1");
  CHECK(foot("run") == "0 run Q1");
  CHECK(foot("hold").empty());
  CHECK(valued({{"hybrid shortbow assault @ A1"}, {"hold @ F1"}, lane})
            .story()
            .starts_with("0 advance E1, 0 melee 1"));
}

TEST_CASE("an archer gets out of a melee that it would lose") {
  CHECK(valued({{"hold @ B5"}, {"longbow @ B4"}, rows_of(5, "...")}).story() == Has{"1 disengage"});
}

TEST_CASE("an archer that holds steps away from a harmless enemy, and shoots") {
  CHECK(valued(
            {{"hold damage=0 @ B7", "hold longbow @ B9"}, {"hold longbow @ B6"}, rows_of(9, "...")})
            .story() == Has{"2 shot"});
}

TEST_CASE("a unit does not chase a shooter that can outrun it, while another enemy is as near") {
  const auto column_of = [](const std::string& shooter) {
    return valued({{"advance @ P1"}, {"hold two_handed @ A1", shooter + " longbow @ AD1"}, lane})
        .tile_of(0);
  };
  CHECK(column_of("elf") == "H1");
  CHECK(column_of("human") == "X1");
}

TEST_CASE("units that heal their allies still fight") {
  const std::vector<std::string> army{"healer dwarf shield", "healer dwarf shield", "human",
                                      "human"};
  Stepped battle({army, army});
  CHECK_FALSE(battle.game.board.setup().appraisal.of(battle[0].kind).supports());
}

TEST_CASE("a raider goes for the shooter, where another would take the weaker enemy") {
  const auto story = [](const std::string& doctrine) {
    return valued({{"cavalry doctrine=" + doctrine + " @ B7"},
                   {"hold two_handed health_left=3 @ B5", "hold shortbow light @ B1"},
                   rows_of(7, "...")})
        .story();
  };
  CHECK(story("combined") == Has{"0 melee 1"});
  CHECK(story("raid") == Has{"0 melee 2"});
}

TEST_CASE("a garrison takes cover from arrows, unless they cannot hurt it") {
  const auto tile_of = [](const std::string& guard) {
    return valued({{"hold longbow @ B6", "hold @ A6"},
                   {guard + " doctrine=defend @ B2"},
                   "^../.../XXX/.../.../..."})
        .tile_of(2);
  };
  CHECK(tile_of("human") == "A1");
  CHECK(tile_of("heavy armor_tier=5 thick_hide construct") == "B2");
}

TEST_CASE("a guard stands behind the gate that a ram makes for, and stays in the breach") {
  Scene siege{{"mans=ram @ C8", "human @ A8", "human @ E8"},
              {"regular @ A1"},
              "...../...../##=##/" + rows_of(5, "....."),
              1,
              {},
              "E1"};
  CHECK(valued(siege).tile_of(3) == "C2");
  siege.map = "...../...../##~##/" + rows_of(5, ".....");
  siege.a = {"hold @ C5", "hold @ A8"};
  siege.rounds = 9;
  CHECK(valued(siege).tile_of(2) == "C3");
}

TEST_CASE("a guard keeps an attacker in the breach that it has taken") {
  const Played siege = valued({{"hold @ C5", "hold @ C7"},
                               {"regular @ A3"},
                               rows_of(4, ".....") + "/##~##/...../.....",
                               1,
                               {},
                               "E1"});
  CHECK(siege.tile_of(2) == "C4");
}

TEST_CASE("two breaches side by side are each a gap") {
  Stepped siege({{"human @ A4"}, {"human @ A1"}, "...../#=#=#/...../....."});
  grid::Gaps gaps(siege.game.board);
  for (const char* gate : {"B2", "D2"}) siege.game.board.set_structure_health(tile(gate), 0);
  CHECK(gaps.contain(tile("B2")));
  CHECK(gaps.contain(tile("D2")));
}

TEST_CASE("a garrison's shooter keeps behind its walls") {
  const Played siege = valued({{"hold @ C14", "hold mans=ram @ A14"},
                               {"longbow @ C2"},
                               "...../...../##=##/" + rows_of(11, "....."),
                               4,
                               {},
                               "A1"});
  CHECK(tile(siege.tile_of(2)).y < 2);
}

TEST_CASE("besiegers keep out of bowshot until their artillery has half made a breach") {
  const Played siege = valued({{"human @ A20", "artillery trebuchet @ C20"},
                               {"hold longbow @ C2"},
                               "...../...../##=##/" + rows_of(17, "....."),
                               4,
                               {},
                               "A1"});
  CHECK(siege.tile_of(0) == "A20");
}

TEST_CASE("a crew that shoots stays behind the shelter that it has set up") {
  const Played siege = valued({{"longbow carries=mobile_fortification @ C12"},
                               {"hold longbow @ C2"},
                               rows_of(12, "....."),
                               5});
  CHECK(siege.story() == Has{"0 put_down C12"});
  CHECK(siege.tile_of(0) == "C12");
}

TEST_CASE("a siege attacker with no room at the gate starts on the wall") {
  CHECK(valued({{"mans=ram @ B3", "siege_attacker @ B4"}, {"hold @ B1"}, ".../#=#/.../..."})
            .story() == Has{"1 melee wall"});
}

TEST_CASE("a ram stays at its work, and starts on the wall if the breach is guarded") {
  const std::string map = "...../...../##=##/...../.....";
  CHECK(valued({{"mans=ram @ C4"}, {"hold longbow @ C1"}, map, 2, {}, "A1"}).story() ==
        "0 melee gate, 0 melee gate");
  CHECK(valued({{"mans=ram @ A4"}, {"hold @ C3"}, "...../...../##~##/...../.....", 1, {}, "C1"})
            .story() == "0 melee wall");
}

TEST_CASE("a defender stands on an objective that the enemy could reach, however it is shot at") {
  const Played last({{"hold @ C9", "hold longbow @ C5"},
                     {"health_left=3 @ B1"},
                     "^..../" + rows_of(8, "....."),
                     1,
                     {},
                     "C1"},
                    {}, Doctrine::combined);
  CHECK(last.tile_of(2) == "C1");
}

TEST_CASE("a unit that crumbles away at once can still be valued") {
  const Scene scene{{"advance damage=1 @ A1"},
                    {"brittle health=2 health_left=1 @ B1"},
                    lane,
                    1,
                    {"qualities.brittle.effects='crumbles 1000'"}};
  CHECK(valued(scene).story().starts_with("0 melee 1"));
}

TEST_CASE("an idle unit faces the threat") {
  const Played played =
      valued({{"hold @ A1"}, {"hold @ E1", "hold longbow @ A9"}, rows_of(9, ".....")});
  CHECK(played.facing_of(0) == Edge::east);
  CHECK(played.facing_of(1) == Edge::west);
}

TEST_CASE("a unit whose way to one enemy is barred makes for another") {
  const std::string open(18, '.');
  const std::string map = rows_of(13, open) + "/XXXXX" + open.substr(5) + '/' + open;
  CHECK(valued({{"shortbow @ C15"}, {"hold @ C1", "hold @ R15"}, map, 6}).story() == Has{"0 shot"});
}

TEST_CASE("a unit keeps to a long way round at its full pace") {
  const std::string open(150, '.');
  const std::string map = open + '/' + std::string(149, 'X') + "./" + open;
  // It is 299 steps to the tile beside its enemy: 37 turns of two moves, and a move with a blow.
  for (const Doctrine doctrine : {Doctrine::nearest, Doctrine::combined}) {
    const auto story = [&](int rounds) {
      return Played({{"advance @ A1"}, {"hold @ A3"}, map, rounds}, {}, doctrine).story();
    };
    CHECK(story(37).ends_with("0 advance E3"));
    CHECK(story(38) == Has{"0 advance B3, 0 melee 1"});
  }
}

TEST_CASE("deployment mans a gap, and puts a support unit behind and a shooter in cover") {
  Scene scene{{"human", "longbow"},
              std::vector<std::string>(4, "human"),
              rows_of(6, ".......") + "/XXXXX.X/" + rows_of(2, ".......")};
  scene.terms.distance = 3;
  CHECK(valued(scene).start_of(0) == "F7");
  CHECK(valued(scene).start_of(1) == "F8");

  const Played drums = valued({{"damage=0 drums", "human", "human"},
                               {"human"},
                               "",
                               1,
                               {"qualities.drums.effects='allies within 4: +2 damage'"}});
  CHECK(tile(drums.start_of(0)).y == tile(drums.start_of(1)).y + 1);

  const Scene wood{{"longbow"}, {"longbow"}, ".../.../.../.../^.."};
  CHECK(valued(wood).start_of(0) == "A5");
  CHECK(Played(wood).start_of(0) == "B5");
}

}  // namespace
}  // namespace sandtable::test
