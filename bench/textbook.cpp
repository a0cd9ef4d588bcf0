#include "textbook.hpp"

#include <algorithm>

#include <boost/random/mersenne_twister.hpp>
#include <boost/random/uniform_int_distribution.hpp>

#include "engine/tally/tally.hpp"

namespace sandtable::bench {
namespace {

using namespace detail;

class Dice {
 public:
  explicit Dice(std::uint32_t seed) : twister_(seed) {}

  template <int Sides>
  int roll() {
    return boost::random::uniform_int_distribution<int>(1, Sides)(twister_);
  }

 private:
  boost::random::mt19937 twister_;
};

class D20Duel {
 public:
  D20Duel(const d20::Duel& duel, Dice& dice)
      : duel_(duel), rules_(duel.rules), dice_(dice), distance_(duel.distance) {}

  Ending play() {
    Troop a{duel_.units[Side::a], duel_.units[Side::a].health_left};
    Troop b{duel_.units[Side::b], duel_.units[Side::b].health_left};
    const bool a_leads =
        duel_.first == First::random ? dice_.roll<2>() == 1 : duel_.first == First::a;
    Troop& first = a_leads ? a : b;
    Troop& second = a_leads ? b : a;
    int round = 0;
    while (!over_ && round < duel_.max_rounds) {
      ++round;
      turn(first, second);
      if (!over_) turn(second, first);
    }
    const Outcome won = a.out ? Outcome::b_win : Outcome::a_win;
    return {.outcome = over_ ? won : Outcome::stalemate,
            .rounds = round,
            .left = {{a.health, b.health}}};
  }

 private:
  struct Troop {
    const d20::Combatant& unit;
    int health;
    bool unloaded = false, fatigued = false, running = false, charging = false, braced = false;
    bool out = false;

    [[nodiscard]] bool diminished() const { return health <= unit.diminished_at; }
  };

  void turn(Troop& self, Troop& enemy) {
    const d20::Combatant& unit = self.unit;
    self.running = self.charging = self.braced = false;
    if (engaged_) {
      if (unit.type != UnitType::artillery) melee(self, enemy);
      return;
    }
    const int need = std::max(0, distance_ - unit.reach);
    if (need == 0) {
      const bool steps_back = !self.unloaded && unit.stance == Stance::skirmish && unit.shoots &&
                              unit.type != UnitType::artillery;
      attack(self, enemy);
      if (steps_back) distance_ += std::min(unit.movement, unit.reach - distance_);
    } else if (self.unloaded) {
      self.unloaded = false;
      if (unit.stance != Stance::hold) distance_ -= std::min(need, unit.movement);
    } else if (unit.stance == Stance::hold) {
      self.braced = unit.braces;
    } else if (unit.type == UnitType::artillery) {
      distance_ -= std::min(need, unit.movement);
    } else if (need <= unit.movement) {
      distance_ -= need;
      self.charging = unit.charges && !unit.shoots;
      attack(self, enemy);
    } else if (unit.stance == Stance::run && need > 2 * unit.movement) {
      self.running = self.fatigued = true;
      distance_ -= std::min(need, unit.movement * unit.run_multiple);
    } else {
      distance_ -= std::min(need, 2 * unit.movement);
    }
  }

  void attack(Troop& self, Troop& enemy) {
    const d20::Combatant& unit = self.unit;
    if (!unit.shoots) return melee(self, enemy);
    int bonus = unit.ranged_attack;
    if (unit.increment > 0) {
      const int increments = (distance_ + unit.increment - 1) / unit.increment;
      bonus += rules_.range_penalty * (rules_.first_increment_free ? increments - 1 : increments);
    }
    self.unloaded = unit.reloads;
    const int defense = unit.type == UnitType::artillery
                            ? rules_.tile_defense
                            : enemy.unit.defense_against_shots + conditions_on_defense(enemy);
    blow(self, enemy, bonus - defense, false, unit.shot_damage);
  }

  void melee(Troop& self, Troop& enemy) {
    engaged_ = true;
    const bool cavalry = self.unit.type == UnitType::cavalry;
    const bool hit =
        melee_blow(self, enemy, self.charging ? rules_.charge.attack : 0, self.charging);
    if (over_) return;
    const bool steps_back =
        hit && cavalry && self.unit.stance != Stance::hold && !enemy.unit.shoots;
    if (enemy.unit.type != UnitType::artillery &&
        !(steps_back && rules_.cavalry_escapes_retaliation)) {
      melee_blow(enemy, self, 0, enemy.braced && (cavalry || self.charging));
    }
    if (steps_back) {
      distance_ += rules_.cavalry_step;
      engaged_ = false;
    }
  }

  bool melee_blow(const Troop& self, Troop& enemy, int bonus, bool advantage) {
    const int edge = self.unit.melee_attack + self.unit.engaged_attack + bonus -
                     enemy.unit.defense - conditions_on_defense(enemy);
    return blow(self, enemy, edge, advantage, self.unit.melee_damage);
  }

