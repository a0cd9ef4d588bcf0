#pragma once

#include "report/model/answer.hpp"
#include "sandtable/experiments/loadouts.hpp"

namespace sandtable::detail {

/// Its build in words, less what all the builds share.
std::string short_name(const LoadoutSettings& settings, const Loadout& loadout);

/// "worth it", "close", "never worth it" or "unavailable".
std::string_view verdict_on(const OptionValue& option);

/// The frontier alone, so that a page has all of it however many builds it leaves out.
Table frontier_table(const LoadoutsResult& result);

NamedTables loadout_files(const Study& study, const LoadoutsResult& result);

}  // namespace sandtable::detail
