// How much the odds of a battle rest on our tactics. These count battles and points, and not time.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "counter_plans.hpp"
#include "random_battles.hpp"
#include "ratios.hpp"
#include "sandtable/sandtable.hpp"

namespace sandtable::bench {
namespace {

RunResult run_of(const std::string& toml, System system, std::int64_t trials,
                 std::vector<std::string> settings = {}) {
  settings.insert(settings.end(), {fmt::format("systems={}", name_of(system))});
  return run_study(parse_study(toml, settings), {.effort = {.trials = trials}});
}

double score_in(const RunResult& run) { return score(run.systems.front().odds.front()); }

/// Battles with traits and terrain that the weights were not tuned on, and that are not one-sided.
std::vector<std::string> open_battles(System system, std::size_t count) {
  std::vector<std::string> battles;
  for (RandomBattles source(RandomBattles::Use::judging, 2); battles.size() < count;) {
    std::string toml = source.of_rivals();
    if (std::abs(score_in(run_of(toml, system, 400)) - 0.5) <= 0.4)
      battles.push_back(std::move(toml));
  }
  return battles;
}

double mean_of(const std::vector<double>& numbers) {
  return std::accumulate(numbers.begin(), numbers.end(), 0.0) / static_cast<double>(numbers.size());
}

Figures against_nearest(System system) {
  constexpr std::size_t armies = 120;
  std::vector<double> scores;
  for (RandomBattles source(RandomBattles::Use::judging, 1); scores.size() < armies;)
    scores.push_back(100 * score_in(run_of(source.of_equal_armies(), system, 1'000,
                                           {"armies.y.doctrine=nearest"})));
  return {{"mean", mean_of(scores)},
          {"worst_army", std::ranges::min(scores)},
          {"armies_under_60", static_cast<double>(std::ranges::count_if(
                                  scores, [](double score) { return score < 60; }))}};
}

/// What side a gains by looking ahead.
Figures gains_of_lookahead(System system) {
  constexpr std::int64_t trials = 20;
  std::vector<double> gains;
  for (const std::string& toml : open_battles(system, 40)) {
    const double usual = score_in(run_of(toml, system, 2'000));
    gains.push_back(
        100 * (score_in(run_of(toml, system, trials, {"armies.x.doctrine=lookahead"})) - usual));
  }
  const double mean = mean_of(gains);
  for (double& gain : gains) gain = std::pow(gain - mean, 2);
  return {{"mean_gain", mean},
          {"its_error", std::sqrt(mean_of(gains) / static_cast<double>(gains.size() - 1))}};
}

/// How far the odds move when both sides look ahead. So few trials would move them by chance alone,
/// so it is the root of the mean square, less that of the sampling.
Figures shift_when_both_search(System system) {
  constexpr std::int64_t trials = 32;
  std::vector<double> squares;
  for (const std::string& toml : open_battles(system, 24)) {
    const double usual = score_in(run_of(toml, system, 4'000));
    const Odds odds =
        run_of(toml, system, trials, {"armies.x.doctrine=lookahead", "armies.y.doctrine=lookahead"})
            .systems.front()
            .odds.front();
    squares.push_back(std::pow(score(odds) - usual, 2) - score_variance(odds));
  }
  return {{"rms_shift", 100 * std::sqrt(std::max(0.0, mean_of(squares)))}};
}

Figures cost_of_best_play(System system) {
  constexpr int matchups = 12;
  const std::vector<UnitList> all_different{
      {"foot", "orcs", "dwarves", "spears", "bows", "goblins", "rangers", "riders", "horse",
       "ballista"},
      {"levy", "trolls", "veterans", "spears", "elves", "crossbows", "throwers", "riders", "horse",
       "catapult"}};
  RandomArmies armies(2);
  double sum = 0;
  double most = 0;
  for (int pair = 0; pair < matchups; ++pair) {
    const UnitList x = pair == 0 ? all_different.front() : armies.army(10);
    const UnitList y = pair == 0 ? all_different.back() : armies.army(10);
    const auto battles = static_cast<double>(
        run_of(RandomArmies::study_of(x, y), system, 1, {"play=best"}).work.battles_tried);
    sum += battles;
    most = std::max(most, battles);
  }
  return {{"mean_battles", sum / matchups}, {"most_battles", most}};
}

Figures counter_plans(System system) {
  constexpr int matchups = 200;
  RandomArmies armies(3);
  std::mt19937_64 random(4);  // NOLINT(cert-msc*,*-generator-seed): the same plans each run.
  std::vector<double> shortfalls;
  while (shortfalls.size() < matchups) {
    const auto [x, y] = armies.rivals();
    shortfalls.push_back(
        100 * worst_shortfall(parse_study(RandomArmies::study_of(x, y)), system, random));
  }
  return {{"battles", matchups}, {"worst_shortfall", std::ranges::max(shortfalls)}, {"target", 5}};
}

/// How often one more unit costs an army more than 5 points.
Figures unhelpful_friends(System system) {
  constexpr int matchups = 1'000;
  RandomArmies armies(3);
  double falls = 0;
  double worst = 0;
  for (int pair = 0; pair < matchups; ++pair) {
    const std::pair rivals = armies.rivals();
    const UnitList& x = rivals.first;
    const UnitList& y = rivals.second;
    UnitList more = x;
    more.push_back(armies.kind());
    const auto fall_in = [&](std::int64_t trials) {
      return 100 * (score_in(run_of(RandomArmies::study_of(x, y), system, trials)) -
                    score_in(run_of(RandomArmies::study_of(more, y), system, trials)));
    };
    const double fall = fall_in(200) > 0 ? fall_in(5'000) : 0;
    falls += fall > 5 ? 1 : 0;
    worst = std::max(worst, fall);
  }
  return {{"armies", matchups}, {"falls", falls}, {"worst_fall", worst}};
}

}  // namespace

void register_tactics() {
  for (const System system : {System::d20, System::us3d6}) {
    const std::string name = fmt::format("tactics/{}/", name_of(system));
    count(name + "best_play_of_10", [=] { return cost_of_best_play(system); });
    count(name + "counter_plans", [=] { return counter_plans(system); });
    count(name + "one_more_unit", [=] { return unhelpful_friends(system); });
    count(name + "against_nearest", [=] { return against_nearest(system); });
    count(name + "lookahead", [=] { return gains_of_lookahead(system); });
    count(name + "both_look_ahead", [=] { return shift_when_both_search(system); });
  }
}

}  // namespace sandtable::bench
