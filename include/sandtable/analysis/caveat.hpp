#pragma once

#include <cstddef>
#include <cstdint>

namespace sandtable {

/// Something about a match-up that its win rates hide.
struct Caveat {
  enum class Kind : std::uint8_t {
    mutual,          ///< Both units are often destroyed.
    standoff,        ///< Stalemate, since neither unit ever comes within reach.
    harmless,        ///< Stalemate, since no blow can do damage.
    out_of_time,     ///< Stalemate, since `max_rounds` comes first.
    never_caught,    ///< The loser never gets to strike.
    unequal_counts,  ///< A 3d6 battle, which favours the army that is split into more units.
  };

  Kind kind = Kind::mutual;
  std::size_t matchup = 0;
  double share = 0;  ///< Of the match-up's engagements.
};

}  // namespace sandtable
