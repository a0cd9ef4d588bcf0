#include "battle/grid/tiles.hpp"

#include <charconv>

#include "base/text.hpp"

namespace sandtable::detail::grid {

std::string name_of_column(int x) {
  return (x >= 26 ? name_of_column(x / 26 - 1) : "") + static_cast<char>('A' + x % 26);
}

std::string name_of_tile(Tile tile) { return name_of_column(tile.x) + std::to_string(tile.y + 1); }

std::optional<Tile> parse_tile(std::string_view name) {
  const std::string word = fold(name);
  const std::size_t letters = word.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
  if (letters == 0 || letters > 3) return std::nullopt;
  int column = 0;
  for (const char letter : word.substr(0, letters)) column = column * 26 + letter - 'a' + 1;
  int row = 0;
  const char* const end = word.data() + word.size();
  if (std::from_chars(word.data() + letters, end, row).ptr != end || row < 1) return std::nullopt;
  return Tile{column - 1, row - 1};
}

}  // namespace sandtable::detail::grid
