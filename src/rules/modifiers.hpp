#pragma once

#include <string_view>
#include <vector>

namespace sandtable::detail {

struct Modifier {
  std::string_view reason;  ///< Always a string literal.
  int amount = 0;
};

using Modifiers = std::vector<Modifier>;

inline int sum_of(const Modifiers& modifiers) {
  int sum = 0;
  for (const Modifier& modifier : modifiers) sum += modifier.amount;
  return sum;
}

/// Adds up the modifiers to a roll, and lists them too if it is given a list.
class ModifierSum {
 public:
  explicit ModifierSum(Modifiers* list) : list_(list) {}

  ModifierSum& add(std::string_view reason, int amount, bool applies = true) {
    if (!applies || amount == 0) return *this;
    total_ += amount;
    if (list_ != nullptr) [[unlikely]]
      append(*list_, reason, amount);
    return *this;
  }

  [[nodiscard]] int total() const { return total_; }

 private:
  // Out of line, so that a sum with no list stays a few additions.
  [[gnu::noinline]] static void append(Modifiers& list, std::string_view reason, int amount) {
    list.push_back({reason, amount});
  }

  Modifiers* list_;
  int total_ = 0;
};

}  // namespace sandtable::detail
