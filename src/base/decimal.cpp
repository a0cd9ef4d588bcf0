#include "sandtable/base/decimal.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace sandtable {
namespace {

bool take(std::string_view& text, std::string_view any_of) {
  if (text.empty() || any_of.find(text.front()) == std::string_view::npos) return false;
  text.remove_prefix(1);
  return true;
}

bool take_minus_sign(std::string_view& text) { return !take(text, "+") && take(text, "-"); }

bool is_digit(char c) { return c >= '0' && c <= '9'; }

// As in TOML, an underscore may stand between two digits.
std::string take_digits(std::string_view& text) {
  std::string digits;
  while (!text.empty() && is_digit(text.front())) {
    digits += text.front();
    text.remove_prefix(text.size() > 2 && text[1] == '_' && is_digit(text[2]) ? 2 : 1);
  }
  return digits;
}

}  // namespace

std::optional<Decimal> Decimal::parse(std::string_view text) {
  const bool negative = take_minus_sign(text);
  std::string digits = take_digits(text);
  const std::string fraction = take(text, ".") ? take_digits(text) : "";
  digits += fraction;
  std::int64_t shift = places - std::ssize(fraction);
  if (take(text, "eE")) {
    const int sign = take_minus_sign(text) ? -1 : 1;
    const std::string exponent = take_digits(text);
    if (exponent.empty() || exponent.size() > 3) return std::nullopt;
    shift += sign * std::stoll(exponent);
  }
  if (digits.empty() || !text.empty()) return std::nullopt;

  for (; shift < 0 && !digits.empty(); ++shift) {
    if (digits.back() != '0') return std::nullopt;
    digits.pop_back();
  }
  digits.append(static_cast<std::size_t>(std::max<std::int64_t>(shift, 0)), '0');
  constexpr Scaled largest = scale * scale * 10;
  Scaled scaled = 0;
  for (const char digit : digits) scaled = std::min(scaled * 10 + (digit - '0'), largest);
  return from_scaled(negative ? -scaled : scaled);
}

std::int64_t Decimal::floor() const {
  return static_cast<std::int64_t>(scaled_ / scale - (scaled_ % scale < 0 ? 1 : 0));
}

std::int64_t Decimal::ceil() const { return floor() + (is_whole() ? 0 : 1); }

double Decimal::to_double() const {
  return static_cast<double>(static_cast<long double>(scaled_) / static_cast<long double>(scale));
}

std::string Decimal::to_string() const {
  const Scaled size = scaled_ < 0 ? -scaled_ : scaled_;
  std::string text =
      fmt::format("{}{}.{:018}", scaled_ < 0 ? "-" : "", static_cast<std::uint64_t>(size / scale),
                  static_cast<std::uint64_t>(size % scale));
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text;
}

}  // namespace sandtable
