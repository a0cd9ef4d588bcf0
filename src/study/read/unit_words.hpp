#pragma once

#include <string>
#include <string_view>

#include "sandtable/study/study.hpp"
#include "study/formats/node.hpp"
#include "study/formats/problems.hpp"

namespace sandtable::detail {

/// `parse_unit` for callers that gather problems. If it adds any, the unit is of no use.
Unit read_unit_words(const Rules& rules, std::string_view words, const Origin& origin,
                     Problems& problems);

/// The same for a kit, which leaves ancestry and veterancy to whoever wears it.
Build read_kit(const Rules& rules, std::string_view words, const Origin& origin,
               Problems& problems);

/// The study's unit of that name, or else the one that it describes in words.
Unit read_unit_named(const Study& study, const std::string& name, const Origin& origin,
                     Problems& problems);

/// `read_unit_named` for each name, once. Throws InputError.
std::vector<Unit> units_named(const Study& study, const std::vector<std::string>& names);

/// A build's d20 keys as words that `parse_unit` reads back, leaving out default gear.
std::string words_of(const Build& build);

/// The same, without the ancestry and veterancy.
std::string kit_words_of(const Build& build);

}  // namespace sandtable::detail
