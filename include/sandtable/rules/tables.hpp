#pragma once

#include <compare>
#include <optional>
#include <string>
#include <vector>

#include "sandtable/base/decimal.hpp"
#include "sandtable/rules/effect.hpp"
#include "sandtable/rules/rows.hpp"
#include "sandtable/rules/vocabulary.hpp"

// The shape of the rules. Their numbers are in configs/rules/, and `builtin_rules()` reads them.

namespace sandtable {

/// The six d20 stats, or what some part of a unit adds to them.
struct Stats {
  int attack = 0;
  int damage = 0;
  int defense = 0;
  int health = 0;
  int morale = 0;
  int movement = 0;
  Dice damage_dice = no_dice;  ///< If there are any, `damage` is their mean with their bonus.

  auto operator<=>(const Stats&) const = default;
};

/// `stats.*member_for(Stat::attack)` is `stats.attack`.
constexpr int Stats::*member_for(Stat stat) {
  constexpr ByEnum<Stat, int Stats::*> members{{&Stats::attack, &Stats::damage, &Stats::defense,
                                                &Stats::health, &Stats::morale, &Stats::movement}};
  return members[stat];
}

struct Weapon {
  int attack = 0;
  int damage = 0;
  std::vector<Dice> dice;  ///< If there are any, a blow rolls these, and `damage` is their mean.
};

struct Ancestry {
  Stats stats;
  int tier = 0;
  Gold upkeep = 0;
  int troops = 100;
  std::vector<std::string> qualities;
  std::vector<Effect> effects;
  Gold cost = 0;
  Decimal level;  ///< This and the next add to its units' defaults in 3d6.
  Decimal av;
  Decimal cost_multiple = 1;  ///< Of all that its units cost.
};

struct Quality {
  Stats stats;
  Decimal tier;
  Gold cost = 0;
  Gold upkeep = 0;
  std::vector<Effect> effects;
  Grade grade = Grade::mundane;  ///< Its units' weapons are of this grade at least.
  bool is_ready_made = false;    ///< One of the library's traits, and not the study's own.
  Decimal cost_multiple = 1;     ///< Of all that its units cost.
  /// An ancestry that has it counts it in its own tier and price, so it then adds to neither.
  bool is_free_if_innate = false;
};

struct Veterancy {
  int tier = 0;  ///< Tier 0 makes conscripts.
  Stats stats;
  int health_multiple = 1;
  Gold upkeep = 0;
  std::optional<Decimal> experience;  ///< This much earns it with no training.
  std::optional<Training> training;   ///< So does this, together with the next.
  std::optional<Decimal> trained_experience;
};

struct MeleeWeapon {
  Gold cost = 0;
  Stats stats;
  bool large_shields = false;
};

struct RangedWeapon {
  Gold cost = 0;
  Stats stats;
  int increment = 0;
  bool reloads = false;
};

struct Armor {
  Gold cost = 0;
  Stats stats;
  int unhindered_tier = 0;  ///< From this armor tier on, movement is unchanged; 0 for never.
  int run_multiple = 4;
  int av = 0;
  bool has_tiers = true;
};

/// A weapon tier or an armor tier. Bonuses are totals, and `cost` is for this step alone.
struct GearTier {
  Gold cost = 0;
  Stats stats;
  int damage_reduction = 0;
  Grade grade = Grade::mundane;  ///< The weapon's, or the one that ignores the damage reduction.
};

struct SiegeEngine {
  Gold cost = 0;
  Stats stats;
  int increment = 0;
};

struct TypeRules {
  Gold cost = 0;
  Decimal upkeep_multiple = 1;
  int weapon_tier_cost_multiple = 1;
  int armor_cost_multiple = 1;
  int movement_multiple = 1;
  int engaged_attack = 0;
  int engaged_morale = 0;
  std::vector<std::string> qualities;
};

struct ConscriptRules {
  Gold cost = 0;
  int max_gear_tier = 1;
};

/// What a condition adds to rolls and defense.
struct Condition {
  int attack = 0;
  int defense = 0;
  int morale = 0;

  auto operator<=>(const Condition&) const = default;
};

/// The d20 switches, and the other numbers that matter once a duel has begun.
struct D20Combat {
  int morale_dc = 0;
  bool natural_20_passes_morale = false;
  int max_increments = 0;
  bool first_increment_free = false;
  int range_penalty = 0;
  bool cavalry_escapes_retaliation = false;
  int cavalry_step = 0;
  int tile_defense = 0;
  int natural_20_from = 20;  ///< The lowest face that counts as one.
  bool natural_1_misses = false;
  int critical_margin = 0;
  int glancing_margin = 0;
  int flank_bonus = 0;
  int retaliations = 1;  ///< In a round, for each front that a unit has.
  bool charge_gives_advantage = true;
  bool brace_gives_advantage = true;
  Condition diminished, fatigued, running, charge, brace, pursuing, manning;

  auto operator<=>(const D20Combat&) const = default;
};

/// What a weapon's damage is multiplied by.
struct DamageRules {
  Decimal natural_20, critical, hit, glancing, pursuit;
  int least_critical = 0;
  int least_after_reduction = 0;  ///< Of any hit.

