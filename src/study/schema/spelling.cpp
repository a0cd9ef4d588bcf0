#include "study/schema/spelling.hpp"

#include <array>
#include <span>

#include "base/contains.hpp"
#include "base/text.hpp"
#include "rules/effects/grammar.hpp"

namespace sandtable::detail {
namespace {

struct Alias {
  std::string_view other;
  std::string_view ours;
};

constexpr auto key_aliases = std::to_array<Alias>({
    {"atk", "attack"},
    {"attack_bonus", "attack"},
    {"atk_bonus", "attack"},
    {"to_hit", "attack"},
    {"dmg", "damage"},
    {"max_hp", "health"},
    {"max_health", "health"},
    {"morale_bonus", "morale"},
    {"def", "defense"},
    {"defence", "defense"},
    {"hp", "health"},
    {"hit_points", "health"},
    {"mor", "morale"},
    {"mov", "movement"},
    {"move", "movement"},
    {"speed", "movement"},
    {"ac", "defense"},
    {"armor_class", "defense"},
    {"armour_class", "defense"},
    {"dam", "damage"},
    {"traits", "qualities"},
    {"race", "ancestry"},
    {"unit_type", "type"},
    {"veterancy_tier", "veterancy"},
    {"melee_weapon", "melee"},
    {"melee_weapon_type", "melee"},
    {"ranged_weapon", "ranged"},
    {"ranged_weapon_type", "ranged"},
    {"missile", "ranged"},
    {"armour", "armor"},
    {"armor_type", "armor"},
    {"armour_type", "armor"},
    {"armour_tier", "armor_tier"},
    {"armour_tiers", "armor_tiers"},
    {"quality", "qualities"},
    {"special_qualities", "qualities"},
    {"range_increment", "increment"},
    {"match_ups", "matchups"},
    {"match_up", "matchup"},
});

constexpr auto word_aliases = std::to_array<Alias>({
    {"weapon_and_shield", "shield"},
    {"sword_and_shield", "shield"},
    {"weapon_&_shield", "shield"},
    {"dual_wielded", "dual_wield"},
    {"arm", "arms"},
    {"leg", "legs"},
    {"body", "torso"},
    {"chest", "torso"},
    {"short_bow", "shortbow"},
    {"long_bow", "longbow"},
    {"missile", "ranged"},
    {"armour", "armor"},
    {"unarmoured", "unarmored"},
    {"none", "unarmored"},
    {"ballistae", "ballista"},
    {"dwarven", "dwarf"},
    {"elven", "elf"},
    {"orcish", "orc"},
});

// Other games' words for about the same thing. A study may have a row of such a name, so these come
// last.
constexpr auto synonyms = std::to_array<Alias>({
    {"archers", "ranged"},
    {"archer", "ranged"},
    {"bowmen", "ranged"},
    {"foot", "infantry"},
    {"horse", "cavalry"},
    {"mounted", "cavalry"},
    {"siege", "artillery"},
    {"siege_engine", "artillery"},
    {"green", "recruit"},
    {"levies", "conscript"},
    {"levy", "conscript"},
    {"levies", "infantry"},
    {"levy", "infantry"},
});

// Each is taken off a word in turn, so "two_handed_weapons" loses its s and then its _weapon.
constexpr auto endings = std::to_array<Alias>({
    {"s", ""},
    {"ve", "f"},
    {"oe", "o"},
    {"_weapon", ""},
    {"_armor", ""},
    {"_armour", ""},
    {"_unit", ""},
});

std::string unalias(const std::string& word, std::span<const Alias> aliases) {
  for (const Alias& alias : aliases) {
    if (alias.other == word) return std::string(alias.ours);
  }
  return word;
}

}  // namespace

std::string standard_key(std::string_view typed) { return unalias(fold(typed), key_aliases); }

std::optional<std::string> match_spelling(std::string_view typed,
                                          const std::function<bool(const std::string&)>& is_known) {
  std::string word = fold(typed);
  const auto settles = [&] {
    if (is_known(word)) return true;
    word = unalias(word, word_aliases);
    return is_known(word);
  };
  if (settles()) return word;
  for (const Alias& ending : endings) {
    if (!word.ends_with(ending.other)) continue;
    word.replace(word.size() - ending.other.size(), ending.other.size(), ending.ours);
    if (settles()) return word;
  }
  constexpr std::string_view tier = "tier_";
  if (word.starts_with(tier) && is_known(word.substr(tier.size()))) return word.substr(tier.size());
  return std::nullopt;
}

std::optional<std::string> match_word(std::string_view typed,
                                      const std::function<bool(const std::string&)>& is_known) {
  if (auto word = match_spelling(typed, is_known)) return word;
  const std::string word = fold(typed);
  for (const Alias& synonym : synonyms) {
    if (synonym.other == word && is_known(std::string(synonym.ours)))
      return std::string(synonym.ours);
  }
  return std::nullopt;
}

std::optional<std::string> match_word(std::string_view typed,
                                      const std::vector<std::string>& names) {
  return match_word(typed, [&](const std::string& word) { return contains(names, word); });
}

std::optional<std::string> match_word(std::string_view typed, const Rows<Quality>& rows) {
  const auto own = match_word(typed, [&](const std::string& word) {
    return rows.contains(word) && !rows.at(word).is_ready_made;
  });
  return own ? own : match_word<Quality>(typed, rows);
}

std::optional<std::string> match_word(std::string_view typed, const Rows<Veterancy>& rows) {
  if (trim(typed).starts_with('-')) return std::nullopt;  // Folding would drop the sign.
  for (const std::string& name : rows.names()) {
    const std::string tier = std::to_string(rows.at(name).tier);
    if (match_word(typed, [&](const std::string& word) { return word == tier; })) return name;
  }
  return match_word<Veterancy>(typed, rows);
}

std::optional<bool> match_boolean(std::string_view typed) {
  const std::string word = fold(typed);
  if (word == "true" || word == "yes" || word == "y" || word == "x" || typed == "1") return true;
  if (word == "false" || word == "no" || word == "n" || typed == "0") return false;
  return std::nullopt;
}

std::vector<std::string> sorts_of_unit_in(const Rules& rules) {
  std::vector<std::string> all{std::string(magic_word)};
  for (const auto& names : {words_for<UnitType>(), rules.ancestries.names(),
                            rules.d20.veterancy.names(), rules.qualities.names()})
    all.insert(all.end(), names.begin(), names.end());
  return all;
}

}  // namespace sandtable::detail
