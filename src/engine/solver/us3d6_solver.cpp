#include <algorithm>
#include <map>

#include "dice/faces.hpp"
#include "engine/solver/chance_grid.hpp"
#include "engine/solver/solver.hpp"

namespace sandtable::detail {
namespace {

/// One pair of totals for each difference between them, which is all that the rules look at.
struct Roll {
  int a = 0;
  int b = 0;
  int ways = 0;
};

const std::map<int, Roll>& rolls_by_difference() {
  static const std::map<int, Roll> rolls = [] {
    std::map<int, int> totals;
    for (std::uint32_t draw = 0; draw < 216; ++draw) ++totals[three_d6<int>(draw).total()];
    std::map<int, Roll> found;
    for (const auto& [a, a_ways] : totals) {
      for (const auto& [b, b_ways] : totals)
        found[a - b] = {a, b, found[a - b].ways + a_ways * b_ways};
    }
    return found;
  }();
  return rolls;
}

struct Losses {
  int a;
  int b;
  double chance;
};

class Us3d6Solver {
 public:
  Us3d6Solver(const us3d6::Duel& duel, Meter& meter)
      : chart_(flowchart_of(duel)), stakes_(stakes_of(duel)), tally_(stakes_), meter_(meter) {}

  Distribution solve() {
    meter_.begin_part(1);
    const auto [a, b] = stakes_.began.values;
    ChanceGrid now(stakes_.full);
    ChanceGrid next(stakes_.full);
    *now.open(Side::a, a, {b, b}) = 1;
    for (int round = 1; round <= chart_.max_rounds && !now.empty(); ++round) {
      if (round == 1 || chart_.round(round, chart_.edges.data()) != round_) {
        round_ = chart_.round(round, chart_.edges.data());
        losses_by_gap_.assign(static_cast<std::size_t>(a) + static_cast<std::size_t>(b), {});
      }
      play_round(round, now, next);
      now.clear();
      std::swap(now, next);
      now.trim();
    }
    now.end_in(Outcome::stalemate, chart_.max_rounds, tally_);
    return tally_.distribution();
  }

 private:
  // A round's losses follow from the gap between the strengths, not from the strengths themselves.
  const std::vector<Losses>& losses_at(int a, int b) {
    const int index = a - b + stakes_.began[Side::b];
    std::vector<Losses>& list = losses_by_gap_[static_cast<std::size_t>(index)];
    if (!list.empty()) return list;
    for (const auto& [difference, roll] : rolls_by_difference()) {
      const auto clashed = clash(round_, chart_.losses, roll.a, roll.b, a, b);
      if (list.empty() || list.back().a != clashed.a_loss || list.back().b != clashed.b_loss) {
        list.push_back({clashed.a_loss, clashed.b_loss, 0});
      }
      list.back().chance += static_cast<double>(roll.ways) / d6_outcomes;
    }
    return list;
  }

  void play_round(int round, const ChanceGrid& from, ChanceGrid& to) {
    constexpr std::ptrdiff_t work_of_landing = 4;
    meter_.reach(round, from);
    for (int a = from.span(Side::a).low; a <= from.span(Side::a).high; ++a) {
      std::ptrdiff_t landings = 0;
      for (int b = from.span(Side::b).low; b <= from.span(Side::b).high; ++b) {
        const double chance = *from.cells(Side::a, a, b);
        if (chance == 0) continue;
        for (const Losses& losses : losses_at(a, b)) {
          land(us3d6::strength_after(a, losses.a), us3d6::strength_after(b, losses.b),
               chance * losses.chance, round, to);
          ++landings;
        }
      }
      meter_.add(2 * from.span(Side::b).size() + work_of_landing * landings);
    }
  }

  void land(int a, int b, double chance, int round, ChanceGrid& to) {
    const auto outcome = static_cast<Outcome>(us3d6::outcome_at(a, b));
    if (outcome == Outcome::stalemate) {
      *to.open(Side::a, a, {b, b}) += chance;
    } else {
      tally_.add(outcome, round, {{a, b}}, chance);
    }
  }

  us3d6::Flowchart chart_;
  us3d6::Round round_;
  Stakes stakes_;
  Tally<double> tally_;
  Meter& meter_;
  std::vector<std::vector<Losses>> losses_by_gap_;
};

}  // namespace

Distribution solve(const us3d6::Duel& duel, Meter& meter) {
  return Us3d6Solver(duel, meter).solve();
}

}  // namespace sandtable::detail
