#include "game/choice.hpp"
#include "support/support.hpp"

namespace sandtable::test {
namespace {

const Tags three_and_twelve{{{3, 12}}};

std::string respelled(std::string_view words) {
  std::string text;
  const std::string error =
      error_of([&] { text = words_of(parse_choice(words, three_and_twelve), three_and_twelve); });
  return text.empty() ? error : text;
}

TEST_CASE("an action may be typed as people would, and has one standard spelling") {
  CHECK(respelled("A1 Attacks B12 from c4") == "a1 attack b12 from C4");
  CHECK(respelled("  b2 lets go ") == "b2 let go");
  CHECK(respelled("a3 moves to B2, facing West") == "a3 move to B2 facing west");
  CHECK(respelled("a1 uses Dragonfire on b2 from B2") == "a1 use dragonfire on b2 from B2");
  CHECK(respelled("a1 pursues with a2 a3") == "a1 pursue with a2 a3");
  CHECK(respelled("a1 batters b2 anyway") == "a1 batter B2 anyway");
  CHECK(respelled("End turn") == "end");
}

TEST_CASE("no part of an action is passed over") {
  CHECK(respelled("a4 stay") == Has{"from a1 to a3, and from b1 to b12"});
  CHECK(respelled("a1 atack b1") == Has{"did you mean \"attack\"?"});
  CHECK(respelled("a1 attack") == Has{"its target is missing"});
  CHECK(respelled("a1 attack b1 facing north") == Has{"\"facing\" has no place"});
  CHECK(respelled("a1 move to C4 to C5") == Has{"\"to\" has no place"});
  CHECK(respelled("a1 stay to C4") == Has{"goes nowhere"});
  CHECK(respelled("a1 move") == Has{"a tile are missing"});
  CHECK(respelled("end a1") == Has{"nothing follows"});
  CHECK(respelled("") == Has{"it is empty"});
}

}  // namespace
}  // namespace sandtable::test
