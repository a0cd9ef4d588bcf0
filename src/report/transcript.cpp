#include "report/transcript.hpp"

#include "base/text.hpp"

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

}  // namespace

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
  summary.add(Tone::heading, "{}: {}, seed {}, trial {}", trial.matchup.name, name_of(trial.system),
              trial.study.seed, trial.number);
  for (const std::string& line : transcript.opening) summary.add(Tone::plain, "  {}", line);
  int round = 0;
  for (const Transcript::Event& event : transcript.events) {
    if (event.round != round) summary.add(Tone::heading, "Round {}", event.round);
    round = event.round;
    for (const std::string& line : event.lines) {
      summary.add(Tone::plain, "{}{}", &line == event.lines.data() ? "  " : "    ", line);
    }
  }
  const Ending ending = ending_of(replay);
  summary.add(Tone::heading, "{}. {} lost {} and {} lost {} {}.", result_text(trial, ending),
              trial.name(Side::a), ending.lost[Side::a], trial.name(Side::b), ending.lost[Side::b],
              trial.system == System::d20 ? "health" : "Unit Strength");
  return summary;
}

Node replay_tree(const Trial& trial, const Replay& replay) {
  const Ending ending = ending_of(replay);
  Node root;
  Writer top(root);
  top.choice("system", trial.system);
  top.text("matchup", trial.matchup.name);
  for (const Side side : every<Side>()) top.text(name_of(side), trial.unit(side).name);
  top.number("seed", trial.study.seed);
  top.number("trial", trial.number);
  top.choice("outcome", ending.outcome);
  top.number("rounds", ending.rounds);
  top.number("a_lost", ending.lost[Side::a]);
  top.number("b_lost", ending.lost[Side::b]);
  Node& events = root.children.emplace_back(Node{Node::Kind::list, "events"});
  for (Transcript::Event& event : transcript_of(trial, replay).events) {
    Writer data(events.children.emplace_back(std::move(event.data)));
    data.number("round", event.round);
    data.text("text", join(event.lines, " "));
  }
  return root;
}

}  // namespace sandtable::detail
