#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "sandtable/study/study.hpp"

// Each of these throws InputError with all the problems that it finds.

namespace sandtable {

/// Reads a study or a roster, and what it includes. Each setting is a "KEY=VALUE", as `--set` takes
/// it.
Study load_study(const std::filesystem::path& file, const std::vector<std::string>& settings = {});

/// The same from TOML text. Its includes are relative to the working directory.
Study parse_study(std::string_view toml, const std::vector<std::string>& settings = {});

/// The rules when no study changes them.
const Rules& builtin_rules();

/// Builds a unit from words such as "veteran dwarf shield heavy weapon_tier=2", and names it so.
Unit parse_unit(const Rules& rules, std::string_view words);

/// A phrase such as "heals 3 unless burning", whose names are those of `rules`. Throws InputError.
Effect parse_effect(const Rules& rules, std::string_view phrase);

}  // namespace sandtable
