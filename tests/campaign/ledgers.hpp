#pragma once

#include <fmt/format.h>

#include "base/text.hpp"
#include "sandtable/experiments/campaign.hpp"
#include "support/support.hpp"

namespace sandtable::test {

/// A study with some units, these keys in [campaign], and an event for each of `events`.
inline std::string campaign_of(const std::string& keys,
                               const std::vector<std::string>& events = {}) {
  std::string toml = R"(units.bare = {}
units.guard = {veterancy = "veteran", melee = "dual_wield", weapon_tier = 2, armor = "light"}
units.duellist = {melee = "dual_wield", weapon_tier = 2, armor = "light"}
units.rider = {type = "cavalry", armor = "light"}
units.hybrid = {type = "hybrid", melee = "shield", ranged = "shortbow", weapon_tier = 2}
units.levy = {veterancy = "conscript", melee = "shield"}
units.dummy = {ancestry = "straw"}
units.demon = {ancestry = "demon"}
units.bully = {ancestry = "bully"}
ancestries.straw = {attack = -100, damage = 0, defense = -100, health = 1, morale = 0, movement = 1}
ancestries.demon = {attack = 100, damage = 900, defense = 100, health = 900, morale = 100, movement = 9}
ancestries.bully = {attack = 100, damage = 1, defense = 100, health = 900, morale = 100, movement = 9}
[campaign]
)" + keys + '\n';
  for (const std::string& event : events)
    toml += "[[campaign.events]]\n" + join(split(event, ";"), "\n") + '\n';
  return toml;
}

inline std::vector<LedgerEntry> ledger_of(const std::string& keys,
                                          const std::vector<std::string>& events,
                                          const std::vector<std::string>& settings = {}) {
  return run_campaign(parse_study(campaign_of(keys, events), settings), {{}, {.trials = 1}})
      .plans.front()
      .ledger;
}

/// Each entry but upkeep, as "unit action -paid +refunded veterancy".
inline std::string dealings(const std::string& keys, const std::vector<std::string>& events) {
  std::vector<std::string> lines;
  for (const LedgerEntry& entry : ledger_of(keys, events)) {
    if (entry.action == "upkeep" || entry.action == "income") continue;
    lines.push_back(entry.action == "skipped"
                        ? entry.note
                        : fmt::format("{} {} -{} +{} {}", entry.unit, entry.action, entry.paid,
                                      entry.refunded, entry.veterancy));
  }
  return join(lines, ", ");
}

}  // namespace sandtable::test
