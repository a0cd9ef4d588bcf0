#pragma once

#include <array>
#include <map>
#include <random>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "base/text.hpp"

// Seeded armies, for the benchmarks and the tests of tactics.
namespace sandtable::bench {

using UnitList = std::vector<std::string>;

class RandomArmies {
 public:
  explicit RandomArmies(unsigned seed) : random_(seed) {}

  std::size_t below(std::size_t count) { return random_() % count; }
  std::string kind() { return std::string(kinds[below(kinds.size())].first); }

  /// Of three kinds at most.
  UnitList army(std::size_t size) {
    const UnitList its_kinds{kind(), kind(), kind()};
    UnitList units;
    while (units.size() < size) units.push_back(its_kinds[below(its_kinds.size())]);
    return units;
  }

  /// One more quality for some kinds.
  using Traits = std::map<std::string, std::string_view, std::less<>>;

  /// A study of one match-up, of the armies x and y. `terms` are further keys of it, each after a
  /// comma.
  static std::string study_of(const UnitList& x, const UnitList& y, const Traits& traits = {},
                              std::string_view terms = "") {
    std::string toml = fmt::format("matchups = [{{name = 'fight', a = 'x', b = 'y'{}}}]\n", terms);
    for (const auto& [name, keys] : kinds) {
      std::string all(keys);
      if (const auto trait = traits.find(name); trait != traits.end()) {
        constexpr std::string_view key = "qualities = '";
        if (all.find(key) == std::string::npos) all += fmt::format(", {}'", key);
        all.insert(all.find(key) + key.size(), fmt::format("{},", trait->second));
      }
      toml += fmt::format("units.{} = {{{}}}\n", name, all);
    }
    return toml + fmt::format("armies = {{x.units = '{}', y.units = '{}'}}\n", detail::join(x, ","),
                              detail::join(y, ","));
  }

  /// Two armies of two to six units, and within one of each other.
  std::pair<UnitList, UnitList> rivals() {
    const std::size_t size = 3 + below(3);
    UnitList first = army(size);
    return {std::move(first), army(size - 1 + below(3))};
  }

 private:
  static constexpr auto kinds = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"foot", "melee = 'shield', armor = 'light'"},
       {"orcs", "ancestry = 'orc', melee = 'two_handed', armor = 'light'"},
       {"dwarves", "ancestry = 'dwarf', melee = 'shield', armor = 'medium'"},
       {"spears", "melee = 'two_handed', qualities = 'brace', pikes = true"},
       {"levy", "veterancy = 'conscript'"},
       {"trolls", "ancestry = 'ogre', qualities = 'regeneration, ambush'"},
       {"veterans", "veterancy = 'veteran', melee = 'two_handed'"},
       {"bows", "type = 'ranged', ranged = 'longbow'"},
       {"elves", "ancestry = 'elf', type = 'ranged', ranged = 'longbow', stance = 'skirmish'"},
       {"goblins",
        "ancestry = 'goblin', type = 'ranged', ranged = 'shortbow', qualities = 'poison'"},
       {"crossbows", "type = 'ranged', ranged = 'heavy_crossbow'"},
       {"throwers", "type = 'ranged', ranged = 'thrown'"},
       {"rangers", "type = 'hybrid', melee = 'two_handed', ranged = 'shortbow', armor = 'light'"},
       {"riders", "type = 'cavalry', melee = 'two_handed', qualities = 'charge'"},
       {"horse", "type = 'cavalry', melee = 'shield', armor = 'light'"},
       {"ballista", "type = 'artillery', engine = 'ballista'"},
       {"catapult", "type = 'artillery', engine = 'catapult'"}});

  std::mt19937 random_;
};

}  // namespace sandtable::bench
