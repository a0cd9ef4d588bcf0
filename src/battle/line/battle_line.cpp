#include "battle/line/battle_line.hpp"

#include <algorithm>
#include <utility>

#include "battle/line/approach.hpp"

namespace sandtable::detail::line {

using us3d6::Phase;

BattleLine::BattleLine(const Setup& setup, std::function<D6Faces<int>()> roll)
    : setup_(setup), roll_(std::move(roll)), valuation_(setup, state_) {
  const std::size_t units = setup.unit_params.size();
  ending_.units.resize(units);
  for (std::vector<Id>& list : free_.values) list.reserve(units);
}

void BattleLine::set_out() {
  state_ = setup_.start;
  for (Id id = 0; id < state_.units.size(); ++id) {
    UnitState& unit = state_.units[id];
    if (unit.compares) unit.round = round_for(id, unit.foe, Phase::melee);
  }
}

const BattleEnding& BattleLine::fight(BattleLog* log, TrialName trial) {
  log_ = log;
  set_out();
  if (log != nullptr) *log = {&setup_, {}, {state_}};
  play_out(&trial);
  if (log != nullptr) log->ending = ending_;
  return ending_;
}

const BattleEnding& BattleLine::play_out(const TrialName* trial_for_generals) {
  std::optional<Outcome> outcome = outcome_now();
  while (!outcome) {
    for (const Side side : every<Side>()) {
      if (trial_for_generals != nullptr && !setup_.groups[side].empty())
        consult_general(side, *trial_for_generals);
    }
    play_round();
    outcome = end_round();
  }
  write_ending(*outcome);
  return ending_;
}

std::optional<Outcome> BattleLine::end_round() {
  std::optional<Outcome> outcome = outcome_now();
  if (outcome.value_or(Outcome::stalemate) == Outcome::stalemate) {
    if (const std::optional<Outcome> by_retreat = sound_retreats()) outcome = by_retreat;
  }
  if (log_ != nullptr) log_->rounds.push_back(state_);
  return outcome;
}

void BattleLine::consult_general(Side side, TrialName trial) {
  const std::vector<UnitGroup> groups = groups_left(setup_.groups[side], state_);
  if (!sand_table_) {
    sand_table_ = std::make_unique<BattleLine>(
        setup_, [this] { return d6_faces<int>(playout_dice_.draw(d6_outcomes)); });
  }
  std::vector<Doctrine> present;
  for (const UnitGroup& group : groups)
    present.push_back(state_.units[group.units.front()].doctrine);
  give_orders(groups, look_ahead({trial, state_.rounds_fought, side}, groups, present,
                                 [&](std::span<const Doctrine> orders,
                                     TrialDice<ScalarLanes> dice) -> const BattleEnding& {
                                   playout_dice_ = dice;
                                   sand_table_->state_ = state_;
                                   sand_table_->give_orders(groups, orders);
                                   return sand_table_->play_out(nullptr);
                                 }));
}

void BattleLine::give_orders(std::span<const UnitGroup> groups, std::span<const Doctrine> orders) {
  for (std::size_t i = 0; i < groups.size(); ++i) {
    for (const Id id : groups[i].units) state_.units[id].doctrine = orders[i];
  }
}

void BattleLine::bring_on_arrivals() {
  for (const Side side : every<Side>()) {
    const auto arrives = [&](Id id) {
      return setup_.unit_params[id].arrives <= state_.rounds_fought + 1;
    };
    if (std::ranges::none_of(state_.awaited[side], arrives)) continue;
    for (const Id id : state_.awaited[side]) {
      if (arrives(id))
        (is_shooter(setup_.unit_params[id].stats.type) ? state_.shooters : state_.line)[side]
            .push_back(id);
    }
    std::erase_if(state_.awaited[side], arrives);
    setup_.order_ranks(side, state_);
    state_.has_changed = true;
  }
}

bool BattleLine::is_volley_next() const {
  return state_.rounds_fought < setup_.terms.volleys &&
         (!state_.shooters[Side::a].empty() || !state_.shooters[Side::b].empty());
}

void BattleLine::play_round(const Caller* caller) {
  bring_on_arrivals();
  if (state_.standing(Side::a) == 0 || state_.standing(Side::b) == 0)
    return void(++state_.rounds_fought);
  const bool is_volley = is_volley_next();
  ++state_.rounds_fought;
  if (!is_volley && std::exchange(state_.has_changed, false))
    pair_off(!std::exchange(state_.has_met, true));
  caller != nullptr ? call_dice(*caller) : roll_dice();
  shoot();
  for (const std::vector<Id>& shooters : state_.shooters.values) {
    for (const Id id : shooters) state_.units[id].aim = nobody;
  }
  state_.has_aims = false;
  for (Id id = 0; id < state_.units.size(); ++id) {
    UnitState& unit = state_.units[id];
    if (!unit.compares) continue;
    compare(id, unit.foe, unit.round, Phase::melee);
    if (!std::exchange(unit.is_new, false)) continue;
    if (state_.units[unit.foe].foe == id) unit.angle = Angle::front;
    unit.round = round_for(id, unit.foe, Phase::melee);
  }
  spend_effects();
  take_losses();
}

// A side whose marked units have all fallen has lost, whatever else it has.
int BattleLine::units_left(Side side) const {
  if (setup_.hunts[enemy_of(side)]) {
    int marked = 0;
    for (Id id = 0; const Setup::UnitParams& params : setup_.unit_params)
      marked += state_.units[id++].stands() && params.side == side && params.is_marked ? 1 : 0;
    if (marked == 0) return 0;
  }
  return state_.standing(side) +
         static_cast<int>(std::ranges::count_if(state_.awaited[side], [&](Id id) {
           return setup_.unit_params[id].arrives <= setup_.max_rounds;
         }));
}

std::optional<Outcome> BattleLine::outcome_now() const {
  const auto outcome =
      static_cast<Outcome>(us3d6::outcome_at(units_left(Side::a), units_left(Side::b)));
  if (outcome != Outcome::stalemate) return outcome;
  return state_.rounds_fought < setup_.max_rounds
             ? std::nullopt
             : std::optional(outcome_out_of_time(setup_.hunts));
}

std::optional<Outcome> BattleLine::sound_retreats() {
  BySide<bool> retreating{};
  for (const Side side : every<Side>()) {
    const Retreat& retreat = setup_.retreat[side];
    if (!retreat.is_planned()) continue;
    const Id first = side == Side::a ? 0 : setup_.size[Side::a];
    const std::span units = std::span(state_.units).subspan(first, setup_.size[side]);
    RetreatCount count(retreat);
    for (Id id = first; const UnitState& unit : units) {
      const Setup::UnitParams& params = setup_.unit_params[id++];
      if (params.arrives <= setup_.max_rounds)
        count.add(params.stats.strength, unit.stands() ? unit.strength : 0, params.cost);
    }
    retreating[side] = count.retreats_after(state_.rounds_fought);
    for (UnitState& unit : units) {
      if (retreating[side] && unit.stands()) unit.ending.fate = Fate::withdrew;
    }
  }
  return outcome_of_retreat(retreating);
}

void BattleLine::write_ending(Outcome outcome) {
  ending_.outcome = outcome;
  ending_.rounds = state_.rounds_fought;
  ending_.lost = ending_.left = {};
  for (Id id = 0; const UnitState& unit : state_.units) {
    const Setup::UnitParams& params = setup_.unit_params[id++];
    UnitEnding& its = ending_.units[params.listed] = unit.ending;
    its.left = unit.strength;
    its.lost = lost_between(params.stats.strength, unit.strength);
    its.equipment_lost =
        static_cast<double>(its.lost) / params.full;  // Here it shares its crew's fate.
    ending_.lost[params.side] += its.lost;
    ending_.left[params.side] += its.left;
  }
}

void BattleLine::roll_dice() {
  const auto alive = [&](Side side, std::size_t nth) -> UnitState* {
    if (nth >= setup_.size[side]) return nullptr;
    UnitState& unit = state_.units[nth + (side == Side::b ? setup_.size[Side::a] : 0)];
    return unit.stands() ? &unit : nullptr;
  };
  for (std::size_t i = 0; i < std::max(setup_.size[Side::a], setup_.size[Side::b]); ++i) {
    UnitState* const a = alive(Side::a, i);
    UnitState* const b = alive(Side::b, i);
    if (a == nullptr && b == nullptr) continue;
    const D6Faces<int> faces = roll_();
    if (a != nullptr) a->dice = faces.a;
    if (b != nullptr) b->dice = faces.b;
  }
}

us3d6::Round BattleLine::round_for(Id id, Id target, Phase phase, const BySide<EffectList>& counted,
                                   BySide<Modifiers>* itemised) const {
  const UnitState& unit = state_.units[id];
  return round_between(setup_.rules, setup_.unit_params[id].stats, setup_.unit_params[target].stats,
                       {phase, unit.angle, unit.is_new}, counted, itemised);
}

void BattleLine::count_effects_between(Id id, Id target, Phase phase) {
  const BySide<Id> ids{{id, target}};
  const auto bearer = [&](Side side) {
    return Bearer{setup_.effects.units[setup_.unit_params[ids[side]].kind],
                  state_.timers[ids[side]]};
  };
  count_in_round(setup_.effects, phase, bearer(Side::a), bearer(Side::b), counted_);
  for (const Side side : every<Side>()) {
    for (const CodedEffect* effect : counted_[side]) used_.emplace_back(ids[side], effect);
  }
}

// A unit rolls once a round, so an effect with a limit counts in all of that round's comparisons.
void BattleLine::spend_effects() {
  for (const auto& [unit, effect] : used_) state_.timers[unit].spend(*effect);
  used_.clear();
  for (Timers& timers : state_.timers) timers.begin_turn();
}

void BattleLine::compare(Id id, Id target_id, us3d6::Round round, Phase phase) {
  if (!state_.timers.empty()) {
    count_effects_between(id, target_id, phase);
    round = round_for(id, target_id, phase, counted_);
  }
  UnitState& unit = state_.units[id];
  UnitState& target = state_.units[target_id];
  const auto clashed = clash(round, setup_.losses, unit.dice.total(), target.dice.total(),
                             unit.strength, target.strength);
  const BySide<int> before{{unit.left, target.left}};
  unit.left = us3d6::strength_after(unit.left, clashed.a_loss);
  target.left = us3d6::strength_after(target.left, clashed.b_loss);
  unit.ending.dealt += before[Side::b] - target.left;
  target.ending.dealt += before[Side::a] - unit.left;
  unit.ending.saw_combat = target.ending.saw_combat = true;
  if (log_ == nullptr) [[likely]]
    return;

  BySide<Modifiers> modifiers{};
  static_cast<void>(round_for(id, target_id, phase, counted_, &modifiers));
  log_->comparisons.push_back({static_cast<int>(setup_.unit_params[id].listed),
                               static_cast<int>(setup_.unit_params[target_id].listed),
                               unit.angle,
                               {state_.rounds_fought,
                                phase,
                                modifiers,
                                {{unit.dice, target.dice}},
                                {{unit.strength, target.strength}},
                                clashed.difference,
                                {{us3d6::strength_after(unit.strength, clashed.a_loss),
                                  us3d6::strength_after(target.strength, clashed.b_loss)}}}});
}

void BattleLine::take_losses() {
  bool has_fallen = false;
  for (UnitState& unit : state_.units) {
    if (unit.left == 0 && unit.strength > 0) {
      has_fallen = true;
      unit.ending.fate = Fate::destroyed;
      unit.compares = false;
    }
    unit.strength = unit.left;
  }
  if (!has_fallen) return;
  state_.has_changed = true;
  const auto is_destroyed = [&](Id id) { return id != nobody && state_.units[id].strength == 0; };
  for (BySide<std::vector<Id>>* lists : {&state_.line, &state_.shooters}) {
    for (std::vector<Id>& list : lists->values) {
      std::erase_if(list, is_destroyed);
      for (const Id id : list) {
        std::ranges::replace_if(state_.units[id].beside, is_destroyed, nobody);
        if (is_destroyed(state_.units[id].foe)) turn_to_next_foe(id);
      }
    }
  }
}

}  // namespace sandtable::detail::line
