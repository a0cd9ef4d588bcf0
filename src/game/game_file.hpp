#pragma once

#include <optional>
#include <string>
#include <vector>

#include "game/kept_game.hpp"
#include "sandtable/experiments/plans.hpp"
#include "study/read/draft.hpp"

namespace sandtable::detail {

inline constexpr int game_format = 1;

/// A game as text: a study of one position, and then a line for each action. Those are read one at
/// a time, so that damage to one loses none before it.
class GameFile {
 public:
  /// Any text, whether or not it is a game.
  GameFile(std::string text, Origin origin);
  /// A game of that battle, with nothing played.
  static GameFile of(const Study& study, const Matchup& matchup, System system, const Plans& plans,
                     Origin origin);

  /// Up to the actions.
  [[nodiscard]] std::string_view study_text() const {
    return std::string_view(text_).substr(0, study_size_);
  }
  [[nodiscard]] std::size_t actions() const { return lines_.size(); }

  /// Throws InputError unless the draft of its study is a game that this version reads.
  static void require_game(const Draft& draft, const Study& study);
  /// The study of a text that includes no other.
  [[nodiscard]] Study study() const;

  /// Plays so many of its actions. Throws InputError, which names the first that is wrong.
  void play(std::size_t actions, KeptGame& game) const;
  /// With that game's actions. Its lines stay as they were typed, up to the first that differs.
  [[nodiscard]] std::string text_with(const KeptGame& game) const;

 private:
  struct Line {
    int number;
    std::size_t begin, end;
  };

  [[nodiscard]] Entry entry_at(std::size_t place, const Tags& tags) const;

  std::string text_;
  Origin origin_;
  std::size_t study_size_;
  std::optional<std::size_t> heading_end_;
  std::vector<Line> lines_;
};

}  // namespace sandtable::detail
