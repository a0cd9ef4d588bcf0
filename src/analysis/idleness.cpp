#include "analysis/idleness.hpp"

#include <algorithm>
#include <iterator>
#include <set>

#include <fmt/format.h>

#include "base/assert.hpp"
#include "base/contains.hpp"
#include "base/text.hpp"
#include "battle/grid/ground.hpp"
#include "rules/behaviours.hpp"
#include "rules/effects/coded.hpp"
#include "study/contenders.hpp"

namespace sandtable::detail {
namespace {

/// The keys that a unit has been given and that the system never reads. Gear is left out, as
/// everyone has some.
std::vector<std::string> unread_keys(System system, const Build& build) {
  const FinalNumbers& given = build.given;
  std::vector<std::string> keys;
  const auto add = [&](const char* key, bool is_given) {
    if (is_given) keys.emplace_back(key);
  };
  if (facts_of(system).uses_unit_strength) {
    add("the d20 stats given", !given.unit_strength && !build.level &&
                                   (given.attack || given.damage || given.defense || given.health ||
                                    given.melee_attack || given.ranged_attack || given.morale));
  } else {
    add("pikes", build.pikes);
    add("berserks", build.berserks);
    add("leadership", build.leadership != 0);
    add("formation", build.formation.value_or(false));
    add("large_shields", build.large_shields.value_or(false));
    add("warriors", build.warriors.value_or(false));
  }
  return keys;
}

std::vector<const Unit*> addresses_of(std::span<const Unit> units) {
  std::vector<const Unit*> addresses;
  for (const Unit& unit : units) addresses.push_back(&unit);
  return addresses;
}

}  // namespace

/// One fight, as one side sees it.
class IdleFinder::Fight {
 public:
  using Holders = std::span<Holder* const>;

  const Rules& rules;
  System system;
  bool is_battle;
  bool is_on_grid;
  Holders friends, enemies;
  std::span<const std::string> setting;
  std::span<const std::string> terrains;

  [[nodiscard]] bool uses(const Trait& trait, const Holder& holder) const {
    if (trait.effect != nullptr) return may_count(*trait.effect, holder);
    if (!trait.is_quality) return uses_key(trait.name, *holder.unit);
    return has_working_keys(trait.name) || behaves(trait.name, *holder.unit) ||
           is_asked_about(trait.name) || matters_to_ground(trait.name) ||
           std::ranges::any_of(holder.unit->effects, [&](const Effect& effect) {
             return effect.source == trait.name && may_count(effect, holder);
           });
  }

 private:
  [[nodiscard]] bool uses_key(const std::string& key, const Unit& unit) const {
    const bool may_have_map = is_on_grid && terrains.size() != 1;
    if (key == "arrives") return is_battle;
    if (key == "arrives_at") return may_have_map;
    if (key == "targets")
      return is_battle && std::ranges::any_of(enemies, [&](const Holder* enemy) {
               return priority_of(*enemy->unit, unit) > 0;
             });
    if (key != "guards") return is_on_grid && contains(words("mans", "carries"), key);
    return (may_have_map && grid::parse_tile(unit.build.guards.value_or(""))) ||
           (is_battle && std::ranges::any_of(friends, [&](const Holder* ally) {
              return unit.build.guards == ally->unit->name;
            }));
  }

  [[nodiscard]] bool may_have_terrain(const std::string& name) const {
    return is_on_grid && rules.terrain.contains(name) &&
           (terrains.empty() || contains(terrains, name));
  }

  /// Whether a terrain of the field lets units in, keeps them out or treats them by that name.
  [[nodiscard]] bool matters_to_ground(const std::string& name) const {
    return std::ranges::any_of(rules.terrain.names(), [&](const std::string& terrain) {
      const TerrainRules& row = rules.terrain.at(terrain);
      return may_have_terrain(terrain) &&
             (contains(row.only_for, name) || contains(row.barred_to, name) ||
              std::ranges::any_of(row.effects, [&](const Effect& effect) {
                return std::ranges::any_of(effect.conditions,
                                           [&](const EffectCondition& condition) {
                                             return contains(condition.any_of, name);
                                           });
              }));
    });
  }

