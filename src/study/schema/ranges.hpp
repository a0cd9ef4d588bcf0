#pragma once

#include "base/limits.hpp"
#include "sandtable/base/decimal.hpp"

namespace sandtable::detail {

/// The values that a key may take, both ends included.
struct Range {
  Decimal least;
  Decimal most;
};

namespace range {

inline constexpr Range stat{-limits::stat, limits::stat};
inline constexpr Range amount{0, limits::stat};
inline constexpr Range positive{1, limits::stat};
inline constexpr Range share{0, 1};
inline constexpr Range price{0, limits::gold};
inline constexpr Range gold{-limits::gold, limits::gold};
inline constexpr Range cost_multiple{Decimal(1) / 100, 100};
inline constexpr Range troops{1, limits::troops};
inline constexpr Range distance{1, limits::distance};
inline constexpr Range rounds{1, limits::rounds};
inline constexpr Range volleys{0, limits::rounds};
inline constexpr Range trials{1, limits::trials};

}  // namespace range
}  // namespace sandtable::detail
