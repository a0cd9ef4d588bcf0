#include <doctest/doctest.h>

#include "support/support.hpp"

namespace sandtable::test {
namespace {

std::string battle_with(const std::string& keys) {
  return "units = {foot = {}, bows = {type = 'ranged'}}\narmies.red.units = ['2 x "
         "foot']\narmies.blue.units = 'foot, bows'\n[[matchups]]\na = 'red'\nb = 'blue'\n" +
         keys;
}

}  // namespace

TEST_CASE("an army lists its units, with counts") {
  const Study study =
      parse_study(battle_with("map = '''\n . . ~\n\n . x .\n . . .'''\nb_at = 'a1, B1'"));
  CHECK(study.armies[0].units == std::vector<std::size_t>{0, 0});
  CHECK(study.matchups[0].field->map == std::vector<std::string>{"..~", ".X.", "..."});
  CHECK(study.matchups[0].field->places[Side::b] == std::vector<Tile>{{0, 0}, {1, 0}});
}

TEST_CASE("a battle that cannot be fought is refused, with the place") {
  const std::string map = "map = ['...', '.X.', '...']\n";
  CHECK(error_in(battle_with(map + "a_at = ['A3', 'A3']")) == Has{":8: "});
  CHECK(error_in(battle_with(map + "a_at = ['A3', 'A3']")) == Has{"A3"});
  CHECK(error_in(battle_with(map + "a_at = ['A3', 'B3']\nb_at = ['A1', 'B3']")) == Has{"B3"});
  CHECK(error_in(battle_with(map + "a_at = ['A3', 'D9']")) == Has{"D9 is off the map"});
  CHECK(error_in(battle_with(map + "a_at = ['A3', 'B2']")) == Has{"B2"});
  CHECK(error_in(battle_with(map + "a_at = ['A3']")) == Has{"a_at"});
  CHECK(error_in(battle_with("map = ['...', '..', '...']")) == Has{"row 2"});
  CHECK(error_in(battle_with("map = ['...', '.?.', '...']")) == Has{"B2"});
  CHECK(error_in(battle_with("map = ['.', '.']")) == Has{"fit"});
  CHECK(error_in(battle_with("map = ['...', '...', 'XXX', '...', '...']\nobjective = 'A1'")) ==
        Has{"objective"});
  CHECK(error_in(battle_with("map = ['...', '...', '###', '...', '...']\nobjective = 'A3'")) ==
        Has{"objective"});
  CHECK(error_in("armies.red.units = []") == Has{"armies.red: is empty"});
  CHECK(error_in("units.foot = {}\narmies.red.units = ['fot']") == Has{"did you mean \"foot\""});
  CHECK(error_in(
            "units.foot = {}\narmies.red.units = ['foot']\nmatchups = [{a = 'red', b = 'foot'}]") ==
        Has{"make an army of the one unit"});
}

TEST_CASE("likely slips in a campaign or a fighter are pointed out") {
  CHECK(error_in("units.foot = {}\ncampaign = {force = 'foot', treasury = 60.000}") ==
        Has{"is ambiguous"});
  CHECK(error_in("units.foot = {}\ncampaign = {force = 'foot', treasury = 60.0}") == "no error");
  CHECK(error_in("units.foot = {}\narmies.red.units = ['foot x 3']") == Has{"3 x archer"});
  const Study study = parse_study("fighters.ogre = {con = 14, aim = 'Arm'}");
  CHECK(study.fighters.front().aim == Location::arms);
  CHECK(study.notes.at(0) == Has{"con is a modifier"});
  CHECK(parse_study("units.foot = {}\narmies.red = {units = 'foot', retreat_by = 'units'}")
            .notes.at(0) == Has{"does nothing without retreat_at"});
}

}  // namespace sandtable::test
