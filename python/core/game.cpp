#include "game.hpp"

#include <algorithm>
#include <iterator>

#include <pybind11/stl.h>

#include "base/text.hpp"
#include "columns.hpp"
#include "game/game_file.hpp"
#include "report/answers/game/game_reports.hpp"
#include "report/answers/game/game_words.hpp"

namespace sandtable::detail::python {
namespace {

namespace py = pybind11;

class SteppedGame {
 public:
  explicit SteppedGame(const std::string& text)
      : file_(text, Origin::named("the game")),
        game_(std::make_shared<const Study>(file_.study())) {
    file_.play(file_.actions(), game_);
  }

  [[nodiscard]] const KeptGame& game() const { return game_; }
  [[nodiscard]] std::string text() const { return file_.text_with(game_); }

  void apply(const std::string& words, bool rolls) {
    try {
      game_.play(parse_entry(words, game_.tags()), rolling(rolls));
    } catch (const InputError& error) {
      throw InputError(in_quotes(words) + ": " + error.problems().front().message);
    }
  }

  void roll(const std::vector<std::string>& dice, bool rolls) { game_.roll(dice, rolling(rolls)); }

  void undo() {
    if (game_.entries().size() <= 1)
      throw InputError("nobody has acted yet, so there is nothing to take back");
    game_.keep_first(game_.entries().size() - 1);
  }

  /// For each, its unit, deed, tile, target and words.
  [[nodiscard]] std::vector<std::vector<std::string>> legal(
      const std::optional<std::string>& tag) const {
    const Moment& now = game_.now();
    std::vector<Choice> choices;
    if (now.outcome || game_.wanted_roll()) return {};
    if (!tag && now.choosers.empty()) choices.push_back({Verb::fight});
    for (const int unit : tag ? std::vector{game_.tags().at(*tag)} : now.choosers)
      std::ranges::move(game_.match().legal_choices(unit), std::back_inserter(choices));
    return rows_of(choices);
  }

  [[nodiscard]] std::vector<std::string> own_choice() const {
    if (game_.now().outcome || game_.wanted_roll())
      throw InputError(game_.wanted_roll() ? "the game waits for a roll" : "the battle is over");
    return rows_of({game_.match().own_choice()}).front();
  }

 private:
  static KeptGame::Rolling rolling(bool rolls) {
    return rolls ? KeptGame::Rolling::rolls : KeptGame::Rolling::waits;
  }

  [[nodiscard]] std::vector<std::vector<std::string>> rows_of(
      const std::vector<Choice>& choices) const {
    Table table({"unit", "action", "to", "target"});
    std::vector<std::vector<std::string>> rows;
    for (const Choice& choice : choices) {
      add_choice(choice, game_, table);
      std::vector<std::string>& row = rows.emplace_back();
      for (std::size_t column = 0; column < table.columns().size(); ++column)
        row.push_back(table.at(rows.size() - 1, column).text());
      row.push_back(words_of(choice, game_.tags()));
    }
    return rows;
  }

  GameFile file_;
  KeptGame game_;
};

}  // namespace

void define_game(const py::module_& module) {
  using Words = std::optional<std::string>;
  py::class_<SteppedGame>(module, "Game")
      .def(py::init<std::string>())
      .def("copy", [](const SteppedGame& it) { return it; })
      .def("text", &SteppedGame::text)
      .def("apply", &SteppedGame::apply)
      .def("roll", &SteppedGame::roll)
      .def("undo", &SteppedGame::undo)
      .def("legal", &SteppedGame::legal)
      .def("own_choice", &SteppedGame::own_choice)
      .def("forces", [](const SteppedGame& it) { return columns_of(forces_table(it.game())); })
      .def("state", [](const SteppedGame& it) { return state_of(it.game()); })
      .def("round", [](const SteppedGame& it) { return it.game().now().round; })
      .def("to_act",
           [](const SteppedGame& it) {
             const Moment& now = it.game().now();
             return now.choosers.empty() ? Words() : Words(name_of(now.to_act));
           })
      .def("outcome",
           [](const SteppedGame& it) {
             const std::optional<Outcome> outcome = it.game().now().outcome;
             return outcome ? Words(name_of(*outcome)) : Words();
           })
      .def("wanted_roll", [](const SteppedGame& it) {
        const std::optional<CalledRoll>& roll = it.game().wanted_roll();
        return roll ? Words(dice_of(*roll) + " for " + purpose_of(*roll, it.game().tags()))
                    : Words();
      });
}

}  // namespace sandtable::detail::python
