#pragma once

#include "battle/grid/policy/policy.hpp"
#include "battle/grid/referee.hpp"

namespace sandtable::detail::grid {

/// A board with all that it takes to play on it, for one thread.
struct Game {
  explicit Game(const Setup& setup)
      : board(setup),
        paths(board),
        blows(board),
        referee(board, paths, blows),
        policy(board, paths, blows) {}

  [[nodiscard]] bool is_over() const { return board.state().outcome.has_value(); }

  Board board;
  Paths paths;
  Blows blows;
  Referee referee;
  Policy policy;
};

}  // namespace sandtable::detail::grid
