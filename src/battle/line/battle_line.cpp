#include "battle/line/battle_line.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace sandtable::detail::line {

using us3d6::Phase;

Setup::Setup(const Rules& book, const BySide<Force>& forces, Terms meeting)
    : rules(book.us3d6),
      losses(us3d6::loss_table(rules.losses)),
      terms(std::move(meeting)),
      max_rounds(book.max_rounds) {
  const std::vector<const Unit*> kinds = kinds_in(forces);
  effects = code_effects(System::us3d6, book, kinds, terms.setting);
  for (const Side side : every<Side>()) {
    for (const Unit* unit : forces[side].units) {
      (is_shooter(unit->build.type) ? shooters : line)[side].push_back(
          static_cast<int>(unit_params.size()));
      unit_params.push_back(
          {side, forces[side].doctrine_of(*unit), us3d6::stats_of(*unit),
           static_cast<std::size_t>(std::ranges::find(kinds, unit) - kinds.begin())});
      unit_params.back().stats.leadership += forces[side].leadership;
    }
    const auto params = [&](int unit) -> const UnitParams& {
      return unit_params[static_cast<std::size_t>(unit)];
    };
    std::ranges::stable_sort(line[side], {}, [&](int unit) {
      return std::pair(params(unit).doctrine == Doctrine::raid,
                       params(unit).stats.type == UnitType::cavalry);
    });
    std::ranges::stable_partition(
        shooters[side], [&](int unit) { return params(unit).stats.type == UnitType::hybrid; });
  }
}

BattleLine::BattleLine(const Setup& setup, std::function<D6Faces<int>()> roll)
    : setup_(setup), roll_(std::move(roll)), units_(setup.unit_params.size()) {
  ending_.units.resize(units_.size());
  marks_.reserve(units_.size());
  if (!setup.effects.empty()) timers_.resize(units_.size());
  for (BySide<UnitList>* lists : {&line_, &shooters_, &free_}) {
    for (UnitList& list : lists->values) list.reserve(units_.size());
  }
}

void BattleLine::reset() {
  for (std::size_t i = 0; i < units_.size(); ++i) {
    const int strength = setup_.unit_params[i].stats.strength;
    units_[i] = {&setup_.unit_params[i], strength, strength};
  }
  for (const Side side : every<Side>()) {
    line_[side].clear();
    shooters_[side].clear();
    for (const int unit : setup_.line[side])
      line_[side].push_back(&units_[static_cast<std::size_t>(unit)]);
    for (const int unit : setup_.shooters[side])
      shooters_[side].push_back(&units_[static_cast<std::size_t>(unit)]);
  }
  for (Timers& timers : timers_) timers.clear();
  has_changed_ = true;
}

const BattleEnding& BattleLine::fight(BattleLog* log) {
  log_ = log;
  reset();
  const auto units_left = [&](Side side) {
    return static_cast<int>(line_[side].size() + shooters_[side].size());
  };
  bool has_met = false;
  ending_.lost = ending_.left = {};
  ending_.outcome = Outcome::stalemate;
  for (ending_.rounds = 0;
       ending_.outcome == Outcome::stalemate && ending_.rounds < setup_.max_rounds;) {
    const bool has_shooters = !shooters_[Side::a].empty() || !shooters_[Side::b].empty();
    const bool is_volley = ++ending_.rounds <= setup_.terms.volleys && has_shooters;
    if (!is_volley && std::exchange(has_changed_, false)) pair_off(!std::exchange(has_met, true));
    roll_dice();
    for (const Side side : every<Side>()) shoot(side);
    for (UnitState& unit : units_) {
      if (!unit.compares) continue;
      compare(unit, *unit.foe, unit.round, Phase::melee);
      if (!std::exchange(unit.is_new, false)) continue;
      if (unit.foe->foe == &unit) unit.angle = Angle::front;
      unit.round = round_for(unit, *unit.foe, Phase::melee);
    }
    spend_effects();
    take_losses();
    ending_.outcome =
        static_cast<Outcome>(us3d6::outcome_at(units_left(Side::a), units_left(Side::b)));
  }
  for (std::size_t i = 0; i < units_.size(); ++i) {
    ending_.units[i] = units_[i].ending;
    ending_.units[i].left = units_[i].strength;
    ending_.units[i].lost = setup_.unit_params[i].stats.strength - units_[i].strength;
    ending_.lost[setup_.unit_params[i].side] += ending_.units[i].lost;
    ending_.left[setup_.unit_params[i].side] += units_[i].strength;
  }
  if (log != nullptr) log->ending = ending_;
  return ending_;
}

