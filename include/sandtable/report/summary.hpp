#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "sandtable/report/table.hpp"

namespace sandtable {

/// What an answer has to tell a person, before it is laid out: lines, and small tables.
struct Summary {
  enum class Tone : std::uint8_t { heading, plain, warning, aside };
  struct Line {
    Tone tone;
    std::string text;  ///< Empty for a gap between paragraphs.
  };
  /// Which views have a use for a block.
  enum class Use : std::uint8_t {
    everywhere,
    in_text,    ///< A page has a chart or a card in its place.
    as_advice,  ///< In text, where each front end spells the options that it names.
  };
  /// What a text has room for, of a table that a page shows whole.
  struct Excerpt {
    std::vector<std::size_t> rows;
    std::size_t columns = 0;
    std::string note;  ///< Says what is left out, and where that is.
  };
  struct Block {
    std::variant<Line, Table> content;
    Use use = Use::everywhere;
    std::optional<Excerpt> excerpt{};
  };

  std::vector<Block> blocks;
};

/// The summary as the program prints it, without colour.
std::string to_string(const Summary& summary);

}  // namespace sandtable
