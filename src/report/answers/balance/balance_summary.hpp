#pragma once

#include <string>

#include "sandtable/experiments/balance.hpp"
#include "sandtable/report/summary.hpp"

namespace sandtable::detail {

/// `fixes_file` is empty unless the remedies are being written.
Summary balance_summary(const Study& study, const BalanceResult& result,
                        const std::string& fixes_file);

}  // namespace sandtable::detail
