#include "game/table.hpp"
#include "sandtable/commands/ask.hpp"
#include "support/files.hpp"

namespace sandtable::test {
namespace {

std::string short_game() {
  AtTheTable at;
  for (const char* words : {"a1 attack b1 from C3: 12 1", "a2 move to A3", "b1 attack a1: 12 12"})
    REQUIRE(at.say(words).empty());
  return at.file.text_with(at.game);
}

Answer opened(const std::string& text,
              const std::vector<std::pair<std::string, std::string>>& flags = {}) {
  Request request{"game", {"g.toml"}, flags};
  request.flags.emplace_back("odds", "0");
  return ask(request, MemoryFiles{{"g.toml", text}});
}

TEST_CASE("games of format 1 still open, and end as they did") {
  const auto ending_of = [](const std::string& file) {
    const Answer answer = opened(read_file(source_path("tests/formats/" + file)));
    std::string text = answer.tables.at("turn").at(0, "text").text();
    const Table& forces = answer.tables.at("forces");
    for (std::size_t row = 0; row < forces.rows(); ++row)
      text += ' ' + forces.at(row, "left").text();
    return text;
  };
  CHECK(ending_of("game-1.toml") == "party has won, in round 8 27 10 5 26 7 0 9 14 11 0 11 19");
  CHECK(ending_of("game-1-3d6.toml") == "horde has won, in round 11 0 0 0 0 0 0 3 4 4 0 7 2");
}

TEST_CASE("a damaged game names the action and its line, and keeps all before it") {
  const std::string text = short_game();
  const std::string place = fmt::format("g.toml:{}: action 3", std::ranges::count(text, '\n') - 1);
  const std::vector<std::pair<std::string, std::string>> cases{
      {replace_all(text, "to A3", "to Z9"), ", \"a2 move to Z9\": that is off the field"},
      {replace_all(text, "to A3", "to A3: 4"), ", \"a2 move to A3: 4\": it calls for 0 rolls"},
      {replace_all(text, "a2 move", "a2 mvoe"), ": \"mvoe\" is nothing that a unit does"},
      {replace_all(text, "3 = \"a2 move to A3\"\n", ""), ": it is missing"},
      {replace_all(text, "3 = ", "\xFF = "), ": the line is damaged"},
      {text.substr(0, text.find("to A3")), ": the line is damaged"}};
  for (const std::pair<std::string, std::string>& damaged : cases) {
    CHECK(error_of([&] { opened(damaged.first); }) == Has{place + damaged.second});
    const Answer answer = opened(damaged.first, {{"upto", "2"}});
    CHECK(answer.tables.at("forces").at(2, "left").text() == "12");
    CHECK(answer.files.empty());
  }
  CHECK(error_of([&] { opened(replace_all(text, "[game]\nformat = 1", "[game]\nformat = 2")); }) ==
        Has{"newer"});
  CHECK(error_of([&] { opened(replace_all(text, "[game]\nformat = 1", "")); }) ==
        Has{"needs the lines [game]"});
}

TEST_CASE("a game that is kept up keeps what its owner has typed in it") {
  const std::string typed =
      "\xEF\xBB\xBF# Friday\n" +
      replace_all(replace_all(short_game(), "3 = \"a2 move", "# Too bold?\n\n3 = \"A2 moves"), "\n",
                  "\r\n");
  CHECK(opened(typed, {{"do", "b2 stay"}}).files.at(0).text == typed + "5 = \"b2 stay\"\n");
  CHECK(opened(typed, {{"undo", ""}}).files.at(0).text == typed.substr(0, typed.find("4 = \"b1")));
}

}  // namespace
}  // namespace sandtable::test
