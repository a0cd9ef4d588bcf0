#pragma once

#include <cstdint>

namespace sandtable::bench {

/// Seeds the dice of `trials`, and makes `draws` draws from each on average, with nothing else. The
/// result only keeps the work from being optimised away.
using RollDice = int (*)(std::int64_t trials, double draws);

// dice_alone.cpp, compiled once for each. The last two are linked on x86-64 only.
extern const RollDice roll_portable;
extern const RollDice roll_avx2;
extern const RollDice roll_avx512;

}  // namespace sandtable::bench
