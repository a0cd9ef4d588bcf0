#include "base/text.hpp"
#include "report/transcripts/transcript.hpp"

namespace sandtable::detail {
namespace {

int total_of(const us3d6::Exchange& round, Side side) {
  return round.faces[side].total() + round.strength[side] + sum_of(round.modifiers[side]);
}

}  // namespace

std::string introduce_in_3d6(const Role& role) {
  const Unit& unit = *role.unit;
  return fmt::format("{}: {}, Unit Strength {}{}{}{}.", role.name, name_of(unit.build.type),
                     unit.strength_missing > 0 ? fmt::format("{} of ", unit.strength_left()) : "",
                     unit.unit_strength, unit.formation ? ", in formation" : "",
                     unit.build.pikes ? ", with pikes" : "");
}

Transcript::Event tell_round(const us3d6::Exchange& round, const BySide<Role>& roles,
                             BySide<bool> can_lose) {
  const bool is_volley = round.phase == us3d6::Phase::volley;
  Transcript::Event event{round.round, {is_volley ? "Volley." : "Melee."}};
  Writer data(event.data);
  data.text("type", is_volley ? "volley" : "melee");
  data.number("difference", round.difference);

  std::vector<std::string> losses;
  for (const Side side : every<Side>()) {
    const ThreeD6<int>& dice = round.faces[side];
    // Of dice that a person has rolled, only the total is known.
    const std::string faces = dice.second > 0
                                  ? fmt::format("{}+{}+{}", dice.first, dice.second, dice.third)
                                  : std::to_string(dice.total());
    event.lines.push_back(fmt::format("{}: 3d6 {} + {} US{} = {}.", roles[side].name, faces,
                                      round.strength[side], modifiers_text(round.modifiers[side]),
                                      total_of(round, side)));
    losses.push_back(can_lose[side] ? fmt::format("{}: US {} -> {}.", roles[side].name,
                                                  round.strength[side], round.left[side])
                                    : roles[side].name + " loses nothing by it.");
    data.table(name_of(roles[side].side), [&](Writer& own) {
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

Transcript tell(const Trial& trial, const us3d6::Fight& fight) {
  const BySide<Role> roles = roles_in(trial);
  Transcript transcript{{introduce_in_3d6(roles[Side::a]), introduce_in_3d6(roles[Side::b]),
                         fmt::format("{} strikes at the {}.", trial.name(Side::a),
                                     name_of(trial.matchup.terms.angle))}};
  for (const us3d6::Exchange& round : fight.events) {
    const auto can_lose = [&](Side side) {
      return round.phase != us3d6::Phase::volley ||
             is_shooter(roles[enemy_of(side)].unit->build.type);
    };
    transcript.events.push_back(tell_round(round, roles, {{can_lose(Side::a), can_lose(Side::b)}}));
    transcript.events.back().left = {{round.left[Side::a], round.left[Side::b]}};
  }
  return transcript;
}

}  // namespace sandtable::detail
