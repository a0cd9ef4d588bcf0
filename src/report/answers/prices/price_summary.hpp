#pragma once

#include <string>

#include "sandtable/experiments/prices.hpp"
#include "sandtable/report/summary.hpp"

namespace sandtable::detail {

/// The list that is saved, where the study has both systems.
const PriceList& main_list(const Study& study, const PricesResult& result);

/// `file` is where the prices were saved, if they were.
Summary prices_summary(const Study& study, const PricesResult& result, const std::string& file);

}  // namespace sandtable::detail
