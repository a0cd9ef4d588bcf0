#include "study/read/unit_words.hpp"
#include "support/support.hpp"

namespace sandtable::test {
namespace {

std::string understood(std::string_view words) { return words_of(unit(words).build); }

TEST_CASE("words come in any order, and the longest phrase wins") {
  CHECK(understood("heavy shield dwarf veteran") == "veteran dwarf infantry shield heavy");
  CHECK(understood("Elves, Heavy Crossbows, Light Armour") ==
        "recruit elf ranged heavy_crossbow light");
  CHECK(understood("Veterans Weapon and Shield weapon tier 3 hold") ==
        "veteran human infantry shield weapon_tier=3 hold");
  CHECK(understood("charge qualities=brace,fearless Armour-Tier=2 light") ==
        "recruit human infantry light armor_tier=2 charge brace fearless");
}

TEST_CASE("no word is swallowed by the one before it") {
  CHECK(unit("shield formation").unit_strength == 9);
  CHECK(understood("light armor tier 2") == "recruit human infantry light armor_tier=2");
}

TEST_CASE("a study's unit is found by its name before the name is read as words") {
  const Study study = parse_study("units.Orcs.veterancy = 'elite'");
  CHECK(units_named(study, {"orcs"}).front().health == 60);
  CHECK(units_named(study, {"orc level = 3"}).front().unit_strength == 5);
  CHECK(error_of([&] { units_named(study, {"Orks"}); }) == Has{"did you mean \"Orcs\""});
}

TEST_CASE("without a type the weapons decide") {
  CHECK(unit("longbow").build.type == UnitType::ranged);
  CHECK(unit("longbow shield").build.type == UnitType::hybrid);
  CHECK(unit("catapult").build.type == UnitType::artillery);
}

TEST_CASE("words that are unknown, doubled or ambiguous are refused") {
  CHECK(error_of([] { unit("vetran"); }) == Has{"did you mean \"veteran\""});
  CHECK(error_of([] { unit("orc elf"); }) == Has{"both give the ancestry"});
  CHECK(error_of([] { unit("orc tier 3"); }) == Has{"weapon_tier=3"});
  CHECK(error_of([] { unit("trops=3"); }) == Has{"did you mean \"troops\""});
  CHECK(error_of([] { unit(" "); }) == Has{"at least one word"});
  CHECK(error_of([] { unit("heavy", rules_with({"qualities.heavy.defense=1"})); }) ==
        Has{"could be the armor or qualities"});
}

}  // namespace
}  // namespace sandtable::test
