#include "rules/d20/plan.hpp"

#include <map>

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
    plan.start = follow(opening(duel_, leader), false);
    while (plan.steps.size() < positions_.size()) {
      plan.steps.push_back(step_at(*positions_[plan.steps.size()]));
    }
    return plan;
  }

 private:
  Step step_at(const Position& position) {
    const bool forks = hit_moves_striker(duel_, position);
    const int beat = (position.acting == position.leader ? 0 : 2) +
                     (position.due == Attack::retaliation ? 1 : 0);
    const Link after_miss = follow(position, false);
    return {aim(duel_, position),
            position.striker(),
            static_cast<std::uint8_t>(beat),
            forks,
            after_miss,
            forks ? follow(position, true) : after_miss};
  }

  Link follow(Position position, bool hit) {
    const std::optional<int> rounds = play_to_next_blow(duel_, position, hit);
    // Shots all come before the first melee, at most two a round, so the rest are out of time.
    // Leaving them out keeps a long chase within the range of a step's number.
    const bool too_late = position.due == Attack::shot &&
                          std::ssize(positions_) >= 2 * std::int64_t{duel_.max_rounds};
    if (!rounds || too_late) return {0, static_cast<std::int16_t>(duel_.max_rounds + 1)};

    const auto [place, is_new] =
        steps_.try_emplace(position, static_cast<std::int16_t>(positions_.size()));
    if (is_new) positions_.push_back(&place->first);
    return {place->second, static_cast<std::int16_t>(*rounds)};
  }

  const Duel& duel_;
  std::map<Position, std::int16_t> steps_;
  std::vector<const Position*> positions_;
};

}  // namespace

Plan plan_duel(const Duel& duel, Side leader) { return Planner(duel).plan(leader); }

}  // namespace sandtable::detail::d20
