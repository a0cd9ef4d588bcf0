#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rules/effects/counting.hpp"

namespace sandtable::detail {

struct Modifier {
  std::string reason;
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

  /// Adds each effect of this kind, under its source's name.
  ModifierSum& add(EffectSpan effects, EffectKind kind) {
    for (const CodedEffect* effect : effects)
      add(effect->source_name, effect->amount, effect->kind == kind);
    return *this;
  }

  [[nodiscard]] int total() const { return total_; }

 private:
  // Out of line, so that a sum with no list stays a few additions.
  [[gnu::noinline]] static void append(Modifiers& list, std::string_view reason, int amount) {
    list.push_back({std::string(reason), amount});
  }

  Modifiers* list_;
  int total_ = 0;
};

}  // namespace sandtable::detail
