#include "report/model/mission_text.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "battle/grid/deployment.hpp"
#include "rules/systems.hpp"

namespace sandtable::detail {

std::string mission_text(const std::string& army, Side side, const Field& field, System system) {
  const Mission& mission = field.missions[side];
  const bool has_tiles = facts_of(system).has_tiles;
  const std::string by_when =
      field.until && has_tiles ? fmt::format(" by the end of round {}", *field.until) : "";
  if (mission.destroys)
    return fmt::format("{} wins if it breaks or destroys {}{}", army, *mission.destroys, by_when);
  if (!has_tiles)
    return fmt::format("{} has no map, so {} can win only by beating the whole enemy",
                       name_of(system), army);
  if (mission.holds)
    return fmt::format("{} wins if it holds {} as round {} ends", army,
                       grid::name_of_tile(*mission.holds), field.until.value_or(0));
  return fmt::format("{} wins if it gets {} off the {} edge{}", army,
                     count_of(mission.escapes.value_or(0), "unit"),
                     name_of(grid::home_of(enemy_of(side), field)), by_when);
}

}  // namespace sandtable::detail
