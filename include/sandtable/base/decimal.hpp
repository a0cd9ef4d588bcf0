#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace sandtable {

/// A number with up to 18 decimals, held exactly. The rules round sums such as 0.6 + 1.2 + 0.2
/// down, and in binary floating point that one falls short of 2.
class Decimal {
 public:
  constexpr Decimal() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): a whole number converts without loss.
  constexpr Decimal(std::int64_t whole) : scaled_(whole * scale) {}

  /// Reads "2.8", "+3", "1_000" or "1e6". Empty if the text is no number or has more than 18
  /// decimals. Sizes past 10^19 read as 10^19, so that a range check can name its limit.
  static std::optional<Decimal> parse(std::string_view text);

  [[nodiscard]] std::int64_t floor() const;
  [[nodiscard]] std::int64_t ceil() const;
  [[nodiscard]] bool is_whole() const { return scaled_ % scale == 0; }
  [[nodiscard]] double to_double() const;
  [[nodiscard]] std::string to_string() const;

  friend Decimal operator+(Decimal x, Decimal y) { return from_scaled(x.scaled_ + y.scaled_); }
  friend Decimal operator*(Decimal x, std::int64_t y) { return from_scaled(x.scaled_ * y); }
  /// Cuts the quotient off after 18 decimals.
  friend constexpr Decimal operator/(Decimal x, std::int64_t y) {
    return from_scaled(x.scaled_ / y);
  }
  auto operator<=>(const Decimal&) const = default;

 private:
  using Scaled = __int128_t;
  static constexpr int places = 18;
  static constexpr Scaled scale = 1'000'000'000'000'000'000;

  static constexpr Decimal from_scaled(Scaled scaled) {
    Decimal number;
    number.scaled_ = scaled;
    return number;
  }

  Scaled scaled_ = 0;
};

}  // namespace sandtable
