#include "battle/line/forecast.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <iterator>
#include <tuple>
#include <vector>

#include "battle/line/approach.hpp"

namespace sandtable::detail::line {
namespace {

constexpr int widest_swing = 15;  // Between two rolls of 3d6.
constexpr int pairs_of_rolls = 216 * 216;

/// In how many pairs of rolls the first is ahead by -15, by -14, and so on.
constexpr auto ways_to_swing = [] {
  std::array<int, 2 * widest_swing + 1> ways{1};
  for (int die = 0; die < 6; ++die) {
    for (std::size_t sum = ways.size() - 1; sum > 0; --sum) {
      for (std::size_t face = 1; face < 6 && face <= sum; ++face) ways[sum] += ways[sum - face];
    }
  }
  return ways;
}();

int mean_of(std::int64_t sum_over_rolls) {
  return static_cast<int>((sum_over_rolls * point + pairs_of_rolls / 2) / pairs_of_rolls);
}

/// For each lead before the dice, from `-widest` to `widest`.
std::vector<Trade> trades_by_lead(us3d6::Round round, const us3d6::LossTable& losses, int widest) {
  round.edge = 0;
  // Losses change at few leads, so only their changes are spread over the dice, and then summed.
  const int furthest = widest + widest_swing;
  std::vector<Trade> trades(2 * static_cast<std::size_t>(furthest) + ways_to_swing.size());
  us3d6::Clashed<int> before{};
  for (int lead = -furthest; lead <= furthest; ++lead) {
    const us3d6::Clashed<int> now = us3d6::clash(round, losses, lead, 0, 0, 0);
    if (now.a_loss == before.a_loss && now.b_loss == before.b_loss) continue;
    for (auto trade = trades.begin() + lead + furthest; const int ways : ways_to_swing) {
      trade->dealt += ways * (now.b_loss - before.b_loss);
      trade->taken += ways * (now.a_loss - before.a_loss);
      ++trade;
    }
    before = now;
  }
  for (Trade sum; Trade & trade : trades) {
    sum = {sum.dealt + trade.dealt, sum.taken + trade.taken};
    trade = {mean_of(sum.dealt), mean_of(sum.taken)};
  }
  // Those at either end lack some of the rolls.
  constexpr auto incomplete = std::ssize(ways_to_swing) - 1;
  return {trades.begin() + incomplete, trades.end() - incomplete};
}

bool fight_alike(const Forecast::Subject& one, const Forecast::Subject& other) {
  const auto but_strength = [](const us3d6::UnitStats& stats) {
    return std::tie(stats.type, stats.leadership, stats.charging, stats.pikes, stats.formation);
  };
  return but_strength(one.stats) == but_strength(other.stats) &&
         (one.effects == other.effects || *one.effects == *other.effects);
}

void count_lasting_effects(const FightEffects& effects, us3d6::Phase phase,
                           const Forecast::Subject& unit, const Forecast::Subject& target,
                           BySide<EffectList>& counted) {
  if (effects.empty()) return;
  const Timers fresh;
  us3d6::count_in_round(effects, phase, {*unit.effects, fresh}, {*target.effects, fresh}, counted);
  for (EffectList& list : counted.values)
    std::erase_if(list, [](const CodedEffect* effect) { return effect->rest > 0; });
}

}  // namespace

Forecast::Forecast(const Us3d6Rules& rules, const us3d6::LossTable& losses,
                   const FightEffects& effects, std::span<const Subject> units)
    : widest_lead_(2 * losses.rows.at(losses.size - 1).from + widest_swing + 1) {
  BySide<std::vector<const Subject*>> unlike;
  places_.reserve(units.size());
  for (const Subject& unit : units) {
    std::vector<const Subject*>& known = unlike[unit.side];
    const auto like =
        std::ranges::find_if(known, [&](const Subject* it) { return fight_alike(unit, *it); });
    places_.push_back({.column = static_cast<std::size_t>(like - known.begin())});
    if (like == known.end()) known.push_back(&unit);
  }
  const std::size_t pairs = unlike[Side::a].size() * unlike[Side::b].size();
  for (Id id = 0; const Subject& unit : units) {
    Place& place = places_[id++];
    place.row =
        (unit.side == Side::a ? 0 : pairs) + place.column * unlike[enemy_of(unit.side)].size();
  }

  meetings_.reserve(2 * pairs);
  BySide<EffectList> counted{};
  for (const Side side : every<Side>()) {
    for (const Subject* unit : unlike[side]) {
      for (const Subject* target : unlike[enemy_of(side)])
        meetings_.push_back(meeting_between(rules, effects, *unit, *target, counted));
    }
  }
  tabulate_trades(losses);
}

Forecast::Meeting Forecast::meeting_between(const Us3d6Rules& rules, const FightEffects& effects,
                                            const Subject& unit, const Subject& target,
                                            BySide<EffectList>& counted) {
  using us3d6::Phase;
  Meeting meeting;
  count_lasting_effects(effects, Phase::melee, unit, target, counted);
  for (const Angle angle : every<Angle>())
    meeting.melee[angle] =
        round_between(rules, unit.stats, target.stats, {Phase::melee, angle}, counted);
  if (!is_shooter(unit.stats.type)) return meeting;
  count_lasting_effects(effects, Phase::volley, unit, target, counted);
  meeting.volley = round_between(rules, unit.stats, target.stats, {Phase::volley}, counted);
  return meeting;
}

void Forecast::tabulate_trades(const us3d6::LossTable& losses) {
  const auto tabulate = [&](const us3d6::Round& round, std::vector<Trade>& trades) {
    if (trades.empty()) trades = trades_by_lead(round, losses, widest_lead_);
  };
  for (const Meeting& meeting : meetings_) {
    const us3d6::Round& melee = meeting.melee[Angle::front];
    tabulate(melee, melee_trades_.at(halving_in(melee)));
    if (meeting.volley.loses_otherwise[Side::b]) tabulate(meeting.volley, volley_trades_);
  }
}

}  // namespace sandtable::detail::line
