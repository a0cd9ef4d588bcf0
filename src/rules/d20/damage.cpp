#include "rules/d20/damage.hpp"

#include <algorithm>

#include "base/limits.hpp"

namespace sandtable::detail::d20 {
namespace {

// No unit has more health than the limit, so capping damage there changes nothing.
std::int16_t as_health(std::int64_t damage, int least) {
  return static_cast<std::int16_t>(std::clamp<std::int64_t>(damage, least, limits::health));
}

}  // namespace

Takes share_taken(EffectSpan counted) {
  if (how_many(counted, EffectKind::takes_none) > 0) return Takes::none;
  const bool half = how_many(counted, EffectKind::takes_half) > 0;
  const bool twice = how_many(counted, EffectKind::takes_double) > 0;
  if (half == twice) return Takes::all;
  return half ? Takes::half : Takes::twice;
}

Damage damage_table(const DamageRules& rules, const DamageTerms& terms, int rolled) {
  if (terms.takes == Takes::none) return {};
  const auto dealt = [&](Decimal multiple, int least, int least_after_reduction, int more = 0) {
    const int damage = std::max(0, terms.base + rolled + more);
    std::int64_t amount = std::max<std::int64_t>((multiple * damage).floor(), least);
    if (terms.takes != Takes::all) amount = terms.takes == Takes::half ? amount / 2 : amount * 2;
    return as_health(amount - terms.reduction, least_after_reduction);
  };
  return rows_for(terms.type,
                  {dealt(rules.natural_20, rules.least_critical, rules.least_after_reduction,
                         terms.on_natural_20),
                   dealt(rules.critical, rules.least_critical, rules.least_after_reduction),
                   dealt(rules.hit, 0, rules.least_after_reduction), dealt(rules.glancing, 0, 0)});
}

std::int16_t pursuit_damage(const DamageRules& rules, int damage, int reduction) {
  return as_health((rules.pursuit * damage).floor() - reduction, 0);
}

// Each new total is the mean of a window of the old ones, which is a difference of running sums.
void add_die(std::vector<double>& chances, int sides) {
  const auto width = static_cast<std::size_t>(sides);
  chances.resize(chances.size() + width - 1);
  for (std::size_t total = 1; total < chances.size(); ++total) chances[total] += chances[total - 1];
  for (std::size_t total = chances.size(); total-- > 0;)
    chances[total] = (chances[total] - (total >= width ? chances[total - width] : 0)) / sides;
}

}  // namespace sandtable::detail::d20
