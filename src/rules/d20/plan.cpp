#include "rules/d20/plan.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <limits>
#include <map>
#include <queue>
#include <utility>

#include "base/assert.hpp"
#include "rules/d20/aim.hpp"

namespace sandtable::detail::d20 {
namespace {

constexpr int most_numbers = std::numeric_limits<std::int16_t>::max();

int beat_of(const Position& position) {
  constexpr int a_turn = 1 << 20;  // Far more than a turn can have blows.
  int beat = 1;
  if (position.is_tick_due) beat = 0;
  if (position.is_extra) beat = a_turn - 2 - position.extra_attacks;
  if (position.due == Attack::retaliation) beat = a_turn - 1;
  return position.acting == position.leader ? beat : a_turn + beat;
}

/// Visits a duel's positions, the earliest first, and then numbers them. Until then, a link holds
/// an index into `found_`.
class Planner {
 public:
  explicit Planner(const Duel& duel) : duel_(duel) {
    const bool a = duel.effects.asks(State::diminished, Side::a);
    const bool b = duel.effects.asks(State::diminished, Side::b);
    plan_.versions.stride = {narrow(a ? 1 : 0), narrow(b ? (a ? 2 : 1) : 0)};
    plan_.versions.diminished_at = {narrow(duel.units[Side::a].diminished_at),
                                    narrow(duel.units[Side::b].diminished_at)};
    for (const Side side : every<Side>()) plan_.health[side] = narrow(duel.units[side].health_left);
    plan_.max_rounds = narrow(duel.max_rounds);

    constexpr std::size_t usual_steps = 8;
    found_.reserve(usual_steps);
    steps_.reserve(usual_steps);
  }

  std::optional<Plan> plan(Side leader) && {
    plan_.start = follow(opening(duel_, leader), 0, Result::miss);
    while (!queue_.empty()) {
      const auto [round, index] = queue_.top();
      queue_.pop();
      if (round == found_[index].round) visit(index);
      if (found_.size() >= most_numbers || steps_.size() + ticks_.size() > most_numbers)
        return std::nullopt;
    }
    number_all();
    return std::move(plan_);
  }

 private:
  struct Found {
    const Position* position;
    int round;              ///< The earliest in which a trial can be there.
    std::size_t first = 0;  ///< Its versions, in `steps_` or `ticks_`.
    std::size_t versions = 0;
    std::int16_t number = 0;
  };

  static std::int16_t narrow(auto number) { return static_cast<std::int16_t>(number); }

  [[nodiscard]] Link never() const { return {0, narrow(duel_.max_rounds + 1)}; }

  Link follow(Position position, int round, Result result) {
    const std::optional<int> rounds = play_on(duel_, position, counted_, result);
    if (!rounds) return never();
    // `round` is the earliest, so what is out of time from there is out of time in every trial.
    if (round + *rounds > duel_.max_rounds) {
      plan_.is_cut_short = plan_.is_cut_short || !indexes_.contains(position);
      return never();
    }

    const auto [place, is_new] = indexes_.try_emplace(std::move(position), found_.size());
    if (is_new) found_.push_back({&place->first, std::numeric_limits<int>::max()});
    if (round + *rounds < found_[place->second].round) {
      found_[place->second].round = round + *rounds;
      queue_.emplace(round + *rounds, place->second);
    }
    return {narrow(place->second), narrow(*rounds)};
  }

  Step step_at(const Position& position, int round) {
    Step step{aim(duel_, position, counted_), position.striker() == Side::a};
    step.after_miss = follow(position, round, Result::miss);
    step.after_harmless_hit = hit_moves_striker(duel_, position)
                                  ? follow(position, round, Result::harmless_hit)
                                  : step.after_miss;
    step.after_wound = how_many(counted_, EffectKind::inflicts) > 0
                           ? follow(position, round, Result::wound)
                           : step.after_harmless_hit;
    step.forks_on_hit = step.after_harmless_hit != step.after_miss;
    step.forks_on_wound = step.after_wound != step.after_harmless_hit;
    return step;
  }