  [[nodiscard]] bool has_working_keys(const std::string& name) const {
    if (!rules.qualities.contains(name) || facts_of(system).uses_unit_strength) return false;
    return rules.qualities.at(name).stats != Stats{} ||
           rules.qualities.at(name).grade != Grade::mundane;
  }

  [[nodiscard]] bool behaves(const std::string& name, const Unit& unit) const {
    if (facts_of(system).uses_unit_strength || !has_behaviour(name)) return false;
    const Build& build = unit.build;
    if (name == name_of(Behaviour::charge)) {
      const bool closes = !is_shooter(build.type) ||
                          (build.type == UnitType::hybrid && build.stance == Stance::assault);
      return build.stance != Stance::hold && (closes || is_on_grid);
    }
    if (name == name_of(Behaviour::brace)) return is_on_grid || build.stance == Stance::hold;
    return is_on_grid || name == name_of(Behaviour::fearless);
  }

  /// Whether any of these units has an effect for this system that passes the test.
  [[nodiscard]] bool any_effect(Holders holders, const auto& test) const {
    return std::ranges::any_of(holders, [&](const Holder* holder) {
      return std::ranges::any_of(holder->unit->effects, [&](const Effect& effect) {
        return belongs_to(system, effect) && test(effect);
      });
    });
  }

  [[nodiscard]] bool is_asked_about(const std::string& name) const {
    const bool is_magic =
        rules.qualities.contains(name) && rules.qualities.at(name).grade >= Grade::magic;
    const auto names_it = [&](const Effect& effect) {
      return std::ranges::any_of(effect.conditions, [&](const EffectCondition& condition) {
        return contains(condition.any_of, name) ||
               (is_magic && contains(condition.any_of, magic_word));
      });
    };
    const auto asks = [&](const Effect& effect) {
      return names_it(effect) || (effect.kind >= EffectKind::summons && effect.quality == name) ||
             (effect.gives_quality() &&
              std::ranges::any_of(rules.qualities.at(effect.quality).effects, names_it));
    };
    return any_effect(friends, asks) || any_effect(enemies, asks);
  }

  [[nodiscard]] bool is_inflicted_by(Holders holders, const std::string& name) const {
    return any_effect(holders, [&](const Effect& effect) {
      return effect.kind == EffectKind::inflicts && effect.quality == name;
    });
  }

  [[nodiscard]] bool may_be_given(const std::string& name) const {
    const auto gives = [&](const Effect& effect) {
      return (effect.kind == EffectKind::gains || effect.kind == EffectKind::counts_as) &&
             effect.quality == name;
    };
    return any_effect(friends, gives) || any_effect(enemies, gives) ||
           std::ranges::any_of(rules.terrain.names(), [&](const std::string& terrain) {
             return may_have_terrain(terrain) &&
                    std::ranges::any_of(rules.terrain.at(terrain).effects, gives);
           });
  }

  [[nodiscard]] bool may_be(const Holder& holder, Holders its_enemies,
                            const std::string& word) const {
    if (contains(holder.names, word) || is_inflicted_by(its_enemies, word) || may_be_given(word) ||
        tiles_moved_in(word) > 0)
      return true;
    if (word == name_of(State::braced))
      return has(*holder.unit, Behaviour::brace) && behaves("brace", *holder.unit);
    for (const State state : every<State>()) {
      if (word == name_of(state)) return is_on_grid || !needs_grid(state);
    }
    return word.starts_with("in_") && may_have_terrain(word.substr(3));
  }

  [[nodiscard]] bool may_be_fought_in(const std::string& word) const {
    const auto shoots = [](const Holder* holder) { return is_shooter(holder->unit->build.type); };
    if (word == name_of(State::shots))
      return std::ranges::any_of(friends, shoots) || std::ranges::any_of(enemies, shoots);
    const auto splashes = [](const Effect& effect) {
      return effect.kind == EffectKind::splashes || effect.kind == EffectKind::suffers ||
             effect.kind == EffectKind::takes_a_blow;
    };
    if (word == name_of(State::splashes))
      return is_on_grid && (any_effect(friends, splashes) || any_effect(enemies, splashes));
    return word == name_of(State::melee) || contains(setting, word);
  }

