#pragma once

#include <cstdint>
#include <vector>

#include "battle/grid/blows.hpp"
#include "battle/grid/mix.hpp"

namespace sandtable::detail::grid {

/// What an attack is expected to take from a unit at its present health. The same few come up again
/// and again, so it keeps them.
class Tolls {
 public:
  Tolls(const Setup& setup, Blows& blows) : setup_(setup), blows_(blows) {}

  Appraisal::Toll of(const UnitState& striker, const UnitState& target, d20::Attack attack) {
    const std::array<Party, 2> parties = blows_.parties_of(striker, target, attack);
    const Manner manner = blows_.manner_of(striker, target, attack);
    BlowTable::Key key = BlowTable::key_of(parties[0], parties[1], manner);
    key.lingering += static_cast<std::uint64_t>(target.health);
    if (kept_.empty()) kept_.resize(most_kept);
    Kept& kept = kept_[scramble(key.plain + (key.lingering << 20U)) % most_kept];
    if (kept.key != key) {
      kept = {key, setup_.appraisal.toll(blows_.table().find(parties[0], parties[1], manner),
                                         setup_.kind(target.kind), target.health)};
    }
    return kept.toll;
  }

 private:
  static constexpr std::size_t most_kept = 4'096;

  struct Kept {
    BlowTable::Key key;  ///< With the health added.
    Appraisal::Toll toll{};
  };

  const Setup& setup_;
  Blows& blows_;
  std::vector<Kept> kept_;
};

}  // namespace sandtable::detail::grid
