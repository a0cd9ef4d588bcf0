#include "rules/effects/coded.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "base/assert.hpp"

namespace sandtable::detail {
namespace {

class EffectCoder {
 public:
  EffectCoder(System system, const Rules& rules, std::span<const std::string> setting,
              std::span<const std::string> inflicted)
      : system_(system),
        rules_(rules),
        setting_(setting),
        inflicted_(inflicted.begin(), inflicted.end()) {}

  FightEffects code(std::span<const Unit* const> units, std::span<const std::string> terrains) && {
    for (const Unit* unit : units) {
      UnitEffects& coded = fight_.units.emplace_back();
      for (CodedEffect& effect : code_all(unit->effects))
        list_for(effect, coded).push_back(std::move(effect));
    }
    for (const std::string& terrain : terrains)
      fight_.terrains.push_back({.given = code_from(terrain, rules_.terrain.at(terrain).effects)});
    if (fight_.names.empty() && inflicted_.empty()) return {};

    for (const std::string& quality : inflicted_) {
      std::vector<CodedEffect> coded = code_from(quality, rules_.qualities.at(quality).effects);
      fight_.if_inflicted[static_cast<std::size_t>(number_for(quality))] = std::move(coded);
    }
    for (std::size_t i = 0; i < units.size(); ++i) {
      for (const std::string& name : names_of(*units[i])) {
        if (numbers_.contains(name)) fight_.units[i].names.push_back(numbers_.at(name));
      }
    }
    for (auto terrain = terrains.begin(); TerrainEffects & coded : fight_.terrains) {
      coded.name = known_number_for(*terrain);
      coded.standing_in = known_number_for(in_terrain(*terrain++));
    }
    fight_.distances.assign(distances_.begin(), distances_.end());
    return std::move(fight_);
  }

 private:
  static std::vector<CodedEffect>& list_for(const CodedEffect& effect, UnitEffects& unit) {
    if (effect.occasion == Occasion::acts) return unit.bursts;
    if (effect.reach == 0) return unit.own;
    return effect.occasion > Occasion::always ? unit.bursts : unit.auras;
  }

  Name number_for(const std::string& name) {
    const auto [place, is_new] = numbers_.try_emplace(name, static_cast<Name>(numbers_.size()));
    if (is_new) {
      fight_.names.push_back(name);
      fight_.if_inflicted.emplace_back();
    }
    return place->second;
  }

  [[nodiscard]] Name known_number_for(const std::string& name) const {
    return numbers_.contains(name) ? numbers_.at(name) : no_name;
  }

  // A timer that outlasts the fight would only multiply the steps of a flowchart.
  [[nodiscard]] int as_timer(std::optional<int> turns) const {
    return turns && *turns <= rules_.max_rounds ? *turns : whole_fight;
  }

  std::vector<CodedEffect> code_all(std::span<const Effect> effects) {
    std::vector<CodedEffect> all;
    std::map<std::string_view, int> counts;
    for (const Effect& effect : effects) {
      const int number = counts[effect.source]++;
      if (!belongs_to(system_, effect)) continue;
      auto conditions = code_conditions(effect);
      if (!conditions) continue;
      const CodedEffect& coded = all.emplace_back(code_one(effect, number, std::move(*conditions)));
      fight_.has_tosses = fight_.has_tosses || is_tossed(coded) || forestalls(coded);
      fight_.has_triggers = fight_.has_triggers || effect.trigger != Trigger::none;
      fight_.has_kept_moves = fight_.has_kept_moves || effect.kind == EffectKind::keeps_move;
      fight_.has_shields = fight_.has_shields || effect.kind == EffectKind::is_shielded;
      if (effect.is_late) all.push_back(tally_for(coded));
    }
    return all;
  }

  /// A bonus of nothing, which is spent each time that the effect would have counted.
  static CodedEffect tally_for(const CodedEffect& late) {
    return {.occasion = late.occasion,
            .for_enemy = late.for_enemy,
            .source = late.source,
            .number = late.number,
            .times = late.times,
            .rest = late.rest,
            .is_tally = true,
            .conditions = late.conditions,
            .source_name = late.source_name};
  }

  std::vector<CodedEffect> code_from(const std::string& source, std::vector<Effect> effects) {
    for (Effect& effect : effects) effect.source = source;
    return code_all(effects);
  }

  CodedEffect code_one(const Effect& effect, int number, std::vector<CodedCondition> conditions) {
    if (effect.gives_quality()) inflicted_.insert(effect.quality);
    if (effect.kind == EffectKind::rallies)
      conditions.push_back({.states = state_if(State::broken)});
    const Aura aura = effect.aura.value_or(Aura{0});
    return {.kind = effect.kind,
            .occasion = occasion_of(effect),
            .for_enemy = effect.for_enemy,
            .amount = effect.amount,
            .dice = effect.dice,
            .source = number_for(effect.source),
            .number = number,
            .quality = effect.quality.empty() ? 0 : number_for(effect.quality),
            .turns = as_timer(effect.turns),
            .chance = effect.chance,
            .times = effect.times.value_or(1),
            .rest = effect.has_limit() ? as_timer(effect.every) : 0,
            .reach = aura.tiles,
            .whom = aura.whom,
            .shape = aura.shape,
            .spread = aura.spread,
            .morale_modifier = effect.morale_modifier,
            .needs_failed_morale = effect.needs_failed_morale,
            .is_halved_on_a_pass = effect.is_halved_on_a_pass,
            .is_late = effect.is_late,
            .conditions = std::move(conditions),
            .source_name = effect.source,
            .quality_name = effect.quality};
  }

