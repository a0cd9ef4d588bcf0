#include "rules/personal/duel.hpp"

namespace sandtable::detail::personal {
namespace {

Combatant combatant(const PersonalRules& rules, const Fighter& fighter, const Fighter& enemy) {
  Combatant striker{fighter.health, fighter.ov - enemy.dv, fighter.damage};
  striker.damage.bonus -= enemy.av;
  if (!rules.hit_locations) return striker;
  const HitLocation& part = rules.locations[fighter.aim];
  striker.edge += part.aim;
  striker.ruins_above = rules.threshold + rules.threshold_per_con * enemy.con;
  striker.ruins_to_win = part.fells ? 1 : rules.ruins_to_fall;
  striker.ruin_ov = part.ov;
  striker.ruin_dv = part.dv;
  return striker;
}

}  // namespace

Duel make_duel(const Rules& rules, const Fighter& a, const Fighter& b, First first) {
  return {{{combatant(rules.personal, a, b), combatant(rules.personal, b, a)}},
          first,
          rules.max_rounds};
}

}  // namespace sandtable::detail::personal
