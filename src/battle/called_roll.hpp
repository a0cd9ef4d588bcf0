#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace sandtable::detail {

/// One roll, as a person at the table is asked for it.
struct CalledRoll {
  enum class For : std::uint8_t {
    attack,
    second_attack,
    damage,
    morale,
    chance,
    amount,
    scatter,
    initiative,
    round
  };

  /// What the totals from `least` to `most` come to, such as "hit".
  struct Result {
    std::string_view word;
    int least, most;
  };

  For purpose;
  int sides;
  int count = 1;       ///< Of dice, whose total is asked for.
  int unit = -1;       ///< Who rolls, through side a's list and then side b's.
  std::string source;  ///< The effect that calls for it, if one does.
  std::vector<Result> results;
};

struct CalledTotal {
  int total;
  bool is_result = false;  ///< Only its result was given, and the total stands for that.
};

/// It may throw, and the battle must then be loaded afresh.
using Caller = std::function<CalledTotal(const CalledRoll&)>;

}  // namespace sandtable::detail