  [[nodiscard]] bool may_hold(const EffectCondition& condition, const Holder& owner,
                              const Holder& other) const {
    const auto any_word = [&](const auto& test) {
      return std::ranges::any_of(condition.any_of, test);
    };
    switch (condition.kind) {
      using enum EffectCondition::Kind;
      case owner_is:
        return any_word([&](const std::string& word) { return may_be(owner, enemies, word); });
      case other_is:
        return any_word([&](const std::string& word) { return may_be(other, friends, word); });
      case owner_is_not:
        return !any_word([&](const std::string& word) { return contains(owner.names, word); });
      case other_is_not:
        return !any_word([&](const std::string& word) { return contains(other.names, word); });
      case fought_in:
        return any_word([&](const std::string& word) { return may_be_fought_in(word); });
      case within:
        return true;
      case beyond:
        return may_be_fought_in(std::string(name_of(State::shots))) ||
               (is_on_grid && any_effect(enemies, [](const Effect& effect) {
                  return effect.trigger == Trigger::action;
                }));
    }
    SANDTABLE_UNREACHABLE();
  }

  [[nodiscard]] bool may_count_between(const Effect& effect, const Holder& owner,
                                       const Holder& other) const {
    if (effect.kind == EffectKind::ignores) {
      if (effect.quality == cover_word || effect.quality == difficult_word) return is_on_grid;
      return may_have_terrain(effect.quality) || contains(other.names, effect.quality) ||
             is_inflicted_by(enemies, effect.quality) || may_be_given(effect.quality);
    }
    return std::ranges::all_of(effect.conditions, [&](const EffectCondition& condition) {
      return may_hold(condition, owner, other);
    });
  }

