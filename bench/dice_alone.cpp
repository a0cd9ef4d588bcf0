#include "dice_alone.hpp"

#include "dice/faces.hpp"
#include "dice/trial_dice.hpp"

namespace sandtable::bench {
namespace {

[[gnu::flatten]] int roll(std::int64_t trials, double draws) {
  using Lanes = detail::VectorLanes;
  const auto offsets = std::bit_cast<std::array<std::uint16_t, Lanes::width>>(Lanes::numbered());
  Lanes::Unsigned sum{};
  double owed = 0;
  for (std::int64_t first = 0; first < trials; first += Lanes::width) {
    detail::TrialDice<Lanes> dice;
    dice.seed({1, 1}, static_cast<std::uint64_t>(first), offsets.data());
    owed += draws;
    const int count = static_cast<int>(owed);
    owed -= count;
    for (int i = 0; i < count; ++i) sum += dice.draw(detail::d20_outcomes);
  }
  int total = 0;
  for (int lane = 0; lane < Lanes::width; ++lane) total += sum[lane];
  return total;
}

}  // namespace

const RollDice SANDTABLE_ROLL = roll;

}  // namespace sandtable::bench
