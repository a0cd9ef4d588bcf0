#include "experiments/plans/plan_search.hpp"

#include <algorithm>

#include "base/contains.hpp"
#include "experiments/plans/rehearsals.hpp"

namespace sandtable::detail {
namespace {

/// No climb begins after so many battles, but for those that seek the last replies.
constexpr std::int64_t usual_budget = 8'000;
constexpr std::int64_t least_budget = 2'000;
constexpr std::int64_t units_for_usual_budget = 20;

constexpr int most_steps_in_a_climb = 4;
constexpr std::size_t most_tried_in_a_step = 60;
constexpr int random_plans_in_a_reply = 16;
constexpr std::size_t most_replies_heeded = 2;

/// How plans are compared. Each round fights them to the next depth, and drops the poor ones.
struct Race {
  std::size_t first_depth;
  std::size_t one_kept_in;  ///< By the first round.
  /// Each order that a plan adds must gain this much, so that chance alone adds none.
  double price_of_a_departure;
  double Rehearsals::Result::*measure;
};

constexpr Race quick_race{0, 5, 0.006, &Rehearsals::Result::merit};
/// For the replies that a guarantee rests on, which need only win.
constexpr Race close_race{1, 8, 0.002, &Rehearsals::Result::score};

using Candidates = std::vector<ArmyPlan>;

void add_new(Candidates& plans, const Candidates& more) {
  for (const ArmyPlan& plan : more) {
    if (!contains(plans, plan)) plans.push_back(plan);
  }
}

class PlanSearch {
 public:
  PlanSearch(const Study& study, System system, const Matchup& matchup, OddsFinder& finder)
      : spaces_{{PlanSpace(study, system, matchup, Side::a),
                 PlanSpace(study, system, matchup, Side::b)}},
        rehearsals_(study, system, matchup, finder),
        random_(static_cast<std::uint64_t>(study.seed)) {
    const std::int64_t units =
        std::ssize(study.armies[matchup.a].units) + std::ssize(study.armies[matchup.b].units);
    budget_ = std::clamp(usual_budget * units_for_usual_budget / units, least_budget, usual_budget);
    for (const Side side : every<Side>()) known_[side] = {spaces_[side].usual()};
  }

  BySide<SidePlan> run() {
    for (bool has_news = true; has_news && has_budget();) {
      has_news = false;
      for (const Side side : every<Side>()) has_news = (has_budget() && improve(side)) || has_news;
    }
    for (const Side side : every<Side>())
      answer(side, ranked(side, known_[side], known_[enemy_of(side)]).front());

    BySide<ArmyPlan> chosen;
    for (const Side side : every<Side>())
      chosen[side] = ranked(side, answered_[side], known_[enemy_of(side)]).front();
    race_ = close_race;
    for (const Side side : every<Side>()) seek_reply(side, chosen[side]);
    BySide<SidePlan> plans;
    for (const Side side : every<Side>()) plans[side] = {chosen[side], guarantee_of(side, chosen)};
    return plans;
  }

 private:
  [[nodiscard]] bool has_budget() const { return rehearsals_.battles() < budget_; }

  static Rehearsals::Pair pair_of(Side side, const ArmyPlan& own, const ArmyPlan& reply) {
    return side == Side::a ? Rehearsals::Pair{{own, reply}} : Rehearsals::Pair{{reply, own}};
  }

  /// False if it has learnt nothing.
  bool improve(Side side) {
    const ArmyPlan leader = ranked(side, known_[side], known_[enemy_of(side)]).front();
    if (answer(side, leader)) return true;
    const std::size_t before = known_[side].size();
    add_new(known_[side], {climb(side, leader, {}, worst_replies_to(side, leader))});
    return known_[side].size() > before;
  }

  /// False if it has sought a reply to that plan already.
  bool answer(Side side, const ArmyPlan& plan) {
    if (contains(answered_[side], plan)) return false;
    answered_[side].push_back(plan);
    seek_reply(side, plan);
    return true;
  }

