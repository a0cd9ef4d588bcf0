#include "support/sheets.hpp"

namespace sandtable::test {
namespace {

TEST_CASE("a monster's damage dice are rolled, and its hit dice are their mean") {
  const Study study = case_sheet("monster-and-dice.csv");
  CHECK(names_in(study) == "Bog hound, Cairn giant");
  CHECK(study.units[0].build == unit("defense=12 health=11 attack=3 damage=1d6+1").build);
  CHECK(study.units[1].build == unit("defense=14 health=59 attack=6 damage=2d8+4").build);
  const Study boss = from_sheet("Creature,AC,HP,Damage\nBoss,17,6d6,9 (1d6)");
  CHECK(boss.units[0].build == unit("defense=17 health=21 damage=9").build);
  CHECK(notes_in(boss) == Has{R"x("6d6" as 21; "9 (1d6)" as 9. Hit dice count as their mean)x"});
}

TEST_CASE("a stat block's glosses are passed over, unless they may be the number") {
  CHECK(from_sheet("Creature,AC,HP,Damage\nBoss,17 (chain shirt),21 (6d6),5 (1d6 + 2) slashing")
            .units.at(0)
            .build == unit("defense=17 health=21 damage=1d6+2").build);
  for (const std::string cells : {"13 (16 with shield),9,1", "13,21 (45),1",
                                  "13,9,5 (1d6+2) plus 7 (2d6) fire", "13,9,1d6+1d4"})
    CHECK(sheet_error("Creature,AC,HP,Damage\nBoss," + cells) ==
          Has{cells.starts_with("13,9") ? "must be dice" : "must be a whole number"});
}

TEST_CASE("a kind of creature is a ready trait, or else a bare tag") {
  const Study study = case_sheet("creature-type.csv");
  const Unit& wolf = study.units[0];
  const Unit& knight = study.units[1];
  CHECK(std::vector{wolf.health, knight.health} == std::vector{11, 45});
  CHECK(std::vector{wolf.build.type, knight.build.type} == std::vector(2, UnitType::infantry));
  CHECK(wolf.qualities == std::vector<std::string>{"beast"});
  CHECK(wolf.effects.empty());
  CHECK(knight.effects.size() == unit("undead").effects.size());
  CHECK(notes_in(study) == Has{R"(left out: the column "Str")"});
  CHECK(notes_in(study) == Has{R"("Undead" as the trait undead with its effects)"});

  const Study more =
      from_sheet("Monster,Type,Traits\nA,Medium humanoid (goblinoid),brace\nB,Shadowspawn,");
  CHECK(more.units[0].build.armor == "unarmored");
  CHECK(more.units[0].qualities == std::vector<std::string>{"brace", "humanoid"});
  CHECK(more.units[1].qualities == std::vector<std::string>{"shadowspawn"});
  CHECK(sheet_error("Monster,Type\nA,Beast\nB,Cavalery") == Has{R"(did you mean "cavalry"?)"});
  CHECK(sheet_error("Monster,Type\nA,Beast\nB,Cavalry\nC,Chariots") ==
        Has{R"("Chariots": unknown word)"});
}

TEST_CASE("a study may give effects to a sheet's tag, or aim them at it") {
  const Scratch folder;
  folder.write("monsters.csv", "Monster,Type\nWolf,Beast");
  const Study study = load_study(folder.write("s.toml", R"(include = "monsters.csv"
    qualities = {beast = {morale = 2}, hunters = {effects = ["+2 damage against beast"]}})"));
  CHECK(study.units.at(0).morale == unit("human").morale + 2);
}

TEST_CASE("current and maximum health give a wounded unit") {
  for (const char* sheet : {"Name,Current HP,Max HP\nA,21,45", "Name,HP,Max HP\nA,21,45",
                            "Name,HP (max),HP (now)\nA,45,21", "Name,Life,Life left\nA,45,21",
                            "Name,HP,Max\nA,21,45", "Name,HP,Current\nA,45,21", "Name,HP\nA,21/45",
                            "Name,Atk,Dmg,Def,HP,Mor,Mov\nA,1,1,10,21 / 45,1,4"}) {
    const Unit hurt = from_sheet(sheet).units.at(0);
    CHECK(std::vector{hurt.health, hurt.health_missing} == std::vector{45, 24});
  }
  CHECK(sheet_error("Unit,HP,Max HP\nA,21/45,50") == Has{"another cell of the row gives"});
}

}  // namespace
}  // namespace sandtable::test
