#include <algorithm>

#include <fmt/format.h>

#include "base/limits.hpp"
#include "sandtable/base/decimal.hpp"
#include "sandtable/base/errors.hpp"
#include "sandtable/rules/dice.hpp"

namespace sandtable {

Dice parse_dice(std::string_view text) {
  const auto refuse = [] {
    throw InputError("must be dice, such as \"2d6+1\", \"d8\" or \"1d10-2\", and of one size");
  };
  const auto take = [&](std::string_view token) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    if (!text.starts_with(token)) return false;
    text.remove_prefix(token.size());
    return true;
  };
  const auto take_number = [&] {
    take("");
    const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
    const std::optional<Decimal> number = Decimal::parse(text.substr(0, digits));
    text.remove_prefix(digits);
    return number;
  };

  const Decimal count = take_number().value_or(1);
  if (!take("d") && !take("D")) refuse();
  const std::optional<Decimal> sides = take_number();
  const bool is_minus = take("-") || take("−");
  const std::optional<Decimal> bonus = is_minus || take("+") ? take_number() : Decimal(0);
  take("");
  if (!sides || !bonus || !text.empty()) refuse();
  namespace limits = detail::limits;
  if (count < 1 || count > limits::dice || *sides < 1 || *sides > limits::die_sides ||
      *bonus > limits::stat) {
    throw InputError(fmt::format(
        "is past the limit: from 1 to {} dice, of 1 to {} sides, and a bonus of {} at most",
        limits::dice, limits::die_sides, limits::stat));
  }
  const auto whole = [](Decimal number) { return static_cast<int>(number.floor()); };
  return {whole(count), whole(*sides), is_minus ? -whole(*bonus) : whole(*bonus)};
}

int mean_of(std::span<const Dice> dice) {
  int halves = 0;
  int bonus = 0;
  for (const Dice& term : dice) {
    halves += term.count * (term.sides + 1);
    bonus += term.bonus;
  }
  return halves / 2 + bonus;
}

std::string to_string(const Dice& dice) {
  return fmt::format("{}d{}{}", dice.count, dice.sides,
                     dice.bonus != 0 ? fmt::format("{:+}", dice.bonus) : "");
}

}  // namespace sandtable
