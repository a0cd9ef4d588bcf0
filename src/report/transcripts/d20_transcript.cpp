#include <iterator>
#include <memory>
#include <numeric>
#include <utility>

#include "base/contains.hpp"
#include "base/text.hpp"
#include "report/model/damage_text.hpp"
#include "report/model/wording.hpp"
#include "report/transcripts/effect_telling.hpp"
#include "report/transcripts/transcript.hpp"
#include "rules/behaviours.hpp"

namespace sandtable::detail {
namespace {

/// A row of the attack table, as it applied to one blow.
struct Degree {
  std::string_view name;
  Decimal multiple;
};

/// The d100 that an effect of the blow has rolled for its chance, or 0.
int chance_roll_of(const CodedEffect& effect, const d20::Exchange& blow) {
  const auto is_chancy = [](const CodedEffect& any) { return d20::is_chancy(&any); };
  if (!is_chancy(effect)) return 0;
  return *(blow.extra_faces.end() -
           std::count_if(&effect, std::to_address(blow.effects.end()), is_chancy));
}

/// A blow's effects include those that wait for a wound or a morale check, which may not come.
std::vector<CodedEffect> effects_that_acted(const d20::Exchange& blow) {
  const bool is_checked =
      blow.struck.checks_morale && blow.struck.damage < blow.health[enemy_of(blow.turn.striker())];
  std::vector<CodedEffect> acted;
  std::ranges::copy_if(blow.effects, std::back_inserter(acted), [&](const CodedEffect& effect) {
    return chance_roll_of(effect, blow) <= effect.chance.faces;
  });
  std::erase_if(acted, [&](const CodedEffect& effect) {
    if (effect.kind == EffectKind::inflicts) return !blow.struck.wounds || blow.struck.out;
    if (effect.kind == EffectKind::natural_damage)
      return blow.struck.roll <= blow.blow.highest_plain_face;
    if (effect.is_tally || effect.kind == EffectKind::strikes_first) return true;
    if (effect.kind == EffectKind::drains || effect.kind == EffectKind::drains_all ||
        effect.kind == EffectKind::drains_half)
      return !blow.struck.wounds;
    if (effect.kind == EffectKind::morale || d20::is_second_morale_die(effect)) return !is_checked;
    return effect.kind == EffectKind::crumbles &&
           !(is_checked && fails_morale(blow.blow, blow.faces.morale));
  });
  return acted;
}

/// With two dice, the one that has settled the check.
int morale_die_of(const d20::Exchange& blow) {
  const bool is_settled = std::ranges::any_of(blow.effects, d20::is_second_morale_die);
  return is_settled ? blow.second_morale_die : blow.faces.morale;
}

class D20Teller {
 public:
  D20Teller(const D20Rules& rules, BySide<Role> roles, bool names_target)
      : rules_(rules), roles_(std::move(roles)), names_target_(names_target) {}

  Transcript::Event operator()(const d20::Move& move) const {
    constexpr auto kinds =
        words("advance", "run", "reload", "brace", "hold", "pinned", "step_back", "recover");
    constexpr auto verbs = words("advances", "runs", "reloads", "braces", "holds",
                                 "is engaged, and cannot shoot", "steps back", "is no longer ");
    const auto kind = static_cast<std::size_t>(move.kind);
    const std::string how_far =
        move.tiles > 0
            ? fmt::format(" {}, to distance {}", count_of(move.tiles, "tile"), move.distance)
            : move.quality;
    Transcript::Event event{
        move.round, {fmt::format("{} {}{}.", name_of_unit(move.side), verbs[kind], how_far)}};
    Writer data(event.data);
    data.text("type", kinds[kind]);
    data.choice("side", move.side);
    data.number("tiles", move.tiles);
    data.number("distance", move.distance);
    if (!move.quality.empty()) data.text("quality", move.quality);
    return event;
  }

  Transcript::Event operator()(const d20::TickRecord& tick) const {
    return tell_tick(tick, roles_[tick.side]);
  }