  Tick tick_at(const Position& position, int round) {
    return {position.acting == Side::a, health_from(counted_, EffectKind::bleeds),
            health_from(counted_, EffectKind::heals), narrow(duel_.units[position.acting].health),
            follow(position, round, Result::miss)};
  }

  void visit(std::size_t index) {
    const Position& position = *found_[index].position;
    const int round = found_[index].round;
    const auto add_versions = [&](auto& list, auto make) {
      const std::size_t first = list.size();
      const Healths<std::int16_t> stride = plan_.versions.stride;
      for (int version = 0; version <= stride.a + stride.b; ++version) {
        count_due(duel_, position, {{(version & stride.a) != 0, (version & stride.b) != 0}},
                  counted_);
        list.push_back(std::invoke(make, this, position, round));
      }
      const auto versions = std::span(list).subspan(first);
      if (std::ranges::count(versions, versions.front()) == std::ssize(versions))
        list.resize(first + 1);
      found_[index].first = first;
      found_[index].versions = list.size() - first;
    };
    if (position.is_tick_due) {
      add_versions(ticks_, &Planner::tick_at);
    } else {
      add_versions(steps_, &Planner::step_at);
    }
  }

  // Steps come before ticks, and those with versions in the middle, so a number's range tells its
  // kind.
  void number_all() {
    const auto add = [&](auto& list, const auto& visited, bool ticks, bool with_versions) {
      for (Found& found : found_) {
        if (found.position->is_tick_due != ticks || (found.versions > 1) != with_versions) continue;
        found.number = narrow(plan_.beats.size());
        const auto versions = std::span(visited).subspan(found.first, found.versions);
        list.insert(list.end(), versions.begin(), versions.end());
        plan_.beats.insert(plan_.beats.end(), found.versions, beat_of(*found.position));
      }
      return narrow(plan_.beats.size());
    };
    plan_.beats.reserve(steps_.size() + ticks_.size());
    plan_.steps.reserve(steps_.size());
    plan_.versions.first = add(plan_.steps, steps_, false, false);
    plan_.first_tick = add(plan_.steps, steps_, false, true);
    plan_.versions.end = add(plan_.ticks, ticks_, true, true);
    add(plan_.ticks, ticks_, true, false);

    renumber(plan_.start, std::numeric_limits<int>::max());
    auto beat = plan_.beats.begin();
    for (Step& step : plan_.steps) {
      for (Link* link : {&step.after_miss, &step.after_harmless_hit, &step.after_wound})
        renumber(*link, *beat);
      ++beat;
    }
    for (Tick& tick : plan_.ticks) renumber(tick.after, *beat++);
  }

  void renumber(Link& link, int from_beat) const {
    if (link == never()) return;
    link.step = found_[static_cast<std::size_t>(link.step)].number;
    SANDTABLE_ASSERT(link.rounds > 0 ||
                     plan_.beats[static_cast<std::size_t>(link.step)] > from_beat);
  }

  using Due = std::pair<int, std::size_t>;  // A round, and an index.

  const Duel& duel_;
  Plan plan_;
  std::map<Position, std::size_t> indexes_;
  std::vector<Found> found_;
  std::priority_queue<Due, std::vector<Due>, std::greater<>> queue_;
  std::vector<Step> steps_;
  std::vector<Tick> ticks_;
  EffectList counted_;
};

}  // namespace

bool Plan::forks() const {
  return !versions.empty() || std::ranges::any_of(steps, [](const Step& step) {
    return step.forks_on_hit || step.forks_on_wound;
  });
}

bool may_fork(const Duel& duel) {
  const auto& [a, b] = duel.units.values;
  return !duel.effects.empty() || wheels_away(a, b) || wheels_away(b, a);
}

std::optional<Plans> plan_duel(const Duel& duel) {
  Plans plans{duel.first};
  for (const Side leader : leaders_of(duel.first)) {
    std::optional<Plan> plan = Planner(duel).plan(leader);
    if (!plan) return std::nullopt;
    plans.by_leader[leader] = std::move(*plan);
  }
  return plans;
}

}  // namespace sandtable::detail::d20
