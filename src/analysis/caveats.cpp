#include "analysis/caveats.hpp"

#include "battle/battle.hpp"
#include "rules/d20/plan.hpp"

namespace sandtable::detail {
namespace {

constexpr double many_mutual = 0.25;
constexpr double many_stalemates = 0.01;

/// What the turns of a d20 duel allow, however the dice fall.
struct Prospects {
  BySide<bool> strikes{};
  bool harms = false;
};

Prospects prospects_of(const d20::Duel& duel) {
  Prospects prospects;
  for (const Side leader : d20::leaders_of(duel.first)) {
    for (const d20::Step& step : plan_duel(duel, leader).steps) {
      prospects.strikes[step.striker] = true;
      prospects.harms = prospects.harms || step.blow.damage != d20::Damage{};
    }
  }
  return prospects;
}

Caveat::Kind cause_of_stalemate(const d20::Duel* duel) {
  if (duel == nullptr) return Caveat::Kind::out_of_time;
  const Prospects prospects = prospects_of(*duel);
  if (prospects.strikes == BySide<bool>{}) return Caveat::Kind::standoff;
  return prospects.harms ? Caveat::Kind::out_of_time : Caveat::Kind::harmless;
}

}  // namespace

std::vector<Caveat> caveats_of(std::size_t matchup, const Engagement& engagement,
                               const Distribution& result) {
  const auto* duel = std::get_if<d20::Duel>(&engagement);
  std::vector<Caveat> caveats;
  if (const double share = result.chance(Outcome::mutual); share >= many_mutual) {
    caveats.push_back({Caveat::Kind::mutual, matchup, share});
  }
  if (const double share = result.chance(Outcome::stalemate); share >= many_stalemates) {
    if (!result.battle) caveats.push_back({cause_of_stalemate(duel), matchup, share});
    for (const Stalemate cause : every<Stalemate>()) {
      constexpr ByEnum<Stalemate, Caveat::Kind> kinds{
          {Caveat::Kind::standoff, Caveat::Kind::harmless, Caveat::Kind::out_of_time}};
      if (result.battle && result.chance(result.battle->stalemates[cause]) >= many_stalemates / 3)
        caveats.push_back({kinds[cause], matchup, result.chance(result.battle->stalemates[cause])});
    }
  }
  for (const Side side : every<Side>()) {
    const double share = result.chance(win_for(side));
    const bool unscathed = result.sides[side].lost.back().value == 0;
    if (duel != nullptr && share > 0.5 && unscathed &&
        !prospects_of(*duel).strikes[enemy_of(side)]) {
      caveats.push_back({Caveat::Kind::never_caught, matchup, share});
    }
  }
  if (const Battle* battle = battle_in(engagement);
      battle != nullptr && battle->line &&
      result.battle->armies[Side::a].units.size() != result.battle->armies[Side::b].units.size())
    caveats.push_back({Caveat::Kind::unequal_counts, matchup, 1});
  return caveats;
}

}  // namespace sandtable::detail
