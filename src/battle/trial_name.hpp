#pragma once

#include <cstdint>

#include "dice/trial_dice.hpp"

namespace sandtable::detail {

/// One trial of a match-up.
struct TrialName {
  Stream stream;
  std::uint64_t number = 0;
};

/// For one of a trial's choices. They are unrelated to the dice that the trial is fought with.
inline Stream dice_for_playouts(TrialName trial, std::uint64_t choice) {
  const Stream battle = trial.stream;
  const PhiloxBlock words = philox(substream({~battle.seed, battle.label}, choice), trial.number);
  return {battle.seed, std::uint64_t{words[0]} << 32U | words[1]};
}

}  // namespace sandtable::detail