  Transcript::Event operator()(const d20::Exchange& blow) const {
    constexpr auto kinds = words("", "shot", "melee", "retaliation", "parting");
    const Side striker = blow.turn.striker();
    const Side target = enemy_of(striker);
    const int health = std::max(0, blow.health[target] - blow.struck.damage);
    Transcript::Event event{blow.round, {roll_text(blow), result_text(blow, health)}};
    Writer data(event.data);
    data.text("type", kinds[static_cast<std::size_t>(blow.turn.due)]);
    data.choice("side", roles_[striker].side);
    data.numbers("dice", blow.blow.advantage || blow.blow.disadvantage
                             ? std::vector{blow.faces.attack, blow.faces.advantage}
                             : std::vector{blow.faces.attack});
    write_modifiers(data, "attack", blow.modifiers.attack);
    write_modifiers(data, "defense", blow.modifiers.defense);
    data.number("margin", margin_of(blow));
    data.text("result", fold(degree_of(blow).name));
    data.number("damage", blow.struck.damage);
    if (!blow.extra_faces.empty()) data.numbers("extra_dice", blow.extra_faces);
    data.number("target_health", blow.struck.health);
    event.left[target] = blow.struck.health;
    event.left[enemy_of(target)] = blow.struck.striker_health;
    if (blow.turn.is_extra) data.flag("extra", true);
    write_effects(data, effects_that_acted(blow));

    if (health > 0 && blow.struck.checks_morale) {
      if (has(unit_of(target), Behaviour::fearless)) {
        event.lines.push_back(name_of_unit(target) + " is fearless, and makes no morale check.");
      } else {
        event.lines.push_back(morale_text(blow));
        data.table("morale", [&](Writer& check) {
          check.number("die", morale_die_of(blow));
          write_modifiers(check, "modifiers", blow.modifiers.morale);
          check.flag("passed", !fails_morale(blow.blow, blow.faces.morale));
        });
      }
    }
    if (blow.struck.health < health && !blow.blow.crumbles) {
      event.lines.push_back(fmt::format("{} pursues for {} damage {}: health {} -> {}.",
                                        name_of_unit(striker), blow.blow.loss_on_failure,
                                        pursuit_working(blow), health, blow.struck.health));
    }
    if (blow.struck.health == 0) event.lines.push_back(name_of_unit(target) + " is destroyed.");
    add_what_follows(blow, event.lines);
    return event;
  }

 private:
  [[nodiscard]] const Unit& unit_of(Side side) const { return *roles_[side].unit; }
  [[nodiscard]] const std::string& name_of_unit(Side side) const { return roles_[side].name; }

  [[nodiscard]] std::string inflicting_line(const CodedEffect& effect,
                                            const d20::Exchange& blow) const {
    const int roll = chance_roll_of(effect, blow);
    const bool takes_hold = roll <= effect.chance.faces;
    return fmt::format(
        "{} is {}{}{} ({}{}).", name_of_unit(enemy_of(blow.turn.striker())),
        takes_hold ? "" : "not ", effect.quality_name,
        effect.turns == whole_fight || !takes_hold ? "" : " for " + count_of(effect.turns, "turn"),
        effect.source_name,
        roll > 0 ? fmt::format(": d{} {} for a chance of {}", effect.chance.sides, roll,
                               to_string(effect.chance))
                 : "");
  }

