#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sandtable/rules/tables.hpp"

// The other ways in which people, and the rulebooks, write our words.

namespace sandtable::detail {

/// The key that `typed` stands for: "Armour Tier" is armor_tier, and "HP" is health.
std::string standard_key(std::string_view typed);

/// The first reading of `typed` that `is_known`. "Two-Handed Weapons" reads as two_handed_weapons,
/// then as two_handed.
std::optional<std::string> match_spelling(std::string_view typed,
                                          const std::function<bool(const std::string&)>& is_known);

/// The same, or else what another game's word stands for: "Archers" reads as ranged.
std::optional<std::string> match_word(std::string_view typed,
                                      const std::function<bool(const std::string&)>& is_known);

std::optional<std::string> match_word(std::string_view typed,
                                      const std::vector<std::string>& names);

template <class Row>
std::optional<std::string> match_word(std::string_view typed, const Rows<Row>& rows) {
  return match_word(typed, [&](const std::string& word) { return rows.contains(word); });
}

/// Every type, ancestry, veterancy and quality, and "magic": all that a unit is from the start.
std::vector<std::string> sorts_of_unit_in(const Rules& rules);

/// The study's own qualities come before the library's.
std::optional<std::string> match_word(std::string_view typed, const Rows<Quality>& rows);

/// A veterancy may be given by its tier, too.
std::optional<std::string> match_word(std::string_view typed, const Rows<Veterancy>& rows);

template <class Enum>
std::optional<Enum> match_enum(std::string_view typed) {
  std::optional<Enum> found;
  match_word(typed, [&](const std::string& word) {
    for (const Enum value : every<Enum>()) {
      if (name_of(value) == word) found = value;
    }
    return found.has_value();
  });
  return found;
}

template <class Enum>
std::vector<std::string> words_for() {
  return {Words<Enum>::list.begin(), Words<Enum>::list.end()};
}

/// true, yes, false, no and their like.
std::optional<bool> match_boolean(std::string_view typed);

}  // namespace sandtable::detail
