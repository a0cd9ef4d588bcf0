#include <algorithm>

#include "base/text.hpp"
#include "report/transcripts/effect_telling.hpp"
#include "report/transcripts/transcript.hpp"

namespace sandtable::detail {
namespace {

void tell_toss(const d20::TickRecord& tick, const Role& role, std::vector<std::string>& lines) {
  for (const auto& [effect, sides, at_most, face, is_check] : tick.dice) {
    if (at_most < 0) continue;
    if (!is_check) {
      lines.push_back(fmt::format(
          "{} rolls for {}: d{} {} for a chance of {}, so it {}.", role.name, effect.source_name,
          sides, face, to_string(effect.chance), face <= at_most ? "counts" : "does not count"));
    } else {
      lines.push_back(fmt::format("{} checks morale ({}): d20 {}, where it needs {}.", role.name,
                                  effect.source_name, face, at_most + 1));
    }
  }
}

/// Such as "bleeds 1 (poisoned) and heals 3 (regeneration)".
std::string changes_of_health(const d20::TickRecord& tick) {
  std::vector<std::string> deeds;
  for (const EffectKind kind : {EffectKind::suffers, EffectKind::bleeds, EffectKind::heals}) {
    const std::string sources = sources_of(tick.effects, kind);
    if (sources.empty() || (kind == EffectKind::heals && tick.health == 0)) continue;
    int amount = amount_of(tick.effects, kind);
    for (const d20::DieRecord& die : tick.dice)
      amount += die.at_most < 0 && die.effect.kind == kind ? die.face : 0;
    deeds.push_back(fmt::format("{} {} ({})", name_of(kind), std::max(0, amount), sources));
    if (kind == EffectKind::suffers && tick.suffered != amount)
      deeds.back() += fmt::format(", which for it comes to {}", tick.suffered);
  }
  return in_words(deeds);
}

/// Empty for one that is told in another way.
std::string deed_of(const CodedEffect& effect, const Role& role) {
  switch (effect.kind) {
    using enum EffectKind;
    case loses_turn:
    case cannot_move:
    case cannot_attack:
    case strikes_first:
    case rallies:
      return std::string(name_of(effect.kind));
    case movement:
      return fmt::format("has {:+} movement", effect.amount);
    case is_cured:
    case regains:
      return fmt::format("{} {}", name_of(effect.kind), effect.quality_name);
    case half_movement:
      return "has half movement";
    case checks_morale:
      return d20::fate_on_failed_morale(role.unit->build.type) == Fate::shattered
                 ? "shatters"
                 : std::string(role.on_failed_morale);
    case gains:
      if (effect.turns == whole_fight) return "is " + effect.quality_name;
      return fmt::format(
          "is {} {}", effect.quality_name,
          effect.turns == 0 ? "until its next turn" : "for " + count_of(effect.turns, "turn"));
    default:
      return "";
  }
}

}  // namespace

Transcript::Event tell_tick(const d20::TickRecord& tick, const Role& role) {
  Transcript::Event event{tick.round};
  tell_toss(tick, role, event.lines);
  if (const std::string changes = changes_of_health(tick); !changes.empty())
    event.lines.push_back(fmt::format("{} {}: health {} -> {}.", role.name, changes,
                                      tick.health_before, tick.health));
  std::vector<CodedEffect> effects = tick.effects;
  std::erase_if(effects, [](const CodedEffect& effect) { return effect.is_tally; });
  for (const CodedEffect& effect : effects) {
    if (const std::string deed = deed_of(effect, role); !deed.empty() && tick.health > 0)
      event.lines.push_back(fmt::format("{} {} ({}).", role.name, deed, effect.source_name));
  }
  const int left = std::max(0, tick.health - tick.pursued_for);
  if (tick.pursued_for > 0)
    event.lines.push_back(fmt::format("{} is pursued for {} damage: health {} -> {}.", role.name,
                                      tick.pursued_for, tick.health, left));
  if (left > 0 && tick.health_before == 0)
    event.lines.push_back(role.name + " fights on after all.");
  if (left == 0 && tick.health_before > 0) event.lines.push_back(role.name + " is destroyed.");

  Writer data(event.data);
  data.text("type", tick.begins_turn ? "turn_begins" : "effects");
  data.choice("side", role.side);
  data.number("health", left);
  event.left[tick.side] = left;
  write_effects(data, effects);
  return event;
}

}  // namespace sandtable::detail
