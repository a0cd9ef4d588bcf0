#include "battle/grid/policy/weights.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace sandtable::detail::grid {
namespace {

static_assert([] {
  Weights weights{};
  std::size_t listed = 0;
  int columns = 0;
  for_each_weight(weights, [&](std::string_view, Weight&, bool is_tuned) {
    ++listed;
    columns += is_tuned ? 1 : 0;
  });
  return listed * sizeof(Weight) == sizeof(Weights) && columns < tempers;
}());

// scripts/tune finds these, and prints them in this form.
constexpr Weights tuned = [] {
  Weights weights{};
  weights.prizes.shots = 456;
  weights.prizes.body = 234;
  weights.prizes.wounded = 256;
  weights.fighter.melee = 400;
  weights.fighter.shots = 309;
  weights.fighter.melee_share = 1967;
  weights.fighter.shot_share = 5003;
  weights.fighter.front = 136;
  weights.fighter.bold_when_outshot = 585;
  weights.fighter.bold_when_ahead = 464;
  weights.shooter.melee = 280;
  weights.shooter.shots = 248;
  weights.shooter.melee_share = 557;
  weights.shooter.shot_share = 2126;
  weights.shooter.front = 27;
  weights.shooter.bold_when_outshot = 112;
  weights.shooter.bold_when_ahead = 561;
  weights.prey = 319;
  weights.strike = 318;
  weights.retaliation = 445;
  weights.exchange = 330;
  weights.parting = 763;
  weights.pinning = 344;
  weights.haste_when_outshot = 145;
  weights.haste_when_ahead = 302;
  weights.haste_when_joined = 94;
  weights.haste = 107;
  weights.shooter_haste = 103;
  weights.remoteness = 360;
  weights.fatigue = 123;
  weights.gap = 768;
  weights.aura = 400;
  weights.breach = 400;
  weights.objective = 40;
  return weights;
}();

constexpr Weights for_defence() {
  Weights weights = tuned;
  weights.haste = weights.haste_when_ahead = 0;
  weights.shooter_haste /= 4;
  weights.gap *= 2;
  return weights;
}

constexpr Weights for_raids() {
  Weights weights = tuned;
  weights.prey *= 4;
  weights.parting *= 2;
  weights.haste *= 2;
  weights.remoteness /= 2;
  weights.fighter.melee /= 2;
  weights.gap = 0;
  return weights;
}

}  // namespace

Weights within_bounds(Weights weights) {
  for (Weight* share : {&weights.prizes.wounded, &weights.fighter.front, &weights.shooter.front})
    *share = std::min(*share, whole);
  return weights;
}

// The signs are the rows of a Hadamard matrix, so every weight goes up about as often as down, and
// no two go together.
Weights tempered(Weights weights, int temper) {
  constexpr Weight swing = whole / 5;  // It costs under a point against the tuned weights.
  unsigned column = 0;
  for_each_weight(weights, [&](std::string_view, Weight& weight, bool is_tuned) {
    if (temper == 0 || !is_tuned) return;
    const bool is_raised = std::popcount(++column & static_cast<unsigned>(temper)) % 2 == 0;
    weight = weighed(weight, is_raised ? whole + swing : whole - swing);
  });
  return within_bounds(weights);
}

const Weights& weights_of(Doctrine doctrine, int temper) {
  using ByTemper = std::array<Weights, tempers>;
  const auto in_every_temper = [](const Weights& weights) {
    ByTemper all{};
    for (int number = 0; Weights & one : all) one = tempered(weights, number++);
    return all;
  };
  static const std::array all{in_every_temper(tuned), in_every_temper(for_defence()),
                              in_every_temper(for_raids())};
  return all[doctrine == Doctrine::defend ? 1
             : doctrine == Doctrine::raid ? 2
                                          : 0][static_cast<std::size_t>(temper)];
}

}  // namespace sandtable::detail::grid
