#pragma once

#include <optional>
#include <string>

#include "experiments/balance/fix_search.hpp"
#include "sandtable/experiments/balance.hpp"
#include "sandtable/report/table.hpp"

namespace sandtable::detail {

Tables balance_tables(const Study& study, const BalanceResult& result);

/// The remedies as a study to include.
/// `own` are the study's rules before any fixes that it has already.
std::string fixes_study(const Rules& own, const Study& study, const BalanceResult& result);

/// "regular", or "recruit with gear +1".
std::string footing_text(const EqualRating::Footing& footing);

std::optional<Gold> suggested_upkeep(const Worth& worth);

/// Gives the quality the tier and the price that it deserves.
void set_as_judged(const QualityBalance& of, Rules& rules);
bool is_misjudged(const Rules& rules, const QualityBalance& of);

}  // namespace sandtable::detail