  void add_what_follows(const d20::Exchange& blow, std::vector<std::string>& lines) const {
    const Side striker = blow.turn.striker();
    if (blow.struck.wounds && blow.blow.rare_parts.drain) {
      std::vector<std::string> sources;
      for (const EffectKind kind :
           {EffectKind::drains, EffectKind::drains_half, EffectKind::drains_all}) {
        if (std::string some = sources_of(blow.effects, kind);
            !some.empty() && !contains(sources, some))
          sources.push_back(std::move(some));
      }
      const int taken = std::min(blow.struck.damage, blow.health[enemy_of(striker)]);
      lines.push_back(fmt::format("{} drains {} ({}): health {} -> {}.", name_of_unit(striker),
                                  blow.blow.drains + taken * blow.blow.drains_halves / 2,
                                  in_words(sources), blow.health[striker],
                                  blow.struck.striker_health));
    }
    // A blow that does damage shows what counted in it.
    std::vector<std::string> spent;
    for (const CodedEffect& effect : blow.effects) {
      if (effect.rest > 0 && !effect.is_late && !contains(spent, effect.source_name))
        spent.push_back(effect.source_name);
    }
    if (degree_of(blow).multiple == 0 && !spent.empty())
      lines.push_back(fmt::format("It still uses {}.", in_words(spent)));
    if (blow.struck.out) return;
    for (const CodedEffect& effect : blow.effects) {
      if (effect.kind == EffectKind::inflicts && blow.struck.wounds)
        lines.push_back(inflicting_line(effect, blow));
    }
    const bool is_attack = blow.turn.due == d20::Attack::melee;
    if (const std::string sources = sources_of(blow.effects, EffectKind::cannot_retaliate);
        is_attack && !sources.empty())
      lines.push_back(
          fmt::format("{} cannot retaliate ({}).", name_of_unit(enemy_of(striker)), sources));
    if (const auto more =
            std::ranges::count(blow.effects, EffectKind::extra_attack, &CodedEffect::kind)) {
      lines.push_back(fmt::format("{} has {} ({}).", name_of_unit(striker),
                                  count_of(more, "extra attack"),
                                  sources_of(blow.effects, EffectKind::extra_attack)));
    }
  }

  static std::string second_die_text(const d20::Exchange& blow) {
    const std::string better = sources_of(blow.effects, EffectKind::advantage);
    const std::string worse = sources_of(blow.effects, EffectKind::disadvantage);
    if (!blow.blow.advantage && !blow.blow.disadvantage)
      return worse.empty() ? ""
                           : fmt::format(" ({} cancels advantage{}{})", worse,
                                         better.empty() ? "" : " by ", better);
    const std::string& sources = blow.blow.advantage ? better : worse;
    return fmt::format(" (the {} of {} and {}{}{})", blow.blow.advantage ? "better" : "worse",
                       blow.faces.attack, blow.faces.advantage, sources.empty() ? "" : ", by ",
                       sources);
  }

  static int margin_of(const d20::Exchange& blow) {
    return blow.struck.roll + sum_of(blow.modifiers.attack) - sum_of(blow.modifiers.defense);
  }

  [[nodiscard]] Degree degree_of(const d20::Exchange& blow) const {
    const DamageRules& damage = rules_.damage;
    const std::array degrees{Degree{"miss", 0}, Degree{"glancing blow", damage.glancing},
                             Degree{"hit", damage.hit}, Degree{"critical", damage.critical},
                             Degree{"natural 20", damage.natural_20}};
    const d20::Damage rows = d20::rows_for(unit_of(blow.turn.striker()).build.type, {4, 3, 2, 1});
    return degrees.at(static_cast<std::size_t>(
        by_attack_table(blow.blow, blow.struck.roll, blow.struck.margin, rows)));
  }

  [[nodiscard]] std::string roll_text(const d20::Exchange& blow) const {
    const d20::TurnState& at = blow.turn;
    constexpr auto verbs = words("", "shoots{} at distance {}", "attacks{}", "retaliates",
                                 "makes a parting attack on{}");
    const std::string verb =
        fmt::format(fmt::runtime(verbs[static_cast<std::size_t>(at.due)]),
                    names_target_ ? ' ' + name_of_unit(enemy_of(at.striker())) : "", at.distance);
    const std::string defense = modifiers_text(blow.modifiers.defense);
    const std::string against =
        blow.modifiers.defense.size() == 1 && defense.starts_with(" +")
            ? defense.substr(3)
            : fmt::format("{} ({})", sum_of(blow.modifiers.defense),
                          trim(defense.substr(defense.starts_with(" +") ? 3 : 0)));
    return fmt::format("{} {}: d20 {}{}{} = {} against {}.", name_of_unit(at.striker()), verb,
                       blow.struck.roll, second_die_text(blow),
                       modifiers_text(blow.modifiers.attack),
                       blow.struck.roll + sum_of(blow.modifiers.attack), against);
  }

