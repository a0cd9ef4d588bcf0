#include <map>
#include <set>

#include <doctest/doctest.h>

#include "battle/scripted.hpp"
#include "engine/replay.hpp"

namespace sandtable::test {
namespace {

constexpr D20Faces<int> misses{-20, 20, -20};
constexpr D20Faces<int> hits{12, 20, 12};

int bonus_from(const std::string& source, const Modifiers& modifiers) {
  int sum = 0;
  for (const Modifier& modifier : modifiers) sum += modifier.reason == source ? modifier.amount : 0;
  return sum;
}

TEST_CASE("a bonus against one kind of unit finds only that kind in a mixed army") {
  const Scene scene{{"slayer", "slayer", "slayer"},
                    {"orc", "human", "dwarf"},
                    "",
                    30,
                    {"qualities.slayer.effects='+2 damage against orc; +3 roll against orc'"}};
  std::map<int, std::set<int>> bonuses;  // By target.
  for (int trial = 0; trial < 20; ++trial) {
    const Job job = job_in(scene);
    const Replay played = replay(job, trial);
    for (const grid::BattleLog::Round& round : std::get<grid::BattleLog>(played).rounds) {
      for (const grid::Event& event : round.events) {
        const auto* record = std::get_if<grid::BlowRecord>(&event);
        if (record != nullptr && record->striker.unit < 3)
          bonuses[record->target.unit].insert(record->exchange.blow.damage.hit - 3);
      }
    }
  }
  CHECK((bonuses == std::map<int, std::set<int>>{{3, {2}}, {4, {0}}, {5, {0}}}));

  bonuses.clear();
  const Replay in_line = replay(job_in(scene, System::us3d6), 0);
  for (const line::Comparison& pair : std::get<line::BattleLog>(in_line).comparisons) {
    const bool slayer_leads = pair.striker < 3;
    bonuses[slayer_leads ? pair.target : pair.striker].insert(
        bonus_from("slayer", pair.exchange.modifiers[slayer_leads ? Side::a : Side::b]));
  }
  CHECK((bonuses == std::map<int, std::set<int>>{{3, {3}}, {4, {0}}, {5, {0}}}));
}

TEST_CASE("an effect for allies reaches the others within its tiles, and two do not add up") {
  const auto attack_of_first = [](std::vector<std::string> army) {
    return bonus_from("commander",
                      Played({std::move(army), {"hold @ A1"}, "..../..../..../..../..../...."})
                          .blow(0)
                          .modifiers.attack);
  };
  CHECK(attack_of_first({"hold @ A2", "commander hold @ A4"}) == 1);
  CHECK(attack_of_first({"hold @ A2", "commander hold @ A5"}) == 0);
  CHECK(attack_of_first({"hold @ A2", "commander hold @ A4", "commander hold @ B3"}) == 1);
  CHECK(attack_of_first({"commander hold @ A2"}) == 0);
}

TEST_CASE("a healer heals its neighbours as their turns begin, even in a standoff") {
  const Played battle({{"hold health_left=9 @ A1", "hold healer @ B1"}, {"hold @ Z1"}, lane, 9});
  CHECK(battle.story() == "0 health 11, 0 health 13, 0 health 15");
  CHECK(battle.ending().cause == Stalemate::standoff);
  CHECK(battle[0].lost == 0);
}

TEST_CASE("a unit flanks when another of its side is engaged with its enemy") {
  const Played battle(
      {{"pack_tactics hold @ A2", "pack_tactics hold @ C2"}, {"hold @ B2"}, ".../.../..."});
  CHECK(battle.story().starts_with("0 melee 2, 1 melee 2"));
  CHECK(!battle.blow(0).blow.advantage);
  CHECK(battle.blow(1).blow.advantage);
}

TEST_CASE("terrain can be asked about, and ignored") {
  CHECK(Played({{"longbow hold @ A1"}, {"hold @ E1"}, "....^"}).story().empty());
  CHECK(Played({{"longbow hold sharpshooters @ A1"}, {"hold @ E1"}, "....^"}).story() ==
        "0 shot 1");
  CHECK(Played({{"woodcraft @ A1"}, {"hold @ L1"}, "~~~........."}).story() == "0 advance I1");

  const Played dug_in(
      {{"human @ A1"},
       {"hold dug @ B1"},
       ".^",
       1,
       {"qualities.dug.effects='+3 defense while in_cover; +9 defense while in_difficult'"}});
  CHECK(bonus_from("dug", dug_in.blow(0).modifiers.defense) == 3);
}

TEST_CASE("a broken unit bleeds before it can leave") {
  const Played battle({{"barbs @ A1"}, {"health_left=5 @ B1", "hold @ Z1"}, lane}, {{12, 1, 12}});
  CHECK(battle.story() == "0 melee 1, 1 health 0");
  CHECK(battle[1].fate == Fate::destroyed);
}

TEST_CASE("extra attacks stop when the target no longer stands, and structures get none") {
  CHECK(Played({{"multiattack @ A1"}, {"health_left=3 @ B1", "hold @ Z1"}, lane}, {hits}).story() ==
        "0 melee 1");
  CHECK(Played({{"multiattack siege_attacker @ A1"}, {"hold @ E1"}, ".#..."}, {misses}).story() ==
        "0 melee wall");
}

TEST_CASE("in 3d6 an effect with a limit counts in all of one round's comparisons") {
  const Replay played =
      replay(job_in({{"ambush unit_strength=99"}, {"unit_strength=50", "unit_strength=50"}, "", 2},
                    System::us3d6),
             0);
  std::vector<int> bonuses;
  for (const line::Comparison& pair : std::get<line::BattleLog>(played).comparisons)
    bonuses.push_back(
        bonus_from("ambush", pair.exchange.modifiers[pair.striker == 0 ? Side::a : Side::b]));
  CHECK(bonuses == std::vector{4, 4, 0, 0});
}

}  // namespace
}  // namespace sandtable::test
