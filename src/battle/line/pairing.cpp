// Who fights whom in a 3d6 battle.

#include <algorithm>
#include <tuple>
#include <utility>

#include "battle/line/battle_line.hpp"

namespace sandtable::detail::line {

Id BattleLine::nth_of(Side side, std::size_t nth) const {
  const std::vector<Id>& line = state_.line[side];
  return nth < line.size() ? line[nth] : state_.shooters[side][nth - line.size()];
}

void BattleLine::join(Id id, Id foe, Angle angle, bool is_new) {
  UnitState& unit = state_.units[id];
  unit.foe = foe;
  unit.compares = true;
  unit.is_new = is_new;
  unit.angle = angle;
  unit.round = round_for(id, foe, us3d6::Phase::melee);
  if (is_free(foe)) state_.units[foe].foe = id;
}

void BattleLine::pair_off(bool is_first_melee) {
  for (const Side side : every<Side>()) {
    free_[side].clear();
    for (const bool raids : {false, true}) {
      std::ranges::copy_if(state_.line[side], std::back_inserter(free_[side]), [&](Id id) {
        return is_free(id) && (state_.units[id].doctrine == Doctrine::raid) == raids;
      });
    }
  }
  const std::size_t pairs = std::min(free_[Side::a].size(), free_[Side::b].size());
  const Angle angle = is_first_melee ? setup_.terms.angle : Angle::front;
  for (std::size_t i = 0; i < pairs; ++i) join(free_[Side::a][i], free_[Side::b][i], angle, true);
  for (const Side side : every<Side>()) send_in(std::span(free_[side]).subspan(pairs), side, angle);
}

void BattleLine::send_in(std::span<const Id> spares, Side side, Angle angle) {
  const Side enemy = enemy_of(side);
  const std::vector<Id>& shooters = state_.shooters[enemy];
  auto shooter = shooters.begin();
  std::size_t cursor = 0;
  for (const Id spare : spares) {
    const bool seeks_shooters = state_.units[spare].doctrine != Doctrine::nearest;
    if (!seeks_shooters && !state_.line[enemy].empty()) place_spare(spare, enemy, cursor);
    while (shooter != shooters.end() && !is_free(*shooter)) ++shooter;
    if (is_free(spare) && shooter != shooters.end())
      side == Side::a ? join(spare, *shooter, angle, true) : join(*shooter, spare, angle, true);
    if (is_free(spare)) place_spare(spare, enemy, cursor);
  }
}

// Spare units fill every side of one enemy before they go on to the next.
void BattleLine::place_spare(Id id, Side enemy, std::size_t& cursor) {
  for (; std::cmp_less(cursor, state_.standing(enemy)); ++cursor) {
    const Id target = nth_of(enemy, cursor);
    if (is_free(target)) return;
    for (std::size_t place = 0; Id & beside : state_.units[target].beside) {
      const Angle angle = angles_beside.at(place++);
      if (beside != nobody) continue;
      beside = id;
      return join(id, target, angle, true);
    }
  }
}

// The weakest enemy loses most by a volley, and of equals a shooter does most harm meanwhile.
// Shooters move on from it once it has enough of them.
void BattleLine::shoot(Side side) {
  if (std::ranges::none_of(state_.shooters[side], [&](Id id) { return is_free(id); })) return;
  const Side enemy = enemy_of(side);
  marks_ = state_.line[enemy];
  marks_.insert(marks_.end(), state_.shooters[enemy].begin(), state_.shooters[enemy].end());
  std::ranges::sort(marks_, {}, [&](Id id) {
    return std::tuple(state_.units[id].strength, !is_shooter(setup_.unit_params[id].stats.type),
                      id);
  });

  std::size_t mark = 0;
  std::size_t nth = 0;
  int volleys = 0;
  for (const Id id : state_.shooters[side]) {
    if (!is_free(id)) continue;
    if (volleys >= state_.units[marks_[mark]].strength) {
      mark = (mark + 1) % marks_.size();
      volleys = 0;
    }
    const bool is_naive = state_.units[id].doctrine == Doctrine::nearest;
    const Id target = is_naive ? nth_of(enemy, nth++ % marks_.size()) : marks_[mark];
    volleys += is_naive ? 0 : 1;
    compare(id, target, round_for(id, target, us3d6::Phase::volley), us3d6::Phase::volley);
  }
}

void BattleLine::turn_to_next_foe(Id id) {
  UnitState& unit = state_.units[id];
  unit.foe = nobody;
  unit.compares = false;
  unit.angle = Angle::front;
  for (Id& attacker : unit.beside) {
    if (attacker != nobody) return join(std::exchange(attacker, nobody), id, Angle::front, false);
  }
}

}  // namespace sandtable::detail::line
