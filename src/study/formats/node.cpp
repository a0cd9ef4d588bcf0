#include "study/formats/node.hpp"

#include <fmt/format.h>

#include "battle/grid/ground.hpp"
#include "sandtable/base/decimal.hpp"
#include "sandtable/base/version.hpp"

namespace sandtable::detail {

std::string Origin::place() const {
  return (file ? *file : "") + (line > 0 ? fmt::format(":{}", line) : "");
}

Problem Origin::problem(std::string message, std::string key) const {
  if (column > 0)
    message = fmt::format("row {}, column {}: {}", row, grid::name_of_column(column - 1), message);
  return {file ? *file : "", line, std::move(message), std::move(key)};
}

std::optional<Problem> newer_format_in(const Node& document, int latest) {
  const Node* format = document.find("format");
  if (format == nullptr || Decimal::parse(format->value).value_or(0) <= latest) return std::nullopt;
  return format->origin.problem(
      fmt::format("format = {} is newer than sandtable {} reads, which is format {}; upgrade it",
                  format->value, version(), latest),
      "format");
}

}  // namespace sandtable::detail
