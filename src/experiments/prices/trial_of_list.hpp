#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "experiments/prices/arena.hpp"
#include "sandtable/experiments/prices.hpp"

namespace sandtable::detail {

/// For each of the pool, `harmless` or `unhurt` if some battles at its prices show that, or else
/// `none`.
std::vector<PriceFlaw> find_unpriceable(Arena& arena, std::span<const Recruit> pool,
                                        std::int64_t battles);

Evenness measure_evenness(Arena& arena, std::span<const Recruit> pool, std::int64_t battles);

/// The armies that do best against random ones of the usual gold.
std::vector<ArmyList> search_exploits(Arena& arena, std::span<const Recruit> pool,
                                      std::int64_t battles, std::size_t count);

/// The best of them with its counter, measured afresh. Its units are the recruits' kinds. It tries
/// the `suspects` too.
std::optional<Exploit> find_exploit(Arena& arena, std::span<const Recruit> pool,
                                    std::int64_t battles, std::span<const ArmyList> suspects = {});

/// Finds the units whose worth depends on how many an army has. `rows` has one for each of the
/// pool.
std::vector<ArmyList> suggest_limits(Arena& arena, std::span<const Recruit> pool,
                                     std::int64_t battles, std::span<UnitPrice> rows);

}  // namespace sandtable::detail
