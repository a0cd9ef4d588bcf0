#pragma once

#include <cstddef>
#include <optional>
#include <random>
#include <span>
#include <vector>

#include "analysis/army_list.hpp"
#include "base/limits.hpp"
#include "sandtable/rules/unit.hpp"

namespace sandtable::detail {

/// A unit that an army may have.
struct Recruit {
  const Unit* unit;
  Gold price = 0;
  std::size_t kind = 0;  ///< Armies differ in kind if they differ in which of these they have.
  int least = 0;
  int most = limits::army;
};

Gold cost_of(const ArmyList& list, std::span<const Recruit> pool);

/// Makes lists within a budget and the recruits' bounds. It never fights them.
class Recruiter {
 public:
  /// The recruits to add, and in what proportion.
  using Mix = std::vector<std::pair<std::size_t, double>>;

  /// The likeliest recruits come first in the pool. With `spends_all`, no army leaves gold that
  /// would buy it another unit.
  Recruiter(std::span<const Recruit> pool, std::optional<Gold> budget, int most_units,
            bool spends_all, std::uint64_t seed);

  /// The units that are required, and up to `more` from the mix. A larger army holds a smaller.
  [[nodiscard]] ArmyList raise(const Mix& mix, int more) const;
  Mix random_mix();
  /// A small change, which may borrow a recruit from `other`. It may be empty, or the same.
  ArmyList vary(ArmyList list, const ArmyList& other);

  std::size_t random_below(std::size_t end) { return random_() % end; }

 private:
  [[nodiscard]] int room_for(std::size_t recruit, const ArmyList& list) const;
  void add(ArmyList& list, std::size_t recruit, int count) const;
  /// Returns how many it could take away.
  int dismiss(ArmyList& list, std::size_t recruit, int count) const;
  std::size_t any_of(const ArmyList& list);
  std::size_t any_recruit();
  std::size_t dearest_within(Gold price);

  std::span<const Recruit> pool_;
  std::optional<Gold> budget_;
  int most_units_;
  bool spends_all_;
  ArmyList required_;
  std::mt19937_64 random_;
};

}  // namespace sandtable::detail
