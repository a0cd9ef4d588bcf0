#pragma once

#include <memory>

#include "game/game_file.hpp"

namespace sandtable::bench {

/// A game of a study's first match-up, which has begun, with its file.
struct NewGame {
  NewGame(const Study& study, System system)
      : file(detail::GameFile::of(study, study.matchups.front(), system, {},
                                  detail::Origin::named("game.toml"))),
        game(std::make_shared<const Study>(file.study())) {
    play({detail::Verb::begin});
  }

  void play(const detail::Choice& choice) { game.play({choice}, detail::KeptGame::Rolling::rolls); }

  /// The tactics play so many actions, unless the battle ends first.
  void play_on(int actions) {
    for (; actions > 0 && !game.now().outcome; --actions) play(game.match().own_choice());
  }

  detail::GameFile file;
  detail::KeptGame game;
};

}  // namespace sandtable::bench
