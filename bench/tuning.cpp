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

using detail::grid::Weights;

struct Term {
  std::string_view name;
  int Weights::*weight;
  bool is_tuned = true;
};

// Whoever is the more careful wins a standoff, so self-play would raise `melee_risk` without end.
// The last four seldom count in these battles, and are set by the studies of tests/cases.
constexpr auto terms = std::to_array<Term>({{"shots", &Weights::shots},
                                            {"body", &Weights::body},
                                            {"wounded", &Weights::wounded},
                                            {"prey", &Weights::prey},
                                            {"strike", &Weights::strike},
                                            {"retaliation", &Weights::retaliation},
                                            {"parting", &Weights::parting},
                                            {"pinning", &Weights::pinning},
                                            {"melee_risk", &Weights::melee_risk, false},
                                            {"shot_risk", &Weights::shot_risk},
                                            {"melee_share", &Weights::melee_share},
                                            {"shot_share", &Weights::shot_share},
                                            {"bold_when_outshot", &Weights::bold_when_outshot},
                                            {"bold_when_ahead", &Weights::bold_when_ahead},
                                            {"haste_when_outshot", &Weights::haste_when_outshot},
                                            {"haste_when_ahead", &Weights::haste_when_ahead},
                                            {"haste_when_joined", &Weights::haste_when_joined},
                                            {"haste", &Weights::haste},
                                            {"shooter_haste", &Weights::shooter_haste},
                                            {"remoteness", &Weights::remoteness},
                                            {"fatigue", &Weights::fatigue},
                                            {"gap", &Weights::gap, false},
                                            {"aura", &Weights::aura, false},
                                            {"breach", &Weights::breach, false},
                                            {"objective", &Weights::objective, false}});
static_assert(terms.size() * sizeof(int) == sizeof(Weights));

using Point = std::array<double, terms.size()>;

Weights weights_at(const Point& point) {
  Weights weights{};
  for (std::size_t i = 0; i < terms.size(); ++i)
    weights.*terms[i].weight = static_cast<int>(std::lround(std::max(0.0, point[i])));
  weights.wounded = std::min(weights.wounded, detail::grid::whole);
  return weights;
}

/// One battle, in which either side can be given weights.
class Sparring {
 public:
  Sparring(const std::string& toml, Doctrine of_b) {
    const Study study = parse_study(toml, {fmt::format("armies.y.doctrine={}", name_of(of_b))});
    job_ = detail::job_of(study, System::d20, study.matchups.front());
    field_ = std::make_unique<detail::grid::Battlefield>(
        std::get<detail::grid::Setup>(battle_in(job_.engagement)->setup));
  }

  /// Side a's merit. Each round counts a little against it, if `is_hurried`.
  double fight(const Weights* a, const Weights* b, std::uint64_t trial, bool is_hurried = false) {
    using namespace detail;
    constexpr double price_of_a_round = 0.03;
    field_->policy().set_weights({{a, b}});
    TrialDice<ScalarLanes> own(job_.stream, trial);
    grid::DiceFrom dice([&] { return d20_faces<int>(own.draw(d20_outcomes)); });
    const BattleEnding& ending =
        field_->fight(grid::opening_by(own.draw(grid::openings), First::random), dice);
    return merit_for(Side::a, ending) -
           (is_hurried ? price_of_a_round * std::min(ending.rounds, 30) : 0);
  }

 private:
  detail::Job job_;
  std::unique_ptr<detail::grid::Battlefield> field_;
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
    for (std::size_t i = 0; i < terms.size(); ++i) point_[i] = at_first_.*terms[i].weight;
  }

  /// The mean of the last third of its steps, which smooths out their noise.
  Weights tune(int steps) {
    Point mean{};
    const int last = (steps + 2) / 3;
    for (int step = 0; step < steps; ++step) {
      take_step(0.006 * (1.2 - static_cast<double>(step) / steps));
      for (std::size_t i = 0; step >= steps - last && i < terms.size(); ++i)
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
    for (std::size_t i = 0; i < terms.size(); ++i) {
      if (terms[i].is_tuned) nudge[i] = (24 + point_[i] / 4) * (random_() % 2 == 0 ? 1 : -1);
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
    for (std::size_t i = 0; i < terms.size(); ++i)
      point_[i] = std::max(0.0, point_[i] + rate * lead * nudge[i]);
  }

  const Weights& at_first_ = detail::grid::weights_of(Doctrine::combined);
  std::mt19937_64 random_{1};  // NOLINT(cert-msc*,*-generator-seed): the same weights each run.
  std::vector<Sparring> selves_, others_;
  Point point_{};
};

}  // namespace

void tune_weights(int steps) {
  Tuner tuner;
  const Weights tuned = tuner.tune(steps);
  fmt::print("constexpr Weights tuned{{\n");
  for (const Term& term : terms) fmt::print("    .{} = {},\n", term.name, tuned.*term.weight);
  fmt::print(
      "}};\n\nAgainst the present weights these have a merit of {:.3f}, where 0.5 is even.\n",
      tuner.merit_against_the_first(tuned));
}

}  // namespace sandtable::bench
