#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/dialect.hpp"
#include "commands/flags.hpp"
#include "sandtable/commands/ask.hpp"
#include "study/schema/reader.hpp"

namespace sandtable::detail::commands {

using GivenFlags = decltype(Request::flags);

/// A request's flags, by name. Every call throws InputError at a bad one.
class Arguments {
 public:
  Arguments(const GivenFlags& given, std::span<const Flag> accepted,
            Dialect dialect = Dialect::flags);

  [[nodiscard]] Dialect dialect() const { return dialect_; }
  [[nodiscard]] std::string worded(std::string_view text) const {
    return in_dialect(dialect_, text);
  }
  [[nodiscard]] std::string name_of(const Flag& flag) const { return worded(dashed(flag)); }

  [[nodiscard]] bool has(const Flag& flag) const { return values_.contains(flag.name); }
  [[nodiscard]] std::optional<std::string> value(const Flag& flag) const;
  [[nodiscard]] std::vector<std::string> values(const Flag& flag) const;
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

  /// `read_value` gets a table with the flag as its one key, or with none.
  void read(const Flag& flag, const std::function<void(Reader&)>& read_value) const;

 private:
  std::map<std::string, std::vector<std::string>, std::less<>> values_;
  Dialect dialect_;
};

/// Null if there is none of that name.
const Flag* find_flag(std::string_view name, std::span<const Flag> flags);

/// `typed` is in that dialect.
[[noreturn]] void refuse_unknown_flag(std::string_view typed, std::span<const Flag> accepted,
                                      Dialect dialect = Dialect::flags);

/// It lacks the value that it needs, or has one and takes none.
[[noreturn]] void refuse_value_of(const Flag& flag, Dialect dialect = Dialect::flags);

}  // namespace sandtable::detail::commands
