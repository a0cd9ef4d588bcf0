#include "report/transcripts/transcript.hpp"

#include "base/text.hpp"
#include "report/answers/conditions.hpp"
#include "report/transcripts/field_picture.hpp"
#include "rules/systems.hpp"

namespace sandtable::detail {
namespace {

Transcript transcript_of(const Trial& trial, const Replay& replay) {
  return std::visit([&](const auto& fight) { return tell(trial, fight); }, replay);
}

std::string result_text(const Trial& trial, const Ending& ending) {
  if (ending.outcome == Outcome::stalemate)
    return "Stalemate after " + count_of(ending.rounds, "round");
  if (ending.outcome == Outcome::mutual)
    return fmt::format("Both are destroyed in round {}", ending.rounds);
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
      for (int number = 0; const Unit* unit : forces[side].units) {
        units.table(fmt::format("{}{}", name_of(side), ++number), [&](Writer& row) {
          row.text("unit", unit->name);
          row.choice("fate", next->fate);
          row.number("lost", next->lost);
          row.number("dealt", (next++)->dealt);
        });
      }
    }
  });
}

void add_title(Summary& summary, const Trial& trial) {
  summary.add(Tone::heading, "{}: {}, seed {}, trial {}", trial.matchup.name, name_of(trial.system),
              trial.study.seed, trial.number);
}

void add_result(Summary& summary, const Trial& trial, const Ending& ending) {
  summary.add(Tone::heading, "{}. {} lost {} and {} lost {} {}.", result_text(trial, ending),
              trial.name(Side::a), ending.lost[Side::a], trial.name(Side::b), ending.lost[Side::b],
              facts_of(trial.system).what_is_lost());
}

}  // namespace

BySide<Role> roles_in(const Trial& trial) {
  const auto role = [&](Side side) {
    return Role{&trial.study.units[trial.matchup.unit(side)], trial.name(side), side};
  };
  return {{role(Side::a), role(Side::b)}};
}

std::string modifiers_text(const Modifiers& modifiers) {
  std::string text;
  for (const auto& [reason, amount] : modifiers) {
    text += fmt::format(" {} {} {}", amount < 0 ? '-' : '+', std::abs(amount), reason);
  }
  return text;
}

void write_modifiers(Writer& data, std::string_view key, const Modifiers& modifiers) {
  data.table(key, [&](Writer& list) {
    for (const auto& [reason, amount] : modifiers) list.number(fold(reason), amount);
  });
}

Summary replay_summary(const Trial& trial, const Replay& replay) {
  const Transcript transcript = transcript_of(trial, replay);
  Summary summary;
  add_title(summary, trial);
  for (const std::string& line : transcript.opening) summary.add(Tone::plain, "  {}", line);
  int round = 0;
  for (const Transcript::Event& event : transcript.events) {
    if (event.round != round) summary.add(Tone::heading, "Round {}", event.round);
    round = event.round;
    if (event.is_picture) summary.add_gap();
    for (const std::string& line : event.lines) {
      summary.add(Tone::plain, "{}{}",
                  &line == event.lines.data() || event.is_picture ? "  " : "    ", line);
    }
  }
  add_result(summary, trial, ending_of(replay));
  return summary;
}

Answer replay_page(const Trial& trial, const grid::BattleLog& battle) {
  const Transcript transcript = tell(trial, battle);
  Answer answer{{}, {}, field_tables(battle)};
  add_title(answer.summary, trial);
  add_result(answer.summary, trial, battle.ending);
  add_conditions(answer.summary, trial.study, {});
  Table events({"round", "text"});
  for (const std::string& line : transcript.opening) events.add({0, line});
  for (const Transcript::Event& event : transcript.events) {
    if (!event.is_picture) events.add({event.round, join(event.lines, " ")});
  }
  answer.page_tables.emplace_back("events", std::move(events));
  return answer;
}

Node replay_tree(const Trial& trial, const Replay& replay) {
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
  top.number("a_lost", ending.lost[Side::a]);
  top.number("b_lost", ending.lost[Side::b]);
  std::visit(
      [&](const auto& fight) {
        if constexpr (requires { fight.ending.units; })
          write_unit_endings(top, trial, fight.ending);
      },
      replay);
  Node& events = root.children.emplace_back(Node{Node::Kind::list, "events"});
  for (Transcript::Event& event : transcript_of(trial, replay).events) {
    Writer data(events.children.emplace_back(std::move(event.data)));
    data.number("round", event.round);
    data.text("text", join(event.lines, event.is_picture ? "\n" : " "));
  }
  return root;
}

}  // namespace sandtable::detail
