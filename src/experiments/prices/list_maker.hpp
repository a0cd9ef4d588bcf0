#pragma once

#include "experiments/odds_finder.hpp"
#include "sandtable/experiments/prices.hpp"

namespace sandtable::detail {

enum class PriceWork : bool { prices_alone, with_tests };

/// As `study.prices` asks. Throws InputError if fewer than two units can be priced, or there are
/// too many.
PriceList make_price_list(const Study& study, System system, OddsFinder& finder,
                          PriceWork work = PriceWork::with_tests);

}  // namespace sandtable::detail
