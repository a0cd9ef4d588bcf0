#include "engine/solver/chance_grid.hpp"

#include <algorithm>

namespace sandtable::detail {
namespace {

// Dropping this much a million times over still loses less than 10^-12.
constexpr double negligible = 1e-18;

Span joined(Span x, Span y) {
  return x.empty() ? y : Span{std::min(x.low, y.low), std::max(x.high, y.high)};
}

}  // namespace

ChanceGrid::ChanceGrid(BySide<int> full)
    : columns_(full[Side::b] + 1),
      chances_(static_cast<std::size_t>((full[Side::a] + 1) * columns_)) {}

double* ChanceGrid::open(Side side, int own, Span enemy) {
  box_[side] = joined(box_[side], {own, own});
  box_[enemy_of(side)] = joined(box_[enemy_of(side)], enemy);
  return &chances_[index(side, own, enemy.low)];
}

double ChanceGrid::line_sum(Side side, int own) const {
  const Span across = box_[enemy_of(side)];
  double sum = 0;
  for (int enemy = across.low; enemy <= across.high; ++enemy) sum += *cells(side, own, enemy);
  return sum;
}

void ChanceGrid::clear_line(Side side, int own) {
  const Span across = box_[enemy_of(side)];
  for (int enemy = across.low; enemy <= across.high; ++enemy) chances_[index(side, own, enemy)] = 0;
}

void ChanceGrid::trim() {
  for (const Side side : every<Side>()) {
    Span& span = box_[side];
    while (!span.empty() && line_sum(side, span.low) < negligible) clear_line(side, span.low++);
    while (!span.empty() && line_sum(side, span.high) < negligible) clear_line(side, span.high--);
    if (span.empty()) box_ = {};
  }
}

void ChanceGrid::end_in(Outcome outcome, int rounds, Tally<double>& tally) const {
  for (const Side side : every<Side>()) {
    for (int left = box_[side].low; left <= box_[side].high; ++left) {
      const double chance = line_sum(side, left);
      tally.add_left(outcome, side, left, chance);
      if (side == Side::a) tally.add_length(outcome, rounds, chance);
    }
  }
}

void ChanceGrid::clear() {
  for (int a = box_[Side::a].low; a <= box_[Side::a].high; ++a) clear_line(Side::a, a);
  box_ = {};
}

}  // namespace sandtable::detail
