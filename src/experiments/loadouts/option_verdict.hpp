#pragma once

#include <string_view>

#include "sandtable/experiments/loadouts.hpp"

namespace sandtable::detail {

inline constexpr double close_regret = 0.01;

/// One of `option_verdicts`.
inline std::string_view verdict_on(const OptionValue& option) {
  if (!option.best) return "unavailable";
  if (option.is_on_frontier || option.in_army == 0U) return "worth it";
  if (option.in_army) return "close";
  // No regret off the frontier means the same score for more gold.
  return option.regret > 0 && option.regret <= close_regret ? "close" : "never worth it";
}

}  // namespace sandtable::detail
