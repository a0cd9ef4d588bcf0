#include <doctest/doctest.h>

#include "analysis/idleness.hpp"
#include "support/support.hpp"

namespace sandtable::test {
namespace {

/// The note for a duel of `a` and `b`, without its opening words.
std::string idle_for(const char* system, const std::string& a, const std::string& b = "",
                     const std::string& more = "") {
  const std::optional<std::string> note =
      idle_in_matchups(parse_study("systems = '" + std::string(system) +
                                   "'\nsettings = 'night'\nqualities = {keen.attack = 10, tag = "
                                   "{}, hunter.effects = '+1 attack against tag'}\n" +
                                   "units = {a = {" + a + "}, b = {" + b + "}}\n" + more));
  return note ? note->substr(note->find(": ") + 2) : "";
}

TEST_CASE("what one system never reads is named") {
  CHECK(idle_for("3d6", "qualities = 'fearless, charge, keen', pikes = true") ==
        R"(in 3d6, fearless ("a"), charge ("a") and keen ("a"))");
  CHECK(idle_for("d20", "qualities = 'fearless, charge, keen', pikes = true") ==
        R"(in d20, pikes ("a"))");
  CHECK(idle_for("3d6", "health = 40", "health = 9") ==
        R"(in 3d6, the d20 stats given ("a" and 1 more))");
  CHECK(idle_for("d20, 3d6", "").empty());
}

TEST_CASE("a quality is idle if these fights give it no occasion") {
  CHECK(idle_for("d20", "qualities = 'brace'") == Has{"brace"});
  CHECK(idle_for("d20", "qualities = 'brace', stance = 'hold'").empty());
  CHECK(idle_for("d20", "qualities = 'hunter'") == Has{"hunter"});
  CHECK(idle_for("d20", "qualities = 'hunter'", "qualities = 'tag'").empty());
  CHECK(idle_for("d20", "qualities = 'night_hunters'") == Has{"night_hunters"});
  CHECK(idle_for("d20", "qualities = 'night_hunters'", "", "rules.setting = 'night'").empty());
  CHECK(idle_for("d20", "qualities = 'banner'") ==
        R"(in d20, "allies within 3: +2 morale" of banner ("a"))");
}

TEST_CASE("a battle gives more occasions than a duel") {
  const char* const on_a_map = "qualities = 'flying, pack_tactics, healer, brace'";
  CHECK(idle_for("d20", on_a_map) == Has{"flying"});
  CHECK(idle_for("d20", on_a_map, "",
                 "armies = {x.units = '2 x a', y.units = 'b'}\nmatchups = [{a = 'x', b = 'y'}]")
            .empty());
}

}  // namespace
}  // namespace sandtable::test