  auto operator<=>(const DamageRules&) const = default;
};

/// A wall, a gate or a piece of equipment, as a target.
struct Structure {
  int health = 1;
  int defense = 0;
  int damage_reduction = 0;
};

/// A ram, a siege tower or the like.
struct Equipment {
  Gold cost = 0;
  Structure structure;
  int movement = 1;
  Weapon ram;            ///< Against an adjacent structure, if it has any damage.
  bool covers = false;   ///< Its crew cannot be shot at.
  bool bridges = false;  ///< It opens a way over an adjacent wall.
};

/// The numbers that only a d20 battle needs.
struct BattleRules {
  std::optional<int> room_behind;  ///< On a field with no map, if `room` is to be exceeded.
  int room_beside = 0;
  int difficult_cost = 1;  ///< The movement that it takes to leave difficult ground.
  int scatter_step = 1;    ///< A miss lands a tile further for each so many that it missed by.
  bool artillery_scatters = true;
  bool artillery_lobs = true;  ///< It needs no line of sight.
  bool units_block_sight = false;
  bool shoots_into_melee = true;
  bool mans_walls = true;  ///< A defender directly behind its wall sees, and is seen, over it.
  int wall_defense = 0;    ///< Against a shot that comes over the wall that it mans.
  bool retaliates_to_flanks = false;
  bool rolls_initiative = false;  ///< For each round after the first.
  bool parting_attacks = true;
  bool turns_freely = true;  ///< Otherwise a unit faces the way that it last moved or attacked.
  bool stops_beside_enemies =
      false;  ///< A move on foot ends on the first tile that is beside a standing enemy.
  int friendly_fire =
      0;  ///< A shot into a melee that misses with this face or less hits a friend in it.
  bool allows_pursuit = true;
  bool cut_off_shatters = true;
  bool flyers_always_escape = true;
  int guard_reach = 1;                  ///< How far a unit may stray from what it guards.
  Grade structure_grade = Grade::epic;  ///< It ignores a structure's damage reduction.
  Structure wall, gate;
};

/// A kind of tile. What is not given is as for open ground.
struct TerrainRules {
  std::string letter;  ///< Empty for a ready one whose letter the study has taken.
  bool is_difficult = false;
  std::optional<int> cost;  ///< The movement that it takes to leave, if not what the above implies.
  int movement = 0;         ///< Added to that of a unit which sets out from it.
  int range = 0;            ///< For a shot from it, a target counts as so many tiles nearer.
  bool can_be_entered = true;
  std::vector<std::string> only_for;  ///< If there are any, the names of those who may enter.
  std::vector<std::string> barred_to;
  bool is_cover = false;
  bool blocks_sight = false;
  bool overlooks = false;  ///< Nothing blocks the sight between it and another tile.
  std::optional<Barrier> structure;
  std::vector<Effect> effects;  ///< For a unit that stands on it.
  bool is_ready_made =
      false;  ///< The study has changed nothing of it but, perhaps, lost its letter.
};

/// The numbers of the time between battles.
struct CampaignRules {
  Decimal debt_multiple;  ///< What is unpaid is multiplied by this each cycle.
  Decimal refund;         ///< The share of its price that gear sells for.
  Decimal victory;        ///< The experience of a victory, and the next of any other battle.
  Decimal other_battle;
};

struct D20Rules {
  int distance = 0;  ///< For match-ups that give none.
  Decimal diminished_share;
  D20Combat combat;
  DamageRules damage;
  ConscriptRules conscripts;
  ByEnum<UnitType, TypeRules> types{};
  Rows<Veterancy> veterancy;
  Rows<MeleeWeapon> melee;
  Rows<RangedWeapon> ranged;
  Rows<Armor> armor;
  std::vector<GearTier> weapon_tiers;  ///< Tier 1 comes first.
  std::vector<GearTier> armor_tiers;
  Rows<SiegeEngine> engines;
  Rows<Equipment> equipment;
  BattleRules battle;
  CampaignRules campaign;
  std::optional<int> room;  ///< For match-ups that give none. Empty if it is endless.
};

/// The terms of Unit Strength.
struct UnitStrengthRules {
  int troops_per_point = 1;
  int formation = 0;
  int formation_with_large_shields = 0;
  int warriors = 0;
  int berserks = 0;
  int av_per_armor_tier = 1;
  int drilled_tier = 0;  ///< The veterancy from which units count as Warriors and form up.
};

/// What each side loses when the totals differ by `from` or more.
struct LossRow {
  int from = 0;
  int loser = 0;
  int winner = 0;
};

struct Us3d6Rules {
  int volleys = 0;  ///< For match-ups that give none.
  bool winning_target_loses = false;
  MissileHalving missile_halving = MissileHalving::wins;
  int flank = 0;
  int rear = 0;
  int cavalry = 0;
  int cavalry_charge = 0;
  int cavalry_against_pikes = 0;
  int most_beside = 3;  ///< How many may join against one enemy, besides the one that it faces.
  UnitStrengthRules strength;
  Rows<LossRow> losses;
};

struct HitLocation {
  int aim = 0;  ///< What aiming at it adds to the roll.
  int ov = 0;   ///< What its ruin adds to its owner's OV, and the next to its DV.
  int dv = 0;
  bool fells = false;  ///< Its ruin ends the fight.
};

struct PersonalRules {
  bool hit_locations = false;
  int threshold = 0;
  int threshold_per_con = 0;
  int ruins_to_fall = 1;
  ByEnum<Location, HitLocation> locations{};
};

struct Rules {
  int max_rounds = 0;
  D20Rules d20;
  Us3d6Rules us3d6;
  PersonalRules personal;
  Rows<Ancestry> ancestries;
  Rows<Quality> qualities;
  Rows<TerrainRules> terrain;
  std::vector<std::string> settings;          ///< Every name that a fight's setting may have.
  std::vector<std::string> setting;           ///< For match-ups that give none.
  std::vector<std::string> common_qualities;  ///< Every unit has these.
};

}  // namespace sandtable
