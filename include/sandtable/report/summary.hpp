#pragma once

#include <cstdint>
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
  using Block = std::variant<Line, Table>;

  std::vector<Block> blocks;
};

/// The summary as the program prints it, without colour.
std::string to_string(const Summary& summary);

}  // namespace sandtable
