#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace sandtable {

using Gold = std::int64_t;

enum class System : std::uint8_t { d20, us3d6, personal };
enum class Side : std::uint8_t { a, b };
enum class UnitType : std::uint8_t { infantry, ranged, hybrid, cavalry, artillery };
enum class Stat : std::uint8_t { attack, damage, defense, health, morale, movement };
enum class Stance : std::uint8_t { advance, run, hold, skirmish, assault };
/// A weapon ignores damage reduction of its own grade or a lower one.
enum class Grade : std::uint8_t { mundane, magic, epic };
/// Who acts first in each round of a d20 duel.
enum class First : std::uint8_t { random, a, b };
/// Where side a strikes side b in a 3d6 duel.
enum class Angle : std::uint8_t { front, flank, rear };
enum class MissileHalving : std::uint8_t { wins, always };
enum class Outcome : std::uint8_t { a_win, b_win, mutual, stalemate };
enum class Fate : std::uint8_t { standing, withdrew, shattered, destroyed };

/// How a unit chooses what to do in a battle. With `lookahead` it tries its choices by playouts.
enum class Doctrine : std::uint8_t { combined, nearest, defend, raid, lookahead };

/// Whether the sides fight as the study has them, or choose their plans.
enum class Play : std::uint8_t { as_written, best };

/// What may hold for a unit in the midst of a d20 battle.
enum class BattleCondition : std::uint8_t {
  broken,
  fatigued,
  unloaded,
  running,
  charging,
  braced,
  pursuing,
  retaliated,
  manning,
  letting_go,
  escaped,
  // These are of a turn that has begun.
  moved,
  acted,
  may_step,
  cannot_move,
  shattering
};

/// A terrain that has health, and that is its defender's.
enum class Barrier : std::uint8_t { wall, gate };
/// What an army's losses are counted in. By the last two, a unit is lost whole once it does not
/// stand.
enum class LossMeasure : std::uint8_t { health, cost, units };
/// Where a fighter aims.
enum class Location : std::uint8_t { head, torso, arms, legs };

enum class Edge : std::uint8_t { north, east, south, west };

/// Extensive training counts as advanced training too.
enum class Training : std::uint8_t { none, advanced, extensive };

/// What a campaign's event does.
enum class Action : std::uint8_t { form, refit, train, promote, disband, battle };

/// Whom a treasury pays first.
enum class PayOrder : std::uint8_t { oldest, newest, dearest, least_owed, most_owed };

/// Why a battle had no winner.
enum class Stalemate : std::uint8_t {
  standoff,     ///< A whole round passed in which nobody moved or struck.
  harmless,     ///< Blows were struck, and none could have done damage.
  out_of_time,  ///< `max_rounds` came first.
};

namespace detail {

/// The words for an enum's values, in their order.
template <class Enum>
struct Words;

template <class... Text>
constexpr std::array<std::string_view, sizeof...(Text)> words(Text... text) {
  return {text...};
}

// clang-format off
template <> struct Words<System> { static constexpr auto list = words("d20", "3d6", "personal"); };
template <> struct Words<Side> { static constexpr auto list = words("a", "b"); };
template <> struct Words<UnitType> { static constexpr auto list = words("infantry", "ranged", "hybrid", "cavalry", "artillery"); };
template <> struct Words<Stat> { static constexpr auto list = words("attack", "damage", "defense", "health", "morale", "movement"); };
template <> struct Words<Stance> { static constexpr auto list = words("advance", "run", "hold", "skirmish", "assault"); };
template <> struct Words<Grade> { static constexpr auto list = words("mundane", "magic", "epic"); };
template <> struct Words<First> { static constexpr auto list = words("random", "a", "b"); };
template <> struct Words<Angle> { static constexpr auto list = words("front", "flank", "rear"); };
template <> struct Words<MissileHalving> { static constexpr auto list = words("wins", "always"); };
template <> struct Words<Outcome> { static constexpr auto list = words("a_win", "b_win", "mutual", "stalemate"); };
template <> struct Words<Fate> { static constexpr auto list = words("standing", "withdrew", "shattered", "destroyed"); };
template <> struct Words<Doctrine> { static constexpr auto list = words("combined", "nearest", "defend", "raid", "lookahead"); };
template <> struct Words<Play> { static constexpr auto list = words("as_written", "best"); };
template <> struct Words<BattleCondition> { static constexpr auto list = words("broken", "fatigued", "unloaded", "running", "charging", "braced", "pursuing", "retaliated", "manning", "letting_go", "escaped", "moved", "acted", "may_step", "cannot_move", "shattering"); };
template <> struct Words<Barrier> { static constexpr auto list = words("wall", "gate"); };
template <> struct Words<LossMeasure> { static constexpr auto list = words("health", "cost", "units"); };
template <> struct Words<Edge> { static constexpr auto list = words("north", "east", "south", "west"); };
template <> struct Words<Stalemate> { static constexpr auto list = words("standoff", "harmless", "out_of_time"); };
template <> struct Words<Location> { static constexpr auto list = words("head", "torso", "arms", "legs"); };
template <> struct Words<Training> { static constexpr auto list = words("none", "advanced", "extensive"); };
template <> struct Words<Action> { static constexpr auto list = words("form", "refit", "train", "promote", "disband", "battle"); };
template <> struct Words<PayOrder> { static constexpr auto list = words("oldest", "newest", "dearest", "least_owed", "most_owed"); };
// clang-format on

}  // namespace detail

/// The word that studies and reports use for an enum's value.
template <class Enum>
constexpr std::string_view name_of(Enum value) {
  return detail::Words<Enum>::list[static_cast<std::size_t>(value)];
}

/// Every value of an enum, in order.
template <class Enum>
constexpr auto every() {
  std::array<Enum, detail::Words<Enum>::list.size()> values{};
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = static_cast<Enum>(i);
  return values;
}

/// One `T` for each value of an enum.
template <class Enum, class T>
struct ByEnum {
  std::array<T, detail::Words<Enum>::list.size()> values;

  constexpr T& operator[](Enum key) { return values[static_cast<std::size_t>(key)]; }
  constexpr const T& operator[](Enum key) const { return values[static_cast<std::size_t>(key)]; }
  bool operator==(const ByEnum&) const = default;

  // By hand, since before version 17 libc++ has no <=> for arrays.
  constexpr auto operator<=>(const ByEnum& other) const
    requires std::three_way_comparable<T>
  {
    const auto [own, theirs] = std::ranges::mismatch(values, other.values);
    return own == values.end() ? values.front() <=> values.front() : *own <=> *theirs;
  }
};

template <class T>
using BySide = ByEnum<Side, T>;

constexpr Side enemy_of(Side side) { return side == Side::a ? Side::b : Side::a; }
constexpr Outcome win_for(Side side) { return side == Side::a ? Outcome::a_win : Outcome::b_win; }

constexpr bool has_melee_weapon(UnitType type) {
  return type == UnitType::infantry || type == UnitType::hybrid || type == UnitType::cavalry;
}
constexpr bool has_ranged_weapon(UnitType type) {
  return type == UnitType::ranged || type == UnitType::hybrid;
}
constexpr bool is_shooter(UnitType type) {
  return has_ranged_weapon(type) || type == UnitType::artillery;
}

}  // namespace sandtable
