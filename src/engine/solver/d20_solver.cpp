#include <algorithm>
#include <array>
#include <map>
#include <tuple>
#include <utility>

#include "base/assert.hpp"
#include "engine/solver/chance_grid.hpp"
#include "engine/solver/solver.hpp"
#include "rules/d20/flowchart.hpp"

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
  int step;  ///< As DuelState has it, so it is negative if the duel is decided.
  int rounds;
  int drains;  ///< The health that a wound which drains has taken, or else 0.
  double chance;
};

[[gnu::flatten]] void list_results(const d20::Step& step, const Rolls& rolls,
                                   d20::Healths<int> health, double share,
                                   std::vector<BlowResult>& results) {
  const auto land_with = [&](int roll, int morale_face) {
    return land(step.blow, step.a_strikes, D20Faces<int>{roll, morale_face, roll}, health);
  };
  const auto add = [&](const d20::Landed<int>& landed, double chance) {
    const d20::DuelState<int> next = state_after(step, landed, 0);
    const BlowResult result{
        landed.struck.health, next.step, next.round,
        step.blow.rare_parts.drain && landed.struck.wounds
            ? std::min(landed.struck.damage, step.a_strikes ? health.b : health.a)
            : 0,
        chance * share};
    if (chance > 0) results.push_back(result);
  };

  // If any morale face passes, 20 does, and if any fails, 1 does.
  for (int roll = 1; roll <= 20;) {
    const int first = roll;
    const d20::Landed<int> steady = land_with(first, 20);
    const auto lands_alike = [&](const d20::Struck<int>& other) {
      return other.damage == steady.struck.damage && other.hit == steady.struck.hit;
    };
    double chance = 0;
    do {
      chance += rolls.attack[static_cast<std::size_t>(roll++)];
    } while (roll <= 20 && lands_alike(land_with(roll, 20).struck));

    const double fails = steady.struck.checks_morale ? rolls.fails_morale : 0;
    add(steady, chance * (1 - fails));
    if (fails > 0) add(land_with(first, 1), chance * fails);
  }
}

/// The chance of each place that a step's extra dice can pick in the two lists.
struct Picks {
  std::vector<double> damages{1};
  std::vector<double> wounds{1};

  explicit Picks(const d20::ExtraDie* die) {
    for (; die->sides > 0; ++die) {
      die->stride == 0 ? d20::add_die(damages, die->sides) : add_to_wounds(*die);
    }
  }

  void add_to_wounds(const d20::ExtraDie& die) {
    const double low = static_cast<double>(die.at_most) / die.sides;
    const std::vector<double> strides =
        die.at_most >= 0 ? std::vector{low, 1 - low}
                         : std::vector(static_cast<std::size_t>(die.sides), 1.0 / die.sides);
    const auto stride = static_cast<std::size_t>(die.stride);
    std::vector<double> more(wounds.size() + stride * (strides.size() - 1));
    for (std::size_t way = 0; way < wounds.size(); ++way) {
      for (std::size_t count = 0; count < strides.size(); ++count)
        more[way + count * stride] += wounds[way] * strides[count];
    }
    wounds = std::move(more);
  }
};

/// Many rolls come to the same, and each result has a whole line to move.
void merge_equal(std::vector<BlowResult>& results) {
  const auto key_of = [](const BlowResult& result) {
    return std::tuple(result.health, result.step, result.rounds, result.drains);
  };
  std::ranges::stable_sort(results, {}, key_of);
  std::size_t kept = 0;
  for (const BlowResult& result : results) {
    if (kept > 0 && key_of(results[kept - 1]) == key_of(result)) {
      results[kept - 1].chance += result.chance;
    } else {
      results[kept++] = result;
    }
  }
  results.resize(kept);
}

/// The cells of a grid for one health of one side, and a band of the other's.
struct Line {
  const double* cells;
  std::ptrdiff_t stride;
  Span band;

  [[nodiscard]] double at(int health) const { return cells[(health - band.low) * stride]; }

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

class D20Solver {
 public:
  D20Solver(const d20::Flowchart& chart, const Stakes& stakes, Tally<double>& tally, Meter& meter)
      : chart_(chart), stakes_(stakes), tally_(tally), meter_(meter) {}

  void solve(double chance) {
    const auto [a, b] = stakes_.began.values;
    *grid_after(chart_.start).open(Side::a, a, {b, b}) += chance;

    while (!waiting_.empty()) {
      auto due = waiting_.extract(waiting_.begin());
      now_ = due.key();
      ChanceGrid& grid = due.mapped();
      onward_.clear();
      grid.trim();
      if (now_.round > stakes_.max_rounds) {
        grid.end_in(Outcome::stalemate, stakes_.max_rounds, tally_);
      } else if (!grid.empty()) {
        meter_.reach(now_.round, grid);
        now_.step < chart_.first_tick ? spread_by_blow(grid) : spread_by_tick(grid);
      }
      grid.clear();
      spare_.push_back(std::move(grid));
    }
  }

 private:
  static constexpr std::ptrdiff_t work_of_listing = 150;
  static constexpr int work_of_finding_a_line = 10;

  /// Every link leads to a later moment, so a grid is complete by the time that it comes first.
  struct Moment {
    int round = 0;
    int beat = 0;
    int step = 0;

    auto operator<=>(const Moment&) const = default;
  };

  ChanceGrid& grid_after(d20::Link link) {
    for (const auto& [known, grid] : onward_) {
      if (known == link) return *grid;
    }
    Moment moment{stakes_.max_rounds + 1};
    if (now_.round + link.rounds <= stakes_.max_rounds)
      moment = {now_.round + link.rounds, chart_.beats[static_cast<std::size_t>(link.step)],
                link.step};
    if (!waiting_.contains(moment)) {
      if (spare_.empty()) spare_.emplace_back(stakes_.full);
      waiting_.emplace(moment, std::move(spare_.back()));
      spare_.pop_back();
    }
    return *onward_.emplace_back(link, &waiting_.at(moment)).second;
  }

