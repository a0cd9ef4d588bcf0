#include <algorithm>
#include <array>
#include <map>

#include "engine/solver/chance_grid.hpp"
#include "engine/solver/solver.hpp"
#include "rules/d20/plan.hpp"

namespace sandtable::detail {
namespace {

/// The ways in which a blow's dice can fall that the rules tell apart.
struct Rolls {
  std::array<double, 21> attack{};  ///< The chance of each roll, advantage included.
  double fails_morale = 0;
};

Rolls rolls_for(const d20::Blow& blow) {
  std::array<int, 21> pairs{};
  int failing_faces = 0;
  for (int face = 1; face <= 20; ++face) {
    for (int second = 1; second <= 20; ++second) {
      ++pairs[static_cast<std::size_t>(attack_roll(blow, D20Faces<int>{face, 1, second}))];
    }
    failing_faces += fails_morale(blow, face) ? 1 : 0;
  }
  Rolls rolls{.fails_morale = failing_faces / 20.0};
  std::ranges::transform(pairs, rolls.attack.begin(), [](int count) { return count / 400.0; });
  return rolls;
}

/// One thing that a blow can do to a target of a given health.
struct BlowResult {
  int health;
  d20::Link onward;  ///< As DuelState has it, so its step is negative if the duel is decided.
  double chance;
};

[[gnu::flatten]] void list_results(const d20::Step& step, const Rolls& rolls,
                                   d20::Healths<int> health, std::vector<BlowResult>& results) {
  results.clear();
  const auto land_with = [&](int roll, int morale_face) {
    return land(step.blow, step.a_strikes, D20Faces<int>{roll, morale_face, roll}, health);
  };
  const auto add = [&](const d20::Landed<int>& landed, double chance) {
    const d20::DuelState<int> next = state_after(step, landed, 0);
    const BlowResult result{
        landed.struck.health,
        {static_cast<std::int16_t>(next.step), static_cast<std::int16_t>(next.round)},
        chance};
    const auto same = std::find_if(results.rbegin(), results.rend(), [&](const BlowResult& known) {
      return known.health == result.health && known.onward == result.onward;
    });
    if (same != results.rend()) {
      same->chance += chance;
    } else if (chance > 0) {
      results.push_back(result);
    }
  };
  for (int roll = 1; roll <= 20; ++roll) {
    const double chance = rolls.attack[static_cast<std::size_t>(roll)];
    // If any morale face passes, 20 does, and if any fails, 1 does.
    const d20::Landed<int> steady = land_with(roll, 20);
    const double fails = steady.struck.checks_morale ? rolls.fails_morale : 0;
    add(steady, chance * (1 - fails));
    if (fails > 0) add(land_with(roll, 1), chance * fails);
  }
}

class D20Solver {
 public:
  D20Solver(const Stakes& stakes, Tally<double>& tally, const Pulse& pulse)
      : stakes_(stakes), tally_(tally), pulse_(pulse) {}

  void solve(const d20::Plan& plan, double chance) {
    const int a = stakes_.full[Side::a];
    const int b = stakes_.full[Side::b];
    *grid_after(plan, 0, plan.start).open(Side::a, a, {b, b}) += chance;
    while (!waiting_.empty()) {
      auto due = waiting_.extract(waiting_.begin());
      const Moment now = due.key();
      ChanceGrid& grid = due.mapped();
      grid.trim();
      if (now.round > stakes_.max_rounds) {
        grid.end_in(Outcome::stalemate, stakes_.max_rounds, tally_);
      } else if (!grid.empty()) {
        spread(plan, now, grid);
        if (pulse_) pulse_();
      }
      grid.clear();
      spare_.push_back(std::move(grid));
    }
  }

 private:
  /// Every link leads to a later moment, so a grid is complete by the time that it comes first.
  struct Moment {
    int round;
    int beat;
    int step;

    auto operator<=>(const Moment&) const = default;
  };

