#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/dialect.hpp"
#include "engine/schedule/relay.hpp"
#include "report/model/outline.hpp"

namespace sandtable::detail {

/// What our own front ends need besides. All are optional.
struct Hooks {
  /// Called once, before any work, row or text. It gives any notes of its own.
  std::function<std::vector<std::string>(const Outline&)> on_outline;
  /// Takes run.json piece by piece, and the answer then lacks it.
  std::function<void(const std::string& document, std::string_view text)> on_text;
  /// Gives what shares and saves the work. The text stands for all that decides its results.
  std::function<Relay*(const std::string& fingerprint)> start_relay;
  /// Hears what a long search has found so far, one thing at a time.
  std::function<void(const std::string&)> on_find;
  Dialect dialect = Dialect::flags;  ///< Of the errors and notes.
};

}  // namespace sandtable::detail