  /// Calls `move(line, state)` for each health of `side`. The other's matters only as diminished or
  /// not, so each band of it moves as one.
  void for_each_line(const ChanceGrid& from, Side side, auto move) const {
    const Span others = from.span(enemy_of(side));
    const int diminished_at =
        side == Side::a ? chart_.versions.diminished_at.b : chart_.versions.diminished_at.a;
    for (const Span band : {Span{others.low, std::min(others.high, diminished_at)},
                            Span{std::max(others.low, diminished_at + 1), others.high}}) {
      for (int health = from.span(side).low; !band.empty() && health <= from.span(side).high;
           ++health) {
        const Line line{from.cells(side, health, band.low), from.stride(side), band};
        meter_.add(2 * band.size());
        if (line.sum() == 0) continue;
        move(line, d20::DuelState<int>{side == Side::a ? d20::Healths<int>{health, band.low}
                                                       : d20::Healths<int>{band.low, health},
                                       0, now_.step});
      }
    }
  }

  void list_all_results(const d20::Step& step, const Rolls& rolls, d20::Healths<int> health) {
    results_.clear();
    if (step.first_die == 0) {
      meter_.add(work_of_listing);
      return list_results(step, rolls, health, 1, results_);
    }
    const d20::ExtraDice lists = chart_.extra_dice();
    const Picks& picks =
        picks_.try_emplace(step.first_die, lists.dice + step.first_die).first->second;
    for (int wound = 0; const double of_wound : picks.wounds) {
      for (int damage = 0; const double of_damage : picks.damages) {
        meter_.add(2 * work_of_listing);
        list_results(as_picked(step, {damage++, wound}, lists), rolls, health, of_damage * of_wound,
                     results_);
      }
      merge_equal(results_);
      ++wound;
    }
  }

  void spread_by_blow(const ChanceGrid& from) {
    const Side target =
        chart_.steps[static_cast<std::size_t>(now_.step)].a_strikes ? Side::b : Side::a;
    const d20::Step* step = nullptr;
    Rolls rolls;
    for_each_line(from, target, [&](const Line& line, const d20::DuelState<int>& state) {
      const d20::Step* const version =
          &chart_.steps[static_cast<std::size_t>(chart_.versions.due_in(state))];
      if (std::exchange(step, version) != version) rolls = rolls_for(step->blow);
      list_all_results(*step, rolls, state.health);
      for (const BlowResult& result : results_) {
        if (result.drains == 0) {
          move_line(line, target, result);
          continue;
        }
        for (int health = line.band.low; health <= line.band.high; ++health) {
          const double cell = line.at(health);
          const int drained = after_draining(step->blow, health, result.drains);
          move_line({&cell, 0, {drained, drained}}, target, result);
        }
      }
    });
  }

  void spread_by_tick(const ChanceGrid& from) {
    const auto tick = [&](int number) -> const d20::Tick& {
      return chart_.ticks[static_cast<std::size_t>(number - chart_.first_tick)];
    };
    const Side side = tick(now_.step).is_of_a ? Side::a : Side::b;
    for_each_line(from, side, [&](const Line& line, const d20::DuelState<int>& state) {
      const d20::DuelState<int> next = take_tick(tick(chart_.versions.due_in(state)), state);
      move_line(line, side,
                {side == Side::a ? next.health.a : next.health.b, next.step, next.round, 0, 1});
    });
  }

  /// Moves a line on to the result's health of `side`, which has lost if the duel is decided.
  void move_line(const Line& line, Side side, const BlowResult& result) {
    meter_.add(work_of_finding_a_line + line.band.size());
    if (result.step >= 0) {
      const d20::Link link{static_cast<std::int16_t>(result.step),
                           static_cast<std::int16_t>(result.rounds)};
      return line.add_to(grid_after(link).open(side, result.health, line.band), result.chance);
    }

    const Outcome outcome = win_for(enemy_of(side));
    double total = 0;
    for (int health = line.band.low; health <= line.band.high; ++health) {
      const double chance = result.chance * line.at(health);
      tally_.add_left(outcome, enemy_of(side), health, chance);
      total += chance;
    }
    tally_.add_left(outcome, side, result.health, total);
    tally_.add_length(outcome, now_.round, total);
  }

  const d20::Flowchart& chart_;
  const Stakes& stakes_;
  Tally<double>& tally_;
  Meter& meter_;
  Moment now_;
  std::map<Moment, ChanceGrid> waiting_;
  std::vector<std::pair<d20::Link, ChanceGrid*>> onward_;  // The few that `now_` has led to.
  std::vector<ChanceGrid> spare_;
  std::vector<BlowResult> results_;
  std::map<int, Picks> picks_;  // By a step's first die.
};

}  // namespace

Distribution solve(const d20::Duel& duel, Meter& meter) {
  const Stakes stakes = stakes_of(duel);
  Tally<double> tally(stakes);
  const std::optional<d20::Flowcharts> charts = flowchart_of(duel);
  SANDTABLE_ASSERT(charts);
  const std::span<const Side> leaders = d20::leaders_of(duel.first);
  for (const Side leader : leaders) {
    meter.begin_part(leaders.size());
    D20Solver(charts->by_leader[leader], stakes, tally, meter)
        .solve(1.0 / static_cast<double>(leaders.size()));
  }
  return tally.distribution();
}

}  // namespace sandtable::detail
