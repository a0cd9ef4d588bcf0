#include "report/answers/system_gap.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "base/text.hpp"
#include "report/model/wording.hpp"
#include "study/contenders.hpp"

namespace sandtable::detail {

namespace {

constexpr double clear_win = 0.75;

/// Side a's.
struct ScoresInBoth {
  std::size_t matchup = 0;
  double in_d20 = 0.5;
  double in_3d6 = 0.5;
};

Weapon weapon_of(const Unit& unit) { return unit.melee.value_or(unit.ranged.value_or(Weapon())); }

/// What the unit has over the other in d20.
std::vector<std::string> edges_in_d20(const Unit& unit, const Unit& other) {
  std::vector<std::string> edges;
  const auto compare = [&](const char* stat, int own, int others) {
    if (own > others) edges.push_back(fmt::format("{} {} against {}", stat, own, others));
  };
  compare("health", unit.health_left(), other.health_left());
  compare("attack", weapon_of(unit).attack, weapon_of(other).attack);
  compare("damage", weapon_of(unit).damage, weapon_of(other).damage);
  compare("defense", unit.defense, other.defense);
  if (unit.ranged) compare("range", unit.reach, other.reach);
  for (const std::string& quality : unit.qualities) {
    if (!has_quality(other, quality)) edges.push_back(quality);
  }
  return edges;
}

std::string strength_text(const Unit& unit) {
  return fmt::format("{} for {} ({}{})", unit.strength_left(), unit.name,
                     count_of(unit.troops, "troop"), unit.formation ? ", in formation" : "");
}

std::string why_armies_differ(const Study& study, const Army& better_in_d20,
                              const Army& better_in_3d6) {
  const auto totals = [&](const Army& army) {
    std::int64_t strength = 0;
    for (const std::size_t unit : army.units) strength += study.units[unit].strength_left();
    return fmt::format("{} in {} for {}", strength, count_of(std::ssize(army.units), "unit"),
                       army.name);
  };
  return fmt::format(
      "3d6 has no map, and counts none of d20's six stats. It goes by Unit Strength, which is {} "
      "and {}.",
      totals(better_in_d20), totals(better_in_3d6));
}

}  // namespace

std::string why_systems_differ(const Unit& better_in_d20, const Unit& better_in_3d6) {
  const std::vector<std::string> edges = edges_in_d20(better_in_d20, better_in_3d6);
  return fmt::format(
      "3d6 ignores {}. It goes by Unit Strength, from troops, level and armor: {} and {}. A unit's "
      "level or av moves only that.",
      edges.empty() ? "d20's stats, distances and stances"
                    : fmt::format("what {} has in d20 ({})", better_in_d20.name, some_of(edges, 5)),
      strength_text(better_in_d20), strength_text(better_in_3d6));
}

void add_system_gap(Summary& summary, const Study& study, std::span<const Odds> odds) {
  const auto gap = [](const ScoresInBoth& of) { return std::abs(of.in_d20 - of.in_3d6); };
  std::vector<ScoresInBoth> opposite(study.matchups.size());
  for (std::size_t i = 0; const auto& [system, matchup] : bouts_of(study)) {
    opposite[matchup].matchup = matchup;
    (facts_of(system).has_tiles ? opposite[matchup].in_d20 : opposite[matchup].in_3d6) =
        score(odds[i++]);
  }
  std::erase_if(opposite, [&](const ScoresInBoth& of) {
    return std::max(of.in_d20, of.in_3d6) < clear_win ||
           std::min(of.in_d20, of.in_3d6) > 1 - clear_win;
  });
  if (opposite.empty()) return;
  const ScoresInBoth widest = std::ranges::max(opposite, {}, gap);
  const Matchup& matchup = study.matchups[widest.matchup];
  const Side side = widest.in_d20 > widest.in_3d6 ? Side::a : Side::b;
  const std::size_t first = matchup.unit(side);
  const std::size_t second = matchup.unit(enemy_of(side));
  const auto own = [&](double score) { return percent(side == Side::a ? score : 1 - score, 0); };
  add_line(summary, Tone::warning,
           "The systems disagree{}: {} scores {} against {} in d20, and {} in 3d6. {}",
           opposite.size() > 1
               ? fmt::format(" on {}, and most here", count_of(std::ssize(opposite), "match-up"))
               : "",
           side_name(study, matchup, side), own(widest.in_d20),
           side_name(study, matchup, enemy_of(side)), own(widest.in_3d6),
           matchup.between == Between::armies
               ? why_armies_differ(study, study.armies[first], study.armies[second])
               : why_systems_differ(study.units[first], study.units[second]));
}

void add_system_gap(Summary& summary, const Study& study, const RunResult& run) {
  if (run.systems.size() < 2) return;
  std::vector<Odds> odds;
  for (const SystemResult& result : run.systems)
    std::ranges::copy_if(result.odds, std::back_inserter(odds), &Odds::is_fought);
  add_system_gap(summary, study, odds);
}

}  // namespace sandtable::detail
