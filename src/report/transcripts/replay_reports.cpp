#include "report/transcripts/replay_reports.hpp"

#include "base/text.hpp"
#include "battle/position_survey.hpp"
#include "report/answers/run/plan_reports.hpp"
#include "report/answers/small_print.hpp"
#include "report/model/wording.hpp"
#include "report/transcripts/field_picture.hpp"
#include "report/writers/answer_json.hpp"
#include "rules/systems.hpp"

namespace sandtable::detail {
namespace {

std::string result_text(const Trial& trial, const Ending& ending) {
  if (ending.outcome == Outcome::stalemate)
    return "Stalemate after " + count_of(ending.rounds, "round");
  if (ending.outcome == Outcome::mutual)
    return fmt::format("Both {} in round {}",
                       ending.left[Side::a] > 0 && trial.matchup.between == Between::armies
                           ? "retreat"
                           : "are destroyed",
                       ending.rounds);
  return fmt::format("{} wins in round {}",
                     trial.name(ending.outcome == Outcome::a_win ? Side::a : Side::b),
                     ending.rounds);
}

void write_unit_endings(Writer& top, const Trial& trial, const BattleEnding& ending) {
  if (ending.outcome == Outcome::stalemate) top.choice("cause", ending.cause);
  top.table("units", [&](Writer& units) {
    const BySide<Force> forces = forces_in(trial.study, trial.matchup);
    auto next = ending.units.begin();
    for (const Side side : every<Side>()) {
      for (std::size_t listed = 0; const Unit* unit : forces[side].units) {
        units.table(tag_of(side, listed++), [&](Writer& row) {
          row.text("unit", unit->name);
          row.choice("fate", next->fate);
          row.number("lost", next->lost);
          row.number("dealt", (next++)->dealt);
        });
      }
    }
  });
}

void add_result(Summary& summary, const Trial& trial, const Ending& ending) {
  if (trial.stop_after)
    return add_line(summary, Tone::heading, "Stopped after round {}, with the fight still on.",
                    *trial.stop_after);
  add_line(summary, Tone::heading, "{}. {} lost {} and {} lost {} {}.", result_text(trial, ending),
           trial.name(Side::a), ending.lost[Side::a], trial.name(Side::b), ending.lost[Side::b],
           facts_of(trial.system).what_is_lost());
}

void add_story(Summary& summary, const Transcript& transcript) {
  for (const std::string& line : transcript.opening) add_line(summary, Tone::plain, "  {}", line);
  int round = transcript.events.empty() || !transcript.events.front().is_picture
                  ? 0
                  : transcript.events.front().round;
  for (const Transcript::Event& event : transcript.events) {
    if (event.round != round) add_line(summary, Tone::heading, "Round {}", event.round);
    round = event.round;
    if (event.is_picture) add_gap(summary);
    for (const std::string& line : event.lines) {
      add_line(summary, Tone::plain, "{}{}",
               &line == event.lines.data() || event.is_picture ? "  " : "    ", line);
    }
  }
}

Summary replay_summary(const Trial& trial, const Transcript& transcript, const Ending& ending) {
  Summary summary;
  add_result(summary, trial, ending);
  add_line(summary, Tone::aside, "{}: {}, seed {}, trial {}", trial.matchup.name,
           name_of(trial.system), trial.study.seed, trial.number);
  add_small_print(summary, trial.study, {});
  for_text_alone(summary, [&] {
    add_story(summary, transcript);
    add_result(summary, trial, ending);
  });
  return summary;
}

Table events_table(const Trial& trial, const Transcript& transcript) {
  Table events({"round", "text"});
  const Field* const field = trial.matchup.field.get();
  const int before_the_first = field != nullptr && field->position ? field->position->round - 1 : 0;
  for (const std::string& line : transcript.opening) events.add({before_the_first, line});
  for (const Transcript::Event& event : transcript.events) {
    if (!event.is_picture) events.add({event.round, join(event.lines, " ")});
  }
  return events;
}

/// Its events, a line at a time, with what each side has left after them.
Table story_table(const Transcript& transcript) {
  Table story({"round", "event", "text", "a_left", "b_left"});
  for (int number = 0; const Transcript::Event& event : transcript.events) {
    if (event.is_picture) continue;
    ++number;
    for (const std::string& line : event.lines)
      story.add({event.round, number, line, event.left[Side::a], event.left[Side::b]});
  }
  return story;
}

Table sides_table(const Trial& trial) {
  Table sides({"side", "name", "full", "left"});
  const bool by_strength = facts_of(trial.system).uses_unit_strength;
  for (const Side side : every<Side>()) {
    sides.add({name_of(side), trial.name(side)});
    if (trial.matchup.between != Between::units) {
      sides.add({{}, {}});
      continue;
    }
    const Unit& unit = trial.study.units[trial.matchup.unit(side)];
    by_strength ? sides.add({unit.unit_strength, unit.strength_left()})
                : sides.add({unit.health, unit.health_left()});
  }
  return sides;
}

Page replay_page(const Trial& trial, const Replay& replay, const Transcript& transcript) {
  Page page{{{"story", story_table(transcript)}, {"sides", sides_table(trial)}},
            trial.matchup.name};
  Table& opening = page.tables.emplace("opening", Table({"text"})).first->second;
  for (const std::string& line : transcript.opening) opening.add({line});

  if (const auto* battle = std::get_if<grid::BattleLog>(&replay)) {
    std::span rounds(battle->rounds);
    while (rounds.back().number > trial.stop_after.value_or(battle->ending.rounds))
      rounds = rounds.first(rounds.size() - 1);
    page.tables.merge(field_tables(rounds, *battle->setup));
  }
  return page;
}

Table ending_table(const Trial& trial, const Ending& ending) {
  Table table(
      {"system", "matchup", "a", "b", "seed", "trial", "outcome", "rounds", "a_lost", "b_lost"});
  table.add({name_of(trial.system), trial.matchup.name, trial.own_name(Side::a),
             trial.own_name(Side::b), trial.study.seed, trial.number, name_of(ending.outcome),
             ending.rounds, ending.lost[Side::a], ending.lost[Side::b]});
  return table;
}

Node replay_tree(const Trial& trial, const Replay& replay, Transcript transcript) {
  const Ending ending = ending_of(replay);
  Node root;
  Writer top(root);
  top.choice("system", trial.system);
  top.text("matchup", trial.matchup.name);
  for (const Side side : every<Side>()) top.text(name_of(side), trial.own_name(side));
  top.number("seed", trial.study.seed);
  top.number("trial", trial.number);
  top.choice("outcome", ending.outcome);
  top.number("rounds", ending.rounds);
  top.number("stopped_after", trial.stop_after, {});
  top.number("a_lost", ending.lost[Side::a]);
  top.number("b_lost", ending.lost[Side::b]);
  std::visit(
      [&](const auto& fight) {
        if constexpr (requires { fight.ending.units; })
          write_unit_endings(top, trial, fight.ending);
      },
      replay);
  Node& events = root.children.emplace_back(Node{Node::Kind::list, "events"});
  for (Transcript::Event& event : transcript.events) {
    Writer data(events.children.emplace_back(std::move(event.data)));
    data.number("round", event.round);
    data.text("text", join(event.lines, event.is_picture ? "\n" : " "));
  }
  return root;
}

}  // namespace

bool has_page(const Trial& trial) {
  return trial.matchup.between == Between::armies && facts_of(trial.system).has_tiles;
}

Answer replay_answer(const Trial& trial, const Replay& replay) {
  Transcript transcript = std::visit([&](const auto& fight) { return tell(trial, fight); }, replay);
  if (trial.stop_after)
    std::erase_if(transcript.events,
                  [&](const Transcript::Event& event) { return event.round > *trial.stop_after; });
  for (const Side side : every<Side>()) {
    if (trial.plans)
      transcript.opening.push_back(
          plan_sentence(trial.study, trial.system, trial.matchup, side, (*trial.plans)[side]));
  }
  const Ending ending = ending_of(replay);
  Answer answer{replay_summary(trial, transcript, ending)};
  answer.tables.emplace("ending", ending_table(trial, ending));
  answer.tables.emplace("events", events_table(trial, transcript));
  answer.page = replay_page(trial, replay, transcript);
  answer.documents.emplace(replay_document,
                           tree_json(replay_tree(trial, replay, std::move(transcript))) + '\n');
  return answer;
}

}  // namespace sandtable::detail
