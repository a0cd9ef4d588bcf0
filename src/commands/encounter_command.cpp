#include <fmt/format.h>

#include "analysis/idleness.hpp"
#include "base/contains.hpp"
#include "base/text.hpp"
#include "commands/command.hpp"
#include "report/answers/encounter_reports.hpp"
#include "study/contenders.hpp"

namespace sandtable::detail::commands {
namespace {

namespace encounter_flags {

constexpr Flag against{"against", "ARMY", "the party"};
constexpr Flag score{"score", "SHARE", "how well the party should do, such as 0.65"};
constexpr Flag budget{"budget", "GOLD", "the most to spend; alone, it asks for the best army"};
constexpr Flag matchup{"matchup", "NAME", "whose map and terms to use (default: one with a map)"};
constexpr Flag units{"units", "UNITS", "those to choose from (default: all but the party's)", true};
constexpr Flag require{"require", "UNITS", "the fewest that an army has, as in \"2 x ogres\"",
                       true};
constexpr Flag cap{"cap", "UNITS", "the most that an army has, as in \"4 x orcs\"", true};
constexpr Flag exclude{"exclude", "UNITS", "those that no army has", true};

constexpr std::array all{against, score, budget, matchup, units, require, cap, exclude};

}  // namespace encounter_flags

/// An army that is found would fight otherwise if it were pasted over the match-up's own.
void note_what_is_not_inherited(Call& call, const Study& study, const EncounterResult& result) {
  if (!result.ground) return;
  const Matchup& ground = study.matchups[*result.ground];
  const Side side = enemy_of(result.party_side);
  const Army& army = study.armies[ground.unit(side)];
  std::vector<std::string> keys;
  if (ground.field && !ground.field->places[side].empty())
    keys.push_back(fmt::format("{}_at", name_of(side)));
  const bool has_party = ground.unit(result.party_side) == study.encounter.against;
  if (has_party && ground.field && ground.field->position) {
    call.note(fmt::format(
        "the party fights as it stands in the position, and each army found is fresh; to fight "
        "one, take side {}'s units out of the position, and the party's engaged and angle",
        name_of(side)));
  }
  if (army.doctrine_as_written() != Doctrine::combined) keys.emplace_back("doctrine");
  if (army.leadership != 0) keys.emplace_back("leadership");
  if (army.retreat.is_planned()) keys.emplace_back("retreat");
  if (army.deploys_as_listed || !army.deploys_first.empty()) keys.emplace_back("deploy");
  if (keys.empty()) return;
  call.note(fmt::format(
      "the armies found have none of {}'s {}; leave that out when you fight one in its place",
      in_quotes(army.name), in_words(keys, "or")));
}

void note_what_is_unused(Call& call, const Study& study, const EncounterResult& result) {
  if (unit_systems(study).size() > 1) {
    call.note(fmt::format("these odds are for {}; choose the system {} to find armies for that",
                          name_of(result.system), name_of(unit_systems(study).back())));
  }
  if (has_lookahead(study))
    call.note("no general looks ahead in these battles, as that is too slow to search with");
  for (const auto& [unit, most] : study.encounter.most) {
    if (most > 0 && !contains(result.units, unit))
      call.note(in_quotes(study.units[unit].name) +
                call.arguments().worded(
                    " has a cap, but is not among the units to choose from; --units names those"));
  }
  std::vector<Matchup> fought;
  for (const SuggestedArmy& army : result.armies) fought.push_back(army.matchup);
  call.note_if(idle_in_matchups(result.study, {&result.system, 1}, fought));
}

Answer encounter(Call& call) {
  Draft draft = call.draft(call.operand());
  call.set_keys(draft, "encounter", encounter_flags::all);
  const Study study = call.resolve(draft, Pairing::as_listed);
  const EncounterResult result = find_encounters(study, {call.begin_work(), call.effort()});
  note_what_is_not_inherited(call, study, result);
  note_what_is_unused(call, study, result);
  return encounter_answer(result);
}

}  // namespace

Command encounter_command() {
  return {
      "encounter",
      "STUDY",
      "Which army gives this party a hard enough fight?",
      "Searches the study's units for armies against which the party scores as asked, or for the\n"
      "best that a budget buys.",
      "sandtable encounter study.toml --against party --score 0.65 --require ogres\n"
      "sandtable encounter study.toml --against horde --budget 60000",
      fighting_flags({encounter_flags::all.begin(), encounter_flags::all.end()}),
      Product::reports,
      {"report.html", "encounters.csv", "encounter_losses.csv"},
      encounter};
}

}  // namespace sandtable::detail::commands
