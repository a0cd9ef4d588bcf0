#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sandtable/study/army.hpp"

// An action in the players' terms, in either system, and its words.
namespace sandtable::detail {

/// The last four are no one unit's.
enum class Verb : std::uint8_t {
  stay,
  move,
  run,
  disengage,
  brace,
  reload,
  let_go,
  take_up,
  put_down,
  attack,
  shoot,
  batter,
  ram,
  dock,
  use,
  step,
  pursue,
  hold_back,
  begin,
  end,
  fight,
  set
};

// clang-format off
template <> struct Words<Verb> { static constexpr auto list = words("stay", "move", "run", "disengage", "brace", "reload", "let go", "take up", "put down", "attack", "shoot", "batter", "ram", "dock", "use", "step", "pursue", "hold back", "begin", "end", "fight", "set"); };
// clang-format on

constexpr bool is_aimed(Verb verb) { return verb >= Verb::attack && verb <= Verb::use; }

/// Units are numbered through side a's list, and then side b's.
struct Tags {
  BySide<int> sizes{};

  [[nodiscard]] int count() const { return sizes[Side::a] + sizes[Side::b]; }
  [[nodiscard]] Side side_of(int unit) const { return unit < sizes[Side::a] ? Side::a : Side::b; }
  [[nodiscard]] std::size_t listed(int unit) const {
    return static_cast<std::size_t>(unit < sizes[Side::a] ? unit : unit - sizes[Side::a]);
  }
  /// "b2".
  [[nodiscard]] std::string operator[](int unit) const;
  [[nodiscard]] std::optional<int> find(std::string_view tag) const;
  /// The same, but it throws InputError.
  [[nodiscard]] int at(std::string_view tag) const;
};

struct Choice {
  Verb verb = Verb::stay;
  std::optional<int> unit;
  std::optional<Tile> to;  ///< Empty if it keeps its tile, and the next if it keeps its facing.
  std::optional<Edge> facing;
  std::optional<int> target;
  std::optional<Tile> thing;  ///< A wall, a gate or equipment, in place of a target.
  std::vector<int> helpers;   ///< Those that pursue with it.
  std::string text;           ///< The power that it uses, or all that is set.
  bool is_overruled = false;  ///< The game master allows it, though the rules do not.

  /// Whether the two differ in no more than where the unit ends, and how it faces.
  [[nodiscard]] bool has_same_aim(const Choice& other) const;
  bool operator==(const Choice&) const = default;
};

/// Such as "a1 attack b2 from C4".
std::string words_of(const Choice& choice, const Tags& tags);

/// Throws InputError. Whether the rules allow it is another matter.
Choice parse_choice(std::string_view text, const Tags& tags);

}  // namespace sandtable::detail
