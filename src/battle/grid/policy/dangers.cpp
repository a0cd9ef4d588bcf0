#include "battle/grid/policy/dangers.hpp"

#include <algorithm>
#include <cstring>

#include "battle/grid/sight.hpp"

namespace sandtable::detail::grid {
namespace {

// So that sums fit in a lane. Past these, more harm hardly matters.
constexpr int most_of_one_attack = 2 * whole_life;
constexpr int most_of_all_attacks = 7 * whole_life;

/// Cuts the sum down to what fits.
void add_harm(Lanes& sum, Lanes more) { sum = least_of(sum + more, in_each(most_of_all_attacks)); }

// One that a friend holds in a melee is no threat worth the counting, but to a unit that supports
// others: for that, it would break off.
Lanes may_threaten(const Lineup::Pack& foes, Lanes reach, Lanes span, const UnitState& unit,
                   const Outlook& outlook) {
  const Lanes tiles = foes.at.distance_to(unit.tile);
  return (reach > 0) & (tiles <= reach + span) &
         (~foes.is_held | (tiles == 1) | in_each(outlook.supports ? -1 : 0));
}

}  // namespace

bool Dangers::is_within(int tiles, Lanes Lineup::Pack::*reach, const UnitState& unit,
                        const Outlook& outlook) const {
  Lanes any{};
  for (const Lineup::Pack& foes : lineup_.packs(enemy_of(unit.side)))
    any |= may_threaten(foes, foes.*reach, in_each(as_reach(tiles)), unit, outlook);
  return is_any(any);
}

void Dangers::weigh(const Places& places, const UnitState& unit, const Outlook& outlook) {
  unit_ = &unit;
  own_ = &lineup_.of(unit);
  outlook_ = &outlook;
  hardest_blow_ = 0;
  has_rival_ = false;
  if (board_.setup().has_obstacles) held_gaps_ = gaps_.held_by(unit.side, &unit);
  const Lanes span = set_out(places);
  lineup_.for_each(
      enemy_of(unit.side),
      [&](const Lineup::Pack& foes) {
        return may_threaten(foes, most_of(foes.melee_reach, foes.shot_reach), span, unit, outlook);
      },
      [&](const Lineup::Member& foe) {
        if (foe.is_held && !outlook.supports && board_.is_held(*foe.unit, &unit)) return;
        const int tiles = distance(unit.tile, foe.tile);
        if (foe.melee_reach > 0 && tiles <= foe.melee_reach + span[0]) add_melee(foe, tiles);
        if (foe.shot_reach > 0) add_shot(foe, tiles);
      });
  sum_up(places);
}

Lanes Dangers::set_out(const Places& places) {
  const std::size_t packs = packs_for(places.size());
  if (all_spots_.size() < packs) {
    all_spots_.resize(packs);
    harms_.resize(packs * lanes);
    baits_.resize(packs * lanes);
  }
  spots_ = std::span(all_spots_).first(packs);
  Lanes span{};
  for (std::size_t first = 0; Spots & spots : spots_) {
    // Only one that fights expects to hold the enemy that it engages.
    spots = {places.eight_tiles(first),
             outlook_->supports ? in_each(nobody) : places.eight_engaged(first)};
    first += lanes;
    span = most_of(span, spots.at.distance_to(unit_->tile));
    for (int lane = 0; !board_.setup().is_open && lane < lanes; ++lane)
      spots.in_cover[lane] = board_.terrain(spots.at[lane]).is_cover ? -1 : 0;
  }
  return in_each(across_lanes(span, most_of));
}

int Dangers::share_of_life(int harm) const {
  return static_cast<int>(std::min<std::int64_t>(harm * own_->per_life >> 20, most_of_one_attack));
}

// An enemy has one attack, and goes for what it gains most by.
int Dangers::chance_of_being_picked(int rivals, Weight share) const {
  const auto own = static_cast<unsigned>(own_->draw * whole);
  return static_cast<int>(all_of_it * own / (own + static_cast<unsigned>(rivals * share)));
}

void Dangers::add_melee(const Lineup::Member& foe, int tiles_off) {
  const Fears& fears = *outlook_->fears;
  const int rivals = lineup_.pack_of(foe).melee_rivals[foe.lane()] -
                     (tiles_off <= foe.melee_reach ? own_->draw : 0);
  has_rival_ = has_rival_ || rivals > 0;
  const int blow = share_of_life(
      weighed(board_.setup().appraisal.harm(foe.kind, own_->kind).melee, fears.melee));
  hardest_blow_ = std::max(hardest_blow_, blow);
  const int expected = part_of(blow, chance_of_being_picked(rivals, fears.melee_share));

  const Lanes usual = in_each(expected);
  const Lanes answered = in_each(weighed(expected, fears.front));
  const Lanes reach = in_each(foe.melee_reach);
  const auto add_where = [&](auto can_come) {
    for (Spots& spots : spots_) {
      const Lanes across = spots.at.across_to(foe.tile);
      const Lanes along = spots.at.along_to(foe.tile);
      const Lanes tiles = across + along;
      const Lanes comes = can_come(spots, (spots.engaged != foe.id) & ~(tiles > reach));
      // From straight ahead and far off, it has no movement left to get round to a flank.
      const Lanes is_frontal = (least_of(across, along) == 0) & (tiles > reach - 2);
      add_harm(spots.melee, comes & (usual - (is_frontal & answered)));
    }
  };
  const Reach* const ground =
      board_.setup().is_open || foe.melee_reach == 1 ? nullptr : reaches_.of(*foe.unit, held_gaps_);
  if (ground == nullptr) {
    return add_where([](Spots& spots, Lanes is_near) {
      spots.sides |= is_near;
      return is_near;
    });
  }
  add_where([ground](Spots& spots, Lanes is_near) {
    if (!is_any(is_near)) return is_near;
    const Lanes sides = is_near & ground->sides_at(spots.at);
    spots.sides |= sides;
    return sides != 0;
  });
}

// A shooter that can move may well find a line of sight.
Lanes Dangers::as_sight_allows(Lanes harms, const Lineup::Member& foe, const Spots& spots) const {
  const int over_wall = board_.setup().appraisal.harm(foe.kind, own_->kind).over_wall;
  const int unseen = foe.shot_reach > board_.stats(*foe.unit).reach ? all_of_it / 3 : 0;
  for (unsigned left = bits_of(harms > 0); left != 0; left &= left - 1) {
    const int lane = std::countr_zero(left);
    const Sight sight = trace_sight(*foe.unit, foe.tile, spots.at[lane], board_);
    if (sight != Sight::clear)
      harms[lane] = static_cast<std::int16_t>(
          part_of(harms[lane], sight == Sight::over_wall ? over_wall : unseen));
  }
  return harms;
}

void Dangers::add_shot(const Lineup::Member& foe, int tiles_off) {
  const Fears& fears = *outlook_->fears;
  const int rivals =
      lineup_.pack_of(foe).shot_rivals[foe.lane()] - (tiles_off <= foe.shot_reach ? own_->draw : 0);
  const Appraisal::Harm& harm = board_.setup().appraisal.harm(foe.kind, own_->kind);
  const int expected = part_of(share_of_life(weighed(harm.near_shot, fears.shots)),
                               chance_of_being_picked(rivals, fears.shot_share));

  const Lanes near_shot = in_each(expected);
  const Lanes falloff = in_each(part_of(expected, harm.falloff));
  const Lanes is_blind = in_each(foe.sees_into_cover ? 0 : -1);
  for (Spots& spots : spots_) {
    const Lanes tiles = spots.at.distance_to(foe.tile);
    const Lanes shoots = (spots.engaged != foe.id) & (tiles > foe.melee_reach) &
                         (tiles <= foe.shot_reach) & ~(is_blind & spots.in_cover);
    const Lanes beyond = shoots & most_of(tiles - foe.near_reach, Lanes{});
    Lanes harms = shoots & (near_shot - beyond * falloff);
    if (needs_sight(*foe.unit, board_)) harms = as_sight_allows(harms, foe, spots);
    add_harm(spots.shots, harms);
  }
}

// Only so many can get at it.
void Dangers::limit_to_open_sides(Spots& spots) const {
  for (unsigned left = bits_of(spots.melee > in_each(outlook_->supports ? 0 : hardest_blow_));
       left != 0; left &= left - 1) {
    const int lane = std::countr_zero(left);
    int open = 0;
    for (const Direction way : every<Direction>()) {
      const Tile next = step(spots.at[lane], way);
      const bool is_open = next == unit_->tile || board_.admits(next, enemy_of(unit_->side));
      open += (static_cast<unsigned>(spots.sides[lane]) & bit_of(way)) != 0 && is_open ? 1 : 0;
    }
    spots.melee[lane] =
        static_cast<std::int16_t>(std::min<int>(spots.melee[lane], open * hardest_blow_));
  }
}

void Dangers::sum_up(const Places& places) {
  const Setup& setup = board_.setup();
  const UnitState& unit = *unit_;
  const bool has_shelter = unit.gear_health > 0 && board_.kind(unit).equipment.covers;
  for (std::size_t first = 0; Spots & spots : spots_) {
    // In the open, it is seldom hemmed in unless it means to be.
    if (setup.has_obstacles || outlook_->supports) limit_to_open_sides(spots);
    if (has_shelter && unit.gear_at)
      spots.shots &= unit.conditions.manning ? Lanes{} : spots.at.distance_to(*unit.gear_at) != 0;
    const Lanes harms = least_of(spots.melee, in_each(4 * hardest_blow_)) + spots.shots;
    const Lanes baits = has_rival_ ? Lanes{} : spots.melee != 0;
    std::memcpy(&harms_[first], &harms, sizeof(Lanes));
    std::memcpy(&baits_[first], &baits, sizeof(Lanes));
    first += lanes;
  }
  if (setup.is_open || setup.effects.empty()) return;
  const Appraisal::Of& own = setup.appraisal.of(unit.kind);
  for (std::size_t place = 0; place < places.size(); ++place) {
    const int harm = part_of(harms_[place], own.on(board_.terrain(places.tile(place))).exposure);
    harms_[place] = static_cast<std::int16_t>(std::min(harm, 2 * most_of_all_attacks));
  }
}

}  // namespace sandtable::detail::grid