  [[nodiscard]] int conditions_on_defense(const Troop& troop) const {
    int sum = 0;
    if (troop.diminished()) sum += rules_.diminished.defense;
    if (troop.fatigued) sum += rules_.fatigued.defense;
    if (troop.running) sum += rules_.running.defense;
    if (troop.charging) sum += rules_.charge.defense;
    if (troop.braced) sum += rules_.brace.defense;
    return sum;
  }

  bool blow(const Troop& self, Troop& enemy, int edge, bool advantage, const d20::Damage& table) {
    int roll = dice_.roll<20>();
    if (advantage) roll = std::max(roll, dice_.roll<20>());
    int margin = roll + edge;
    if (self.diminished()) margin += rules_.diminished.attack;
    if (self.fatigued) margin += rules_.fatigued.attack;

    int damage = 0;
    if (roll == 20) {
      damage = table.natural_20;
    } else if (margin >= rules_.critical_margin) {
      damage = table.critical;
    } else if (margin >= 0) {
      damage = table.hit;
    } else if (margin >= rules_.glancing_margin) {
      damage = table.glancing;
    }
    enemy.health = std::max(0, enemy.health - damage);
    if (enemy.health == 0 || (damage > 0 && enemy.diminished() && !passes_morale(enemy))) {
      over_ = enemy.out = true;
      if (engaged_ && enemy.unit.type == UnitType::artillery) {
        enemy.health = std::max(0, enemy.health - self.unit.pursuit_damage);
      }
    }
    return roll == 20 || margin >= 0;
  }

  bool passes_morale(const Troop& troop) {
    if (troop.unit.fearless) return true;
    const int roll = dice_.roll<20>();
    int total = roll + troop.unit.morale;
    if (engaged_) total += troop.unit.engaged_morale;
    if (troop.fatigued) total += rules_.fatigued.morale;
    return total >= rules_.morale_dc || (roll == 20 && rules_.natural_20_passes_morale);
  }

  const d20::Duel& duel_;
  const D20Combat& rules_;
  Dice& dice_;
  int distance_;
  bool engaged_ = false;
  bool over_ = false;
};

Ending play(const d20::Duel& duel, Dice& dice) { return D20Duel(duel, dice).play(); }

int total_of(const us3d6::Combatant& unit, int strength, int melee_round, Dice& dice) {
  int total = strength + unit.leadership;
  for (int die = 0; die < 3; ++die) total += dice.roll<6>();
  if (melee_round == 1) total += unit.angle_bonus + unit.first_cavalry_bonus + unit.charge_bonus;
  if (melee_round > 1) total += unit.cavalry_bonus;
  return total;
}

int loss_of(const us3d6::Duel& duel, const us3d6::LossTable::Row& row, bool leads, bool volley,
            bool shot_at) {
  if (volley && (!shot_at || (leads && !duel.switches.winning_target_loses))) return 0;
  return leads ? row.winner : row.loser;
}

Ending play(const us3d6::Duel& duel, Dice& dice) {
  const auto& [a, b] = duel.units.values;
  int a_left = a.strength;
  int b_left = b.strength;
  int round = 0;
  while (a_left > 0 && b_left > 0 && round < duel.max_rounds) {
    const int melee_round = ++round - duel.volleys;
    const bool volley = melee_round < 1;
    const int a_total = total_of(a, a_left, melee_round, dice);
    const int lead = a_total - total_of(b, b_left, melee_round, dice);
    int difference = std::abs(lead);
    const bool halved = duel.switches.missile_halving == MissileHalving::always
                            ? a.halves || b.halves
                            : (lead > 0 ? a : b).halves;
    if (!volley && halved) difference /= 2;
    std::size_t row = 0;
    while (row + 1 < duel.losses.size && difference >= duel.losses.rows[row + 1].from) ++row;
    a_left = std::max(0, a_left - loss_of(duel, duel.losses.rows[row], lead > 0, volley, b.shoots));
    b_left = std::max(0, b_left - loss_of(duel, duel.losses.rows[row], lead < 0, volley, a.shoots));
  }
  Outcome outcome = Outcome::stalemate;
  if (b_left == 0) outcome = Outcome::a_win;
  if (a_left == 0) outcome = b_left == 0 ? Outcome::mutual : Outcome::b_win;
  return {.outcome = outcome, .rounds = round, .left = {{a_left, b_left}}};
}

}  // namespace

Distribution play_by_textbook(const Engagement& engagement, std::int64_t trials,
                              std::uint32_t seed) {
  Dice dice(seed);
  Tally<std::int64_t> tally(stakes_of(engagement));
  const auto play_all = [&](const auto& duel) {
    for (std::int64_t trial = 0; trial < trials; ++trial) {
      const Ending ending = play(duel, dice);
      tally.add(ending.outcome, ending.rounds, ending.left);
    }
  };
  if (const auto* duel = std::get_if<detail::d20::Duel>(&engagement)) {
    play_all(*duel);
  } else {
    play_all(std::get<detail::us3d6::Duel>(engagement));
  }
  return tally.distribution();
}

}  // namespace sandtable::bench
