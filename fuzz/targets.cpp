#include <cstdlib>
#include <map>

#include <fmt/format.h>

#include "base/text.hpp"
#include "engine/replay.hpp"
#include "experiments/jobs.hpp"
#include "game/game_file.hpp"
#include "sandtable/commands/ask.hpp"
#include "sandtable/sandtable.hpp"
#include "study/baseline.hpp"
#include "study/formats/text_file.hpp"
#include "study/read/draft.hpp"

// One libFuzzer target for each thing that we parse, chosen by FUZZ_TARGET. Any input must be taken
// or refused with an InputError.

namespace sandtable::fuzz {
namespace {

using namespace detail;

void require(bool holds) {
  if (!holds) std::abort();
}

Study study_in(const char* file, std::string_view text) {
  const MemoryFiles files{{file, std::string(text)}};
  Draft draft(files);
  draft.add_file(file);
  return draft.resolve();
}

/// What has been taken must also be fit to play. Long fights are left out, as they would only slow
/// the search.
void play_a_little(const Study& study) {
  if (study.rules.max_rounds > 200 || study.campaign.cycles > 20) return;
  const std::vector<Bout> bouts = bouts_of(study);
  for (std::size_t i = 0; i < bouts.size(); i += 1 + bouts.size() / 2) {
    replay(job_of(study, bouts[i].system, study.matchups[bouts[i].matchup]), 0);
  }
  if (!study.campaign.plans.empty()) run_campaign(study, {{.threads = 1}, {.trials = 1}});
}

void study(std::string_view text) { play_a_little(study_in("study.toml", text)); }

void roster(std::string_view text) { play_a_little(study_in("roster.csv", text)); }

/// Its first line is the objective, its second side a's places, and the rest the map.
void map(std::string_view text) {
  std::string keys;
  for (const char* key : {"objective", "a_at"}) {
    const std::string_view line = text.substr(0, text.find('\n'));
    if (!line.empty()) keys += fmt::format("{} = '{}'\n", key, line);
    text.remove_prefix(std::min(text.size(), line.size() + 1));
  }
  study(fmt::format(R"(rules.max_rounds = 20
units = {{ram = {{mans = "ram"}}, tower = {{carries = "siege_tower"}}, engine = {{type = "artillery", engine = "catapult"}}, bows = {{type = "ranged"}}, birds = {{qualities = "flying"}}}}
armies = {{a = {{units = "ram, tower, engine"}}, b = {{units = "bows, birds"}}}}
[[matchups]]
a = "a"
b = "b"
{}map = '''{}''')",
                    keys, text));
}

void words(std::string_view text) { require(parse_unit(builtin_rules(), text).health > 0); }

/// A phrase that is taken must read back from its standard spelling, and be fit to play.
void phrase(std::string_view text) {
  static const Rules known = parse_study("settings = ['night', 'forest']").rules;
  const Effect effect = parse_effect(known, text);
  require(parse_effect(known, to_string(effect)) == effect);

  Study study{.rules = known,
              .matchups = {{"", 0, 0, {.distance = 3, .volleys = 1, .setting = {"night"}}}}};
  study.rules.ancestries["human"].effects = {effect};
  study.units = {build_unit(study.rules, "", {.type = UnitType::hybrid})};
  play_a_little(study);
}

void dice(std::string_view text) {
  require(parse_dice(to_string(parse_dice(text))) == parse_dice(text));
}

void range(std::string_view text) { require(!grid_of({parse_axis(text)}).points.empty()); }

void baseline(std::string_view text) {
  baseline_text(
      read_baseline(read_text_file(MemoryFiles{{"b.toml", std::string(text)}}, "b.toml"), {}));
}

/// A game that opens must open again from the text that it is saved as.
void game(std::string_view text) {
  const GameFile file(std::string(text), Origin::named("game.toml"));
  const MemoryFiles files{{"game.toml", std::string(text)}};
  if (file.actions() == 0 || file.study().rules.max_rounds > 200) return;
  const Request request{
      "game", {"game.toml"}, {{"odds", "0"}, {"threads", "1"}, {"save", "game.toml"}}};
  const Answer answer = ask(request, files);
  require(to_string(ask(request, MemoryFiles{{"game.toml", answer.files.front().text}}).summary) ==
          to_string(answer.summary));
}

}  // namespace
}  // namespace sandtable::fuzz

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  using namespace sandtable::fuzz;
  static const std::map<std::string, void (*)(std::string_view)> targets{
      {"study", study},       {"roster", roster},
      {"map", map},           {"words", sandtable::fuzz::words},
      {"dice", dice},         {"range", range},
      {"baseline", baseline}, {"phrase", phrase},
      {"game", game}};
  static const char* const name = std::getenv("FUZZ_TARGET");  // NOLINT(concurrency-mt-unsafe)
  try {
    targets.at(name != nullptr ? name : "")({bytes, size});
  } catch (const sandtable::InputError& error) {
    require(!error.problems().empty());
  }
  return 0;
}
