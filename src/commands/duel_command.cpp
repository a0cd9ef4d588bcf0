#include "base/text.hpp"
#include "commands/command.hpp"
#include "commands/study_run.hpp"
#include "report/answers/run/duel_summary.hpp"
#include "report/answers/run/run_reports.hpp"
#include "study/read/merge.hpp"
#include "study/read/unit_words.hpp"
#include "study/schema/study_schema.hpp"

namespace sandtable::detail::commands {
namespace {

constexpr Flag study_flag{"study", "FILE", "take the rules from a study, and name its units"};
constexpr Flag distance{"distance", "N", "d20: tiles apart at the start (default 10)"};
constexpr Flag first{"first", "SIDE", "d20: who acts first: random, a or b"};
constexpr Flag volleys{"volleys", "N", "3d6: rounds of shooting before melee (default 2)"};
constexpr Flag angle{"angle", "ANGLE", "3d6: where a strikes b: front, flank or rear"};

constexpr Flag room{"room", "N",
                    "d20: how far behind its start a skirmisher may go (default: endless)"};
constexpr Flag setting_flag{"setting", "NAMES", "for effects to ask about, as in night,forest",
                            true};

Terms terms_from(const Arguments& arguments, const Study& study) {
  Terms terms = default_terms(study);
  for (const Flag& flag : {distance, first, volleys, angle, room, setting_flag})
    arguments.read(flag, [&](Reader& field) { schema::terms(field, terms, study); });
  return terms;
}

Answer duel(Call& call) {
  const Arguments& arguments = call.arguments();

  Draft draft = call.draft(arguments.value(study_flag));
  // With no study there is nowhere else to declare the settings that the ready traits ask about.
  if (!arguments.has(study_flag) && arguments.has(setting_flag))
    draft.set_text("settings", join(arguments.values(setting_flag), ","), dashed(setting_flag));
  Study study = call.resolve(draft, Pairing::as_listed);
  study.units = units_named(study, call.operands());
  study.armies.clear();
  study.fighters.clear();
  study.matchups = {{default_matchup_name(study.units.front().name, study.units.back().name), 0,
                     study.units.size() - 1, terms_from(arguments, study)}};

  std::vector<MatchupResult> kept;
  StudyRun run = run_into_reports(call, study, [&](std::span<const MatchupResult> results) {
    kept.insert(kept.end(), results.begin(), results.end());
  });
  run.result.matchups = std::move(kept);
  run.answer.summary = duel_summary(study, run.result);
  return std::move(run.answer);
}

}  // namespace

Command duel_command() {
  return {"duel",
          "UNIT_A UNIT_B",
          "Who wins between two units, with no file?",
          "A unit is words in any order: an ancestry, veterancy, type, weapons, armor, qualities "
          "and a\n"
          "stance, with key=value for the rest. Without a type, its weapons decide. Reports are\n"
          "written only with --out.",
          "sandtable duel \"veteran dwarf shield heavy\" \"elite orc two_handed\"\n"
          "sandtable duel \"elf longbow skirmish\" \"cavalry charge armor=light\" --distance 20",
          fighting_flags({study_flag, distance, first, volleys, angle, room, setting_flag}),
          Product::summary,
          RunReports::names(),
          duel};
}

}  // namespace sandtable::detail::commands