  void seek_reply(Side side, const ArmyPlan& plan) {
    const Side enemy = enemy_of(side);
    // A good reply may be many changes away, with none of them any use alone.
    Candidates far = known_[enemy];
    add_new(far, spaces_[enemy].uniform_plans());
    for (int i = 0; i < random_plans_in_a_reply; ++i)
      add_new(far, {spaces_[enemy].random_plan(random_)});
    add_new(known_[enemy], {climb(enemy, worst_replies_to(side, plan).front(), far, {plan})});
  }

  Candidates worst_replies_to(Side side, const ArmyPlan& plan) {
    Candidates replies = ranked(enemy_of(side), known_[enemy_of(side)], {plan});
    replies.resize(std::min(replies.size(), most_replies_heeded));
    return replies;
  }

  /// Goes from neighbour to better neighbour. The first step may go to any of `far` instead.
  ArmyPlan climb(Side side, ArmyPlan plan, const Candidates& far, const Candidates& replies) {
    for (int step = 0; step < most_steps_in_a_climb && (step == 0 || has_budget()); ++step) {
      Candidates near = spaces_[side].neighbours_of(plan);
      while (near.size() > most_tried_in_a_step)
        near.erase(near.begin() + static_cast<std::ptrdiff_t>(random_() % near.size()));
      Candidates tried{plan};
      add_new(tried, near);
      if (step == 0) add_new(tried, far);

      Candidates best = ranked(side, tried, replies);
      best.erase(std::ranges::find(best, plan), best.end());
      if (best.empty()) break;
      // Changes that each help may help together, which saves steps.
      Candidates finalists{best.front()};
      add_new(finalists, {PlanSpace::merged(plan, best)});
      plan = ranked(side, finalists, replies).front();
    }
    return plan;
  }

  /// The few best by their worst reply, and best first. Poor plans are dropped after few battles,
  /// but the first plan never is.
  Candidates ranked(Side side, Candidates plans, const Candidates& replies) {
    const ArmyPlan first = plans.front();
    const std::array<std::size_t, 3> kept{
        std::max<std::size_t>(4, plans.size() / race_.one_kept_in), 2, 2};
    for (std::size_t round = 0; round < kept.size(); ++round) {
      sort_at(race_.first_depth + round, side, plans, replies);
      plans.resize(std::min(plans.size(), kept.at(round)));
      add_new(plans, {first});
    }
    return plans;
  }

  void sort_at(std::size_t depth, Side side, Candidates& plans, const Candidates& replies) {
    std::vector<Rehearsals::Pair> pairs;
    for (const ArmyPlan& plan : plans) {
      for (const ArmyPlan& reply : replies) pairs.push_back(pair_of(side, plan, reply));
    }
    rehearsals_.deepen(pairs, depth);
    std::map<ArmyPlan, double> worth;
    for (const Rehearsals::Pair& pair : pairs) {
      const double merit = seen_by(side, rehearsals_.result_of(pair).*race_.measure) -
                           race_.price_of_a_departure * spaces_[side].departures_in(pair[side]);
      double& least = worth.try_emplace(pair[side], merit).first->second;
      least = std::min(least, merit);
    }
    std::ranges::stable_sort(plans, std::greater(),
                             [&](const ArmyPlan& plan) { return worth.at(plan); });
  }

  double guarantee_of(Side side, const BySide<ArmyPlan>& chosen) {
    Candidates replies = worst_replies_to(side, chosen[side]);
    add_new(replies, {chosen[enemy_of(side)]});
    std::vector<Rehearsals::Pair> pairs;
    for (const ArmyPlan& reply : replies) pairs.push_back(pair_of(side, chosen[side], reply));
    double least = 1;
    for (const Rehearsals::Result& result :
         rehearsals_.fight_afresh(pairs, trials_for_a_guarantee, 0))
      least = std::min(least, seen_by(side, result.score));
    return least;
  }

  BySide<PlanSpace> spaces_;
  Rehearsals rehearsals_;
  std::mt19937_64 random_;
  std::int64_t budget_;
  Race race_ = quick_race;
  BySide<Candidates> known_;     // Each has been the best against something.
  BySide<Candidates> answered_;  // Those to which a reply has been sought.
};

}  // namespace

BySide<SidePlan> search_plans(const Study& study, System system, const Matchup& matchup,
                              OddsFinder& finder) {
  return PlanSearch(study, system, matchup, finder).run();
}

}  // namespace sandtable::detail
