#include "experiments/plans/plan_search.hpp"

#include <algorithm>

#include "base/contains.hpp"
#include "battle/choices.hpp"
#include "experiments/plans/plan_battles.hpp"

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

/// How plans are raced.
struct Course {
  std::size_t first_heat;
  std::size_t one_kept_in;  ///< By that heat.
  /// Each order that a plan adds must gain this much, so that chance alone adds none.
  double price_of_a_departure;
  double weight_of_lead;
};
constexpr Course quick_course{0, 5, 0.006, weight_of_losses};
/// For the replies that a guarantee rests on, which need only win.
constexpr Course close_course{1, 8, 0.002, 0};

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
        battles_(plan_battles(study, system, matchup, finder)),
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
    course_ = close_course;
    for (const Side side : every<Side>()) seek_reply(side, chosen[side]);
    BySide<SidePlan> plans;
    for (const Side side : every<Side>()) plans[side] = {chosen[side], guarantee_of(side, chosen)};
    return plans;
  }

 private:
  [[nodiscard]] bool has_budget() const { return battles_.battles() < budget_; }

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

  /// The few best by their worst reply, best first. The first plan is always among them.
  Candidates ranked(Side side, const Candidates& plans, const Candidates& replies) {
    const auto play = [&](std::span<const std::size_t> field, std::size_t heat) {
      std::vector<PlanPair> pairs;
      for (const std::size_t plan : field) {
        for (const ArmyPlan& reply : replies) pairs.push_back(pair_of(side, plans[plan], reply));
      }
      battles_.play(pairs, course_.first_heat + heat);
      Race::Scores scores;
      for (const std::size_t plan : field)
        scores.emplace_back(worst_merit_of(side, plans[plan], replies));
      return scores;
    };
    const Race race{.places = {std::max<std::size_t>(4, plans.size() / course_.one_kept_in), 2, 2},
                    .play = play,
                    .keeps_first = true};
    Candidates best;
    for (const std::size_t plan : race.run(plans.size())) best.push_back(plans[plan]);
    return best;
  }

  Estimate worst_merit_of(Side side, const ArmyPlan& plan, const Candidates& replies) {
    std::vector<Estimate> merits;
    for (const ArmyPlan& reply : replies)
      merits.push_back(battles_[pair_of(side, plan, reply)].merit(side, course_.weight_of_lead));
    const Estimate worst = std::ranges::min(merits, {}, &Estimate::value);
    return {worst.value - course_.price_of_a_departure * spaces_[side].departures_in(plan),
            worst.error};
  }

  double guarantee_of(Side side, const BySide<ArmyPlan>& chosen) {
    Candidates replies = worst_replies_to(side, chosen[side]);
    add_new(replies, {chosen[enemy_of(side)]});
    std::vector<PlanPair> pairs;
    for (const ArmyPlan& reply : replies) pairs.push_back(pair_of(side, chosen[side], reply));
    double least = 1;
    for (const Record& result : battles_.afresh(pairs, trials_for_a_guarantee))
      least = std::min(least, seen_by(side, result.score));
    return least;
  }

  BySide<PlanSpace> spaces_;
  SearchBattles<PlanPair> battles_;
  std::mt19937_64 random_;
  std::int64_t budget_;
  Course course_ = quick_course;
  BySide<Candidates> known_;     // Each has been the best against something.
  BySide<Candidates> answered_;  // Those to which a reply has been sought.
};

}  // namespace

BySide<SidePlan> search_plans(const Study& study, System system, const Matchup& matchup,
                              OddsFinder& finder) {
  return PlanSearch(study, system, matchup, finder).run();
}

}  // namespace sandtable::detail
