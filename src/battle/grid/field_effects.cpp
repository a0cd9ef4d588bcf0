#include "battle/grid/field_effects.hpp"

#include <algorithm>

namespace sandtable::detail::grid {
namespace {

std::optional<Name> name_in(const FightEffects& effects, std::string_view word) {
  const auto place = std::ranges::find(effects.names, word);
  if (place == effects.names.end()) return std::nullopt;
  return static_cast<Name>(place - effects.names.begin());
}

}  // namespace

FieldEffects::FieldEffects(Board& board)
    : board_(board),
      effects_(board.setup().effects),
      cover_(name_in(effects_, cover_word)),
      difficult_(name_in(effects_, difficult_word)) {
  if (effects_.empty()) return;
  for (int id = 0; const UnitParams& params : board.setup().unit_params) {
    if (!params.effects->for_allies.empty()) givers_[params.side].push_back(id);
    ++id;
  }
}

void FieldEffects::begin_battle() {
  if (!cover_ && !difficult_) return;
  for (UnitState& unit : board_.state().units)
    see_what_it_ignores(unit, bearer_of(unit, for_striker_));
}

EffectSpan FieldEffects::begin_turn(UnitState& unit) {
  Timers& timers = timers_of(unit);
  timers.begin_turn([&](Name quality) {
    board_.note({Move::Kind::recover, unit.id, unit.tile, nobody, quality});
  });
  const Bearer bearer = bearer_of(unit, for_striker_);
  see_what_it_ignores(unit, bearer);
  counted_.clear();
  count_effects(effects_, Occasion::begins_turn, bearer, nullptr, counted_);
  d20::settle(counted_, false, timers, timers);
  return counted_;
}

EffectSpan FieldEffects::count_in_blow(d20::Attack kind, bool is_extra, const UnitState& striker,
                                       const UnitState& target) {
  Bearer striking = bearer_of(striker, for_striker_);
  Bearer struck = bearer_of(target, for_target_);
  striking.states |= state_if(State::flanking, flanks(striker, target));
  struck.states |= state_if(State::flanking, flanks(target, striker));
  d20::count_in_blow(effects_, kind, is_extra, striking, struck, counted_);
  return counted_;
}

void FieldEffects::settle_blow(const UnitState& striker, const UnitState& target,
                               bool has_wounded) {
  d20::settle(counted_, has_wounded, timers_of(striker), timers_of(target));
}

bool FieldEffects::counts_down() const {
  return std::ranges::any_of(board_.state().units, [&](const UnitState& unit) {
    return unit.status != UnitState::Status::gone &&
           board_.state().timers[static_cast<std::size_t>(unit.id)].counts_down();
  });
}

Bearer FieldEffects::bearer_of(const UnitState& unit, EffectList& from_allies) {
  from_allies.clear();
  for (const int id : givers_[unit.side]) {
    const UnitState* const giver = &board_.unit(id);
    if (giver == &unit || !giver->stands()) continue;
    for (const CodedEffect& effect : giver->params->effects->for_allies) {
      const auto is_copy = [&](const CodedEffect* given) { return given->is_same_phrase(effect); };
      if (distance(giver->tile, unit.tile) <= effect.reach &&
          std::ranges::none_of(from_allies, is_copy))
        from_allies.push_back(&effect);
    }
  }
  const Terrain terrain = board_.terrain(unit.tile);
  return {*unit.params->effects, timers_of(unit),
          d20::states_of(unit.conditions, unit.engaged != 0, unit.is_diminished()) |
              state_if(State::in_cover, terrain == Terrain::cover) |
              state_if(State::in_difficult, terrain == Terrain::difficult),
          from_allies};
}

bool FieldEffects::flanks(const UnitState& unit, const UnitState& enemy) const {
  return std::ranges::any_of(every<Direction>(), [&](Direction way) {
    if (!enemy.is_engaged(way)) return false;
    const UnitState& other = *board_.at(step(enemy.tile, way));
    return &other != &unit && other.side == unit.side && other.stands();
  });
}

void FieldEffects::see_what_it_ignores(UnitState& unit, const Bearer& bearer) const {
  unit.ignores_cover = cover_ && bearer.ignores(*cover_);
  unit.ignores_difficult = difficult_ && bearer.ignores(*difficult_);
}

}  // namespace sandtable::detail::grid
