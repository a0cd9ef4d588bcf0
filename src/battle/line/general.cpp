#include "battle/line/general.hpp"

#include <algorithm>
#include <array>

#include "base/contains.hpp"
#include "base/race.hpp"

namespace sandtable::detail::line {
namespace {

struct Tried {
  std::vector<Doctrine> orders;
  std::int64_t playouts = 0;
  double merit = 0;  ///< Summed over them.
};

/// The present orders come first.
std::vector<Tried> orders_to_try(std::span<const UnitGroup> groups,
                                 const std::vector<Doctrine>& present) {
  std::vector<Tried> all{{present}};
  // A change goes to one group, or to every one that can take it.
  for (std::size_t changed = 0; changed < groups.size(); ++changed) {
    for (const Doctrine doctrine : groups[changed].doctrines) {
      std::vector<Doctrine> alone = present;
      alone[changed] = doctrine;
      std::vector<Doctrine> together = present;
      for (std::size_t i = 0; i < groups.size(); ++i) {
        if (contains(groups[i].doctrines, doctrine)) together[i] = doctrine;
      }
      for (const std::vector<Doctrine>* orders : {&alone, &together}) {
        if (!contains(all, *orders, &Tried::orders)) all.push_back({*orders});
      }
    }
  }
  return all;
}

Stream dice_for(const Decision& decision) {
  const auto number =
      2 * static_cast<std::uint64_t>(decision.round) + (decision.side == Side::b ? 1 : 0);
  return dice_for_playouts(decision.trial, number);
}

}  // namespace

std::vector<UnitGroup> groups_left(std::vector<UnitGroup> groups, const LineState& state) {
  for (UnitGroup& group : groups)
    std::erase_if(group.units, [&](Id id) { return !state.units[id].stands(); });
  std::erase_if(groups, [](const UnitGroup& group) { return group.units.empty(); });
  return groups;
}

void enlist_under_general(Id id, const Unit& unit, std::vector<const Unit*>& kinds,
                          std::vector<UnitGroup>& groups) {
  const auto place = static_cast<std::size_t>(std::ranges::find(kinds, &unit) - kinds.begin());
  if (place == kinds.size()) {
    kinds.push_back(&unit);
    groups.push_back({{}, doctrines_for(unit.build.type, System::us3d6)});
  }
  groups[place].units.push_back(id);
}

std::vector<Doctrine> look_ahead(const Decision& decision, std::span<const UnitGroup> groups,
                                 const std::vector<Doctrine>& present, const Playout& playout) {
  constexpr std::array<std::int64_t, 3> playouts{8, 24, 64};
  std::vector<Tried> tried = orders_to_try(groups, present);
  const Stream dice = dice_for(decision);
  const auto play = [&](std::span<const std::size_t> field, std::size_t heat) {
    Race::Scores scores;
    for (const std::size_t candidate : field) {
      Tried& one = tried[candidate];
      for (; one.playouts < playouts.at(heat); ++one.playouts)
        one.merit += merit_for(
            decision.side, playout(one.orders, {dice, static_cast<std::uint64_t>(one.playouts)}));
      scores.emplace_back(
          sampled_score(one.merit / static_cast<double>(one.playouts), one.playouts));
    }
    return scores;
  };
  const Race race{.places = {7, 3, 1}, .play = play, .keeps_first = true};
  return tried[race.run(tried.size()).front()].orders;
}

}  // namespace sandtable::detail::line
