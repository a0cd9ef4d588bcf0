#pragma once

#include <string>

#include "sandtable/experiments/prices.hpp"
#include "sandtable/report/table.hpp"

namespace sandtable::detail {

Tables price_tables(const Study& study, const PricesResult& result);

/// "3 x guard, 1 x archer", which a study's army takes as its units.
std::string army_text(const Study& study, const Exploit::Army& army);

}  // namespace sandtable::detail