  [[nodiscard]] bool may_count(const Effect& effect, const Holder& holder) const {
    if (!belongs_to(system, effect) || (needs_grid(effect) && !is_on_grid)) return false;
    if (effect.aura && (effect.aura->whom == Aura::Whom::all || effect.aura->spread > 0 ||
                        effect.aura->shape >= Aura::Shape::cone))
      return true;
    if (effect.aura && effect.aura->whom == Aura::Whom::enemies) {
      Fight theirs = *this;
      std::swap(theirs.friends, theirs.enemies);
      Effect received = effect;
      received.aura = Aura{};
      return theirs.may_count(received, holder);
    }
    const auto counts_for = [&](const Holder* owner) {
      return std::ranges::any_of(
          enemies, [&](const Holder* other) { return may_count_between(effect, *owner, *other); });
    };
    return effect.aura ? std::ranges::any_of(friends, counts_for) : counts_for(&holder);
  }
};

IdleFinder::Holder& IdleFinder::holder_of(System system, const Unit& unit) {
  const auto [place, is_new] = holders_[system].try_emplace(&unit);
  Holder& holder = place->second;
  if (!is_new) return holder;

  order_[system].push_back(&unit);
  holder = {&unit, names_of(unit)};
  const Build& build = unit.build;
  for (const std::string& quality : unit.qualities) {
    if (!contains(rules_.d20.types[build.type].qualities, quality) &&
        !contains(rules_.common_qualities, quality))
      holder.idle.push_back({quality, nullptr, true});
  }
  if (!rules_.ancestries.at(build.ancestry).effects.empty())
    holder.idle.push_back({build.ancestry, nullptr, true});
  // An immunity that nothing tests is no surprise to anyone.
  for (const Effect& effect : unit.effects) {
    if (belongs_to(system, effect) && effect.kind != EffectKind::ignores &&
        effect.kind != EffectKind::counts_as)
      holder.idle.push_back({effect.source, &effect});
  }
  for (std::string& key : unread_keys(system, build)) holder.idle.push_back({std::move(key)});
  if (build.mans || build.carries) holder.idle.push_back({build.mans ? "mans" : "carries"});
  for (const auto& [key, is_given] :
       {std::pair("targets", !build.targets.empty()), std::pair("guards", build.guards.has_value()),
        std::pair("arrives", build.arrives.has_value()),
        std::pair("arrives_at", build.arrives_at.has_value())}) {
    if (is_given) holder.idle.push_back({key});
  }
  return holder;
}

void IdleFinder::add_fight(System system, bool is_battle, Units a, Units b,
                           std::span<const std::string> setting,
                           std::span<const std::string> terrains) {
  BySide<std::vector<Holder*>> sides;
  for (const Side side : every<Side>()) {
    for (const Unit* unit : side == Side::a ? a : b) {
      Holder* const holder = &holder_of(system, *unit);
      if (!is_battle || !contains(sides[side], holder)) sides[side].push_back(holder);
    }
  }
  const bool is_on_grid = is_battle && facts_of(system).has_tiles;
  for (const Side side : every<Side>()) {
    const Fight fight{rules_,  system,  is_battle, is_on_grid, sides[side], sides[enemy_of(side)],
                      setting, terrains};
    for (Holder* holder : sides[side])
      std::erase_if(holder->idle, [&](const Trait& trait) {
        const bool is_used = fight.uses(trait, *holder);
        if (is_used) used_[system].insert(trait.label());
        return is_used;
      });
  }
}

void IdleFinder::add_matchups(const Study& study, std::span<const System> systems,
                              std::span<const Matchup> matchups) {
  for (const System system : systems) {
    for (const Matchup& matchup : matchups) {
      if (matchup.between == Between::fighters || !is_fought_in(system, matchup.between)) continue;
      if (matchup.between == Between::units) {
        add_fight(system, false, std::array{&study.units[matchup.a]},
                  std::array{&study.units[matchup.b]}, matchup.terms.setting);
      } else {
        const BySide<Force> forces = forces_in(study, matchup);
        add_fight(system, true, forces[Side::a].units, forces[Side::b].units, matchup.terms.setting,
                  grid::terrains_in(matchup, rules_));
      }
    }
  }
}

std::vector<std::string> IdleFinder::idle_traits_of(System system, const Unit& unit) const {
  std::vector<std::string> traits;
  if (!holders_[system].contains(&unit)) return traits;
  for (const Trait& trait : holders_[system].at(&unit).idle) {
    const bool is_behaviour =
        trait.is_quality && has_behaviour(trait.name) && facts_of(system).has_tiles;
    if (trait.effect != nullptr || is_behaviour) traits.push_back(trait.label());
  }
  std::ranges::sort(traits);
  return traits;
}

std::string IdleFinder::Trait::label() const {
  return effect != nullptr ? fmt::format("\"{}\" of {}", to_string(*effect), name) : name;
}

std::vector<std::string> IdleFinder::idle_in(System system, bool of_any_holder) const {
  Rows<std::vector<const Unit*>> idle;
  for (const Unit* unit : order_[system]) {
    const std::vector<Trait>& traits = holders_[system].at(unit).idle;
    for (const Trait& trait : traits) {
      const auto is_its_whole = [&](const Trait& whole) {
        return whole.is_quality && whole.name == trait.name;
      };
      if (trait.effect != nullptr && std::ranges::any_of(traits, is_its_whole)) continue;
      if (!of_any_holder && used_[system].contains(trait.label())) continue;
      const bool is_ancestry = trait.is_quality && !has_quality(*unit, trait.name);
      idle[(is_ancestry ? "the effects of " : "") + trait.label()].push_back(unit);
    }
  }

  std::vector<std::string> items;
  for (const std::string& label : idle.names()) {
    const std::vector<const Unit*>& units = idle.at(label);
    const std::string more = units.size() > 1 ? fmt::format(" and {} more", units.size() - 1) : "";
    items.push_back(of_any_holder
                        ? fmt::format("{} ({}{})", label, in_quotes(units.front()->name), more)
                        : label);
  }
  return items;
}

std::multiset<std::string> IdleFinder::idle_for_all(System system, Units units) const {
  std::map<std::pair<std::string, std::string>, std::set<const Unit*>> idle;
  for (const Unit* unit : units) {
    for (const Trait& trait : holders_[system].at(unit).idle)
      idle[{trait.name, trait.label()}].insert(unit);
  }
  std::multiset<std::string> sources;
  for (const auto& [trait, holders] : idle) {
    if (holders.size() == units.size()) sources.insert(trait.first);
  }
  return sources;
}

std::optional<std::string> IdleFinder::note(bool of_any_holder) const {
  constexpr std::size_t most_listed = 6;
  std::vector<std::string> by_system;
  for (const System system : every<System>()) {
    const std::vector<std::string> items = idle_in(system, of_any_holder);
    if (!items.empty())
      by_system.push_back(fmt::format("in {}, {}", name_of(system), some_of(items, most_listed)));
  }
  if (by_system.empty()) return std::nullopt;
  return "these do nothing in the fights asked for: " + join(by_system, "; ");
}

std::optional<std::string> idle_in_matchups(const Study& study, std::span<const System> systems,
                                            std::span<const Matchup> matchups) {
  IdleFinder finder(study.rules);
  finder.add_matchups(study, systems, matchups);
  return finder.note();
}

std::optional<std::string> idle_in_campaign(const Study& study) {
  IdleFinder finder(study.rules);
  for (const CampaignPlan& plan : study.campaign.plans) {
    std::set<std::size_t> kinds(plan.force.begin(), plan.force.end());
    std::size_t most_units = plan.force.size();
    for (const CampaignEvent& event : plan.events) {
      if (event.action != Action::form) continue;
      kinds.insert(event.units.begin(), event.units.end());
      most_units += 2;
    }
    const Force ours = force_of(study, {"", {kinds.begin(), kinds.end()}});
    std::set<std::pair<std::string, std::vector<std::string>>> met;
    for (const CampaignEvent& event : plan.events) {
      const Encounter& encounter = event.encounter;
      if (event.action != Action::battle ||
          !met.emplace(encounter.enemy.name, encounter.terms.setting).second)
        continue;
      finder.add_fight(System::d20, most_units > 1 || !encounter.is_one_unit, ours.units,
                       force_of(study, encounter.enemy).units, encounter.terms.setting);
    }
  }
  return finder.note();
}

std::optional<std::string> idle_in_prices(const Study& study) {
  std::vector<std::string> setting = study.prices.settings;
  const auto add = [&](const std::vector<std::string>& more) {
    setting.insert(setting.end(), more.begin(), more.end());
  };
  if (study.prices.matchups.empty()) add(study.rules.setting);
  for (const std::size_t matchup : study.prices.matchups)
    add(study.matchups[matchup].terms.setting);
  IdleFinder finder(study.rules);
  for (const System system : unit_systems(study))
    finder.add_fight(system, true, addresses_of(study.units), addresses_of(study.units), setting);
  return finder.note(false);
}

std::optional<std::string> idle_against_panel(const Rules& rules, std::span<const System> systems,
                                              std::span<const Unit> subjects,
                                              std::span<const Unit> panel, bool has_battles) {
  IdleFinder finder(rules);
  for (const System system : systems)
    finder.add_fight(system, has_battles, addresses_of(subjects), addresses_of(panel),
                     rules.setting);
  return finder.note(false);
}

std::vector<std::string> idle_but_in_battles(const Rules& rules, std::span<const Unit> subjects,
                                             std::span<const Unit> panel) {
  const auto idle_in = [&](bool is_battle) {
    IdleFinder finder(rules);
    finder.add_fight(System::d20, is_battle, addresses_of(subjects), addresses_of(panel),
                     rules.setting);
    return finder.idle_for_all(System::d20, addresses_of(subjects));
  };
  std::set<std::string> names;
  std::ranges::set_difference(idle_in(false), idle_in(true), std::inserter(names, names.end()));
  return {names.begin(), names.end()};
}

}  // namespace sandtable::detail
