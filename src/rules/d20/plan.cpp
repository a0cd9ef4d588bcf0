#include "rules/d20/plan.hpp"

#include <map>
#include <utility>

#include "base/assert.hpp"
#include "rules/d20/aim.hpp"

namespace sandtable::detail::d20 {
namespace {

class Planner {
 public:
  explicit Planner(const Duel& duel) : duel_(duel) {}

  Plan plan(Side leader) {
    Plan plan;
    for (const Side side : every<Side>()) {
      plan.health[side] = static_cast<std::int16_t>(duel_.units[side].health);
    }
    plan.max_rounds = static_cast<std::int16_t>(duel_.max_rounds);
    plan.start = follow(opening(duel_, leader), 0, false);
    while (plan.steps.size() < found_.size())
      plan.steps.push_back(step_at(found_[plan.steps.size()]));
    for (const Step& step : plan.steps) {
      for (const Link link : {step.after_miss, step.after_hit}) {
        // The solver takes the blows of a round in order of beat.
        SANDTABLE_ASSERT(link.rounds > 0 ||
                         plan.steps[static_cast<std::size_t>(link.step)].beat > step.beat);
      }
    }
    return plan;
  }

 private:
  struct Found {
    const Position* position;
    int round;  ///< On the way by which it was first come to.
  };

  Step step_at(Found found) {
    const Position& position = *found.position;
    const bool forks = hit_moves_striker(duel_, position);
    const int beat = (position.acting == position.leader ? 0 : 2) +
                     (position.due == Attack::retaliation ? 1 : 0);
    const Link after_miss = follow(position, found.round, false);
    return {{aim(duel_, position), position.striker() == Side::a, forks, after_miss,
             forks ? follow(position, found.round, true) : after_miss},
            static_cast<std::uint8_t>(beat)};
  }

  Link follow(Position position, int round, bool hit) {
    const Link never{0, static_cast<std::int16_t>(duel_.max_rounds + 1)};
    const std::optional<int> rounds = play_to_next_blow(duel_, position, hit);
    if (!rounds) return never;
    // Shots all come before the first melee, at most two a round, so the rest are out of time.
    // Leaving them out keeps a long chase within the range of a step's number.
    if (position.due == Attack::shot && std::ssize(found_) >= 2 * std::int64_t{duel_.max_rounds}) {
      SANDTABLE_ASSERT(round + *rounds > duel_.max_rounds);
      return never;
    }
    SANDTABLE_ASSERT(std::in_range<std::int16_t>(found_.size()));
    const auto [place, is_new] =
        steps_.try_emplace(position, static_cast<std::int16_t>(found_.size()));
    if (is_new) found_.push_back({&place->first, round + *rounds});
    return {place->second, static_cast<std::int16_t>(*rounds)};
  }

  const Duel& duel_;
  std::map<Position, std::int16_t> steps_;
  std::vector<Found> found_;
};

}  // namespace

Plan plan_duel(const Duel& duel, Side leader) { return Planner(duel).plan(leader); }

Plans::Plans(const Duel& duel) : first(duel.first) {
  for (const Side leader : leaders_of(first)) by_leader[leader] = plan_duel(duel, leader);
}

}  // namespace sandtable::detail::d20
