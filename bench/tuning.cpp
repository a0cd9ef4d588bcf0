// Tunes the weights of `combined` by self-play, with simultaneous perturbation (SPSA): each step
// nudges every weight up or down at random, plays that against the opposite nudge, and moves toward
// whichever did better.

#include "tuning.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <random>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "battle/battle.hpp"
#include "battle/choices.hpp"
#include "experiments/jobs.hpp"
#include "random_battles.hpp"
#include "sandtable/study/load.hpp"

namespace sandtable::bench {
namespace {

using detail::grid::Weight;
using detail::grid::Weights;

using Point = std::array<double, sizeof(Weights) / sizeof(Weight)>;

Weights weights_at(const Point& point) {
  Weights weights{};
  std::size_t i = 0;
  for_each_weight(weights, [&](std::string_view, Weight& weight, bool) {
    weight = static_cast<Weight>(std::lround(std::max(0.0, point.at(i++))));
  });
  return within_bounds(weights);
}

/// One battle, in which either side can be given weights.
class Sparring {
 public:
  Sparring(const std::string& toml, Doctrine of_b) {
    const Study study = parse_study(toml, {fmt::format("armies.y.doctrine={}", name_of(of_b))});
    job_ = detail::job_of(study, System::d20, study.matchups.front());
    field_ = std::make_unique<detail::grid::BattleLoop>(
        std::get<detail::grid::Setup>(battle_in(job_.engagement)->setup));
  }

  /// Side a's merit. Each round counts a little against it, if `is_hurried`.
  double fight(const Weights* a, const Weights* b, std::uint64_t trial, bool is_hurried = false) {
    using namespace detail;
    constexpr double price_of_a_round = 0.03;
    TrialDice<ScalarLanes> own(job_.stream, trial);
    grid::DiceFrom dice([&] { return d20_faces<int>(own.draw(d20_outcomes)); });
    const grid::Opening opening = grid::opening_by(own.draw(grid::openings), First::random);
    const BySide<Weights> in_temper{
        {tempered(a != nullptr ? *a : Weights{}, opening.temper[Side::a]),
         tempered(b != nullptr ? *b : Weights{}, opening.temper[Side::b])}};
    field_->policy().set_weights({{a != nullptr ? &in_temper[Side::a] : nullptr,
                                   b != nullptr ? &in_temper[Side::b] : nullptr}});
    const BattleEnding& ending = field_->fight(opening, dice);
    return merit_for(Side::a, ending) -
           (is_hurried ? price_of_a_round * std::min(ending.rounds, 30) : 0);
  }

 private:
  detail::Job job_;
  std::unique_ptr<detail::grid::BattleLoop> field_;
};

class Tuner {
 public:
  Tuner() {
    constexpr std::size_t battles = 600;
    for (RandomBattles source(RandomBattles::Use::tuning, 1); selves_.size() < battles;) {
      const std::string toml =
          selves_.size() % 2 == 0 ? source.of_equal_armies() : source.of_rivals();
      Sparring battle(toml, Doctrine::combined);
      if (is_one_sided(battle)) continue;
      selves_.push_back(std::move(battle));
      constexpr std::array others{Doctrine::nearest, Doctrine::combined, Doctrine::combined,
                                  Doctrine::raid};
      others_.emplace_back(toml, others.at(random_() % others.size()));
    }
    std::size_t i = 0;
    for_each_weight(at_first_, [&](std::string_view name, Weight weight, bool is_tuned) {
      // Whoever is the more careful wins a standoff, so self-play would raise that without end.
      is_tuned_.at(i) = is_tuned && name != "fighter.melee";
      point_.at(i++) = weight;
    });
  }

  /// The mean of the last third of its steps, which smooths out their noise.
  Weights tune(int steps) {
    Point mean{};
    const int last = (steps + 2) / 3;
    for (int step = 0; step < steps; ++step) {
      take_step(0.006 * (1.2 - static_cast<double>(step) / steps));
      for (std::size_t i = 0; step >= steps - last && i < point_.size(); ++i)
        mean[i] += point_[i] / last;
    }
    return weights_at(mean);
  }

  double merit_against_the_first(const Weights& weights) {
    constexpr int trials = 16;
    double sum = 0;
    for (Sparring& battle : selves_) {
      for (int trial = 0; trial < trials; ++trial)
        sum += lead_of(weights, at_first_, battle, random_());
    }
    return 0.5 + sum / (2.0 * trials * static_cast<double>(selves_.size()));
  }

 private:
  static bool is_one_sided(Sparring& battle) {
    constexpr int trials = 16;
    double merit = 0;
    for (std::uint64_t trial = 0; trial < trials; ++trial)
      merit += battle.fight(nullptr, nullptr, trial) / trials;
    return std::abs(merit - 0.5) > 0.45;
  }

  /// Each plays both sides, on the same dice.
  static double lead_of(const Weights& one, const Weights& other, Sparring& battle,
                        std::uint64_t trial) {
    return battle.fight(&one, &other, trial) - battle.fight(&other, &one, trial);
  }

  // Half of its battles are against opponents that stay as they are, so that it learns more than to
  // beat itself.
  void take_step(double rate) {
    Point nudge{};
    Point up{};
    Point down{};
    for (std::size_t i = 0; i < point_.size(); ++i) {
      if (is_tuned_[i]) nudge[i] = (24 + point_[i] / 4) * (random_() % 2 == 0 ? 1 : -1);
      up[i] = point_[i] + nudge[i];
      down[i] = point_[i] - nudge[i];
    }
    const Weights more = weights_at(up);
    const Weights less = weights_at(down);
    const std::uint64_t trial = random_();
    Sparring& other = others_[random_() % others_.size()];
    const double lead = lead_of(more, less, selves_[random_() % selves_.size()], trial) +
                        other.fight(&more, nullptr, trial, true) -
                        other.fight(&less, nullptr, trial, true);
    for (std::size_t i = 0; i < point_.size(); ++i)
      point_[i] = std::max(0.0, point_[i] + rate * lead * nudge[i]);
  }

  Weights at_first_ = detail::grid::weights_of(Doctrine::combined);
  std::mt19937_64 random_{1};  // NOLINT(cert-msc*,*-generator-seed): the same weights each run.
  std::vector<Sparring> selves_, others_;
  Point point_{};
  std::array<bool, Point().size()> is_tuned_{};
};

}  // namespace

void tune_weights(int steps) {
  Tuner tuner;
  Weights tuned = tuner.tune(steps);
  for_each_weight(tuned, [](std::string_view name, Weight weight, bool) {
    fmt::print("  weights.{} = {};\n", name, weight);
  });
  fmt::print("\nAgainst the present weights these have a merit of {:.3f}, where 0.5 is even.\n",
             tuner.merit_against_the_first(tuned));
}

}  // namespace sandtable::bench
