#include "rules/d20/scripted.hpp"

namespace sandtable::test {
namespace {

std::string story(const Setup& setup, const std::vector<D20Faces<int>>& script = {}) {
  return story_of(scripted(setup, script));
}

constexpr D20Faces<int> hit{15, 20, 1};

TEST_CASE("step 1: an engaged unit makes a melee attack, and artillery does nothing") {
  CHECK(story({"human", "longbow"}) == "a melee, b retaliation, b melee, a retaliation");
  CHECK(story({"human", "ballista"}) == "a melee, b pinned");
  CHECK(blow_number(1, scripted({"human", "longbow"})).struck.margin == 1 + 2 - 10 - 12);
  CHECK(blow_number(1, scripted({"human", "dual_wield longbow"})).struck.margin == 1 + 4 - 12);
}

TEST_CASE("step 2: a unit within reach attacks, and a shot engages nobody") {
  CHECK(story({"thrown", "thrown"}) == "a shot, b shot");
  CHECK(story({"light_crossbow", "hold", 5, 2}) == "a shot, b hold, a reload, a shot, b hold");
}

TEST_CASE("step 2: a skirmisher steps back after a shot that needed no reload") {
  CHECK(story({"longbow skirmish", "hold", 3, 3}) ==
        "a shot, a back 4, b hold, a shot, a back 3, b hold, a shot, b hold");
  CHECK(story({"heavy_crossbow skirmish", "hold", 3, 2}) ==
        "a shot, a back 4, b hold, a reload, a shot, b hold");
  CHECK(story({"ballista skirmish", "hold", 3}) == "a shot, b hold");
}

TEST_CASE("step 3: an empty crossbow out of reach reloads and advances, unless it holds") {
  CHECK(story({"light_crossbow", "longbow skirmish", 5, 2}) ==
        "a shot, b shot, b back 4, a reload, a advance 4, b shot, b back 4");
  CHECK(story({"light_crossbow hold", "longbow skirmish", 5, 2}) ==
        "a shot, b shot, b back 4, a reload, b shot, b back 1");
}

TEST_CASE("step 4: artillery moves or shoots") {
  CHECK(story({"ballista", "hold", 13, 3}) ==
        "a advance 2, b hold, a advance 1, b hold, a shot, b hold");
}

TEST_CASE("step 5: a unit that can close in one move does, and attacks") {
  CHECK(story({"human", "ballista", 5}) == "a advance 4, a melee, b pinned");
  CHECK(story({"shortbow", "hold", 9}) == "a advance 4, a shot, b hold");
  CHECK(story({"hybrid longbow assault", "ballista", 5}) == "a advance 4, a melee, b pinned");
  CHECK(story({"longbow assault", "hold", 5}) == "a shot, b hold");
}

TEST_CASE("step 6: a holding unit waits, and two of them wait to the end") {
  CHECK(story({"hold brace", "hold", 2}) == "a brace, b hold");
  CHECK(scripted({"hold", "hold", 2, 100}).ending ==
        Ending{Outcome::stalemate, 100, {}, {{15, 15}}});
}

TEST_CASE("step 7: a run covers four moves, or three in heavy armor, and costs defense") {
  CHECK(story({"run", "heavy run", 40}) == "a run 16, b run 6");
  CHECK(story({"run", "ballista", 9}) == "a advance 8, b shot");
  const d20::Fight fight = scripted({"run", "human", 10, 2});
  CHECK(blow_number(0, fight).struck.margin == 1 + 2 - (12 - 2 - 1));
  CHECK(blow_number(0, fight).blow.morale_face == 20 - (5 - 2));
  CHECK(blow_number(1, fight).struck.margin == 1 + 2 - 1 - 12);
  CHECK(blow_number(3, fight).struck.margin == 1 + 2 - (12 - 1));
}

TEST_CASE("step 8: otherwise it advances two moves") {
  CHECK(story({"human", "dwarf", 30}) == "a advance 8, b advance 6");
}

TEST_CASE("a charge has +2 and advantage, and -2 defense until the next turn") {
  const D20Faces<int> faces{5, 20, 9};
  const d20::Fight fight = scripted({"charge", "human", 2, 2}, std::vector(6, faces));
  CHECK(blow_number(0, fight).struck.margin == 9 + 2 + 2 - 12);
  CHECK(blow_number(2, fight).struck.margin == 5 + 2 - (12 - 2));
  CHECK(blow_number(3, fight).struck.margin == 5 + 2 - 12);
  CHECK(blow_number(5, fight).struck.margin == 5 + 2 - 12);
  CHECK(blow_number(0, scripted({"charge", "human"}, {faces})).struck.margin == 5 + 2 - 12);
}

TEST_CASE(
    "a braced unit has +2 defense, and retaliates with advantage against cavalry or a charge") {
  const auto against = [](const char* enemy) { return scripted({"hold brace", enemy, 2}); };
  CHECK(blow_number(0, against("human")).struck.margin == 1 + 2 - 14);
  CHECK(!blow_number(1, against("human")).blow.advantage);
  CHECK(blow_number(1, against("cavalry")).blow.advantage);
  CHECK(blow_number(1, against("charge")).blow.advantage);
}

TEST_CASE("cavalry that hits steps back, unless it holds or the target shoots") {
  CHECK(story({"cavalry", "hold"}, {hit}) == "a melee, b retaliation, a back 1, b hold");
  const std::string stays = "a melee, b retaliation, b melee, a retaliation";
  CHECK(story({"cavalry", "hold"}) == stays);
  CHECK(story({"cavalry hold", "hold"}, {hit}) == stays);
  CHECK(story({"cavalry", "longbow"}, {hit}) == stays);
  CHECK(story({"cavalry", "hold", 1, 1, {"rules.d20.cavalry_escapes_retaliation=true"}}, {hit}) ==
        "a melee, a back 1, b hold");
}

TEST_CASE("a retaliation can end the duel, and a beaten unit makes none") {
  CHECK(scripted({"human", "hero"}, {hit, {20, 20, 1}}).ending ==
        Ending{Outcome::b_win, 1, {{15, 3}}, {{0, 72}}});
  CHECK(story({"hero", "human"}, {{20, 20, 1}}) == "a melee");
}

}  // namespace
}  // namespace sandtable::test