  [[nodiscard]] Weapon weapon_in(const d20::Exchange& blow) const {
    const Unit& striker = unit_of(blow.turn.striker());
    return blow.turn.due == d20::Attack::shot ? striker.ranged.value_or(Weapon{})
                                              : d20::melee_weapon_of(striker);
  }

  [[nodiscard]] std::string reduction_text(const d20::Exchange& blow,
                                           const Modifiers& effects) const {
    const int reduction = d20::reduction_against(unit_of(blow.turn.striker()),
                                                 unit_of(enemy_of(blow.turn.striker())));
    const std::string terms =
        (reduction > 0 ? fmt::format(" + {}", reduction) : "") + modifiers_text(effects);
    return terms.empty() ? "" : ", less DR " + terms.substr(3);
  }

  [[nodiscard]] std::string pursuit_working(const d20::Exchange& blow) const {
    return fmt::format("({} x {}{})", weapon_in(blow).damage, rules_.damage.pursuit.to_string(),
                       reduction_text(blow, {}));
  }

  /// Such as "5", or "(9 on 2d6 + 1 + 3 on 1d4 fire)".
  [[nodiscard]] std::string damage_sum_text(const d20::Exchange& blow) const {
    const Weapon weapon = weapon_in(blow);
    std::string sum = weapon.dice.empty() ? fmt::format(" + {}", weapon.damage) : "";
    auto face = blow.extra_faces.begin();
    const auto add = [&](const Dice& dice, const std::string& source) {
      const auto first = std::exchange(face, face + dice.count);
      if (dice.count > 0)
        sum += fmt::format(" + {} on {}d{}{}", std::accumulate(first, face, 0), dice.count,
                           dice.sides, source);
      if (dice.bonus != 0)
        sum += fmt::format(" {} {}", dice.bonus < 0 ? '-' : '+', std::abs(dice.bonus));
    };
    for (const Dice& dice : weapon.dice) add(dice, "");
    for (const CodedEffect& effect : blow.effects) add(effect.dice, ' ' + effect.source_name);
    for (const CodedEffect& effect : blow.effects) {
      if (effect.kind == EffectKind::natural_damage &&
          blow.struck.roll > blow.blow.highest_plain_face)
        sum += modifiers_text({{effect.source_name, effect.amount}});
    }
    sum = sum.substr(3) + modifiers_text(blow.modifiers.damage);
    return sum.find(' ') == std::string::npos ? sum : '(' + sum + ')';
  }

  [[nodiscard]] std::string working(const d20::Exchange& blow, Decimal multiple) const {
    std::string shares;
    for (const EffectKind kind :
         {EffectKind::takes_half, EffectKind::takes_double, EffectKind::takes_none}) {
      if (const std::string sources = sources_of(blow.effects, kind); !sources.empty())
        shares += fmt::format(", {} by {}", name_of(kind), sources);
    }
    return fmt::format("({} x {}{}{})", damage_sum_text(blow), multiple.to_string(), shares,
                       reduction_text(blow, blow.modifiers.reduction));
  }

  [[nodiscard]] std::string result_text(const d20::Exchange& blow, int health) const {
    const Side target = enemy_of(blow.turn.striker());
    const Degree degree = degree_of(blow);
    std::string text = fmt::format("Margin {:+}: {}", margin_of(blow), degree.name);
    if (blow.blow.rare_parts.fumble && blow.struck.roll == 1) text += ", by the natural 1";
    if (degree.multiple > 0)
      text += fmt::format(", {} damage {}", blow.struck.damage, working(blow, degree.multiple));
    if (blow.struck.damage == 0) return text + '.';
    const int threshold = blow.blow.target_diminished_at;
    const bool turns_diminished =
        health > 0 && health <= threshold && blow.health[target] > threshold;
    return fmt::format("{}. {}: health {} -> {}{}.", text, name_of_unit(target),
                       blow.health[target], health, turns_diminished ? ", now diminished" : "");
  }

