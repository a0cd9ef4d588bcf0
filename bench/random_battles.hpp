#pragma once

#include <array>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "random_armies.hpp"

namespace sandtable::bench {

/// Seeded d20 battles of four to ten units a side, with traits, and half of them on a map. Those
/// that the weights are tuned on share no trait and no kind of map with those that they are judged
/// on.
class RandomBattles {
 public:
  enum class Use : std::uint8_t { tuning, judging };

  RandomBattles(Use use, unsigned seed)
      : use_(use), armies_(2 * seed + (use == Use::tuning ? 0 : 1)) {}

  /// A study of one match-up between the armies x and y.
  std::string of_equal_armies() {
    const UnitList army = armies_.army(4 + armies_.below(7));
    return study_of(army, army);
  }
  std::string of_rivals() {
    const std::size_t size = 4 + armies_.below(7);
    const UnitList first = armies_.army(size);
    return study_of(first, armies_.army(size - 1 + armies_.below(3)));
  }

 private:
  static constexpr auto traits =
      std::to_array<std::array<std::string_view, 2>>({{"poison", "fire"},
                                                      {"undead", "construct"},
                                                      {"fear", "terror"},
                                                      {"multiattack", "breath"},
                                                      {"thick_hide", "shield_wall"},
                                                      {"pack_tactics", "long_spears"},
                                                      {"banner", "commander"},
                                                      {"stubborn", "frenzy"},
                                                      {"lances", "nets"},
                                                      {"evasive", "healer"},
                                                      {"flying", "woodcraft"},
                                                      {"barbs", "life_drain"}});

  std::string study_of(const UnitList& x, const UnitList& y) {
    std::set<std::string> kinds(x.begin(), x.end());
    kinds.insert(y.begin(), y.end());
    RandomArmies::Traits given;
    for (const std::string& kind : kinds) {
      if (armies_.below(3) == 0)
        given[kind] = traits.at(armies_.below(traits.size())).at(static_cast<std::size_t>(use_));
    }
    const std::string field =
        armies_.below(2) == 0 ? "" : fmt::format(", map = ['{}']", detail::join(next_map(), "','"));
    return "systems = 'd20'\n" + RandomArmies::study_of(x, y, given, field);
  }

  /// Its halves mirror each other. One kind has single tiles strewn about, and the other patches.
  std::vector<std::string> next_map() {
    const std::size_t width = 11 + armies_.below(6);
    std::vector<std::string> rows(19, std::string(width, '.'));
    const std::size_t extent = use_ == Use::tuning ? 1 : 3;
    for (std::size_t left = (use_ == Use::tuning ? 8 : 3) + armies_.below(12 / extent); left > 0;
         --left) {
      const char terrain = std::string_view("~^X").at(armies_.below(3));
      const std::size_t x = armies_.below(width - extent + 1);
      const std::size_t y = 5 + armies_.below(5);
      const std::size_t wide = 1 + armies_.below(extent);
      const std::size_t deep = 1 + armies_.below((extent + 1) / 2);
      for (std::size_t row = y; row < y + deep; ++row) {
        rows[row].replace(x, wide, wide, terrain);
        rows[rows.size() - 1 - row].replace(x, wide, wide, terrain);
      }
    }
    return rows;
  }

  Use use_;
  RandomArmies armies_;
};

}  // namespace sandtable::bench
