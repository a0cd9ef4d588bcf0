#pragma once

#include <limits>

#include "sandtable/study/study.hpp"
#include "study/schema/metrics.hpp"
#include "study/schema/ranges.hpp"

// The keys of a study that are not rules, once. `field` is a Reader or a Writer.

namespace sandtable::detail::schema {

void final_numbers(auto& field, auto& given) {
  field.number("attack", given.attack, range::stat);
  field.damage("damage", given.damage, given.damage_dice, range::amount);
  field.number("defense", given.defense, range::stat);
  field.number("health", given.health, {1, limits::health});
  field.number("morale", given.morale, range::stat);
  field.number("movement", given.movement, range::positive);
  field.number("increment", given.increment, range::amount);
  field.number("melee_attack", given.melee_attack, range::stat);
  field.damage("melee_damage", given.melee_damage, given.melee_dice, range::amount);
  field.number("ranged_attack", given.ranged_attack, range::stat);
  field.damage("ranged_damage", given.ranged_damage, given.ranged_dice, range::amount);
  field.number("cost", given.cost, range::price);
  field.number("upkeep", given.upkeep, range::price);
  field.number("strength_rating", given.strength_rating, range::stat);
  field.number("unit_strength", given.unit_strength, {1, limits::health});
}

void wounds(auto& field, auto& build) {
  field.portion("health_left", build.health_left, 1);
  field.portion("strength_left", build.strength_left, 1);
}

void build(auto& field, auto& build, const Rules& rules) {
  field.word("ancestry", build.ancestry, rules.ancestries);
  field.choice("type", build.type);
  field.word("veterancy", build.veterancy, rules.d20.veterancy);
  field.word("melee", build.melee, rules.d20.melee);
  field.word("ranged", build.ranged, rules.d20.ranged);
  field.word("engine", build.engine, rules.d20.engines);
  field.word("armor", build.armor, rules.d20.armor);
  field.tier("weapon_tier", build.weapon_tier, {1, std::ssize(rules.d20.weapon_tiers)});
  field.tier("armor_tier", build.armor_tier, {1, std::ssize(rules.d20.armor_tiers)});
  field.words("qualities", build.qualities, rules.qualities);
  field.choice("stance", build.stance);
  field.choice("doctrine", build.doctrine);
  field.word("mans", build.mans, rules.d20.equipment);
  field.word("carries", build.carries, rules.d20.equipment);
  if (field.is_needed(!build.targets.empty())) field.targets("targets", build.targets);
  field.name("guards", build.guards, {"units"});
  field.number("arrives", build.arrives, range::rounds);
  field.tile("arrives_at", build.arrives_at);
  field.number("troops", build.troops, range::troops);
  field.number("level", build.level, range::stat);
  field.number("av", build.av, range::stat);
  field.flag("formation", build.formation);
  field.flag("large_shields", build.large_shields);
  field.flag("warriors", build.warriors);
  field.flag("berserks", build.berserks);
  field.flag("pikes", build.pikes);
  field.flag("charging", build.charging);
  field.number("leadership", build.leadership, range::stat);
  final_numbers(field, build.given);
  wounds(field, build);
}

void retreat(auto& field, auto& retreat) {
  field.number("retreat_after", retreat.after_round, {1, limits::rounds});
  field.percent("retreat_at", retreat.at_percent_lost);
  if (field.is_needed(retreat.by != LossMeasure::health)) field.choice("retreat_by", retreat.by);
}

/// An army's keys but `units` and `deploy`, which need the study.
void army(auto& field, auto& army) {
  field.number("leadership", army.leadership, range::stat);
  field.choice("doctrine", army.doctrine);
  if (field.is_needed(army.search_budget != default_search_budget))
    field.number("search_budget", army.search_budget, {1, limits::search_budget});
  retreat(field, army.retreat);
}

void missions(auto& field, auto& place) {
  constexpr BySide<std::array<std::string_view, 3>> keys{
      {words("a_holds", "a_escapes", "a_destroys"), words("b_holds", "b_escapes", "b_destroys")}};
  for (const Side side : every<Side>()) {
    field.tile(keys[side][0], place.missions[side].holds);
    field.number(keys[side][1], place.missions[side].escapes, {1, limits::army});
    field.name(keys[side][2], place.missions[side].destroys, {"units"});
  }
  field.number("until", place.until, range::rounds);
}

void fighter(auto& field, auto& fighter) {
  field.number("ov", fighter.ov, range::stat);
  field.number("dv", fighter.dv, range::stat);
  field.number("av", fighter.av, range::stat);
  field.number("con", fighter.con, range::stat);
  field.number("health", fighter.health, {1, limits::health});
  field.dice("damage", fighter.damage);
  field.choice("aim", fighter.aim);
}

/// The terms that a campaign's battles and `duel` take too.
void ground(auto& field, auto& terms, const Rules& rules) {
  field.room("room", terms.room);
  field.setting("setting", terms.setting, rules.settings, !rules.setting.empty());
}

void terms(auto& field, auto& terms, const Study& study) {
  field.number("distance", terms.distance, range::distance);
  field.choice("first", terms.first);
  field.number("volleys", terms.volleys, range::volleys);
  field.choice("angle", terms.angle);
  ground(field, terms, study.rules);
  if (field.is_needed(terms.play != study.play)) field.choice("play", terms.play);
}

void sampling(auto& field, auto& study) {
  field.number("seed", study.seed, {0, std::numeric_limits<std::int64_t>::max()});
  field.number("trials", study.trials, range::trials);
  field.choices("systems", study.systems);
  if (field.is_needed(study.play != Play::as_written)) field.choice("play", study.play);
}

void calibration(auto& field, auto& settings) {
  field.number("shrink", settings.shrink, {Decimal(1) / 1'000'000, Decimal(49) / 100});
  field.number("misfit", settings.misfit, range::share);
}

void check(auto& field, auto& settings) {
  field.number("tolerance", settings.tolerance, range::share);
  if (field.is_needed(settings.max_trials != CheckSettings().max_trials))
    field.number("max_trials", settings.max_trials, range::trials);
  if (!field.is_needed(!settings.guard.empty())) return;
  field.choices("guard", settings.guard);
  field.number("worth_tolerance", settings.worth_tolerance, range::amount);
  if (field.is_needed(settings.guards(Guard::prices)))
    field.number("price_tolerance", settings.price_tolerance, range::share);
}

void bounds(auto& field, auto& expected) {
  constexpr Range any{-limits::gold * 1000, limits::gold * 1000};
  field.number("min", expected.min, any);
  field.number("max", expected.max, any);
}

/// An expectation's keys but `matchup`, which needs the study.
void expectation(auto& field, auto& expected) {
  field.choice("system", expected.system);
  field.word("metric", expected.metric, metrics());
  bounds(field, expected);
}

void balance(auto& field, auto& settings, const Rules& rules) {
  field.words("peers", settings.peers, rules.ancestries);
  field.texts("kits", settings.kits);
  field.words("veterancies", settings.veterancies, rules.d20.veterancy);
  field.number("distance", settings.distance, range::distance);
  field.number("tolerance", settings.tolerance, {Decimal(1) / 100, 1});
  field.number("max_changes", settings.max_changes, {0, 6});
  field.choices("lock", settings.lock);
  if (field.is_needed(settings.lock_effects)) field.flag("lock_effects", settings.lock_effects);
  if (field.is_needed(settings.price_battles != BalanceSettings().price_battles))
    field.number("price_battles", settings.price_battles, {0, 1'000'000});
}

void loadouts(auto& field, auto& settings, const Rules& rules) {
  field.number("budget", settings.budget, range::price);
  field.number("cycles", settings.cycles, range::positive);
  field.words("ancestries", settings.ancestries, rules.ancestries);
  field.word("veterancy", settings.veterancy, rules.d20.veterancy);
  field.choices("stances", settings.stances);
  field.words("qualities", settings.qualities, rules.qualities);
  field.texts("opponents", settings.opponents);
}

/// Its keys but those that name units and match-ups, which need the study.
void prices(auto& field, auto& settings, const Rules& rules) {
  constexpr Range kinds{1, 10};
  field.number("size", settings.size, {2, limits::priced_army});
  field.number("fewest_kinds", settings.fewest_kinds, kinds);
  field.number("most_kinds", settings.most_kinds, kinds);
  field.number("step", settings.step, {1, limits::gold});
  field.number("battles", settings.battles, {200, 200'000});
  field.setting("setting", settings.settings, rules.settings, false);
}

void search(auto& field, auto& settings) {
  field.number("battles", settings.battles, {2'000, 100'000'000});
  field.number("fixes", settings.fixes, {1, 1'000'000});
}

void audit(auto& field, auto& settings, const Rules& rules) {
  field.number("builds", settings.builds, {400, 20'000});
  field.words("qualities", settings.qualities, rules.qualities);
}

}  // namespace sandtable::detail::schema
