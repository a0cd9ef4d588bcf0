#include "engine/engagement.hpp"

#include "base/assert.hpp"
#include "battle/battle.hpp"

namespace sandtable::detail {
namespace {

Stakes stakes_in(const d20::Duel& duel) {
  const auto& [a, b] = duel.units.values;
  return {{{a.health, b.health}},
          duel.health_left(),
          {{d20::fate_on_failed_morale(a.type), d20::fate_on_failed_morale(b.type)}},
          duel.max_rounds};
}

Stakes stakes_in(const us3d6::Duel& duel) {
  return {duel.full, duel.strength_left(), {{Fate::destroyed, Fate::destroyed}}, duel.max_rounds};
}

// A fighter who is out with health left has had a part ruined.
Stakes stakes_in(const personal::Duel& duel) {
  const auto& [a, b] = duel.fighters.values;
  return {{{a.health, b.health}},
          {{a.health, b.health}},
          {{Fate::shattered, Fate::shattered}},
          duel.max_rounds};
}

Stakes stakes_in(const SharedBattle& battle) {
  Stakes stakes{{}, {}, {}, battle->max_rounds};
  for (const Battle::Stake& unit : battle->stakes) {
    stakes.full[unit.side] += unit.full;
    stakes.began[unit.side] += unit.began;
  }
  return stakes;
}

}  // namespace

Engagement make_engagement(System system, const Rules& rules, const Unit& a, const Unit& b,
                           const Terms& terms) {
  switch (system) {
    case System::d20:
      return d20::make_duel(rules, a, b, terms);
    case System::us3d6:
      return us3d6::make_duel(rules, a, b, terms);
    case System::personal:  // It is for fighters, and `is_fought_in` keeps units out of it.
      break;
  }
  SANDTABLE_UNREACHABLE();
}

Stakes stakes_of(const Engagement& engagement) {
  return std::visit([](const auto& duel) { return stakes_in(duel); }, engagement);
}

}  // namespace sandtable::detail
