#include <doctest/doctest.h>

#include "battle/scripted.hpp"

namespace sandtable::test {
namespace {

/// Whether one turn's two moves take it from A1 to that tile.
bool marches(const std::string& unit, const std::string& row, const char* to,
             const std::vector<std::string>& settings = {}) {
  return Stepped({{unit + " @ A1"}, {"hold @ T1"}, (row + lane).substr(0, 20), 1, settings})
      .foul_of(0, grid::Deed::wait, to)
      .empty();
}

TEST_CASE("a terrain has a cost, and may ease or bar the way") {
  CHECK(marches("human", ".MM", "E1"));
  CHECK_FALSE(marches("human", ".MM", "F1"));
  CHECK(marches("woodcraft", ".MM", "I1"));
  CHECK(marches("wader", ".MMW", "H1", {"qualities.wader.effects='ignores marsh'"}));
  CHECK_FALSE(marches("wader", ".MMW", "I1", {"qualities.wader.effects='ignores marsh'"}));
  CHECK(marches("human", "+", "M1"));
  CHECK_FALSE(marches("human", ".+", "J1"));
  CHECK_FALSE(marches("human", ".R", "C1"));
  CHECK(marches("swimmer", ".R", "B1"));
  CHECK(marches("flying", ".R", "C1"));
  CHECK_FALSE(marches("flying", ".R", "B1"));
  CHECK_FALSE(marches("artillery ballista", ".M", "B1"));
  CHECK_FALSE(marches("cavalry", ".L", "B1", {"terrain.ladder={letter='L', barred_to='Cavalry'}"}));
}

TEST_CASE("a terrain's effects are for the unit on it, which is then in it") {
  const auto attack_on = [](const std::string& row, const std::string& unit) {
    return sum_of(Played({{unit + " hold @ A1"},
                          {"hold @ B1"},
                          row,
                          1,
                          {"qualities.ranger.effects='+5 attack while in woods'"}})
                      .blow(0)
                      .modifiers.attack);
  };
  CHECK(attack_on("H..", "human") == 4);
  CHECK(attack_on("HH.", "human") == 2);
  CHECK(attack_on(".H.", "human") == 2);
  CHECK(attack_on("W..", "ranger") == 7);
  CHECK(attack_on("~..", "ranger") == 2);
  CHECK(Played({{"hold @ A1"},
                {"hold @ E1"},
                "L....",
                3,
                {"terrain.lava={letter='L', effects='bleeds 2'}"}})[0]
            .lost == 6);
}

TEST_CASE("archers take the hill, and nobody stays in lava") {
  const Played on_hill({{"longbow increment=10 @ C7"},
                        {"hold @ C1"},
                        "...../...../...../...../...../...../....H",
                        1},
                       {}, Doctrine::combined);
  CHECK(on_hill.story() == "0 advance E7, 0 shot 1");
  const Played in_lava({{"longbow @ C3"},
                        {"hold @ C1"},
                        "...../...../..L../.....",
                        1,
                        {"terrain.lava={letter='L', effects='bleeds 2'}"}},
                       {}, Doctrine::combined);
  CHECK(in_lava.tile_of(0) != "C3");
}

TEST_CASE("nobody is deployed, brought on or marched into lava by default") {
  const std::vector<std::string> lava{"terrain.lava={letter='L', effects='bleeds 20'}"};
  CHECK(Played({{"hold"}, {"hold"}, "..L../...../..L..", 2, lava}).ending().lost == BySide<int>{});
  CHECK(Played({{"hold arrives=1"}, {"hold"}, "...../...../..L..", 2, lava}).ending().lost ==
        BySide<int>{});
  CHECK(Played({{"advance @ A1"}, {"hold @ T1"}, "........L...........", 2, lava}, {},
               Doctrine::combined)
            .ending()
            .lost == BySide<int>{});
}

TEST_CASE("house rules of leaving a melee") {
  const auto story_with = [](const std::string& rule) {
    Stepped battle({{"human @ C1"}, {"hold @ D1"}, lane, 1, {"rules.d20.battle." + rule}});
    battle.game.board.unit(1).facing = Edge::east;
    REQUIRE(battle.foul_of(0, grid::Deed::melee, "C1", "D1").empty());
    const int after_attack = battle[0].health;
    REQUIRE(battle.foul_of(0, grid::Deed::wait, "A1").empty());
    return fmt::format("{} {}", after_attack, battle[0].began_with - battle[0].health);
  };
  // Its enemy then has a turn, and nothing in reach.
  CHECK(story_with("parting_attacks=true") == "15 3");
  CHECK(story_with("parting_attacks=false") == "15 0");
  CHECK(story_with("retaliates_to_flanks=true") == "12 6");
}

}  // namespace
}  // namespace sandtable::test
