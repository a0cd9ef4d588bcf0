#include "battle/line/valuation.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

namespace sandtable::detail::line {

Valuation::Valuation(const Setup& setup, const LineState& state)
    : setup_(setup), state_(state), outlooks_(setup.unit_params.size()) {}

void Valuation::survey() {
  std::ranges::fill(outlooks_, Outlook{});
  for (Id id = 0; id < outlooks_.size(); ++id) {
    const UnitState& unit = state_.units[id];
    if (unit.compares) {
      add_melee(id);
    } else if (unit.foe == nobody && unit.stands()) {
      outlooks_[id].deals = harm_while_free(id);
    }
  }
}

// Its enemy is yet to be chosen, so the first stands for all. A melee that is still to come counts
// for half.
int Valuation::harm_while_free(Id id) const {
  const Setup::UnitParams& params = setup_.unit_params[id];
  const Id enemy = state_.first_of(enemy_of(params.side));
  if (is_shooter(params.stats.type)) return setup_.forecast.volley(id, enemy, gap(id, enemy));
  return setup_.forecast.melee(id, enemy, Angle::front, gap(id, enemy)).dealt / 2;
}

void Valuation::add_melee(Id id) {
  const UnitState& unit = state_.units[id];
  const auto [dealt, taken] = setup_.forecast.melee(id, unit.foe, unit.angle, gap(id, unit.foe));
  outlooks_[id].deals += dealt;
  outlooks_[id].loses += taken;
  outlooks_[unit.foe].deals += taken;
  outlooks_[unit.foe].loses += dealt;
}

// Volleys at one target all meet its one roll, and so hit or miss together. Counting each as a hit
// keeps a lucky round from wasting most of them.
void Valuation::expect_volley(Id shooter, Id target) {
  outlooks_[target].loses +=
      std::max(point, setup_.forecast.volley(shooter, target, gap(shooter, target)));
}

// The harm that is stopped for each point that it loses.
std::int64_t Valuation::urgency_as_target(Id id) const {
  constexpr std::int64_t precision = std::int64_t{1} << 32;
  constexpr int harm_of_standing = point;  // Even a harmless enemy ties down one of ours.
  const int left = left_after_round(id);
  if (left <= 0) return left;
  return precision * (outlooks_[id].deals + harm_of_standing) / left;
}

void Valuation::list_targets(Side enemy) {
  shortlist_.clear();
  for (const BySide<std::vector<Id>>* ranks : {&state_.line, &state_.shooters}) {
    for (const Id id : (*ranks)[enemy]) shortlist_.add({urgency_as_target(id), id});
  }
  shortlist_.sort();
}

Id Valuation::choose_target(Id shooter) {
  const Id target = shortlist_.take_best([&](const Shortlist::Mark& mark) {
    if (mark.urgency <= 0) return mark.urgency;
    const int dealt = setup_.forecast.volley(shooter, mark.id, gap(shooter, mark.id));
    return mark.urgency * std::min(dealt, left_after_round(mark.id));
  });
  expect_volley(shooter, target);
  shortlist_.put_back({urgency_as_target(target), target});
  return target;
}

// What it gains on us in a round. Joining against one that falls anyway only costs a point.
int Valuation::urgency_as_foe(Id id) const {
  return left_after_round(id) > 0 ? outlooks_[id].deals - outlooks_[id].loses : -point;
}

void Valuation::list_foes(Side enemy) {
  shortlist_.clear();
  for (const BySide<std::vector<Id>>* ranks : {&state_.line, &state_.shooters}) {
    for (const Id id : (*ranks)[enemy]) {
      if (state_.units[id].open_angle()) shortlist_.add({urgency_as_foe(id), id});
    }
  }
  shortlist_.sort();
}

Id Valuation::choose_foe(Id spare) {
  if (shortlist_.empty()) return nobody;
  const Id foe = shortlist_.take_best([&](const Shortlist::Mark& mark) {
    const auto [dealt, taken] = setup_.forecast.melee(
        spare, mark.id, *state_.units[mark.id].open_angle(), gap(spare, mark.id));
    return mark.urgency + std::clamp(left_after_round(mark.id), 0, dealt) - taken;
  });
  if (state_.units[foe].foe == nobody) outlooks_[foe].deals = 0;  // It shoots no more.
  return foe;
}

void Valuation::expect_melee(Id spare, Id foe) {
  add_melee(state_.units[spare].compares ? spare : foe);
  if (state_.units[foe].open_angle()) shortlist_.put_back({urgency_as_foe(foe), foe});
}

}  // namespace sandtable::detail::line
