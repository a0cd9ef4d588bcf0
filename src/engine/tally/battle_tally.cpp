#include "engine/tally/battle_tally.hpp"

#include <algorithm>

namespace sandtable::detail {
namespace {

Histogram histogram_of(std::vector<int>& values) {
  Histogram histogram;
  const auto most = static_cast<std::size_t>(std::ranges::max(values));
  if (most < 64 * values.size()) {
    std::vector<int> counts(most + 1);
    for (const int value : values) ++counts[static_cast<std::size_t>(value)];
    for (std::size_t value = 0; value <= most; ++value) {
      if (counts[value] > 0)
        histogram.push_back({static_cast<int>(value), static_cast<double>(counts[value])});
    }
    return histogram;
  }
  std::ranges::sort(values);
  for (const int value : values) {
    if (histogram.empty() || histogram.back().value != value) histogram.push_back({value, 0});
    ++histogram.back().weight;
  }
  return histogram;
}

int parts_in(double lost, double whole) {
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative.
  return whole > 0 ? static_cast<int>(lost / whole * ArmyResult::whole + 0.5) : 0;
}

}  // namespace

BattleTally::BattleTally(const Battle& battle, std::size_t trials)
    : battle_(battle), units_(battle.stakes.size()) {
  result_.battle.emplace();
  for (const Battle::Stake& stake : battle.stakes) {
    whole_[stake.side].troops += stake.troops;
    whole_[stake.side].gold += static_cast<double>(stake.price.whole);
    result_.sides[stake.side].full += stake.full;
    result_.battle->armies[stake.side].units.push_back({stake.full});
    result_.battle->armies[stake.side].dealt.push_back(0);
    result_.battle->armies[stake.side].equipment_lost.emplace_back();
  }
  for (std::vector<int>& lost : units_) lost.reserve(trials);
}

void BattleTally::add(const BattleEnding& ending) {
  ++result_.trials;
  ++result_.outcomes[ending.outcome];
  if (ending.outcome == Outcome::stalemate) ++result_.battle->stalemates[ending.cause];
  rounds_.push_back(ending.rounds);
  std::size_t number = 0;
  for (const Side side : every<Side>()) {
    ArmyResult& army = result_.battle->armies[side];
    Amounts lost;
    Fate best = Fate::destroyed;
    for (std::size_t i = 0; i < army.units.size(); ++i, ++number) {
      const UnitEnding& unit = ending.units[number];
      const Battle::Stake& stake = battle_.stakes[number];
      const double share = static_cast<double>(unit.lost) / stake.full;
      lost = {lost.troops + share * stake.troops,
              lost.gold + stake.price.lost(share, unit.equipment_lost)};
      army.equipment_lost[i][ending.outcome] += parts_in(unit.equipment_lost, 1);
      best = std::min(best, unit.fate);
      units_[number].push_back(unit.lost);
      ++army.units[i].fates[unit.fate];
      army.units[i].lost_by_outcome[ending.outcome] += unit.lost;
      army.dealt[i] += unit.dealt;
    }
    ++result_.sides[side].fates[best];
    result_.sides[side].lost_by_outcome[ending.outcome] += ending.lost[side];
    armies_[side].health.push_back(ending.lost[side]);
    armies_[side].troops.push_back(parts_in(lost.troops, whole_[side].troops));
    armies_[side].gold.push_back(parts_in(lost.gold, whole_[side].gold));
  }
}

Distribution BattleTally::distribution() && {
  result_.rounds = histogram_of(rounds_);
  std::size_t number = 0;
  for (const Side side : every<Side>()) {
    ArmyResult& army = result_.battle->armies[side];
    result_.sides[side].lost = histogram_of(armies_[side].health);
    army.troops_lost = histogram_of(armies_[side].troops);
    army.gold_lost = histogram_of(armies_[side].gold);
    for (Casualties& unit : army.units) unit.lost = histogram_of(units_[number++]);
  }
  return std::move(result_);
}

}  // namespace sandtable::detail
