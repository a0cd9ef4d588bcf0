#pragma once

#include <span>
#include <string>
#include <string_view>

#include "sandtable/rules/tables.hpp"
#include "study/formats/problems.hpp"

// Advice for a key or word that is not misspelt, but in the wrong place.
namespace sandtable::detail {

/// Where a key belongs that the table at `path` does not have. Empty if nowhere.
std::string home_of_key(const std::string& key, std::string_view path);

/// The part of that which is for the keys that people give to `units`, `ancestries` or `qualities`.
std::string home_among_creatures(const std::string& key, std::string_view section);

/// Which key takes a word that `key` does not. Empty if none.
std::string home_of_word(std::string_view word, std::string_view key);

/// The table of a study that can add rows of this kind, if there is one.
template <class Row>
inline constexpr std::string_view table_of_rows;
// clang-format off
template <> inline constexpr std::string_view table_of_rows<Ancestry> = "ancestries";
template <> inline constexpr std::string_view table_of_rows<Quality> = "qualities";
template <> inline constexpr std::string_view table_of_rows<TerrainRules> = "terrain";
template <> inline constexpr std::string_view table_of_rows<Veterancy> = "rules.d20.veterancy";
template <> inline constexpr std::string_view table_of_rows<MeleeWeapon> = "rules.d20.melee";
template <> inline constexpr std::string_view table_of_rows<RangedWeapon> = "rules.d20.ranged";
template <> inline constexpr std::string_view table_of_rows<Armor> = "rules.d20.armor";
template <> inline constexpr std::string_view table_of_rows<SiegeEngine> = "rules.d20.engines";
template <> inline constexpr std::string_view table_of_rows<Equipment> = "rules.d20.equipment";
// clang-format on

/// "; a study can add it as [ancestries.troll]".
std::string how_to_add_row(std::string_view table, std::string_view name);

std::string unknown_setting(std::string_view name, std::span<const std::string> declared,
                            const Problems& problems);

}  // namespace sandtable::detail
