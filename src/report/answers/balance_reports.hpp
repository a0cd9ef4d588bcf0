#pragma once

#include "report/model/answer.hpp"
#include "sandtable/experiments/balance.hpp"

namespace sandtable::detail {

Answer balance_answer(const Study& study, const BalanceResult& result);

}  // namespace sandtable::detail
