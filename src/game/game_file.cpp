#include "game/game_file.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "base/text.hpp"
#include "study/brief.hpp"
#include "study/contenders.hpp"
#include "study/excerpt.hpp"
#include "study/formats/toml_in.hpp"
#include "study/formats/toml_out.hpp"
#include "study/schema/reader.hpp"

namespace sandtable::detail {
namespace {

constexpr std::string_view actions_heading = "[game.actions]";

}  // namespace

GameFile::GameFile(std::string text, Origin origin)
    : text_(std::move(text)), origin_(std::move(origin)), study_size_(text_.size()) {
  int number = 1;
  for (std::size_t begin = 0, end = 0; begin < text_.size(); begin = end, ++number) {
    end = std::min(text_.find('\n', begin), text_.size() - 1) + 1;
    const std::string_view line = trim(std::string_view(text_).substr(begin, end - begin));
    if (heading_end_ && !line.empty() && !line.starts_with('#'))
      lines_.push_back({number, begin, end});
    if (heading_end_ || trim(line.substr(0, line.find('#'))) != actions_heading) continue;
    study_size_ = begin;
    heading_end_ = end;
  }
}

GameFile GameFile::of(const Study& study, const Matchup& matchup, System system, const Plans& plans,
                      Origin origin) {
  const auto battle =
      std::make_shared<const Battle>(system, study.rules, forces_in(study, matchup, plans),
                                     matchup.field ? *matchup.field : Field(), matchup.terms);
  const grid::Opening opening = opening_of(study, matchup);
  Study saved =
      study_of_position(study, matchup, system, plans, position_in(first_moment(battle, opening)));
  if (facts_of(system).has_tiles)
    saved.matchups.front().terms.first = opening.leader == Side::a ? First::a : First::b;
  return {fmt::format("# A game of sandtable: a battle as it began, and each action "
                      "since.\n{}\n[game]\nformat = {}\n",
                      brief_toml(saved), game_format),
          std::move(origin)};
}

void GameFile::require_game(const Draft& draft, const Study& study) {
  if (draft.tree().find("game") == nullptr)
    throw InputError({draft.tree().origin.problem(fmt::format(
        "it has actions, so it needs the lines [game] and format = {} above them", game_format))});
  const Node& game = *draft.tree().find("game");
  if (const std::optional<Problem> newer = newer_format_in(game, game_format))
    throw InputError({*newer});
  Problems problems;
  Reader(draft.tree(), "", problems).within(game, [&](Reader& field) {
    int format = 0;
    field.number("format", format, {1, game_format});
    field.require({"format"});
    if (const Node* const actions = field.take("actions"))
      field.complain(*actions, fmt::format("must come last in the game's own file, under a line {}",
                                           actions_heading));
    const bool is_one_position = study.matchups.size() == 1 && study.matchups.front().field &&
                                 study.matchups.front().field->position;
    if (!is_one_position || study.systems.size() != 1)
      field.complain("needs a study of one system, and of one match-up with a position");
  });
  problems.throw_if_any();
}

Study GameFile::study() const {
  const MemoryFiles none;
  Draft draft(none);
  draft.add_toml(study_text(), origin_);
  return draft.resolve();
}

Entry GameFile::entry_at(std::size_t place, const Tags& tags) const {
  const Line& line = lines_[place];
  Node keys;
  try {
    keys = parse_toml(std::string_view(text_).substr(line.begin, line.end - line.begin), origin_);
  } catch (const InputError&) {
    keys = {};
  }
  if (keys.children.size() != 1 || keys.children.front().kind != Node::Kind::text)
    throw InputError(fmt::format(
        R"(the line is damaged; it should read like {} = "a1 move to C4", and nothing but actions may follow {})",
        place + 1, actions_heading));
  if (keys.children.front().key != std::to_string(place + 1))
    throw InputError(fmt::format("it is missing, as this line has the number {}",
                                 in_quotes(keys.children.front().key)));
  return parse_entry(keys.children.front().value, tags);
}

void GameFile::play(std::size_t actions, KeptGame& game) const {
  for (std::size_t place = 0; place < std::min(actions, lines_.size()); ++place) {
    std::string words;
    try {
      Entry entry = entry_at(place, game.tags());
      words = ", " + in_quotes(words_of(entry, game.tags()));
      game.play(std::move(entry));
    } catch (const InputError& error) {
      throw InputError({origin_.at_line(lines_[place].number)
                            .problem(fmt::format("action {}{}: {}", place + 1, words,
                                                 error.problems().front().message),
                                     fmt::format("game.actions.{}", place + 1))});
    }
  }
}

std::string GameFile::text_with(const KeptGame& game) const {
  const std::span<const Entry> entries = game.entries();
  const auto is_as_typed = [&](std::size_t place) {
    try {
      return entry_at(place, game.tags()) == entries[place];
    } catch (const InputError&) {
      return false;
    }
  };

  std::size_t kept = 0;
  while (kept < std::min(entries.size(), lines_.size()) && is_as_typed(kept)) ++kept;
  std::string text = kept < lines_.size() ? text_.substr(0, lines_[kept].begin) : text_;
  if (!text.ends_with('\n')) text += '\n';
  if (!heading_end_) text += fmt::format("\n{}\n", actions_heading);
  for (; kept < entries.size(); ++kept)
    text += fmt::format("{} = {}\n", kept + 1,
                        toml_value(Node::text("", words_of(entries[kept], game.tags()), {})));
  return text;
}

}  // namespace sandtable::detail
