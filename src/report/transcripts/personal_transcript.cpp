#include "report/transcripts/transcript.hpp"

namespace sandtable::detail {
namespace {

const Fighter& fighter_in(const Trial& trial, Side side) {
  return trial.study.fighters[trial.matchup.unit(side)];
}

Transcript::Event tell_personal_blow(const Trial& trial, const personal::Duel& duel,
                                     const personal::Exchange& blow) {
  const PersonalRules& rules = trial.study.rules.personal;
  const Side struck = enemy_of(blow.striker);
  const Fighter& striker = fighter_in(trial, blow.striker);
  const Fighter& target = fighter_in(trial, struck);
  Modifiers offense;
  ModifierSum(&offense)
      .add("OV", striker.ov)
      .add("aim", rules.locations[striker.aim].aim, rules.hit_locations)
      .add("ruin", ov_from_ruins(duel, blow.striker, blow.ruins));
  const int dv = target.dv + dv_from_ruins(duel, blow.striker, blow.ruins);
  Transcript::Event event{
      blow.round,
      {fmt::format("{} strikes: 3d6 {}{} = {} against DV {}{}.", trial.name(blow.striker),
                   blow.roll, modifiers_text(offense), blow.roll + sum_of(offense), dv,
                   blow.landed ? "" : ", and misses")}};
  const int left = std::max(0, blow.health - blow.wound.damage);
  if (blow.landed) {
    event.lines.push_back(fmt::format("{} gives {}, less AV {}: {} damage. {}: health {} -> {}.",
                                      to_string(striker.damage),
                                      blow.damage_roll + striker.damage.bonus, target.av,
                                      blow.wound.damage, trial.name(struck), blow.health, left));
  }
  if (blow.wound.ruins) {
    event.lines.push_back(fmt::format("That is more than {}, and ruins the {}.",
                                      std::max(0, duel.fighters[blow.striker].ruins_above),
                                      name_of(striker.aim)));
  }
  Writer data(event.data);
  data.text("type", "blow");
  data.choice("side", blow.striker);
  data.number("roll", blow.roll);
  write_modifiers(data, "modifiers", offense);
  data.number("dv", dv);
  data.flag("landed", blow.landed);
  data.number("damage", blow.wound.damage);
  data.flag("ruins", blow.wound.ruins);
  data.number("target_health", left);
  return event;
}

}  // namespace

Transcript tell(const Trial& trial, const personal::Fight& fight) {
  Transcript transcript;
  for (const Side side : every<Side>()) {
    const Fighter& fighter = fighter_in(trial, side);
    transcript.opening.push_back(fmt::format(
        "{}: OV {:+}, DV {}, AV {}, Con {:+}, health {}, damage {}{}.", trial.name(side),
        fighter.ov, fighter.dv, fighter.av, fighter.con, fighter.health, to_string(fighter.damage),
        trial.study.rules.personal.hit_locations
            ? fmt::format("; aims at the {}", name_of(fighter.aim))
            : ""));
  }
  transcript.opening.push_back(trial.name(fight.leader) + " strikes first.");
  for (const personal::Exchange& blow : fight.events)
    transcript.events.push_back(tell_personal_blow(trial, fight.duel, blow));
  return transcript;
}

}  // namespace sandtable::detail
