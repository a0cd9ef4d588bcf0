#include "rules/us3d6/fight.hpp"

namespace sandtable::detail::us3d6 {

Fight fight(const Duel& duel, const std::function<D6Faces<int>()>& roll) {
  Fight record;
  Ending& ending = record.ending;
  int a = duel.units[Side::a].strength;
  int b = duel.units[Side::b].strength;
  Rounds rounds(duel);
  while (ending.outcome == Outcome::stalemate && ending.rounds < duel.max_rounds) {
    const Phase phase = phase_of(++ending.rounds, duel.volleys);
    BySide<Modifiers> modifiers{};
    const Round round = rounds.next(&modifiers);
    const D6Faces<int> faces = roll();
    const Clashed<int> clashed = clash(round, duel.losses, faces.a.total(), faces.b.total(), a, b);
    const BySide<int> before{{a, b}};
    a = strength_after(a, clashed.a_loss);
    b = strength_after(b, clashed.b_loss);
    record.events.push_back({ending.rounds,
                             phase,
                             modifiers,
                             {{faces.a, faces.b}},
                             before,
                             clashed.difference,
                             {{a, b}}});
    ending.outcome = static_cast<Outcome>(outcome_at(a, b));
  }
  ending = ending_with(ending.outcome, ending.rounds, duel.strength_left(), {{a, b}});
  return record;
}

}  // namespace sandtable::detail::us3d6
