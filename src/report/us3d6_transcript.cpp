#include "base/text.hpp"
#include "report/transcript.hpp"

namespace sandtable::detail {
namespace {

int total_of(const us3d6::Exchange& round, Side side) {
  return round.faces[side].total() + round.strength[side] + sum_of(round.modifiers[side]);
}

std::string introduce(const Trial& trial, Side side) {
  const Unit& unit = trial.unit(side);
  return fmt::format("{}: {}, Unit Strength {}{}{}.", trial.name(side), name_of(unit.build.type),
                     unit.unit_strength, unit.formation ? ", in formation" : "",
                     unit.build.pikes ? ", with pikes" : "");
}

Transcript::Event tell_round(const Trial& trial, const us3d6::Exchange& round) {
  const bool is_volley = round.phase == us3d6::Phase::volley;
  Transcript::Event event{round.round, {is_volley ? "Volley." : "Melee."}};
  Writer data(event.data);
  data.text("type", is_volley ? "volley" : "melee");
  data.number("difference", round.difference);

  std::vector<std::string> losses;
  for (const Side side : every<Side>()) {
    const ThreeD6<int>& dice = round.faces[side];
    event.lines.push_back(fmt::format(
        "{}: 3d6 {}+{}+{} + {} US{} = {}.", trial.name(side), dice.first, dice.second, dice.third,
        round.strength[side], modifiers_text(round.modifiers[side]), total_of(round, side)));
    const bool is_target = !is_volley || is_shooter(trial.unit(enemy_of(side)).build.type);
    losses.push_back(is_target ? fmt::format("{}: US {} -> {}.", trial.name(side),
                                             round.strength[side], round.left[side])
                               : trial.name(side) + " is not shot at.");
    data.table(name_of(side), [&](Writer& own) {
      own.numbers("dice", {dice.first, dice.second, dice.third});
      own.number("strength", round.strength[side]);
      write_modifiers(own, "modifiers", round.modifiers[side]);
      own.number("total", total_of(round, side));
      own.number("lost", round.strength[side] - round.left[side]);
    });
  }
  const int difference = std::abs(total_of(round, Side::a) - total_of(round, Side::b));
  const bool is_halved = difference != round.difference && difference / 2 == round.difference;
  event.lines.push_back(fmt::format(
      "Difference {}{}. {}", difference,
      is_halved ? fmt::format(", halved to {} for a missile unit", round.difference) : "",
      join(losses, " ")));
  return event;
}

}  // namespace

Transcript tell(const Trial& trial, const us3d6::Fight& fight) {
  Transcript transcript{{introduce(trial, Side::a), introduce(trial, Side::b),
                         fmt::format("{} strikes at the {}.", trial.name(Side::a),
                                     name_of(trial.matchup.terms.angle))}};
  for (const us3d6::Exchange& round : fight.events)
    transcript.events.push_back(tell_round(trial, round));
  return transcript;
}

}  // namespace sandtable::detail
