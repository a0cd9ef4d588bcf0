#pragma once

#include <map>

#include "sandtable/study/study.hpp"
#include "study/schema/reader.hpp"

// A study's table `fixes` changes ancestries, qualities and units' costs after they have been read.
// So it works wherever it is included, and reaches no ancestry that is merely `like` the one it
// names. A row's `was` has the values that it replaces, and it gives way where the study has others
// now.
namespace sandtable::detail {

void read_fixes(Reader& top, Rules& rules);
/// The part that needs the units.
void read_fixed_costs(Reader& top, Study& study);

/// A study whose `fixes` give these units those costs, and the rest any that they have been given
/// already. `tree` is what the study was read from.
std::string fixed_costs_toml(const Node& tree, const Study& study,
                             const std::map<std::size_t, Gold>& costs);

/// The rules of a study that has been read without error, but for its fixes.
Rules rules_before_fixes(const Node& study);

/// The tables `ancestries` and `qualities`, with the keys in which `changed` differs from `rules`.
Node changes_tree(const Rules& rules, const Rules& changed);

/// A study whose `fixes` turn a study's `own` rules into `fixed`, whether or not the fixes that
/// gave `in_force` stay before it. It is empty if all three are the same.
std::string fixes_toml(const Rules& own, const Rules& in_force, const Rules& fixed);

}  // namespace sandtable::detail
