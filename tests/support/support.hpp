#pragma once

#include <cmath>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include <doctest/doctest.h>

#include "sandtable/study/load.hpp"

namespace sandtable::detail {}

namespace sandtable::test {

using namespace detail;

inline Unit unit(std::string_view words, const Rules& rules = builtin_rules()) {
  return parse_unit(rules, words);
}

/// The built-in rules with some "KEY=VALUE" settings.
inline Rules rules_with(const std::vector<std::string>& settings) {
  return parse_study("", settings).rules;
}

/// The messages of the InputError that `action` throws, or "no error".
template <class Action>
std::string error_of(Action action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

inline std::string error_in(std::string_view toml, const std::vector<std::string>& settings = {}) {
  return error_of([&] { parse_study(toml, settings); });
}

/// `CHECK(text == Has{"part"})` shows both when it fails.
struct Has {
  std::string part;

  friend bool operator==(const std::string& text, const Has& has) {
    return text.find(has.part) != std::string::npos;
  }
  friend std::ostream& operator<<(std::ostream& out, const Has& has) {
    return out << "text with \"" << has.part << '"';
  }
};

/// `CHECK(value == Near{0.25, 1e-9})`, with an absolute tolerance.
struct Near {
  double value;
  double within = 1e-9;

  friend bool operator==(double actual, const Near& near) {
    return std::abs(actual - near.value) <= near.within;
  }
  friend std::ostream& operator<<(std::ostream& out, const Near& near) {
    return out << near.value << " +- " << near.within;
  }
};

}  // namespace sandtable::test
