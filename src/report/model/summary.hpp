#pragma once

#include <string>
#include <variant>
#include <vector>

#include <fmt/core.h>

#include "report/model/table.hpp"

namespace sandtable::detail {

/// What a command has to tell a person, before it is laid out.
class Summary {
 public:
  enum class Tone : std::uint8_t { heading, plain, warning, aside };
  struct Line {
    Tone tone;
    std::string text;
  };
  using Block = std::variant<Line, Table>;

  template <class... Args>
  void add(Tone tone, fmt::format_string<Args...> text, Args&&... args) {
    blocks_.emplace_back(Line{tone, fmt::format(text, std::forward<Args>(args)...)});
  }
  void add_gap() { blocks_.emplace_back(Line{Tone::plain, ""}); }
  void add(Table table) { blocks_.emplace_back(std::move(table)); }

  [[nodiscard]] const std::vector<Block>& blocks() const { return blocks_; }

 private:
  std::vector<Block> blocks_;
};

using Tone = Summary::Tone;

/// "27.7%". Only a certainty shows as 0% or 100%.
std::string percent(double share, int decimals = 1);

inline Figure percent_figure(double share, int decimals = 1) { return {percent(share, decimals)}; }

/// `value` with this many decimals, or nothing.
Figure rounded(std::optional<double> value, int decimals);

}  // namespace sandtable::detail
