#include "battle/grid/policy/weights.hpp"

namespace sandtable::detail::grid {
namespace {

// scripts/tune finds these, and prints them in this form.
constexpr Weights tuned{
    .shots = 319,
    .body = 143,
    .wounded = 246,
    .prey = 319,
    .strike = 202,
    .retaliation = 383,
    .parting = 780,
    .pinning = 380,
    .melee_risk = 300,
    .shot_risk = 229,
    .melee_share = 772,
    .shot_share = 2219,
    .bold_when_outshot = 335,
    .bold_when_ahead = 492,
    .haste_when_outshot = 187,
    .haste_when_ahead = 363,
    .haste_when_joined = 54,
    .haste = 151,
    .shooter_haste = 91,
    .remoteness = 263,
    .fatigue = 123,
    .gap = 768,
    .aura = 400,
    .breach = 400,
    .objective = 40,
};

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
  weights.haste *= 2;
  weights.remoteness /= 2;
  weights.melee_risk /= 2;
  weights.gap = 0;
  return weights;
}

}  // namespace

const Weights& weights_of(Doctrine doctrine) {
  static constexpr Weights defending = for_defence();
  static constexpr Weights raiding = for_raids();
  return doctrine == Doctrine::defend ? defending : doctrine == Doctrine::raid ? raiding : tuned;
}

}  // namespace sandtable::detail::grid
