#pragma once

#include "sandtable/experiments/balance.hpp"
#include "sandtable/report/answer.hpp"

namespace sandtable::detail {

Answer balance_answer(const Study& study, const BalanceResult& result);

}  // namespace sandtable::detail