void BattleLine::roll_dice() {
  const std::size_t a_size = setup_.line[Side::a].size() + setup_.shooters[Side::a].size();
  const std::size_t b_size = units_.size() - a_size;
  const auto alive = [&](std::size_t unit, bool exists) {
    return exists && units_[unit].strength > 0 ? &units_[unit] : nullptr;
  };
  for (std::size_t i = 0; i < std::max(a_size, b_size); ++i) {
    UnitState* const a = alive(i, i < a_size);
    UnitState* const b = alive(a_size + i, i < b_size);
    if (a == nullptr && b == nullptr) continue;
    const D6Faces<int> faces = roll_();
    if (a != nullptr) a->dice = faces.a;
    if (b != nullptr) b->dice = faces.b;
  }
}

// A flanker keeps its angle after the first round, and loses only its charge.
us3d6::Round BattleLine::round_for(const UnitState& unit, const UnitState& target, Phase phase,
                                   const BySide<EffectList>& counted,
                                   BySide<Modifiers>* itemised) const {
  BySide<us3d6::Combatant> pair =
      combatants(setup_.rules, unit.params->stats, target.params->stats, unit.angle);
  if (phase == Phase::melee && (unit.is_new || unit.angle != Angle::front))
    phase = Phase::first_melee;
  if (!unit.is_new) pair[Side::a].charge_bonus = 0;
  if (phase == Phase::volley)
    pair[Side::b].shoots = false;  // Its own volley is another comparison.
  return round_in(pair, {setup_.rules.winning_target_loses, setup_.rules.missile_halving}, phase,
                  counted, itemised);
}

void BattleLine::join(UnitState& unit, UnitState& foe, Angle angle, bool is_new) {
  unit.foe = &foe;
  unit.compares = true;
  unit.is_new = is_new;
  unit.angle = angle;
  unit.round = round_for(unit, foe, Phase::melee);
  if (foe.foe == nullptr) foe.foe = &unit;
}

void BattleLine::pair_off(bool is_first_melee) {
  for (const Side side : every<Side>()) {
    free_[side].clear();
    std::ranges::copy_if(line_[side], std::back_inserter(free_[side]),
                         [](const UnitState* unit) { return unit->foe == nullptr; });
  }
  const std::size_t pairs = std::min(free_[Side::a].size(), free_[Side::b].size());
  const Angle angle = is_first_melee ? setup_.terms.angle : Angle::front;
  for (std::size_t i = 0; i < pairs; ++i) join(*free_[Side::a][i], *free_[Side::b][i], angle, true);
  for (const Side side : every<Side>()) send_in(std::span(free_[side]).subspan(pairs), side, angle);
}

void BattleLine::send_in(std::span<UnitState* const> spares, Side side, Angle angle) {
  const Side enemy = enemy_of(side);
  auto shooter = shooters_[enemy].begin();
  std::size_t cursor = 0;
  for (UnitState* const spare : spares) {
    const bool seeks_shooters = spare->params->doctrine != Doctrine::nearest;
    if (!seeks_shooters && !line_[enemy].empty()) place_spare(*spare, enemy, cursor);
    while (shooter != shooters_[enemy].end() && (*shooter)->foe != nullptr) ++shooter;
    if (spare->foe == nullptr && shooter != shooters_[enemy].end()) {
      side == Side::a ? join(*spare, **shooter, angle, true) : join(**shooter, *spare, angle, true);
    }
    if (spare->foe == nullptr) place_spare(*spare, enemy, cursor);
  }
}

// Spare units fill every side of one enemy before they go on to the next.
void BattleLine::place_spare(UnitState& unit, Side enemy, std::size_t& cursor) {
  constexpr std::array angles{Angle::flank, Angle::rear, Angle::flank};
  for (; cursor < line_[enemy].size() + shooters_[enemy].size(); ++cursor) {
    UnitState& target =
        *(cursor < line_[enemy].size() ? line_[enemy][cursor]
                                       : shooters_[enemy][cursor - line_[enemy].size()]);
    if (target.foe == nullptr) return;
    for (std::size_t place = 0; place < angles.size(); ++place) {
      if (target.beside[place] != nullptr) continue;
      target.beside[place] = &unit;
      return join(unit, target, angles[place], true);
    }
  }
}

