#pragma once

#include <cstdint>

#include "sandtable/rules/vocabulary.hpp"

namespace sandtable::detail {

/// The kinds of file that sandtable knows again as its own. One replaces only another of its kind.
enum class Output : std::uint8_t { report, saved_fight, fixes, prices, junit, markdown };

template <>
struct Words<Output> {
  static constexpr auto list = words("a report", "a saved fight", "fixes", "prices",
                                     "a check's JUnit XML", "a check's Markdown");
};

}  // namespace sandtable::detail
