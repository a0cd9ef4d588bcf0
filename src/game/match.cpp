#include "game/match.hpp"

#include <utility>

#include "battle/grid/position.hpp"
#include "battle/line/position.hpp"
#include "game/matches.hpp"

namespace sandtable::detail {

Moment first_moment(std::shared_ptr<const Battle> battle, const grid::Opening& opening) {
  Moment moment{std::move(battle)};
  if (const auto* const setup = std::get_if<grid::Setup>(&moment.battle->setup)) {
    auto& state = moment.state.emplace<grid::BattleState>();
    set_out(*setup, opening, {}, state);
    moment.round = state.round;
    moment.to_act = state.acting;
  } else {
    moment.round =
        1 + moment.state.emplace<line::LineState>(std::get<line::Setup>(moment.battle->setup).start)
                .rounds_fought;
  }
  return moment;
}

std::unique_ptr<Match> match_at(Moment moment) {
  std::unique_ptr<Match> match =
      std::visit([](const auto& setup) { return match_of(setup); }, moment.battle->setup);
  match->go_to(std::move(moment));
  return match;
}

void bring_to(Moment moment, std::unique_ptr<Match>& match) {
  if (match && match->now().battle == moment.battle) return match->go_to(std::move(moment));
  match = match_at(std::move(moment));
}

std::vector<Plight> plights_in(const Moment& moment) {
  if (const auto* const state = std::get_if<grid::BattleState>(&moment.state))
    return plights_in(*state);
  return plights_in(std::get<line::LineState>(moment.state),
                    std::get<line::Setup>(moment.battle->setup));
}

BattlePosition position_in(const Moment& moment) {
  if (const auto* const state = std::get_if<grid::BattleState>(&moment.state))
    return position_of(*state, std::get<grid::Setup>(moment.battle->setup));
  return position_after(std::get<line::LineState>(moment.state),
                        std::get<line::Setup>(moment.battle->setup));
}

}  // namespace sandtable::detail
