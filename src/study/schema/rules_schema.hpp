#pragma once

#include "sandtable/rules/tables.hpp"
#include "study/schema/ranges.hpp"

// Every key of the rules, once. `field` is a Reader or a Writer, and the rules are const for the
// second.

namespace sandtable::detail::schema {

using enum Stat;

void stats(auto& field, auto& stats, std::initializer_list<Stat> keys) {
  for (const Stat stat : keys) {
    stat == damage ? field.damage(name_of(stat), stats.damage, stats.damage_dice, range::stat)
                   : field.number(name_of(stat), stats.*member_for(stat), range::stat);
  }
}

/// The stats that a unit starts from, as opposed to bonuses.
void base_stats(auto& field, auto& base, bool has_morale) {
  stats(field, base, {attack, damage, defense});
  field.number("health", base.health, {1, limits::health});
  if (has_morale) stats(field, base, {morale});
  stats(field, base, {movement});
}

void cost_multiple(auto& field, auto& row) {
  if (field.is_needed(row.cost_multiple != 1))
    field.number("cost_multiple", row.cost_multiple, range::cost_multiple);
}

void quality(auto& field, auto& row, const Rules& rules) {
  stats(field, row.stats, {attack, damage, defense, health, morale, movement});
  field.number("tier", row.tier, range::stat);
  field.number("cost", row.cost, range::gold);
  cost_multiple(field, row);
  field.number("upkeep", row.upkeep, range::gold);
  if (field.is_needed(row.is_free_if_innate)) field.flag("free_if_innate", row.is_free_if_innate);
  if (field.is_needed(row.grade != Grade::mundane)) field.choice("grade", row.grade);
  field.effects("effects", row.effects, rules);
}

void ancestry(auto& field, auto& row, const Rules& rules) {
  base_stats(field, row.stats, true);
  field.tier("tier", row.tier, range::stat);
  field.number("upkeep", row.upkeep, range::gold);
  field.number("troops", row.troops, range::troops);
  field.words("qualities", row.qualities, rules.qualities);
  field.effects("effects", row.effects, rules);
  if (field.is_needed(row.cost != 0)) field.number("cost", row.cost, range::gold);
  cost_multiple(field, row);
  if (field.is_needed(row.level != 0)) field.number("level", row.level, range::stat);
  if (field.is_needed(row.av != 0)) field.number("av", row.av, range::stat);
}

void terrain(auto& field, auto& row, const Rules& rules) {
  field.letter("letter", row.letter);
  if (field.is_needed(row.is_difficult)) field.flag("difficult", row.is_difficult);
  field.number("cost", row.cost, {1, 100});
  if (field.is_needed(row.movement != 0)) field.number("movement", row.movement, {-100, 100});
  if (field.is_needed(row.range != 0)) field.number("range", row.range, {0, 100});
  if (field.is_needed(!row.can_be_entered)) field.flag("can_enter", row.can_be_entered);
  if (field.is_needed(!row.only_for.empty())) field.sorts_of_unit("only_for", row.only_for, rules);
  if (field.is_needed(!row.barred_to.empty()))
    field.sorts_of_unit("barred_to", row.barred_to, rules);
  if (field.is_needed(row.is_cover)) field.flag("cover", row.is_cover);
  if (field.is_needed(row.blocks_sight)) field.flag("blocks_sight", row.blocks_sight);
  if (field.is_needed(row.overlooks)) field.flag("overlooks", row.overlooks);
  field.choice("structure", row.structure);
  field.effects("effects", row.effects, rules);
}

inline constexpr auto veterancy = [](auto& field, auto& row) {
  field.require({"tier"});
  field.tier("tier", row.tier, range::amount);
  stats(field, row.stats, {attack, damage, defense, morale});
  field.number("health_multiple", row.health_multiple, range::positive);
  field.number("upkeep", row.upkeep, range::price);
  field.number("experience", row.experience, range::amount);
  field.choice("training", row.training);
  field.number("trained_experience", row.trained_experience, range::amount);
};

inline constexpr auto melee = [](auto& field, auto& row) {
  field.number("cost", row.cost, range::price);
  stats(field, row.stats, {attack, damage, defense});
  field.flag("large_shields", row.large_shields);
};

inline constexpr auto ranged = [](auto& field, auto& row) {
  field.require({"increment"});
  field.number("cost", row.cost, range::price);
  field.number("increment", row.increment, range::amount);
  stats(field, row.stats, {attack, damage, defense});
  field.flag("reloads", row.reloads);
};

inline constexpr auto armor = [](auto& field, auto& row) {
  field.number("cost", row.cost, range::price);
  stats(field, row.stats, {defense, movement});
  field.tier("unhindered_tier", row.unhindered_tier, {0, limits::gear_tiers});
  field.number("run_multiple", row.run_multiple, range::positive);
  field.number("av", row.av, range::stat);
  field.flag("has_tiers", row.has_tiers);
};

inline constexpr auto weapon_tier = [](auto& field, auto& row) {
  field.number("cost", row.cost, range::price);
  stats(field, row.stats, {attack, damage});
  field.choice("grade", row.grade);
};

inline constexpr auto armor_tier = [](auto& field, auto& row) {
  field.number("cost", row.cost, range::price);
  stats(field, row.stats, {defense});
  field.number("damage_reduction", row.damage_reduction, range::amount);
  field.choice("grade", row.grade);
};

inline constexpr auto engine = [](auto& field, auto& row) {
  field.require({"attack", "damage", "defense", "health", "movement", "increment", "cost"});
  base_stats(field, row.stats, false);
  field.number("increment", row.increment, range::amount);
  field.number("cost", row.cost, range::price);
};

void structure(auto& field, auto& row) {
  field.number("health", row.health, {1, limits::health});
  field.number("defense", row.defense, range::stat);
  field.number("damage_reduction", row.damage_reduction, range::amount);
}

inline constexpr auto equipment = [](auto& field, auto& row) {
  field.require({"health", "movement"});
  field.number("cost", row.cost, range::price);
  structure(field, row.structure);
  field.number("movement", row.movement, range::positive);
  field.number("attack", row.ram.attack, range::stat);
  field.number("damage", row.ram.damage, range::amount);
  field.flag("covers", row.covers);
  field.flag("bridges", row.bridges);
};

void battle(auto& field, auto& rules) {
  field.number("room_behind", rules.room_behind, range::amount);
  field.number("room_beside", rules.room_beside, {0, 100});
  field.number("difficult_cost", rules.difficult_cost, {1, 100});
  field.number("scatter_step", rules.scatter_step, range::positive);
  field.flag("artillery_scatters", rules.artillery_scatters);
  field.flag("artillery_lobs", rules.artillery_lobs);
  field.flag("units_block_sight", rules.units_block_sight);
  field.flag("shoots_into_melee", rules.shoots_into_melee);
  field.flag("mans_walls", rules.mans_walls);
  field.number("wall_defense", rules.wall_defense, range::stat);
  field.flag("retaliates_to_flanks", rules.retaliates_to_flanks);
  field.flag("parting_attacks", rules.parting_attacks);
  field.flag("rolls_initiative", rules.rolls_initiative);
  field.flag("stops_beside_enemies", rules.stops_beside_enemies);
  field.flag("turns_freely", rules.turns_freely);
  field.number("friendly_fire", rules.friendly_fire, {0, 20});
  field.flag("allows_pursuit", rules.allows_pursuit);
  field.flag("cut_off_shatters", rules.cut_off_shatters);
  field.flag("flyers_always_escape", rules.flyers_always_escape);
  field.number("guard_reach", rules.guard_reach, range::distance);
  field.choice("structure_grade", rules.structure_grade);
  field.table("wall", [&](auto& of) { structure(of, rules.wall); });
  field.table("gate", [&](auto& of) { structure(of, rules.gate); });
}

void campaign(auto& field, auto& rules) {
  field.number("debt_multiple", rules.debt_multiple, {1, 10});
  field.number("refund", rules.refund, range::share);
  field.number("victory", rules.victory, range::amount);
  field.number("other_battle", rules.other_battle, range::amount);
}

void type(auto& field, auto& row, const Rows<Quality>& qualities) {
  field.number("cost", row.cost, range::price);
  field.number("upkeep_multiple", row.upkeep_multiple, range::amount);
  field.number("weapon_tier_cost_multiple", row.weapon_tier_cost_multiple, {0, 100});
  field.number("armor_cost_multiple", row.armor_cost_multiple, {0, 100});
  field.number("movement_multiple", row.movement_multiple, range::positive);
  field.number("engaged_attack", row.engaged_attack, range::stat);
  field.number("engaged_morale", row.engaged_morale, range::stat);
  field.words("qualities", row.qualities, qualities);
}

void combat(auto& field, auto& rules) {
  field.number("morale_dc", rules.morale_dc, range::stat);
  field.flag("natural_20_passes_morale", rules.natural_20_passes_morale);
  field.number("max_increments", rules.max_increments, range::positive);
  field.flag("first_increment_free", rules.first_increment_free);
  field.number("range_penalty", rules.range_penalty, range::stat);
  field.flag("cavalry_escapes_retaliation", rules.cavalry_escapes_retaliation);
  field.number("cavalry_step", rules.cavalry_step, range::distance);
  field.number("flank_bonus", rules.flank_bonus, range::stat);
  field.number("tile_defense", rules.tile_defense, range::stat);
  field.number("retaliations", rules.retaliations, {0, 4});
  field.flag("charge_gives_advantage", rules.charge_gives_advantage);
  field.flag("brace_gives_advantage", rules.brace_gives_advantage);
  field.number("natural_20_from", rules.natural_20_from, {2, 21});
  field.flag("natural_1_misses", rules.natural_1_misses);
  field.number("critical_margin", rules.critical_margin, range::amount);
  field.number("glancing_margin", rules.glancing_margin, {-limits::stat, 0});
}

void conditions(auto& field, auto& rules) {
  const auto condition = [&](std::string_view name, auto& row, bool on_attack, bool on_morale) {
    field.table(name, [&](auto& of) {
      if (on_attack) of.number("attack", row.attack, range::stat);
      of.number("defense", row.defense, range::stat);
      if (on_morale) of.number("morale", row.morale, range::stat);
    });
  };
  condition("diminished", rules.diminished, true, false);
  condition("fatigued", rules.fatigued, true, true);
  condition("running", rules.running, false, false);
  condition("charge", rules.charge, true, false);
  condition("brace", rules.brace, false, false);
  condition("pursuing", rules.pursuing, false, false);
  condition("manning", rules.manning, true, false);
}

void damage_multiples(auto& field, auto& rules) {
  field.number("natural_20", rules.natural_20, range::amount);
  field.number("critical", rules.critical, range::amount);
  field.number("hit", rules.hit, range::amount);
  field.number("glancing", rules.glancing, range::amount);
  field.number("pursuit", rules.pursuit, range::amount);
  field.number("least_critical", rules.least_critical, range::amount);
  field.number("least_after_reduction", rules.least_after_reduction, range::amount);
}

void d20(auto& field, auto& rules, const Rows<Quality>& qualities) {
  field.number("distance", rules.distance, range::distance);
  field.room("room", rules.room);
  combat(field, rules.combat);
  field.number("diminished_share", rules.diminished_share, range::share);
  field.table("damage", [&](auto& of) { damage_multiples(of, rules.damage); });
  field.table("conditions", [&](auto& of) { conditions(of, rules.combat); });
  field.table("conscripts", [&](auto& of) {
    of.number("cost", rules.conscripts.cost, range::price);
    of.tier("max_gear_tier", rules.conscripts.max_gear_tier, {1, limits::gear_tiers});
  });
  field.table("types", [&](auto& types) {
    for (const UnitType kind : every<UnitType>()) {
      types.table(name_of(kind), [&](auto& of) { type(of, rules.types[kind], qualities); });
    }
  });
  field.rows("veterancy", rules.veterancy, veterancy);
  field.rows("melee", rules.melee, melee);
  field.rows("ranged", rules.ranged, ranged);
  field.rows("armor", rules.armor, armor);
  field.tiers("weapon_tiers", rules.weapon_tiers, weapon_tier);
  field.tiers("armor_tiers", rules.armor_tiers, armor_tier);
  field.rows("engines", rules.engines, engine);
  field.rows("equipment", rules.equipment, equipment);
  field.table("battle", [&](auto& of) { battle(of, rules.battle); });
  field.table("campaign", [&](auto& of) { campaign(of, rules.campaign); });
}

void unit_strength(auto& field, auto& rules) {
  field.number("troops_per_point", rules.troops_per_point, range::troops);
  field.number("formation", rules.formation, range::stat);
  field.number("formation_with_large_shields", rules.formation_with_large_shields, range::stat);
  field.number("warriors", rules.warriors, range::stat);
  field.number("berserks", rules.berserks, range::stat);
  field.number("av_per_armor_tier", rules.av_per_armor_tier, range::stat);
  field.tier("drilled_tier", rules.drilled_tier, range::amount);
}

inline constexpr auto loss_row = [](auto& field, auto& row) {
  field.require({"from", "loser", "winner"});
  field.number("from", row.from, range::amount);
  field.number("loser", row.loser, range::amount);
  field.number("winner", row.winner, range::amount);
};

void us3d6(auto& field, auto& rules) {
  field.number("volleys", rules.volleys, range::volleys);
  field.flag("winning_target_loses", rules.winning_target_loses);
  field.choice("missile_halving", rules.missile_halving);
  field.number("flank", rules.flank, range::stat);
  field.number("rear", rules.rear, range::stat);
  field.number("cavalry", rules.cavalry, range::stat);
  field.number("cavalry_charge", rules.cavalry_charge, range::stat);
  field.number("cavalry_against_pikes", rules.cavalry_against_pikes, range::stat);
  field.number("most_beside", rules.most_beside, {0, 3});
  field.table("unit_strength", [&](auto& of) { unit_strength(of, rules.strength); });
  field.rows("losses", rules.losses, loss_row);
}

void personal(auto& field, auto& rules) {
  field.flag("hit_locations", rules.hit_locations);
  field.number("threshold", rules.threshold, range::stat);
  field.number("threshold_per_con", rules.threshold_per_con, range::stat);
  field.number("ruins_to_fall", rules.ruins_to_fall, {1, 6});
  field.table("locations", [&](auto& locations) {
    for (const Location location : every<Location>()) {
      locations.table(name_of(location), [&](auto& of) {
        auto& part = rules.locations[location];
        of.number("aim", part.aim, range::stat);
        of.number("ov", part.ov, range::stat);
        of.number("dv", part.dv, range::stat);
        of.flag("fells", part.fells);
      });
    }
  });
}

/// The table `rules`. It names qualities and settings, so their names are known first.
void rules(auto& field, auto& rules) {
  field.number("max_rounds", rules.max_rounds, range::rounds);
  field.setting("setting", rules.setting, rules.settings, false);
  if (field.is_needed(!rules.common_qualities.empty()))
    field.words("qualities", rules.common_qualities, rules.qualities);
  field.table("d20", [&](auto& of) { d20(of, rules.d20, rules.qualities); });
  field.table("3d6", [&](auto& of) { us3d6(of, rules.us3d6); });
  field.table("personal", [&](auto& of) { personal(of, rules.personal); });
}

}  // namespace sandtable::detail::schema
