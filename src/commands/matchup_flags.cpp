#include "commands/matchup_flags.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "study/contenders.hpp"
#include "study/read/merge.hpp"
#include "study/read/read_matchups.hpp"
#include "study/read/unit_words.hpp"
#include "study/schema/study_schema.hpp"

namespace sandtable::detail::commands {

Study with_chosen_matchups(Study study, const Arguments& arguments) {
  if (!arguments.has(all_pairs) && !arguments.has(only_matchup)) return study;
  if (arguments.has(all_pairs))
    study.matchups = all_pairs_of(arguments.choice(all_pairs, Between::units), study);
  if (const std::optional<std::string> name = arguments.value(only_matchup))
    study.matchups = {Matchup(matchup_named(study, *name))};
  study.check.expectations.clear();  // They point at the match-ups that the study lists.

  const Between kind = study.matchups.front().between;
  const auto is_idle = [&](System system) { return !is_fought_in(system, kind); };
  if (kind == Between::fighters && !arguments.has(flags::system))
    study.systems = {System::personal};
  if (!std::ranges::all_of(study.systems, is_idle)) std::erase_if(study.systems, is_idle);
  return study;
}

Study duel_study(Call& call, const std::optional<std::string>& file,
                 const std::vector<std::string>& units) {
  const Arguments& arguments = call.arguments();
  Draft draft = call.draft(file);
  // With no study there is nowhere else to declare the settings that the ready traits ask about.
  if (const Flag& setting = *find_flag("setting", terms_flags); !file && arguments.has(setting))
    draft.set_text("settings", join(arguments.values(setting), ","), arguments.name_of(setting));
  Study study = call.resolve(draft, Pairing::as_listed);
  study.units = units_named(study, units);
  study.armies.clear();
  study.fighters.clear();

  Terms terms = default_terms(study);
  for (const Flag& flag : terms_flags)
    arguments.read(flag, [&](Reader& field) { schema::terms(field, terms, study); });
  study.matchups = {{default_matchup_name(study.units.front().name, study.units.back().name), 0,
                     study.units.size() - 1, terms}};
  return study;
}

const Matchup& matchup_named(const Study& study, const std::string& name) {
  std::vector<std::string> names;
  for (const Matchup& matchup : study.matchups) {
    if (matchup.name == name) return matchup;
    names.push_back(matchup.name);
  }
  throw InputError("there is no match-up " + in_quotes(name) + Problems().suggest(name, names));
}

const Matchup& battle_named(const Study& study, const std::optional<std::string>& name,
                            const Arguments& arguments) {
  const auto is_battle = [](const Matchup& matchup) { return matchup.between == Between::armies; };
  const auto first = std::ranges::find_if(study.matchups, is_battle);
  if (!name && first == study.matchups.end())
    throw InputError(
        "the study has no battle; make an army of each side, and a match-up of the two");
  if (const auto count = std::ranges::count_if(study.matchups, is_battle); !name && count > 1)
    throw InputError(fmt::format("the study has {}; choose one with {}, such as {}",
                                 count_of(count, "battle"), arguments.name_of(only_matchup),
                                 shell_word(first->name)));
  const Matchup& matchup = name ? matchup_named(study, *name) : *first;
  if (!is_battle(matchup))
    throw InputError(in_quotes(matchup.name) + " is no battle; make an army of each unit");
  return matchup;
}

System system_for(const Study& study, const Matchup& matchup) {
  for (const System system : study.systems) {
    if (is_fought_in(system, matchup.between)) return system;
  }
  throw InputError(fmt::format("{} is not fought in {}", in_quotes(matchup.name),
                               name_of(study.systems.front())));
}

}  // namespace sandtable::detail::commands
