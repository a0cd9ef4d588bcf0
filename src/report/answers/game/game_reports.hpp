#pragma once

#include <optional>
#include <string>
#include <vector>

#include "experiments/advice/advice.hpp"
#include "game/kept_game.hpp"
#include "sandtable/report/answer.hpp"

namespace sandtable::detail {

/// What has happened in a game, entry by entry.
class Chronicle {
 public:
  struct Told {
    int round;
    Side side;
    std::vector<std::vector<std::string>> events;  ///< The lines of each.
  };

  /// For `KeptGame::on_entry`.
  void hear(const KeptGame& game, std::size_t number, const KeptGame::Played& played);
  [[nodiscard]] const Told& operator[](std::size_t place) const { return told_[place]; }

 private:
  std::vector<Told> told_;
};

/// A legal choice. Only some have their prospect worked out.
struct LegalChoice {
  Choice choice;
  std::optional<Prospect> prospect;
};

struct GameView {
  std::size_t first_news;  ///< The place of the first entry that the summary tells.
  std::optional<Odds> odds;
  std::optional<std::vector<LegalChoice>> offers;
};

/// A row for each unit, as it is now.
Table forces_table(const KeptGame& game);

Answer game_answer(const KeptGame& game, const Chronicle& chronicle, const GameView& view);

}  // namespace sandtable::detail
