#include "rules/d20/scripted.hpp"

namespace sandtable::test {
namespace {

int damage(const Setup& setup, int face) {
  return blow_number(0, scripted(setup, {{face, 20, 1}})).struck.damage;
}

Ending ending(const Setup& setup, int face, int morale) {
  return scripted(setup, {{face, morale, 1}}).ending;
}

TEST_CASE("each row of the attack table, at both of its ends") {
  const Setup strong{"veteran", "human"};  // +8 for 5, against 12
  CHECK(damage(strong, 20) == 10);
  CHECK(damage(strong, 19) == 7);
  CHECK(damage(strong, 14) == 7);
  CHECK(damage(strong, 13) == 5);
  CHECK(damage(strong, 4) == 5);
  CHECK(damage(strong, 3) == 2);
  const Setup weak{"two_handed", "heavy"};  // +2 for 5, against 18
  CHECK(damage(weak, 6) == 2);
  CHECK(damage(weak, 5) == 0);
}

TEST_CASE("a natural 20 always hits, and a natural 1 is not special") {
  CHECK(damage({"human", "hero shield heavy"}, 20) == 6);
  CHECK(damage({"hero", "human"}, 1) == 9);
}

TEST_CASE("a critical does at least 1, before damage reduction") {
  const std::vector<std::string> harmless{"ancestries.elf.damage=0", "ancestries.elf.attack=10"};
  CHECK(damage({"elf", "human", 1, 1, harmless}, 20) == 1);
  CHECK(damage({"elf", "human", 1, 1, harmless}, 12) == 1);
  CHECK(damage({"elf", "human", 1, 1, harmless}, 11) == 0);
  CHECK(damage({"elf", "light armor_tier=3", 1, 1, harmless}, 20) == 0);
}

TEST_CASE("damage reduction comes off last, unless the weapon's grade is high enough") {
  CHECK(damage({"weapon_tier=2", "light armor_tier=3"}, 20) == 5);
  CHECK(damage({"weapon_tier=2", "light armor_tier=4"}, 20) == 4);
  CHECK(damage({"weapon_tier=3", "light armor_tier=4"}, 20) == 8);
  CHECK(damage({"weapon_tier=4", "light armor_tier=5"}, 20) == 6);
  CHECK(damage({"weapon_tier=5", "light armor_tier=5"}, 20) == 14);
}

TEST_CASE("range costs 2 for each increment after the first") {
  const auto margin = [](int distance, const char* first_free) {
    const Setup setup{"longbow",
                      "hold",
                      distance,
                      1,
                      {std::string("rules.d20.first_increment_free=") + first_free}};
    return blow_number(0, scripted(setup, {{10, 20, 1}})).struck.margin;
  };
  CHECK(margin(2, "true") == 0);
  CHECK(margin(3, "true") == -2);
  CHECK(margin(10, "true") == -8);
  CHECK(margin(2, "false") == -2);
}

TEST_CASE("artillery hits or misses a tile, whatever stands on it") {
  const Setup setup{"hero ballista", "hero shield heavy armor_tier=3"};  // +19 for 11, against DR 1
  CHECK(damage(setup, 19) == 10);
  CHECK(damage(setup, 20) == 21);
  CHECK(damage({"ballista", "shield heavy"}, 6) == 5);
  CHECK(damage({"ballista", "orc"}, 5) == 0);
}

TEST_CASE("a hybrid's shield counts against melee only, and infantry's always") {
  CHECK(damage({"longbow", "shield shortbow"}, 10) == 3);
  CHECK(damage({"human", "shield shortbow"}, 10) == 1);
  CHECK(damage({"longbow", "shield"}, 10) == 1);
}

TEST_CASE("a diminished unit attacks and defends at -2") {
  const d20::Fight fight =
      scripted({"orc", "dwarf"}, {{20, 20, 1}, {10, 20, 1}, {10, 20, 1}, {10, 20, 1}});
  CHECK(blow_number(0, fight).struck.health == 8);
  CHECK(blow_number(1, fight).struck.margin == 10 + 2 - 2 - 10);
  CHECK(blow_number(3, fight).struck.margin == 10 + 2 - (13 - 2));
}

TEST_CASE("morale is checked after damage that leaves a unit diminished") {
  CHECK(ending({"orc", "human"}, 20, 14) == Ending{Outcome::a_win, 1, {{0, 8}}, {{15, 7}}});
  CHECK(ending({"orc", "human"}, 20, 15).outcome == Outcome::stalemate);
  CHECK(ending({"human", "human"}, 20, 1).outcome == Outcome::stalemate);
  CHECK(ending({"orc", "fearless"}, 20, 1).outcome == Outcome::stalemate);
  CHECK(ending({"orc", "longbow"}, 20, 19).outcome == Outcome::a_win);
  CHECK(ending({"orc", "human", 1, 1, {"rules.d20.morale_dc=10"}}, 20, 5).outcome ==
        Outcome::stalemate);
  CHECK(ending({"hero", "fearless"}, 20, 20) == Ending{Outcome::a_win, 1, {{0, 15}}, {{75, 0}}});
}

TEST_CASE("a miss draws no morale check") {
  const std::vector<D20Faces<int>> script{{20, 20, 1}, {1, 20, 1}, {1, 20, 1}, {1, 1, 1}};
  CHECK(scripted({"orc", "heavy"}, script).ending.outcome == Outcome::stalemate);
}

TEST_CASE("a natural 20 passes morale only by its switch") {
  CHECK(ending({"orc", "conscript goblin"}, 20, 20).outcome == Outcome::a_win);
  const Setup lenient{"orc", "conscript goblin", 1, 1, {"rules.d20.natural_20_passes_morale=true"}};
  CHECK(blow_number(0, scripted(lenient, {{20, 20, 1}})).struck.out == false);
}

TEST_CASE("shattered artillery is pursued by an engaged enemy only") {
  CHECK(ending({"human", "veteran ballista"}, 19, 1).outcome == Outcome::stalemate);
  CHECK(ending({"goblin", "ballista"}, 20, 1).lost[Side::b] == 8);
  CHECK(ending({"goblin shortbow", "ballista"}, 20, 1).lost[Side::b] == 4);
}

}  // namespace
}  // namespace sandtable::test
