#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>

#include "commands/call.hpp"

// The flags by which several commands pick a match-up, or make one.
namespace sandtable::detail::commands {

// clang-format off
inline constexpr std::array terms_flags{
    Flag{"distance", "N", "d20: tiles apart at the start (default 10)"},
    Flag{"first", "SIDE", "d20: who acts first: random, a or b"},
    Flag{"volleys", "N", "3d6: rounds of shooting before melee (default 2)"},
    Flag{"angle", "ANGLE", "3d6: where a strikes b: front, flank or rear"},
    Flag{"room", "N", "d20: how far behind its start a skirmisher may go; or endless"},
    Flag{"setting", "NAMES", "for effects to ask about, as in night,forest", true}};
// clang-format on

inline constexpr Flag only_matchup{"matchup", "NAME", "fight only this one"};
inline constexpr Flag all_pairs{
    "all-pairs", "KIND", "pair off the units, armies or fighters, in place of the match-ups"};

/// How to resolve a study for `with_chosen_matchups`.
inline Pairing pairing_for(const Arguments& arguments) {
  return arguments.has(all_pairs) ? Pairing::as_listed : Pairing::all_if_none;
}

/// Applies those two flags. The systems that nothing is then fought in go.
Study with_chosen_matchups(Study study, const Arguments& arguments);

/// The rules of the study in `file`, with one match-up: of these two units, on the flags' terms.
Study duel_study(Call& call, const std::optional<std::string>& file,
                 const std::vector<std::string>& units);

/// For --matchup. Throws InputError if there is none.
const Matchup& matchup_named(const Study& study, const std::string& name);

/// The same for a battle of armies, which needs no name if it is the study's only one.
const Matchup& battle_named(const Study& study, const std::optional<std::string>& name,
                            const Arguments& arguments);

/// The first of the study's in which it can be fought.
System system_for(const Study& study, const Matchup& matchup);

}  // namespace sandtable::detail::commands
