#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "battle/grid/blow_table.hpp"
#include "battle/grid/policy/weights.hpp"

namespace sandtable::detail::grid {

/// The worth of a typical unit's threat. Values are in these parts of it.
inline constexpr int typical_worth = 4'096;
/// All else being equal, a unit stays where it is.
inline constexpr int worth_of_rest = 1;

/// The whole of a share of something.
inline constexpr int all_of_it = 1 << 12;

constexpr int part_of(std::int64_t amount, int share) {
  return static_cast<int>(amount * share >> 12);
}

/// What each kind of unit means to a battle. By Lanchester's square law an army's strength is its
/// threat times its toughness, so a unit is worth its own threat, and the army's threat times its
/// share of the toughness. All of it is read from the blow table, so it knows no trait by name.
class Appraisal {
 public:
  /// The mean harm that one kind does to an enemy kind with an attack, in parts of health.
  struct Harm {
    int melee = 0;
    int near_shot = 0;
    int far_shot = 0;  ///< At the end of its reach.
    int falloff =
        0;  ///< The share of the near one that is lost for each tile past its first increment.
    int over_wall = all_of_it;  ///< The share of a shot's that a manned wall leaves.
    int reach = 0;              ///< Of its shots, which effects may shorten.
  };

  /// What it means to a kind to stand on a terrain.
  struct Footing {
    int exposure = all_of_it;  ///< The harm that it takes there, as a share of that elsewhere.
    int worth = 0;             ///< What else a turn there gains it.
  };

  struct Of {
    int melee_threat = 0;
    int shot_threat = 0;  ///< What its shots add to that.
    int aura_threat = 0;  ///< What its gifts to allies add.
    int threat_from_afar = 0;
    bool fights = false;  ///< It has a weapon for melee.
    int body = 0;
    int harm = 0;          ///< The worth that it removes in a turn.
    int endurance = 0;     ///< The damage that it takes once diminished until it leaves, in parts.
    int typical_blow = 0;  ///< At it.
    int life = 1;          ///< At the start.
    int stake = 0;  ///< What its side loses with it, beyond the unit: the battle, if it is marked.
    bool stays_back = false;  ///< That is far more than it adds to the fight.
    bool is_choosy = false;   ///< Which target is best depends on more than the target.
    int aura_reach = 0;       ///< To allies, and the next to enemies.
    int bane_reach = 0;
    // These two are by the other unit's kind, and empty if it has no such effects.
    std::vector<int> aura;     ///< The worth of its auras for a turn.
    std::vector<int> reserve;  ///< What the effects that it can use up would add to an attack.
    std::vector<int>
        gains;  ///< By Name: what a turn is worth with a quality that some power gives.
    std::vector<Footing> footings;  ///< By terrain. Empty unless effects can tell them apart.
    bool has_powers = false;
    bool minds_ground = false;  ///< Some of those has a worth.

    [[nodiscard]] Footing on(Terrain terrain) const {
      return terrain.number < footings.size() ? footings[terrain.number] : Footing();
    }
    [[nodiscard]] bool has_aura() const { return !aura.empty(); }
    /// It does far more for its allies, by its gifts or by staying alive, than by its own blows.
    [[nodiscard]] bool supports() const {
      return stays_back || aura_threat > 4 * (melee_threat + shot_threat);
    }
  };

  Appraisal() = default;
  explicit Appraisal(const Setup& setup);

  [[nodiscard]] const Of& of(int kind) const { return kinds_[static_cast<std::size_t>(kind)]; }
  [[nodiscard]] const Harm& harm(int striker, int target) const {
    return harms_[static_cast<std::size_t>(striker) * kinds_.size() +
                  static_cast<std::size_t>(target)];
  }

  /// The damage, in parts, that it is expected to take before it leaves the field.
  [[nodiscard]] int life(const Kind& kind, int health) const {
    const Of& its = of(kind.number);
    const int steady = std::max(0, health - kind.stats.diminished_at) * health_parts;
    const int shaky = std::min(health * health_parts - steady, its.endurance);
    // The blow that diminishes it has a morale check already.
    return shaky + std::max(steady / 2, steady - its.typical_blow / 2);
  }

  /// So much life as a share of what it had at the start.
  [[nodiscard]] int vigour(const Kind& kind, int life) const {
    const int at_first = of(kind.number).life;
    return static_cast<int>(std::int64_t{std::min(life, 4 * at_first)} * all_of_it / at_first);
  }

  [[nodiscard]] int worth(const Kind& kind, int vigour, const Prizes& prizes) const {
    const Of& its = of(kind.number);
    const int threat = its.melee_threat + weighed(its.shot_threat, prizes.shots) + its.aura_threat;
    const int kept = weighed(threat, prizes.wounded);
    return kept + part_of(threat - kept + weighed(its.body, prizes.body) + its.stake, vigour);
  }

  /// It is small, so that many can be kept at hand.
  struct Toll {
    std::int16_t share;   ///< Of its life that the attack is expected to take.
    std::int16_t is_out;  ///< The chance that it no longer stands, as a share too.
    std::int16_t splash;
    bool bars_retaliation : 1;
    bool assures_retaliation : 1;
    bool is_forestalled : 1;
    bool uses_up : 1;
  };
  [[nodiscard]] Toll toll(const TabledBlow& blow, const Kind& target, int health) const;

 private:
  class Appraiser;

  std::vector<Of> kinds_;
  std::vector<Harm> harms_;
};

}  // namespace sandtable::detail::grid
