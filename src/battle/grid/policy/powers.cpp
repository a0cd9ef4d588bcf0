// What it is worth to use a power instead of attacking.

#include <algorithm>
#include <iterator>
#include <vector>

#include "battle/grid/bursts.hpp"
#include "battle/grid/policy/valuation.hpp"

namespace sandtable::detail::grid {

int Valuation::worth_of_burst(const CodedEffect& burst, const UnitState& unit) {
  const Party party = blows_.as_target(unit);
  if (!unit.stands() || !takes_hold(burst, party.bearer())) return 0;
  const Kind& kind = board_.kind(unit);
  const Appraisal& appraisal = setup_.appraisal;
  const auto worth_at = [&](int health) {
    return health > 0 ? appraisal.worth(
                            kind,
                            appraisal.vigour(
                                kind, appraisal.life(kind, std::min(health, kind.stats.health))),
                            fair_prizes)
                      : 0;
  };
  int worth = worth_at(unit.health - mean_loss_to(burst) / health_parts) - worth_at(unit.health);
  if (burst.kind == EffectKind::checks_morale) worth = -worth_at(unit.health);
  if (burst.kind == EffectKind::regains) worth = appraisal.of(unit.kind).harm / 2;
  if (burst.kind == EffectKind::is_cured)
    worth = -appraisal.of(unit.kind).gains[static_cast<std::size_t>(burst.quality)];
  if (burst.kind == EffectKind::takes_a_blow) {
    const TabledBlow& blow =
        blows_.table().find(blows_.as_striker(*unit_), party, blows_.free_blow(*unit_, unit));
    worth = -worth_taken(unit, appraisal.toll(blow, kind, unit.health));
  }
  if (const UnitState* const called =
          burst.kind == EffectKind::summons ? next_to_summon(burst, unit, board_) : nullptr)
    worth = appraisal.worth(board_.kind(*called), all_of_it, fair_prizes);
  // A quality is of use only in a fight, and no reason to put one off for ever.
  if (burst.kind == EffectKind::gains && outlook_.caution > 0 &&
      !party.timers->has_quality(burst.quality) && !board_.standing(enemy_of(unit.side)).empty()) {
    constexpr int most_turns = 3;
    const UnitState& enemy = lineup_.nearest(enemy_of(unit.side), unit.tile);
    if (distance(unit.tile, enemy.tile) <= kind.stats.reach + board_.movement(unit))
      worth = appraisal.of(unit.kind).gains[static_cast<std::size_t>(burst.quality)] *
              std::clamp(burst.turns, 1, most_turns);
  }
  return static_cast<int>(worth * chance_of(burst, setup_, party));
}

int Valuation::gain_from_power(const CodedEffect& first, Tile from, const UnitState* picked) {
  const Timers& timers = board_.state().timers[static_cast<std::size_t>(unit_->id)];
  int gain = 0;
  for (const CodedEffect& burst : board_.kind(*unit_).effects->bursts) {
    if (!is_of_power(burst, first) || timers.is_spent(burst)) continue;
    for (const UnitState& unit : board_.state().units) {
      if (reaches(burst, *unit_, from, picked, unit, board_))
        gain += worth_of_burst(burst, unit) * (unit.side == unit_->side ? 1 : -1);
    }
  }
  return gain;
}

void Valuation::offer_power(std::size_t power, Tile from, const UnitState* picked, int gain) {
  if (gain <= 0) return;
  const int obeying =
      picked != nullptr && picked->side != unit_->side ? worth_of_obeying(*picked) : 0;
  offer(Deed::use, from, picked != nullptr ? picked->tile : Tile{},
        obeying + with_initiative(gain) + worth_of_ending_at(from) -
            (from != unit_->tile ? parting() : 0),
        power);
}

void Valuation::offer_powers() {
  const UnitEffects& effects = *board_.kind(*unit_).effects;
  const int movement = may_move() && unit_->is_fresh() && !board_.is_held(*unit_) ? movement_ : 0;
  const std::span<const Tile> around = paths_.tiles_around(*unit_, movement);
  std::vector<Tile> stands;
  std::ranges::copy_if(around, std::back_inserter(stands), [&](Tile tile) {
    return board_.can_stop(*unit_, tile) && distance(unit_->tile, tile) <= movement;
  });
  for (std::size_t power = 0; power < effects.bursts.size(); ++power) {
    if (!is_ready_power(power, *unit_, board_)) continue;
    const CodedEffect& first = effects.bursts[power];
    if (!needs_pick(first, effects)) {
      for (const Tile from : std::span(stands).first(first.reach > 0 ? stands.size() : 1))
        offer_power(power, from, nullptr, gain_from_power(first, from, nullptr));
      continue;
    }
    // It goes no further than it has to.
    for (const UnitState& picked : board_.state().units) {
      const auto from = std::ranges::find_if(stands, [&](Tile tile) {
        return std::ranges::any_of(effects.bursts, [&](const CodedEffect& burst) {
          return is_of_power(burst, first) && may_pick(burst, *unit_, tile, picked, board_);
        });
      });
      if (from != stands.end())
        offer_power(power, *from, &picked, gain_from_power(first, *from, &picked));
    }
  }
}

}  // namespace sandtable::detail::grid
