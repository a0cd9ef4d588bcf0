#pragma once

#include <cstddef>
#include <cstdint>

/// Input past these is refused. The engine's 16-bit lanes rely on `stat`, `health` and `rounds`.
namespace sandtable::detail::limits {

inline constexpr std::size_t file_bytes = std::size_t{64} << 20;
inline constexpr int include_depth = 16;
inline constexpr int nesting = 64;
inline constexpr std::int64_t units = 10'000;
inline constexpr std::int64_t matchups = 500'000;
inline constexpr int stat = 1'000;
inline constexpr int health = 30'000;  ///< Also Unit Strength, and any other built stat.
inline constexpr int troops = 1'000'000;
inline constexpr int distance = 1'000;
inline constexpr std::int64_t gold = 1'000'000'000'000;
inline constexpr std::int64_t trials = 1'000'000'000'000;
inline constexpr int rounds = 10'000;
inline constexpr std::int64_t states = 5'000'000;
inline constexpr std::int64_t sweep_points = 10'000;
inline constexpr std::size_t contenders_in_rulings = 24;  ///< For their tactics to be varied too.
inline constexpr std::int64_t builds = 100'000;           ///< For `loadouts` and `audit` to score.
inline constexpr std::size_t rivals = 24;                 ///< Ancestries to fix together.
inline constexpr std::size_t priced_units = 200;
inline constexpr int priced_army =
    100;  ///< The usual size: one of cheap units may be four times it.
inline constexpr std::int64_t army = 500;
inline constexpr int actions = 20'000;  ///< In a game.
inline constexpr int search_budget = 1'000'000;
inline constexpr int cycles = 1'000;
inline constexpr std::int64_t plans = 100;
inline constexpr std::int64_t events = 10'000;  ///< In one plan of a campaign.
/// In all a campaign's ledgers together. It also bounds the kinds of unit times the cycles.
inline constexpr std::int64_t campaign_rows = 50'000'000;
inline constexpr int effects = 32;  ///< Of a unit's own, and of one quality.
inline constexpr std::size_t phrase_bytes = 1'000;
inline constexpr int moved = 100;  ///< The tiles that a condition may ask about.
inline constexpr int dice = 20;
inline constexpr int die_sides = 100;
inline constexpr int terrains = 63;  ///< A unit has a bit for each, and one for the field's rim.
inline constexpr int targets = 8;
inline constexpr int gear_tiers = 20;
inline constexpr int loss_rows = 16;
inline constexpr int threads = 1'024;

}  // namespace sandtable::detail::limits
