#pragma once

#include <optional>

#include "commands/call.hpp"
#include "experiments/advice/ranking.hpp"
#include "game/game_file.hpp"

namespace sandtable::detail::commands {

inline constexpr Flag battle_flag{"matchup", "NAME", "needed unless the study has only one battle"};
inline constexpr Flag upto_flag{"upto", "N", "of a game, take only its first N actions"};
inline constexpr Flag unit_flag{"unit", "TAG", "all that this one unit can do"};

/// A command's operand as a game: the one that it holds, or a new one of a study's battle.
class GameInput {
 public:
  explicit GameInput(Call& call);

  [[nodiscard]] bool is_new() const { return is_new_; }
  /// With nothing played yet.
  KeptGame set_up(const Machine& machine);
  /// Plays the file's actions, or else begins the battle.
  void follow(KeptGame& game, KeptGame::Rolling rolling) const;
  /// Once the game is set up.
  [[nodiscard]] const GameFile& file() const { return file_; }

 private:
  Call& call_;
  GameFile file_;
  Study study_;
  bool is_new_ = true;
};

/// The work that --trials asks for, and the dice for it.
RankingEffort effort_for(const Arguments& arguments, const KeptGame& game, int usual);

}  // namespace sandtable::detail::commands
