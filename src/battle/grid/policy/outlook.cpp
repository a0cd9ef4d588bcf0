#include "battle/grid/policy/outlook.hpp"

#include <algorithm>

namespace sandtable::detail::grid {
namespace {

// No tuning may touch these. Patience beats impatience, and two patient sides wait for ever.
constexpr int lull_that_is_borne = 16;
constexpr Weight bait_for_a_quiet_round = 3 * whole;

Weight caution_in(int lull) {
  return std::clamp(whole * (lull::longest - lull) / (lull::longest - lull_that_is_borne), 0,
                    whole);
}

}  // namespace

Outlook::Outlook(const UnitState& unit, const Weights& weights, const Board& board,
                 const Lineup& lineup) {
  const Setup& setup = board.setup();
  const Lineup::Totals& own = lineup.totals(unit.side);
  const Lineup::Totals& enemy = lineup.totals(enemy_of(unit.side));
  const std::int64_t both = own.threat + enemy.threat;
  outshot = static_cast<Weight>((enemy.shots - own.shots) * whole /
                                (enemy.shots + own.shots + both / 128 + 1));
  lead = static_cast<Weight>((own.threat - enemy.threat) * whole / both);
  outnumbered_by = enemy.fighters - own.fighters;
  is_joined = own.engaged > 0;

  const bool has_objective = setup.field.objective.has_value();
  const bool defends = unit.side == setup.field.defender;
  // A garrison that is being shot to pieces comes out, if it has the numbers.
  wins_by_waiting = has_objective && defends && (outshot <= whole / 2 || outnumbered_by >= 0);
  const auto is_support = [&](const UnitState* any) {
    return setup.appraisal.of(any->kind).supports();
  };
  supports = is_support(&unit) && !std::ranges::all_of(board.standing(unit.side), is_support);

  const bool fights = setup.appraisal.of(unit.kind).fights;
  fears = fights ? &weights.fighter : &weights.shooter;
  caution = wins_by_waiting ? whole : caution_in(board.state().lull);
  // Time is against those who have an objective to take, or a mission with a last round.
  if ((has_objective && !defends) || (setup.mission_of(unit.side).is_set() && setup.field.until))
    caution = std::min(caution, whole / 4);

  // To wait under fire is to lose slowly. And the last few of a beaten army gain nothing by
  // drawing the battle out.
  const bool is_a_remnant =
      !wins_by_waiting &&
      3 * (board.standing(unit.side).size() + static_cast<std::size_t>(board.to_come(unit.side))) <=
          setup.size_of(unit.side);
  boldness = weighed(std::max(0, outshot), fears->bold_when_outshot) +
             weighed(lead, fears->bold_when_ahead) +
             (is_a_remnant ? std::max(0, -5 * lead - whole) : 0);

  // Whoever closes first is struck first, so it had better be one unit, where few can get at it.
  if (fights && !supports && !wins_by_waiting && !is_joined && weights.haste > 0)
    bait = bait_for_a_quiet_round * board.state().lull / lull::of_a_quiet_round;
}

}  // namespace sandtable::detail::grid
