#include "battle/line/general.hpp"

#include <algorithm>
#include <array>

#include "base/contains.hpp"

namespace sandtable::detail::line {
namespace {

struct Tried {
  std::vector<Orders> orders;
  double merit = 0;  ///< Summed over its playouts.
};

/// The present orders come first.
std::vector<Tried> orders_to_try(std::span<const UnitGroup> groups,
                                 const std::vector<Orders>& present) {
  std::vector<Tried> all{{present}};
  // A change goes to one group, or to every one that can take it.
  const auto try_each = [&](auto UnitGroup::*options, auto Orders::*part) {
    for (std::size_t changed = 0; changed < groups.size(); ++changed) {
      for (const auto option : groups[changed].*options) {
        std::vector<Orders> alone = present;
        alone[changed].*part = option;
        std::vector<Orders> together = present;
        for (std::size_t i = 0; i < groups.size(); ++i) {
          if (contains(groups[i].*options, option)) together[i].*part = option;
        }
        for (const std::vector<Orders>* orders : {&alone, &together}) {
          if (!contains(all, *orders, &Tried::orders)) all.push_back({*orders});
        }
      }
    }
  };
  try_each(&UnitGroup::doctrines, &Orders::doctrine);
  return all;
}

Stream dice_for(const Decision& decision) {
  const auto number =
      2 * static_cast<std::uint64_t>(decision.round) + (decision.side == Side::b ? 1 : 0);
  return dice_for_playouts(decision.trial, number);
}

}  // namespace

std::vector<UnitGroup> groups_left(std::vector<UnitGroup> groups,
                                   const std::function<bool(int)>& stands) {
  for (UnitGroup& group : groups) std::erase_if(group.units, std::not_fn(stands));
  std::erase_if(groups, [](const UnitGroup& group) { return group.units.empty(); });
  return groups;
}

void enlist_under_general(int id, const Unit& unit, System system, std::vector<const Unit*>& kinds,
                          std::vector<UnitGroup>& groups) {
  const auto place = static_cast<std::size_t>(std::ranges::find(kinds, &unit) - kinds.begin());
  if (place == kinds.size()) {
    kinds.push_back(&unit);
    groups.push_back({{}, doctrines_for(unit.build.type, system)});
  }
  groups[place].units.push_back(id);
}

std::vector<Orders> look_ahead(const Decision& decision, std::span<const UnitGroup> groups,
                               const std::vector<Orders>& present, const Playout& playout) {
  struct Stage {
    std::uint64_t playouts;  ///< In all, by its end.
    std::size_t go_on;       ///< Besides the present orders, which always do.
  };
  constexpr auto stages = std::to_array<Stage>({{8, 6}, {24, 2}, {64, 1}});

  std::vector<Tried> tried = orders_to_try(groups, present);
  if (tried.size() == 1) return present;
  const Stream dice = dice_for(decision);
  std::uint64_t done = 0;
  for (const Stage& stage : stages) {
    // All get the same dice, so that they differ by their orders alone for as long as they can.
    for (; done < stage.playouts; ++done) {
      for (Tried& one : tried)
        one.merit += merit_for(decision.side, playout(one.orders, {dice, done}));
    }
    std::ranges::stable_sort(tried.begin() + 1, tried.end(), std::greater(), &Tried::merit);
    tried.resize(std::min(tried.size(), 1 + stage.go_on));
  }
  return std::ranges::max(tried, {}, &Tried::merit).orders;
}

}  // namespace sandtable::detail::line