  [[nodiscard]] std::string morale_text(const d20::Exchange& blow) const {
    const Side target = enemy_of(blow.turn.striker());
    const int total = morale_die_of(blow) + sum_of(blow.modifiers.morale);
    std::string result = total >= rules_.combat.morale_dc ? "stands" : "stands, by the natural 20";
    if (blow.blow.crumbles && fails_morale(blow.blow, blow.faces.morale)) {
      result = fmt::format("crumbles {} ({}): health {} -> {}", blow.blow.loss_on_failure,
                           sources_of(blow.effects, EffectKind::crumbles),
                           blow.health[target] - blow.struck.damage, blow.struck.health);
    } else if (blow.struck.out) {
      const bool shatters =
          d20::fate_on_failed_morale(unit_of(target).build.type) == Fate::shattered;
      result = shatters ? "shatters" : roles_[target].on_failed_morale;
    }
    return fmt::format(
        "Morale: d20 {}{}{} = {} against {}. {} {}.", morale_die_of(blow),
        blow.second_morale_die > 0
            ? fmt::format(" (of {} and {})", blow.faces.morale, blow.second_morale_die)
            : "",
        modifiers_text(blow.modifiers.morale), total, rules_.combat.morale_dc, name_of_unit(target),
        result);
  }

  const D20Rules& rules_;
  BySide<Role> roles_;
  bool names_target_;
};

}  // namespace

std::string introduce_in_d20(const Role& role) {
  const Unit& unit = *role.unit;
  std::vector<std::string> facts;
  if (unit.melee)
    facts.push_back(fmt::format("melee {:+} for {}", unit.melee->attack, damage_text(*unit.melee)));
  if (unit.ranged) {
    facts.push_back(fmt::format("ranged {:+} for {} (increment {}, reach {})", unit.ranged->attack,
                                damage_text(*unit.ranged), unit.increment, unit.reach));
  }
  facts.push_back(
      fmt::format("defense {}, health {}{}, morale {:+}, movement {}", unit.defense,
                  unit.health_missing > 0 ? fmt::format("{} of ", unit.health_left()) : "",
                  unit.health, unit.morale, unit.movement));
  facts.insert(facts.end(), unit.qualities.begin(), unit.qualities.end());
  return fmt::format("{}: {}{}.", role.name, join(facts, ", "),
                     role.stance ? fmt::format("; stance {}", name_of(*role.stance)) : "");
}

Transcript::Event tell_blow(const D20Rules& rules, const d20::Exchange& blow,
                            const BySide<Role>& roles, bool names_target) {
  return D20Teller(rules, roles, names_target)(blow);
}

Transcript tell(const Trial& trial, const d20::Fight& fight) {
  const BySide<Role> roles = roles_in(trial);
  const D20Teller teller(trial.study.rules.d20, roles, false);
  Transcript transcript{
      {introduce_in_d20(roles[Side::a]), introduce_in_d20(roles[Side::b]),
       fmt::format("Distance {}, {}. {} acts first{}.{}", trial.matchup.terms.distance,
                   room_text(trial.matchup.terms), trial.name(fight.leader),
                   trial.matchup.terms.first == First::random ? ", by the coin" : "",
                   setting_text(trial.matchup.terms))}};
  for (const d20::Event& event : fight.events)
    transcript.events.push_back(std::visit(teller, event));
  if (fight.is_standstill && !transcript.events.empty()) {
    transcript.events.back().lines.emplace_back("Every later round goes the same way.");
  }
  return transcript;
}

}  // namespace sandtable::detail