// The weakest enemy loses most by a volley. Shooters move on from it once it has enough of them.
void BattleLine::shoot(Side side) {
  const auto is_free = [](const UnitState* unit) { return unit->foe == nullptr; };
  if (std::ranges::none_of(shooters_[side], is_free)) return;
  marks_ = line_[enemy_of(side)];
  marks_.insert(marks_.end(), shooters_[enemy_of(side)].begin(), shooters_[enemy_of(side)].end());
  const std::size_t line_size = line_[enemy_of(side)].size();
  const auto opposite = [&](std::size_t nth) {
    nth %= marks_.size();
    return nth < line_size ? line_[enemy_of(side)][nth]
                           : shooters_[enemy_of(side)][nth - line_size];
  };
  std::ranges::sort(marks_, {},
                    [](const UnitState* unit) { return std::pair(unit->strength, unit); });

  std::size_t mark = 0;
  std::size_t nth = 0;
  int volleys = 0;
  for (UnitState* const unit : shooters_[side]) {
    if (!is_free(unit)) continue;
    if (volleys >= marks_[mark]->strength) {
      mark = (mark + 1) % marks_.size();
      volleys = 0;
    }
    const bool is_naive = unit->params->doctrine == Doctrine::nearest;
    UnitState& target = *(is_naive ? opposite(nth++) : marks_[mark]);
    volleys += is_naive ? 0 : 1;
    compare(*unit, target, round_for(*unit, target, Phase::volley), Phase::volley);
  }
}

void BattleLine::count_effects_between(const UnitState& unit, const UnitState& target,
                                       Phase phase) {
  const BySide<std::size_t> ids{{static_cast<std::size_t>(&unit - units_.data()),
                                 static_cast<std::size_t>(&target - units_.data())}};
  const auto bearer = [&](Side side) {
    return Bearer{setup_.effects.units[setup_.unit_params[ids[side]].kind], timers_[ids[side]]};
  };
  count_in_round(setup_.effects, phase, bearer(Side::a), bearer(Side::b), counted_);
  for (const Side side : every<Side>()) {
    for (const CodedEffect* effect : counted_[side]) used_.emplace_back(ids[side], effect);
  }
}

// A unit rolls once a round, so an effect with a limit counts in all of that round's comparisons.
void BattleLine::spend_effects() {
  for (const auto& [unit, effect] : used_) timers_[unit].spend(*effect);
  used_.clear();
  for (Timers& timers : timers_) timers.begin_turn();
}

void BattleLine::compare(UnitState& unit, UnitState& target, us3d6::Round round, Phase phase) {
  if (!timers_.empty()) {
    count_effects_between(unit, target, phase);
    round = round_for(unit, target, phase, counted_);
  }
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
  static_cast<void>(round_for(unit, target, phase, counted_, &modifiers));
  log_->comparisons.push_back({static_cast<int>(&unit - units_.data()),
                               static_cast<int>(&target - units_.data()),
                               unit.angle,
                               {ending_.rounds,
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
  for (UnitState& unit : units_) {
    if (unit.left == 0 && unit.strength > 0) {
      has_fallen = true;
      unit.ending.fate = Fate::destroyed;
      unit.compares = false;
    }
    unit.strength = unit.left;
  }
  if (!has_fallen) return;
  has_changed_ = true;
  const auto is_destroyed = [](const UnitState* unit) {
    return unit != nullptr && unit->strength == 0;
  };
  for (BySide<UnitList>* lists : {&line_, &shooters_}) {
    for (UnitList& list : lists->values) {
      std::erase_if(list, is_destroyed);
      for (UnitState* const unit : list) {
        std::ranges::replace_if(unit->beside, is_destroyed, nullptr);
        if (is_destroyed(unit->foe)) turn_to_next_foe(*unit);
      }
    }
  }
}

void BattleLine::turn_to_next_foe(UnitState& unit) {
  unit.foe = nullptr;
  unit.compares = false;
  unit.angle = Angle::front;
  for (UnitState*& attacker : unit.beside) {
    if (attacker != nullptr)
      return join(*std::exchange(attacker, nullptr), unit, Angle::front, false);
  }
}

}  // namespace sandtable::detail::line