  /// Empty if the setting rules the effect out.
  std::optional<std::vector<CodedCondition>> code_conditions(const Effect& effect) {
    using enum EffectCondition::Kind;
    std::vector<CodedCondition> all;
    for (const auto& [kind, words, tiles] : effect.conditions) {
      if (kind == within || kind == beyond) {
        all.push_back({.is_of_other = true, .is_negated = kind == within, .further_than = tiles});
        distances_.insert(tiles);
        continue;
      }
      if (kind == fought_in && std::ranges::find_first_of(words, setting_) != words.end()) continue;
      CodedCondition& coded = all.emplace_back(CodedCondition{
          kind == other_is || kind == other_is_not, kind == owner_is_not || kind == other_is_not});
      for (const std::string& word : words) code_word(word, kind == fought_in, coded);
      if (kind == fought_in && coded.states == 0) return std::nullopt;
    }
    return all;
  }

  void code_word(const std::string& word, bool is_of_blow, CodedCondition& coded) {
    for (const State state : every<State>())
      coded.states |=
          state_if(state, name_of(state) == word && is_of_the_blow(state) == is_of_blow);
    fight_.states_asked |= coded.states;
    if (is_of_blow) return;
    coded.names.push_back(number_for(word));
    if (const int tiles = tiles_moved_in(word); tiles > 0) {
      coded.least_moved = coded.least_moved > 0 ? std::min(coded.least_moved, tiles) : tiles;
      fight_.most_moved = std::max(fight_.most_moved, tiles);
    }
  }

  System system_;
  const Rules& rules_;
  std::span<const std::string> setting_;
  FightEffects fight_;
  std::map<std::string, Name> numbers_;
  std::set<std::string> inflicted_;  // These inflict nothing themselves.
  std::set<int> distances_;
};

bool any_asks(std::span<const CodedEffect> effects, State state, bool of_other) {
  return std::ranges::any_of(effects, [&](const CodedEffect& effect) {
    return std::ranges::any_of(effect.conditions, [&](const CodedCondition& condition) {
      return condition.is_of_other == of_other && (condition.states & state_if(state)) != 0;
    });
  });
}

}  // namespace

bool is_tossed(const CodedEffect& effect) {
  switch (effect.kind) {
    using enum EffectKind;
    case morale_advantage:
    case morale_disadvantage:
    case checks_morale:
    case rallies:
      return true;
    case inflicts:
      return false;
    default:
      return !effect.chance.is_certain() || effect.needs_failed_morale ||
             (effect.kind != damage && effect.dice != no_dice);
  }
}

bool FightEffects::asks(State state, Side of) const {
  if (empty()) return false;
  SANDTABLE_ASSERT(units.size() == 2);
  const auto own = static_cast<std::size_t>(of);
  return any_asks(units[own].own, state, false) || any_asks(units[1 - own].own, state, true) ||
         std::ranges::any_of(if_inflicted, [&](const std::vector<CodedEffect>& effects) {
           return any_asks(effects, state, false) || any_asks(effects, state, true);
         });
}

FightEffects code_effects(System system, const Rules& rules, std::span<const Unit* const> units,
                          std::span<const std::string> setting,
                          std::span<const std::string> inflicted,
                          std::span<const std::string> terrains) {
  const auto is_plain = [&](const std::string& terrain) {
    return rules.terrain.at(terrain).effects.empty();
  };
  if (inflicted.empty() && std::ranges::all_of(terrains, is_plain) &&
      std::ranges::all_of(units, [](const Unit* unit) { return unit->effects.empty(); }))
    return {};
  return EffectCoder(system, rules, setting, inflicted).code(units, terrains);
}

bool belongs_to(System system, const Effect& effect) {
  switch (system) {
    case System::d20:
      return effect.kind != EffectKind::roll;
    case System::us3d6:
      return !effect.aura &&
             (effect.kind == EffectKind::roll || effect.kind == EffectKind::ignores ||
              effect.kind == EffectKind::counts_as);
    case System::personal:
      return false;
  }
  SANDTABLE_UNREACHABLE();
}

std::vector<std::string> names_of(const Unit& unit) {
  std::vector<std::string> names = unit.qualities;
  names.insert(names.end(),
               {std::string(name_of(unit.build.type)), unit.build.ancestry, unit.build.veterancy});
  if (unit.weapon_grade >= Grade::magic) names.emplace_back(magic_word);
  return names;
}

}  // namespace sandtable::detail
