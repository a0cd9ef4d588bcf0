#include <map>

#include <doctest/doctest.h>

#include "base/text.hpp"
#include "study/formats/toml_out.hpp"
#include "study/schema/resolved.hpp"
#include "support/files.hpp"
#include "support/support.hpp"

namespace sandtable::test {
namespace {

std::string effects_of(const Unit& unit) {
  std::vector<std::string> phrases;
  for (const Effect& effect : unit.effects)
    phrases.push_back(effect.source + ": " + to_string(effect));
  return join(phrases, "; ");
}

TEST_CASE("like copies effects, and a key that is given replaces the copy") {
  const Study study = parse_study(R"([qualities]
    venom = {like = "sting", cost = 9}
    sting = {attack = 1, effects = "heals 1; +1 damage"}
    dull = {like = "sting", effects = []}
    regeneration = {like = "regeneration", tier = 1}
    [ancestries]
    troll = {like = "ogre", effects = ["extra attack"], cost = 500, level = 2, av = 1.5}
    whelp = {like = "troll", qualities = "regeneration"}
    [units]
    a.qualities = "venom, dull"
    b.ancestry = "whelp")");
  CHECK(effects_of(study.units[0]) == "venom: heals 1; venom: +1 damage");
  CHECK(study.units[0].melee->attack == 2 + 1 + 1);
  CHECK(effects_of(study.units[1]) == "whelp: extra attack; regeneration: heals 3 unless burning");
  CHECK(study.units[1].cost == 5'500);
  CHECK(study.units[1].unit_strength == 7);  // 25 troops / 50 + (3 + 2) + 1.5
  CHECK(error_in("qualities = {x.like = 'y', y.like = 'x'}") == Has{"makes a cycle"});
}

TEST_CASE("a study's own names win over the library's and over other games' words") {
  const Study study = parse_study(R"(qualities = {poison.damage = 1, wall.defense = 1}
    ancestries = {undead.like = "skeleton", archer.like = "elf"}
    rules.d20.veterancy.green = {tier = 1, attack = -1})");
  CHECK(effects_of(unit("poison", study.rules)).empty());
  CHECK(study.notes.front() == Has{"replaces the ready trait"});
  CHECK(unit("shield wall", study.rules).defense == 12 + 2 + 1);
  CHECK(unit("undead frenzy", study.rules).build.ancestry == "undead");
  CHECK(unit("archers", study.rules).build.ancestry == "archer");
  CHECK(unit("green", study.rules).melee->attack == 1);
  CHECK(unit("recruit", study.rules).melee->attack == 2);
  CHECK(unit("shield wall").qualities == std::vector<std::string>{"shield_wall"});
}

TEST_CASE("wounds are a number or a share, and one gives the other") {
  const auto left = [](const std::string& words) {
    const Unit hurt = unit("health=48 unit_strength=16 " + words);
    return std::pair(hurt.health_left(), hurt.strength_left());
  };
  CHECK(left("health_left=22") == std::pair(22, 8));
  CHECK(left("health_left=45%") == std::pair(22, 8));
  CHECK(left("health_left=43.75%") == std::pair(21, 7));
  CHECK(left("strength_left=5") == std::pair(15, 5));
  CHECK(left("strength_left=100% health_left=1") == std::pair(1, 16));
  CHECK(error_in("units.u.health_left = 16") == Has{"from 1 to the unit's full 15"});
  for (const char* bad : {"0", "0.5", "'0%'", "'101%'", "'half'"})
    CHECK(error_in(std::string("units.u.health_left = ") + bad) == Has{"\"45%\""});
}

TEST_CASE("final numbers replace all that a build adds up to") {
  const Unit given = unit(
      "elite hybrid shield longbow heavy attack=3 ranged_attack=7 damage=4 defense=11 health=20 "
      "morale=1 movement=6 increment=3 cost=10 upkeep=0 strength_rating=9 unit_strength=2");
  CHECK(std::vector{given.melee->attack, given.ranged->attack, given.melee->damage,
                    given.ranged->damage, given.defense, given.defense_against_shots, given.health,
                    given.morale, given.movement, given.reach, given.strength_rating,
                    given.unit_strength} == std::vector{3, 7, 4, 4, 11, 11, 20, 1, 6, 15, 9, 2});
  CHECK(std::pair(given.cost, given.upkeep) == std::pair<Gold, Gold>(10, 0));
  CHECK(error_in("units.u.increment = 2") == Has{"does not shoot"});
}

TEST_CASE("a study with effects reads back from its resolved form") {
  for (const Study& study :
       {load_study(source_path("tests/reference/effects-bestiary.toml")),
        parse_study(
            "rules.d20.room = 2\nunits.u = {qualities = 'night_hunters, poison', attack = 1}")}) {
    const Node tree = study_tree(study);
    CHECK((flatten(study_tree(parse_study(to_toml(tree, [](auto&&...) { return ""; })))) ==
           flatten(tree)));
  }
}

TEST_CASE("hints offer near misses alone, and say where a thing belongs") {
  const std::string army = "units.u = {}\narmies.host.units = 'u'\n";
  for (const auto& [study, hint] : std::map<std::string, std::string>{
           {"units.u.wounds = 3", "begins wounded with health_left"},
           {"units.u.poison = true", R"(qualities = ["poison"])"},
           {"qualities.q.poison = 2", "effects = ["},
           {"ancestries.orc.heals = 2", "effects = ["},
           {"units.u.effects = 'heals 1'", "give it to an ancestry"},
           {"units.u.qualities = 'pikes'", "pikes = true"},
           {"units.u.armor = 'shield'", R"(melee = "shield")"},
           {"units.u.room = 3", "[[matchups]]"},
           {"units.u.amror = 'light'", R"(did you mean "armor"?)"},
           {army + "armies.all.units = 'host'", "is an army"},
           {army + "loadouts.opponents = 'host'", "is an army"},
           {army + "matchups = [{a = 'u', b = 'orc'}]", "is an ancestry"},
           {army + "matchups = [{a = 'u', b = 'u', setting = 'night'}]",
            R"(settings = ["night"])"}}) {
    CHECK(error_in(study) == Has{hint});
  }
  for (const char* study :
       {"units.u.banana = 1", "units.u.ancestry = 'beholder'", "units.u.stance = 'flee'"})
    CHECK(error_in(study).find("did you mean") == std::string::npos);
}

TEST_CASE("only a number that is written as thousands might be is ambiguous") {
  for (const char* number : {"+2.00", "0.2e+1", "2.0e0", "20e-1", "2.0000", "2.00 # 2.000"})
    CHECK(parse_study(std::string("units.u.level = ") + number).units[0].build.level == Decimal(2));
  CHECK(parse_study("units.u = {level = 1.0e+1}").units[0].build.level == Decimal(10));
  CHECK(error_in("# a\nunits.'é' = {level = 2.000}") == Has{"is ambiguous"});
}

}  // namespace
}  // namespace sandtable::test
