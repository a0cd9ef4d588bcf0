#include "battle/grid/policy/search.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "battle/grid/policy/playout.hpp"

namespace sandtable::detail::grid {
namespace {

constexpr std::int64_t most_candidates = 12;
constexpr std::int64_t least_playouts = 4;

// Quarters of a standard error. A candidate wins if it still leads with the first added to its
// mean, and stays in the race as long as it does with the second.
constexpr int clear_lead = -3;
constexpr int hopeful_lead = 4;

}  // namespace

int handicap_of(const Option& option, const Option& best) {
  constexpr Weight weight_of_the_policy = whole / 8;
  return weighed(std::int64_t{best.value} - option.value, weight_of_the_policy);
}

bool is_alike(const Action& one, const Action& other, int tiles_apart) {
  return one.deed == other.deed && one.target == other.target && one.pursuers == other.pursuers &&
         one.power == other.power &&
         distance(one.to, other.to) < (one.deed == Deed::melee ? 1 : tiles_apart);
}

// A square root is correctly rounded on every machine, so it keeps the counts the same.
std::int64_t Search::Candidate::lead(std::int64_t playouts, int quarters) const {
  const std::int64_t mean = gain / playouts;
  const std::int64_t variance =
      std::max<std::int64_t>(0, squares / playouts - mean * mean) / playouts;
  return mean - handicap +
         quarters * static_cast<std::int64_t>(std::sqrt(static_cast<double>(variance))) / 4;
}

void Search::list_candidates(const UnitState& unit, std::size_t most) {
  options_.clear();
  candidates_.clear();
  own_ = game_.policy.choose_for(unit);
  game_.policy.choose_for(unit, &options_);
  std::ranges::stable_sort(options_, std::greater(), &Option::value);
  // Actions that are nearly alike would only share the playouts, so they come last.
  for (const int tiles_apart : {3, 1}) {
    for (const Option& option : options_) {
      const auto is_like_it = [&](const Action& other) {
        return is_alike(option.action, other, tiles_apart);
      };
      if (candidates_.size() + 1 >= most) break;
      if (is_like_it(own_) || std::ranges::any_of(candidates_, is_like_it, &Candidate::action))
        continue;
      candidates_.push_back({option.action, handicap_of(option, options_.front())});
    }
  }
}

std::int64_t Search::play_out(const BattleState& state, const Action& action, Side side,
                              std::uint64_t seed) {
  Board& board = game_.board;
  board.load(state);
  Playout playout(board, side, seed, rolls_);
  game_.referee.apply(action, playout);
  actions_played_ += 1 + play_turns(game_, playout, state.acting, turns_in_a_playout);
  return playout.verdict();
}

std::int64_t Search::race(const BattleState& state, Side side, Stream dice, std::int64_t budget) {
  // So that the squares of a million playouts fit.
  constexpr std::int64_t largest_gain = 1 << 20;
  std::int64_t playouts = 0;
  actions_played_ = 0;
  while (!candidates_.empty() && (actions_played_ < budget || playouts < least_playouts)) {
    const std::uint64_t seed = mix(dice.seed, dice.label, playouts++);
    const std::int64_t own = play_out(state, own_, side, seed);
    std::int64_t best = 0;
    for (Candidate& other : candidates_) {
      const std::int64_t gain =
          std::clamp(play_out(state, other.action, side, seed) - own, -largest_gain, largest_gain);
      other.gain += gain;
      other.squares += gain * gain;
      best = std::max(best, other.lead(playouts, 0));
    }
    if (playouts < least_playouts) continue;
    std::erase_if(candidates_, [&](const Candidate& other) {
      return other.lead(playouts, hopeful_lead) < std::max<std::int64_t>(best, 1);
    });
    if (candidates_.size() == 1 && candidates_.front().lead(playouts, 4 * clear_lead) > 0) break;
  }
  return playouts;
}

Action Search::choose(const BattleState& state, Stream dice) {
  const Board& board = game_.board;
  game_.board.load(state);
  const UnitState& unit = game_.policy.next_unit();
  const Side side = unit.side;

  // Half of a plain battle's actions are this side's, and the race leaves a part unspent.
  const std::int64_t budget = 3 * std::int64_t{board.setup().search_budget[side]};
  const std::int64_t playout =
      std::ssize(board.standing(Side::a)) + std::ssize(board.standing(Side::b));
  const std::int64_t for_each_candidate = playout * turns_in_a_playout * least_playouts;
  // A budget that is too small for every choice is saved up for some of them.
  const std::int64_t one_in = (2 * for_each_candidate + budget - 1) / budget;
  // It would wait for ever, so in a long lull it has to go in as the policy does.
  if (state.lull == lull::longest || dice.label % static_cast<std::uint64_t>(one_in) != 0)
    return game_.policy.choose_for(unit);

  list_candidates(unit, static_cast<std::size_t>(std::clamp<std::int64_t>(
                            budget / for_each_candidate, 2, most_candidates)));
  const std::int64_t playouts = race(state, side, dice, budget);
  const auto lead_of = [&](const Candidate& other) { return other.lead(playouts, clear_lead); };
  const auto best = std::ranges::max_element(candidates_, {}, lead_of);
  return best != candidates_.end() && lead_of(*best) > 0 ? best->action : own_;
}

}  // namespace sandtable::detail::grid
