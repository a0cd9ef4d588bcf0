#pragma once

#include <span>
#include <string>
#include <vector>

#include "study/formats/node.hpp"

namespace sandtable::detail {

/// Gathers what is wrong with some input, so that its author hears all of it at once.
class Problems {
 public:
  void add(const Origin& origin, std::string message, std::string key = "");

  /// Something that is legal, but likely a slip. It is shown with the errors too, which it may
  /// explain.
  void note(const Origin& origin, std::string message);
  [[nodiscard]] std::vector<std::string> notes() const;

  /// `; did you mean "shield"?` for a near miss, or else the choices if they are few.
  [[nodiscard]] std::string suggest(std::string_view word,
                                    std::span<const std::string> choices) const;

  [[nodiscard]] std::size_t count() const { return count_; }

  /// Throws InputError, with each file's problems in order of line, unless there are none.
  void throw_if_any();

 private:
  std::vector<Problem> problems_;
  std::vector<Problem> notes_;
  std::size_t count_ = 0;
};

}  // namespace sandtable::detail
