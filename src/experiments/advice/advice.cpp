#include "experiments/advice/advice.hpp"

#include <algorithm>

#include "base/contains.hpp"
#include "rules/systems.hpp"

namespace sandtable::detail {
namespace {

// Shares of the work. The rest is for listing the choices and weighing their blows, which takes
// more in a line, where each try of a blow is a whole round.
constexpr double for_a_ranking_on_tiles = 0.8;
constexpr double for_a_ranking_in_line = 0.45;
constexpr double for_the_turn = 0.1;
constexpr double least_for_a_choice = 12;  // Battles.

CalledTotal middling(const CalledRoll& roll) { return {(roll.count * (roll.sides + 1) + 1) / 2}; }

Reasoned reason_for(Match& match, const Choice& choice, const Tags& tags) {
  const int unit = choice.unit.value_or(0);
  return {choice, prospect_of(match, choice, tags), match.threats_to(unit, {}),
          match.threats_to(unit, choice.to)};
}

// In a 3d6 round the enemy's choices come between the side's own.
std::vector<Reasoned> plan_turn(Players& players, const Tags& tags, Choice choice,
                                RankingEffort effort) {
  const Moment first = players.first().now();
  Match& match = players.first();
  effort.battles /= 1.5 * static_cast<double>(first.choosers.size());
  std::vector<Reasoned> turn;
  while (choice.unit) {
    const bool only_ends_its_turn =
        !turn.empty() && turn.back().choice.unit == choice.unit && choice.verb == Verb::stay;
    if (match.now().to_act == first.to_act && !only_ends_its_turn)
      turn.push_back(reason_for(match, choice, tags));
    players.go_to(match.after(choice, middling, nullptr));
    const Moment& now = match.now();
    const bool is_its = now.to_act == first.to_act;
    if (now.outcome || now.round != first.round ||
        (!is_its && facts_of(now.battle->system).has_tiles))
      break;
    const Stage unforeseen(players.progress(), Stage::unforeseen);
    choice = is_its && effort.battles >= least_for_a_choice ? quick_choice(players, effort)
                                                            : match.own_choice();
  }
  players.go_to(first);
  return turn;
}

}  // namespace

Prospect prospect_of(Match& match, const Choice& choice, const Tags& tags) {
  const std::vector<Plight> before = plights_in(match.now());
  const int own = choice.unit.value_or(0);
  const int trials = is_aimed(choice.verb) ? trials_of_a_choice : 0;
  Prospect sum;
  for (int trial = 0; trial < trials; ++trial) {
    const std::vector<Plight> after = match.try_out(choice, trial);
    bool breaks = false;
    for (int unit = 0; unit < tags.count(); ++unit) {
      const Plight& was = before[static_cast<std::size_t>(unit)];
      const Plight& is = after[static_cast<std::size_t>(unit)];
      const bool is_enemy = tags.side_of(unit) != tags.side_of(own);
      const bool falls = was.stands && !is.stands;
      if (is_enemy && (choice.verb == Verb::use || choice.target == unit)) {
        sum.dealt += std::max(0, was.left - is.left);
        breaks = breaks || falls;
      }
      if (!is_enemy && choice.verb == Verb::use) sum.healed += std::max(0, is.left - was.left);
      if (unit != own) continue;
      sum.taken += std::max(0, was.left - is.left);
      sum.falls += falls ? 1 : 0;
    }
    sum.breaks += breaks ? 1 : 0;
  }
  for (double* const mean : {&sum.dealt, &sum.breaks, &sum.healed, &sum.taken, &sum.falls})
    *mean /= trials_of_a_choice;
  return sum;
}

std::vector<Proposal> candidates_for(Match& match, std::span<const int> units,
                                     Match::Breadth breadth, const Choice* first) {
  std::vector<Proposal> all;
  if (first != nullptr) all.push_back({*first});
  if (Choice own = match.own_choice();
      (first == nullptr || own != *first) && (!own.unit || contains(units, *own.unit)))
    all.push_back({std::move(own)});
  for (const int unit : units) {
    for (Proposal& candidate : match.candidates(unit, breadth)) {
      const auto same = std::ranges::find(all, candidate.choice, &Proposal::choice);
      same != all.end() ? void(same->handicap = candidate.handicap)
                        : all.push_back(std::move(candidate));
    }
  }
  return all;
}

Choice quick_choice(Players& players, RankingEffort effort) {
  Match& match = players.first();
  Choice own = match.own_choice();
  // Or it could wait for ever.
  const auto* const on_grid = std::get_if<grid::BattleState>(&match.now().state);
  if (!own.unit || (on_grid != nullptr && on_grid->lull == grid::lull::longest)) return own;
  const std::vector<Proposal> candidates =
      candidates_for(match, {&*own.unit, 1}, Match::Breadth::likely);
  return candidates.size() > 1 ? rank_choices(players, candidates, effort).rows.front().choice
                               : own;
}

Advice advise(Players& players, const Tags& tags, std::optional<int> unit, RankingEffort effort) {
  Match& match = players.first();
  const std::vector<Proposal> candidates =
      unit ? candidates_for(match, {&*unit, 1}, Match::Breadth::every_tile)
           : candidates_for(match, match.now().choosers, Match::Breadth::every_aim);
  const double for_the_ranking = facts_of(match.now().battle->system).has_tiles
                                     ? for_a_ranking_on_tiles
                                     : for_a_ranking_in_line;
  Advice advice;
  {
    const Stage stage(players.progress(), for_the_ranking / (for_the_ranking + for_the_turn));
    advice.ranking =
        rank_choices(players, candidates, {for_the_ranking * effort.battles, effort.seed});
  }
  if (!unit)
    advice.turn = plan_turn(players, tags, advice.ranking.rows.front().choice,
                            {for_the_turn * effort.battles, effort.seed});
  return advice;
}

}  // namespace sandtable::detail
