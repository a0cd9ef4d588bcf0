#pragma once

#include "sandtable/experiments/loadouts.hpp"
#include "sandtable/report/answer.hpp"

namespace sandtable::detail {

/// Its build in words, less what all the builds share.
std::string short_name(const LoadoutSettings& settings, const Loadout& loadout);

/// The frontier alone, so that a page has all of it however many builds it leaves out.
Table frontier_table(const LoadoutsResult& result);

Tables loadout_tables(const Study& study, const LoadoutsResult& result);

}  // namespace sandtable::detail