  ChanceGrid& grid_after(const d20::Plan& plan, int round, d20::Link link) {
    Moment moment{stakes_.max_rounds + 1, 0, 0};
    if (round + link.rounds <= stakes_.max_rounds) {
      moment = {round + link.rounds, plan.steps[static_cast<std::size_t>(link.step)].beat,
                link.step};
    }
    if (!waiting_.contains(moment)) {
      if (spare_.empty()) spare_.emplace_back(stakes_.full);
      waiting_.emplace(moment, std::move(spare_.back()));
      spare_.pop_back();
    }
    return waiting_.at(moment);
  }

  /// Moves every chance of the grid on by the blow that is due.
  void spread(const d20::Plan& plan, Moment now, const ChanceGrid& from) {
    const d20::Step& step = plan.steps[static_cast<std::size_t>(now.step)];
    const Side target = enemy_of(step.striker());
    const Rolls rolls = rolls_for(step.blow);
    ChanceGrid& after_miss = grid_after(plan, now.round, step.after_miss);
    ChanceGrid& after_hit = grid_after(plan, now.round, step.after_hit);

    // The striker's health matters only as diminished or not, so each band of it moves as one.
    const Span strikers = from.span(step.striker());
    const int diminished_at = step.blow.striker_diminished_at;
    for (const Span band : {Span{strikers.low, std::min(strikers.high, diminished_at)},
                            Span{std::max(strikers.low, diminished_at + 1), strikers.high}}) {
      for (int health = from.span(target).low; !band.empty() && health <= from.span(target).high;
           ++health) {
        const Line line{from.cells(target, health, band.low), from.stride(target), band};
        if (line.sum() == 0) continue;
        list_results(step, rolls,
                     step.a_strikes ? d20::Healths<int>{band.low, health}
                                    : d20::Healths<int>{health, band.low},
                     results_);
        for (const BlowResult& result : results_) {
          if (result.onward.step < 0) {
            end_duels(line, result, step.striker(), now.round);
          } else {
            ChanceGrid& to = result.onward == step.after_miss ? after_miss : after_hit;
            line.add_to(to.open(target, result.health, band), result.chance);
          }
        }
      }
    }
  }

  /// The cells of a grid for one health of the target and a band of the striker's.
  struct Line {
    const double* cells;
    std::ptrdiff_t stride;
    Span band;

    [[nodiscard]] double sum() const {
      double sum = 0;
      for (std::ptrdiff_t i = 0; i <= band.high - band.low; ++i) sum += cells[i * stride];
      return sum;
    }
    void add_to(double* to, double chance) const {
      for (std::ptrdiff_t i = 0; i <= band.high - band.low; ++i)
        to[i * stride] += chance * cells[i * stride];
    }
  };

  void end_duels(const Line& line, const BlowResult& result, Side winner, int round) {
    double total = 0;
    for (int health = line.band.low; health <= line.band.high; ++health) {
      const double chance = result.chance * line.cells[(health - line.band.low) * line.stride];
      tally_.add_loss(winner, stakes_.full[winner] - health, chance);
      total += chance;
    }
    tally_.add_loss(enemy_of(winner), stakes_.full[enemy_of(winner)] - result.health, total);
    tally_.add_length(win_for(winner), round, total);
  }

  Stakes stakes_;
  Tally<double>& tally_;
  const Pulse& pulse_;
  std::map<Moment, ChanceGrid> waiting_;
  std::vector<ChanceGrid> spare_;
  std::vector<BlowResult> results_;
};

}  // namespace

Distribution solve(const d20::Duel& duel, const Pulse& pulse) {
  const Stakes stakes = stakes_of(duel);
  Tally<double> tally(stakes);
  D20Solver solver(stakes, tally, pulse);
  const std::span<const Side> leaders = d20::leaders_of(duel.first);
  for (const Side leader : leaders) {
    solver.solve(plan_duel(duel, leader), 1.0 / static_cast<double>(leaders.size()));
  }
  return tally.distribution();
}

}  // namespace sandtable::detail
