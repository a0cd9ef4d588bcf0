#pragma once

#include "report/answer.hpp"
#include "sandtable/experiments/loadouts.hpp"

namespace sandtable::detail {

/// "worth it", "close", "never worth it" or "over budget".
std::string_view verdict_on(const OptionValue& option);

std::vector<std::pair<std::string, Table>> loadout_files(const Study& study,
                                                         const LoadoutsResult& result);

}  // namespace sandtable::detail
