#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "study/schema/reader.hpp"

namespace sandtable::detail::cli {

struct Flag {
  std::string_view name;
  std::string_view value;  ///< What the help calls its value; empty if it takes none.
  std::string_view help;
  bool repeats = false;
};

/// A command's words, sorted into flags and the rest. Every call throws InputError at a bad one.
class Arguments {
 public:
  Arguments(std::span<const std::string> words, std::span<const Flag> flags);

  [[nodiscard]] bool has(const Flag& flag) const { return values_.contains(flag.name); }
  [[nodiscard]] std::optional<std::string> value(const Flag& flag) const;
  [[nodiscard]] std::vector<std::string> values(const Flag& flag) const;
  [[nodiscard]] const std::vector<std::string>& operands() const { return operands_; }

  /// The flags that were given, but for these, as one text.
  [[nodiscard]] std::string flags_except(std::initializer_list<Flag> flags) const;

  // A flag's value is validated as a study's is.
  template <class Number>
  [[nodiscard]] std::optional<Number> number(const Flag& flag, const Range& range) const {
    std::optional<Number> number;
    read(flag, [&](Reader& field) { field.number(flag.name, number, range); });
    return number;
  }

  template <class Enum>
  [[nodiscard]] Enum choice(const Flag& flag, Enum otherwise) const {
    read(flag, [&](Reader& field) { field.choice(flag.name, otherwise); });
    return otherwise;
  }

 private:
  void read(const Flag& flag, const std::function<void(Reader&)>& read_value) const;

  std::map<std::string, std::vector<std::string>, std::less<>> values_;
  std::vector<std::string> operands_;
};

/// "--name".
std::string dashed(const Flag& flag);

}  // namespace sandtable::detail::cli
