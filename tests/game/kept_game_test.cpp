#include <random>

#include "game/table.hpp"
#include "study/formats/toml_out.hpp"
#include "study/schema/position_keys.hpp"

namespace sandtable::test {
namespace {

/// All that a position holds, with the outcome and who may act.
std::string state_text(const KeptGame& game) {
  Node tree;
  Writer writer(tree);
  write_position(writer, position_in(game.now()));
  return toml_value(tree) + to_csv(forces_table(game)) +
         std::string(game.now().outcome ? name_of(*game.now().outcome) : "");
}

TEST_CASE("only the dice that count are asked for, in the order of the table") {
  AtTheTable at({"units.orcs.health_left=8"});
  CHECK(at.say("a1 attack b1 from C3") == "d20 for a1's attack");
  CHECK(at.of("a1", "at") == "C4");
  CHECK(at.roll("10") == "d20 for b1's morale check");
  CHECK(at.roll("15") == "d20 for b1's attack");
  CHECK(at.roll("1").empty());
  CHECK(at.of("a1", "at") == "C3");
  CHECK(at.of("b1", "left") == "5");
  CHECK(at.of("b1", "engaged") == "a1");
  CHECK(words_of(at.game.entries().back(), at.game.tags()) == "a1 attack b1 from C3: 10 15 1");
}

TEST_CASE("a result will do for a roll, and a total for damage dice") {
  AtTheTable at({"units.spears.damage='2d6'", "units.spears.qualities='charge'"});
  CHECK(at.say("a1 attack b1 from C3: 3") == "d20 for a1's second attack die (advantage)");
  at.game.keep_first(1);
  CHECK(at.say("a1 attack b1 from C3: Hit") == "2d6 for a1's damage");
  CHECK(at.roll("4+5 fail").empty());
  CHECK(at.of("b1", "left") == "6");
  CHECK(at.of("b1", "state") == "broken");
  CHECK(at.game.entries().back().dice == std::vector<std::string>{"hit", "9", "fails"});
}

TEST_CASE("a roll that the die cannot show is refused, and changes nothing") {
  AtTheTable at({"units.spears.damage='2d6'"});
  REQUIRE(at.say("a1 attack b1 from C3") == "d20 for a1's attack");
  for (const char* wrong : {"21", "0", "-3", "1.5", "passes", "99999999999999999999"})
    CHECK(at.roll(wrong) == Has{"is no roll of d20, for a1's attack; that shows 1 to 20"});
  for (const char* wrong : {"12 1", "12 13", "12 7+1", "12 1+1+1"})
    CHECK(at.roll(wrong) == Has{"no roll of 2d6"});
  CHECK(at.roll("12 2 5 5") == Has{"it calls for 3 rolls, and \"5\" is one too many"});
  CHECK(at.say("a2 stay") == Has{"action 2 still waits for d20"});
  CHECK(at.game.entries().back().dice.empty());
}

TEST_CASE("an illegal action is refused with its rule, unless the game master overrules it") {
  AtTheTable at({"units.spears.movement=1"});
  CHECK(at.say("b1 stay") == "it is the other side's turn");
  CHECK(at.say("a2 attack b2 from D1") == "it cannot get that far");
  CHECK(at.say("a2 move to C2 anyway") ==
        Has{"it cannot stop there, and that cannot be overruled"});
  CHECK(at.say("a1 shoot b1 anyway") == Has{"it does not shoot, and that cannot be overruled"});
  CHECK(at.say("a2 attack b2 from D1 anyway: 12").empty());
  CHECK(at.of("b2", "left") == "12");
  CHECK(at.say("a2 attack b2") == "it has had its turn");
  CHECK(at.say("a2 attack b2 anyway: 12").empty());
  CHECK(at.of("b2", "left") == "9");
}

TEST_CASE("a unit gives up its move once another acts, and a turn can be ended early") {
  AtTheTable at({"armies.town.units='2 x bows'"});
  CHECK(at.say("a1 shoot b1: 12").empty());
  CHECK(at.of("a1", "may_act") == "true");
  CHECK(at.say("a2 shoot b1: 1").empty());
  CHECK(at.say("a1 move to A1") == "it has had its turn");
  CHECK(at.say("end").empty());
  CHECK(at.game.now().to_act == Side::b);
}

TEST_CASE("the game master can set anything by hand, within what a position allows") {
  AtTheTable at;
  REQUIRE(at.say("a1 attack b1 from C3: 1 1").empty());
  CHECK(at.say("set b1 health 4; b1 conditions fatigued, poisoned for 2 turns").empty());
  CHECK(at.of("b1", "left") == "4");
  CHECK(at.of("b1", "conditions") == "fatigued, poisoned for 2 turns");
  CHECK(at.of("a1", "may_act") == "false");
  CHECK(at.say("set b1 at A1; b2 health 0").empty());
  CHECK(at.of("a1", "engaged").empty());
  CHECK(at.of("b2", "state") == "destroyed");
  CHECK(at.say("set turn b").empty());
  CHECK(at.of("b1", "left") == "3");
  CHECK(at.say("set b2 fate standing; b2 at E5").empty());
  CHECK(at.of("b2", "at") == "E5");
  CHECK(at.say("set a1 at A1") == Has{"a tile holds one unit"});
  CHECK(at.say("set a1 health 99") == Has{"15 health at most"});
  CHECK(at.say("set a1 colour red") == Has{"unknown key"});
  CHECK(at.say("set a1") == Has{"sets nothing"});
}

TEST_CASE("in 3d6 the sides take turns to choose, and each unit in the round rolls once") {
  AtTheTable at({"armies.town.units='spears, bows'"}, System::us3d6);
  CHECK(at.say("fight") == "some units have yet to choose their enemies");
  CHECK(at.say("a2 shoot b1") == "it is another unit's turn to choose");
  CHECK(at.say("a1 attack b2").empty());
  CHECK(at.say("b1 attack a1").empty());
  CHECK(at.say("a2 shoot b1").empty());
  CHECK(at.of("a1", "engaged") == "b1 b2");
  CHECK(at.say("fight") == "3d6 for a1's round");
  CHECK(at.roll("19") == Has{"that shows 3 to 18"});
  CHECK(at.roll("3 3 6+6+6") == "3d6 for b2's round");
  CHECK(at.roll("18").empty());
  CHECK(at.of("a1", "state") == "destroyed");
  CHECK(at.of("a2", "left") == "3");
}

TEST_CASE("any game replays from its file to the same state, and undo restores each before it") {
  std::mt19937 random(1);
  for (int number = 0; number < 24; ++number) {
    CAPTURE(number);
    bench::NewGame at = random_game(number, number % 4 == 1 ? System::us3d6 : System::d20);
    KeptGame& game = at.game;
    std::vector<std::string> states{state_text(game)};
    while (!game.now().outcome) {
      Choice choice = game.match().own_choice();
      if (const std::vector<int>& able = game.now().choosers; !able.empty() && random() % 4 == 0) {
        const std::vector<Choice> legal = game.match().legal_choices(able[random() % able.size()]);
        choice = legal.at(random() % legal.size());
      }
      if (choice.unit && random() % 30 == 0)
        choice = {.verb = Verb::set, .text = game.tags()[*choice.unit] + " health 50%"};
      REQUIRE(parse_choice(words_of(choice, game.tags()), game.tags()) == choice);
      at.play(choice);
      states.push_back(state_text(game));
    }
    // The engine's own orders and dice must have no part in it.
    const GameFile file("seed = 77\n" + replace_all(at.file.text_with(game), "\nseed =", "\n#"),
                        Origin::named("game.toml"));
    Study study = file.study();
    for (Army& army : study.armies) army.doctrine = Doctrine::nearest;
    KeptGame again(std::make_shared<const Study>(study));
    file.play(file.actions(), again);
    CHECK(to_csv(forces_table(again)) == to_csv(forces_table(game)));
    CHECK(again.now().outcome == game.now().outcome);
    for (std::size_t entries = states.size(); entries > 0;
         entries -= std::min<std::size_t>(entries, 1 + random() % 40)) {
      game.keep_first(entries);
      CHECK(state_text(game) == states[entries - 1]);
    }
  }
}

}  // namespace
}  // namespace sandtable::test
