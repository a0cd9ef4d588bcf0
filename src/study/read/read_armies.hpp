#pragma once

#include "sandtable/study/study.hpp"
#include "study/schema/reader.hpp"

namespace sandtable::detail {

/// "3 x guard" as 3 and "guard". There is no count if it does not begin with one.
std::pair<std::optional<Decimal>, std::string> count_and_name(const std::string& text);

struct UnitCount {
  std::size_t unit;
  std::int64_t count;  ///< At most one past the limit for an army.
};

/// The items of a list such as ["guard", "3 x archer"].
std::vector<UnitCount> read_unit_counts(Reader& field, std::string_view key, const Study& study);

/// A list of the study's units by name, where "3 x guard" stands for three of them.
std::vector<std::size_t> read_unit_list(Reader& field, std::string_view key, const Study& study);

void read_armies(Reader& top, Study& study);

/// Reads a match-up's keys of the field over those that it has, and checks that its armies can
/// fight there.
void read_field(Reader& field, const Node& root, const Study& study, Matchup& matchup);

}  // namespace sandtable::detail
