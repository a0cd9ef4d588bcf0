#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/assert.hpp"
#include "sandtable/base/decimal.hpp"

namespace sandtable::detail {

/// How each of a unit's numbers came about, for its stat card.
struct Derivation {
  struct Step {
    enum class Kind : std::uint8_t { add, multiply, adjust };
    Kind kind;
    Decimal amount;
    std::string source;
  };
  struct Line {
    std::string stat;
    Decimal result;
    std::vector<Step> steps;
  };

  std::deque<Line> lines;  // A deque, so that a line stays put while later ones are added.
};

/// Works out one number, and shows its working in a Derivation if it is given one.
class Working {
 public:
  Working(std::string_view stat, Derivation* derivation) {
    if (derivation != nullptr) line_ = &derivation->lines.emplace_back();
    if (line_ != nullptr) line_->stat = stat;
  }

  Working& add(Decimal amount, std::string_view source) {
    return step(value_ + amount, Kind::add, amount, source);
  }
  Working& multiply(Decimal factor, std::string_view source) {
    SANDTABLE_ASSERT(value_.is_whole());
    return step(factor * value_.floor(), Kind::multiply, factor, source);
  }
  Working& at_least(std::int64_t least) {
    return value_ < least ? step(least, Kind::adjust, least, "raised to") : *this;
  }
  Working& at_most(std::int64_t most) {
    return value_ > most ? step(most, Kind::adjust, most, "cut to the limit of") : *this;
  }
  Working& round_up() { return step(value_.ceil(), Kind::adjust, value_.ceil(), "rounded up to"); }
  Working& round_down() {
    return step(value_.floor(), Kind::adjust, value_.floor(), "rounded down to");
  }

  /// A number that the unit is given replaces all the working.
  Working& unless_given(std::optional<std::int64_t> given) {
    if (!given) return *this;
    value_ = *given;
    if (line_ != nullptr) *line_ = {line_->stat, value_, {{Kind::adjust, value_, "given as"}}};
    return *this;
  }

  [[nodiscard]] std::int64_t result() const { return value_.floor(); }

 private:
  using Kind = Derivation::Step::Kind;

  Working& step(Decimal value, Kind kind, Decimal amount, std::string_view source) {
    if (line_ != nullptr && value != value_) {
      line_->steps.push_back({kind, amount, std::string(source)});
      line_->result = value;
    }
    value_ = value;
    return *this;
  }

  Decimal value_;
  Derivation::Line* line_ = nullptr;
};

}  // namespace sandtable::detail
