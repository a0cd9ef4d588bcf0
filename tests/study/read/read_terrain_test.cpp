#include <doctest/doctest.h>

#include "analysis/idleness.hpp"
#include "study/brief.hpp"
#include "support/support.hpp"

namespace sandtable::test {
namespace {

std::string study_on(const std::string& row, const std::string& terrain) {
  return "systems = ['d20']\n[terrain]\n" + terrain +
         "\n[units]\nfoot = {}\n[armies]\nx.units = 'foot'\ny.units = 'foot'\n[[matchups]]\na = "
         "'x'\nb = 'y'\nmap = ['...', '" +
         row + "', '...']\n";
}

TEST_CASE("a terrain needs only its letter, which wins over a ready one") {
  const Study study = parse_study(study_on("hWl", "hedge.letter = 'H'\nlava.letter = 'L'"));
  CHECK(study.matchups[0].field->map[1] == "HWL");
  CHECK(study.rules.terrain.at("hill").letter.empty());
  CHECK(study.rules.terrain.at("hedge").can_be_entered);
  CHECK_FALSE(study.rules.terrain.at("hedge").blocks_sight);
  CHECK(parse_study(study_on("hH.", "hedge.letter = 'h'")).matchups[0].field->map[1] == "hH.");
}

TEST_CASE("a study's terrain is written as it was read") {
  const Study study =
      parse_study(study_on("PMW",
                           "palisade = { like = 'wall', letter = 'P' }\nmarsh = { like = 'cover' "
                           "}\nwoods.blocks_sight = false\nhedge.letter = 'H'"));
  const Rules again = parse_study(brief_toml(study)).rules;
  CHECK(again.terrain.at("palisade").structure == Barrier::wall);
  CHECK(again.terrain.at("marsh").is_cover);
  CHECK(again.terrain.at("marsh").letter == "M");
  CHECK_FALSE(again.terrain.at("marsh").cost);
  CHECK_FALSE(again.terrain.at("woods").blocks_sight);
  CHECK(again.terrain.at("woods").is_difficult);
  CHECK(again.terrain.at("hill").letter.empty());
}

TEST_CASE("bad terrain names its line") {
  CHECK(error_in(study_on("...", "lava.letter = 'L'\nlake.letter = 'L'")) ==
        Has{":4: terrain.lake.letter = \"L\": is also the letter of lava, at study:3"});
  CHECK(error_in(study_on("...", "lava.cost = 2")) == Has{":3: terrain.lava: needs its letter"});
  CHECK(error_in(study_on("...", "lava.letter = 'LV'")) == Has{"one plain letter"});
  CHECK(error_in(study_on("...", "lava = { letter = 'L', barred_to = 'cavalri' }")) ==
        Has{"did you mean \"cavalry\""});
  CHECK(error_in(study_on("...", "lava = { letter = 'L', effects = '+1 attack once' }")) ==
        Has{"takes no limit"});
  CHECK(error_in(study_on("...", "open.can_enter = false")) ==
        Has{"every unit must be able to enter it"});
  CHECK(error_in(study_on(".Q.", "")) == Has{"B2 is no terrain"});
}

TEST_CASE("a phrase or an order that the field and the armies rule out draws a note") {
  const auto note_on = [](const std::string& row) {
    return idle_in_matchups(parse_study(study_on(row, ""),
                                        {"qualities.ranger.effects='+2 attack while in_woods'",
                                         "units.foot={qualities='ranger', targets='cavalry'}"}))
        .value_or("");
  };
  CHECK(note_on("...") == Has{"ranger"});
  CHECK(note_on(".W.").find("ranger") == std::string::npos);
  CHECK(note_on(".W.") == Has{"targets"});
}

}  // namespace
}  // namespace sandtable::test
