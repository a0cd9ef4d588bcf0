#include "game/choice.hpp"

#include <algorithm>
#include <charconv>
#include <tuple>

#include <fmt/format.h>

#include "base/text.hpp"
#include "battle/grid/tiles.hpp"
#include "battle/position_survey.hpp"
#include "study/formats/problems.hpp"
#include "study/schema/spelling.hpp"

namespace sandtable::detail {
namespace {

constexpr bool is_at_a_thing(Verb verb) { return verb >= Verb::batter && verb <= Verb::dock; }

class ChoiceReader {
 public:
  ChoiceReader(std::string_view text, const Tags& tags)
      : text_(trim(text)), words_(split(text, " \t,")), tags_(tags) {}

  Choice read() && {
    if (words_.empty()) refuse("it is empty");
    if (const std::optional<Verb> verb = accept_verb(); verb >= Verb::begin)
      return read_general(*verb);
    next_ = 0;
    choice_.unit = tags_.at(take("a unit"));
    const std::optional<Verb> verb = accept_verb();
    if (!verb || verb >= Verb::begin) {
      std::vector<std::string> verbs = words_for<Verb>();
      verbs.resize(static_cast<std::size_t>(Verb::begin));
      const std::string word = take("what it does");
      refuse(in_quotes(word) + " is nothing that a unit does" + Problems().suggest(word, verbs));
    }
    choice_.verb = *verb;
    if (verb == Verb::use) choice_.text = fold(take("a power"));
    if (verb == Verb::attack || verb == Verb::shoot) choice_.target = tags_.at(take("its target"));
    if (is_at_a_thing(*verb)) choice_.thing = take_tile();
    while (next_ < words_.size()) read_clause();
    if (verb == Verb::stay && choice_.to) refuse(R"(a unit that stays goes nowhere; write "move")");
    if (verb == Verb::move && !choice_.to) refuse(R"("to" and a tile are missing)");
    return std::move(choice_);
  }

 private:
  [[noreturn]] static void refuse(const std::string& why) {
    throw InputError(
        fmt::format(R"({}{} An action reads like "a1 move to C4" or "a1 attack b2 from C4")", why,
                    why.ends_with('?') ? "" : "."));
  }

  std::string take(std::string_view what) {
    if (next_ == words_.size()) refuse(fmt::format("{} is missing", what));
    return words_[next_++];
  }

  Tile take_tile() {
    const std::string word = take("a tile");
    const std::optional<Tile> tile = grid::parse_tile(word);
    if (!tile) refuse(in_quotes(word) + " is no tile");
    return *tile;
  }

  /// "attack" or "attacks", "let go" or "lets go".
  std::optional<Verb> accept_verb() {
    for (const Verb verb : every<Verb>()) {
      const std::vector<std::string> wanted = split(name_of(verb), " ");
      if (next_ + wanted.size() > words_.size()) continue;
      const std::string first = fold(words_[next_]);
      if ((first != wanted.front() && first != wanted.front() + 's') ||
          (wanted.size() > 1 && fold(words_[next_ + 1]) != wanted.back()))
        continue;
      next_ += wanted.size();
      return verb;
    }
    return std::nullopt;
  }

  Choice read_general(Verb verb) {
    choice_.verb = verb;
    if (verb == Verb::set) {
      choice_.text = trim(text_.substr(words_.front().size()));
    } else if (next_ < words_.size() && (words_.size() > 2 || fold(words_.back()) != "turn")) {
      refuse(fmt::format("nothing follows {}", in_quotes(name_of(verb))));
    }
    return std::move(choice_);
  }

  void read_clause() {
    const std::string typed = take("");
    const std::string word = fold(typed);
    const Verb verb = choice_.verb;
    if ((word == "to" || word == "from") && !choice_.to && verb < Verb::pursue) {
      choice_.to = take_tile();
    } else if (word == "facing" && !choice_.facing && (verb < Verb::attack || verb == Verb::use)) {
      choice_.facing = match_enum<Edge>(take("a way to face"));
      if (!choice_.facing) refuse("it faces north, east, south or west");
    } else if (word == "on" && verb == Verb::use && !choice_.target) {
      choice_.target = tags_.at(take("its target"));
    } else if (word == "with" && verb == Verb::pursue) {
      while (next_ < words_.size()) choice_.helpers.push_back(tags_.at(take("")));
    } else if (word == "anyway") {
      choice_.is_overruled = true;
    } else {
      refuse(in_quotes(typed) + " has no place in it");
    }
  }

  std::string_view text_;
  std::vector<std::string> words_;
  std::size_t next_ = 0;
  const Tags& tags_;
  Choice choice_;
};

}  // namespace

std::string Tags::operator[](int unit) const { return tag_of(side_of(unit), listed(unit)); }

std::optional<int> Tags::find(std::string_view tag) const {
  const std::string word = fold(tag);
  int number = 0;
  if (word.size() > 1) std::from_chars(word.data() + 1, word.data() + word.size(), number);
  if (number < 1 || number > count()) return std::nullopt;
  const int unit = number - 1 + (word.starts_with('b') ? sizes[Side::a] : 0);
  return unit < count() && (*this)[unit] == word ? std::optional(unit) : std::nullopt;
}

int Tags::at(std::string_view tag) const {
  if (const std::optional<int> unit = find(tag)) return *unit;
  throw InputError(fmt::format("{} is no unit's tag; those go from a1 to a{}, and from b1 to b{}",
                               in_quotes(tag), sizes[Side::a], sizes[Side::b]));
}

bool Choice::has_same_aim(const Choice& other) const {
  const auto aim_of = [](const Choice& it) {
    return std::tie(it.verb, it.unit, it.target, it.thing, it.helpers, it.text);
  };
  return aim_of(*this) == aim_of(other);
}

std::string words_of(const Choice& choice, const Tags& tags) {
  std::string text = choice.unit ? tags[*choice.unit] + ' ' : "";
  text += name_of(choice.verb);
  if (!choice.text.empty()) text += ' ' + choice.text;
  if (choice.target) text += (choice.verb == Verb::use ? " on " : " ") + tags[*choice.target];
  if (choice.thing) text += ' ' + grid::name_of_tile(*choice.thing);
  if (choice.to)
    text += (is_aimed(choice.verb) ? " from " : " to ") + grid::name_of_tile(*choice.to);
  if (choice.facing) text += fmt::format(" facing {}", name_of(*choice.facing));
  if (!choice.helpers.empty()) text += " with";
  for (const int helper : choice.helpers) text += ' ' + tags[helper];
  return choice.is_overruled ? text + " anyway" : text;
}

Choice parse_choice(std::string_view text, const Tags& tags) {
  return ChoiceReader(text, tags).read();
}

}  // namespace sandtable::detail
