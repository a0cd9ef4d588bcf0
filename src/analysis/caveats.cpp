#include "analysis/caveats.hpp"

#include <optional>

#include "base/overloaded.hpp"
#include "battle/battle.hpp"
#include "rules/d20/flowchart.hpp"
#include "rules/systems.hpp"

namespace sandtable::detail {
namespace {

constexpr double many_mutual = 0.25;
constexpr double many_stalemates = 0.01;

/// What the turns of a d20 duel allow, however the dice fall.
struct Prospects {
  BySide<bool> strikes{};
  bool harms = false;
  bool is_cut_short = false;
};

std::optional<Prospects> prospects_of(const d20::Duel& duel) {
  Prospects prospects;
  const std::optional<d20::Flowcharts> charts = flowchart_of(duel);
  if (!charts) return std::nullopt;
  for (const d20::Flowchart& chart : charts->by_leader.values) {
    prospects.is_cut_short = prospects.is_cut_short || chart.is_cut_short;
    for (const d20::Step& step : chart.steps) {
      prospects.strikes[step.a_strikes ? Side::a : Side::b] = true;
      prospects.harms = prospects.harms || step.blow.damage != d20::Damage{};
    }
  }
  return prospects;
}

/// Nothing, where every round has both sides roll, or where only the dice can tell.
std::optional<Prospects> prospects_of(const Engagement& engagement) {
  using Known = std::optional<Prospects>;
  return std::visit(Overloaded{[](const d20::Duel& duel) { return prospects_of(duel); },
                               [](const us3d6::Duel&) { return Known(); },
                               [](const personal::Duel&) { return Known(); },
                               [](const SharedBattle&) { return Known(); }},
                    engagement);
}

Caveat::Kind cause_of_stalemate(const std::optional<Prospects>& prospects) {
  if (!prospects || prospects->is_cut_short) return Caveat::Kind::out_of_time;
  if (prospects->strikes == BySide<bool>{}) return Caveat::Kind::standoff;
  return prospects->harms ? Caveat::Kind::out_of_time : Caveat::Kind::harmless;
}

}  // namespace

std::vector<Caveat> caveats_of(std::size_t matchup, const Engagement& engagement,
                               const Distribution& result) {
  std::vector<Caveat> caveats;
  if (const double share = result.chance(Outcome::mutual); share >= many_mutual) {
    caveats.push_back({Caveat::Kind::mutual, matchup, share});
  }
  if (const double share = result.chance(Outcome::stalemate); share >= many_stalemates) {
    if (!result.battle)
      caveats.push_back({cause_of_stalemate(prospects_of(engagement)), matchup, share});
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
    const std::optional<Prospects> prospects =
        share > 0.5 && unscathed ? prospects_of(engagement) : std::nullopt;
    if (prospects && !prospects->strikes[enemy_of(side)])
      caveats.push_back({Caveat::Kind::never_caught, matchup, share});
  }
  if (const Battle* battle = battle_in(engagement);
      battle != nullptr && facts_of(battle->system).uses_unit_strength &&
      result.battle->armies[Side::a].units.size() != result.battle->armies[Side::b].units.size())
    caveats.push_back({Caveat::Kind::unequal_counts, matchup, 1});
  return caveats;
}

}  // namespace sandtable::detail
