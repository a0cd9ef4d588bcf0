#include "battle/grid/policy/outlook.hpp"

#include <algorithm>
#include <utility>

#include "base/limits.hpp"

namespace sandtable::detail::grid {
namespace {

// No tuning may touch these. Patience beats impatience, and two patient sides wait for ever.
constexpr int lull_that_is_borne = 8;

Weight caution_in(int lull) {
  return std::clamp(whole * (lull::longest - lull) / (lull::longest - lull_that_is_borne), 0,
                    whole);
}

/// What the unit that chooses counts for, among the targets of an enemy. No friend counts for more
/// than four times this, so that a whole army fits in a lane.
constexpr int own_lure = 16;
static_assert(limits::army * 4 * own_lure < 1 << 15);

/// Within 16 bits, eight lanes of this can be summed.
constexpr std::int16_t most_in_a_lane = 4'000;

template <class Lanes>
Lanes least_of(Lanes one, Lanes other) {
  return one < other ? one : other;
}

template <class Lanes>
Lanes most_of(Lanes one, Lanes other) {
  return one > other ? one : other;
}

template <class Lanes>
int sum_of_lanes(Lanes sum) {
  sum += __builtin_shufflevector(sum, sum, 4, 5, 6, 7, 0, 1, 2, 3);
  sum += __builtin_shufflevector(sum, sum, 2, 3, 0, 1, 6, 7, 4, 5);
  return sum[0] + sum[1];
}

/// No field is so large that this cuts a distance short.
std::int16_t in_a_lane(std::int64_t number) {
  return static_cast<std::int16_t>(std::min<std::int64_t>(number, most_in_a_lane));
}

}  // namespace

Stake stake_in(const Kind& kind, int health, const Appraisal& appraisal, const Weights& weights) {
  const Appraisal::Of& its = appraisal.of(kind.number);
  const int threat = its.melee_threat + weighed(its.shot_threat, weights.shots) + its.aura_threat;
  const int kept = weighed(threat, weights.wounded);
  const int life = std::max(1, appraisal.life(kind, health));
  const int at_first = std::max(1, appraisal.life(kind, kind.stats.health_left));
  const std::int64_t rest = threat - kept + weighed(its.body, weights.body);
  const auto worth = static_cast<int>(kept + rest * std::min(life, 4 * at_first) / at_first);
  return {worth, life,
          static_cast<int>(
              std::clamp<std::int64_t>(std::int64_t{worth} * health_parts / life, 1, 1 << 20))};
}

void Outlook::appraise(const UnitState& unit, Known& known) const {
  known = {unit.health, weights_,
           stake_in(board_.kind(unit), unit.health, board_.setup().appraisal, *weights_)};
}

void Outlook::look(const UnitState& unit, const Weights& weights, int span) {
  const Field& field = board_.setup().field;
  unit_ = &unit;
  weights_ = &weights;
  span_ = span;
  balance_.reset();
  has_foes_ = false;
  caution_ = caution_in(board_.state().lull);
  // A garrison that is being shot to pieces comes out, if it has the numbers.
  wins_by_waiting_ = field.objective && unit.side == field.defender &&
                     (balance().outshot <= whole / 2 || balance().outnumbered_by >= 0);
  if (wins_by_waiting_) caution_ = whole;
  // Time is against those who have an objective to take.
  if (field.objective && unit.side != field.defender) caution_ = std::min(caution_, whole / 4);
  const auto supports = [&](const UnitState* any) {
    return board_.setup().appraisal.of(any->kind).supports();
  };
  supports_ = supports(&unit) && !std::ranges::all_of(board_.standing(unit.side), supports);
  care_.reset();
}

void Outlook::weigh_armies() {
  const Appraisal& appraisal = board_.setup().appraisal;
  BySide<int> shots{};
  BySide<int> fighters{};
  BySide<int> all{};
  unsigned engaged = 0;
  for (const Side side : every<Side>()) {
    for (const UnitState* unit : board_.standing(side)) {
      const Appraisal::Of& its = appraisal.of(unit->kind);
      all[side] += its.melee_threat + its.shot_threat;
      shots[side] += unit->engaged == 0 ? its.threat_from_afar : 0;
      fighters[side] += its.fights ? 1 : 0;
      engaged |= unit->engaged;
    }
  }
  const Side own = unit_->side;
  const Side enemy = enemy_of(own);
  const std::int64_t both = all[own] + all[enemy];
  balance_ = {static_cast<Weight>(std::int64_t{shots[enemy] - shots[own]} * whole /
                                  (shots[enemy] + shots[own] + both / 128 + 1)),
              fighters[enemy] - fighters[own], engaged != 0,
              static_cast<Weight>(std::int64_t{all[own] - all[enemy]} * whole / both)};
}

Outlook::Lanes Outlook::Foes::distance_to(Tile tile) const {
  const Lanes across = x - static_cast<std::int16_t>(tile.x);
  const Lanes along = y - static_cast<std::int16_t>(tile.y);
  return most_of<Lanes>(across, -across) + most_of<Lanes>(along, -along);
}

void Outlook::gather_foes() {
  has_foes_ = true;
  foes_ = hardest_blow_ = longest_walk_ = furthest_threat_ = 0;
  has_flier_ = false;
  packs_.clear();
  for (const UnitState* enemy : board_.standing(enemy_of(unit_->side))) add_foe(*enemy);
  if (foes_ == 0) return;
  gather_friends();
  for (Foes& foes : packs_) share_among_friends(foes);
  if ((!board_.setup().has_obstacles && !supports_) || has_flier_) longest_walk_ = 0;
  has_followed_ = false;
}

// One that another unit holds in a melee is no threat worth the counting, but to a unit that
// supports others: for that, it would break off.
void Outlook::add_foe(const UnitState& enemy) {
  const Setup& setup = board_.setup();
  const Kind& kind = board_.kind(enemy);
  const d20::Combatant& stats = kind.stats;
  const int tiles = distance(unit_->tile, enemy.tile);
  if (tiles > span_ + stats.movement + stats.reach) return;
  if (!supports_ && board_.is_held(enemy, unit_)) return;
  const bool holds = setup.params(enemy.id).orders.stance == Stance::hold;
  const int movement = holds ? 0 : board_.movement(enemy);

  furthest_threat_ = std::max(furthest_threat_, tiles + movement + stats.reach);
  const int lane = foes_++ % lanes;
  Foes& foes = lane == 0 ? packs_.emplace_back() : packs_.back();
  const Appraisal::Harm& harm = setup.appraisal.share_of_worst(enemy.kind, unit_->kind);
  foes.id[lane] = enemy.id;
  foes.x[lane] = in_a_lane(enemy.tile.x);
  foes.y[lane] = in_a_lane(enemy.tile.y);
  if (has_melee_weapon(stats.type)) {
    foes.melee_reach[lane] = in_a_lane(1 + movement);
    foes.melee[lane] = in_a_lane(harm.melee);
    hardest_blow_ = std::max(hardest_blow_, harm.melee);
    longest_walk_ = std::max(longest_walk_, movement);
    has_flier_ = has_flier_ || kind.flies;
  }
  if (!stats.shoots) return;
  const int stride = enemy.conditions.unloaded || kind.is(UnitType::artillery) ? 0 : movement;
  foes.shot_reach[lane] = in_a_lane(stats.reach + stride);
  foes.near_shot[lane] = in_a_lane(harm.near_shot);
  foes.near_reach[lane] = in_a_lane(stride + std::max(1, stats.increment));
  foes.falloff[lane] = in_a_lane(harm.far_shot);
  foes.sees_into_cover[lane] = board_.sees_into_cover(enemy) ? -1 : 0;
}

void Outlook::gather_friends() {
  const std::int64_t scale = (std::int64_t{own_lure} << 20) / stake(*unit_).lure;
  friends_.clear();
  for (const UnitState* other : board_.standing(unit_->side)) {
    if (other == unit_ || distance(other->tile, unit_->tile) > furthest_threat_) continue;
    friends_.push_back(
        {other->tile, in_a_lane(std::min<std::int64_t>(stake(*other).lure * scale >> 20,
                                                       std::int64_t{4} * own_lure))});
  }
}

// An enemy has one attack, and goes for what it gains most by.
void Outlook::share_among_friends(Foes& foes) const {
  constexpr int own = own_lure;
  Lanes for_melee{};
  Lanes for_shots{};
  for (const auto& [tile, lure] : friends_) {
    const Lanes tiles = foes.distance_to(tile);
    for_melee += (tiles <= foes.melee_reach) & lure;
    for_shots += (tiles <= foes.shot_reach) & lure;
  }
  for (int lane = 0; lane < lanes; ++lane) {
    const auto share = [&](Lanes& harms, Lanes rivals, Weight weight) {
      harms[lane] = static_cast<std::int16_t>(harms[lane] * own * whole /
                                              (own * whole + rivals[lane] * weight));
    };
    if (foes.melee[lane] > 0 && for_melee[lane] > 0)
      share(foes.melee, for_melee, weights_->melee_share);
    if (foes.near_shot[lane] == 0 || for_shots[lane] <= 0) continue;
    share(foes.near_shot, for_shots, weights_->shot_share);
    share(foes.falloff, for_shots, weights_->shot_share);
  }
}

int Outlook::sum_of_foes_at(Tile tile, const UnitState* engaged) {
  const Terrain terrain = board_.terrain(tile);
  const std::int16_t in_the_open = terrain == Terrain::cover ? 0 : -1;
  const std::int16_t held = engaged != nullptr ? engaged->id : std::int16_t{nobody};
  const Lanes most = Lanes{} + most_in_a_lane;
  Lanes melees{};
  Lanes shots{};
  for (const Foes& foes : packs_) {
    const Lanes tiles = foes.id == held ? most + 1 : foes.distance_to(tile);
    const Lanes comes = tiles <= foes.melee_reach;
    const Lanes shoots = ~comes & (tiles <= foes.shot_reach) & (foes.sees_into_cover | in_the_open);
    const Lanes beyond = shoots & most_of(tiles - foes.near_reach, Lanes{});
    melees = least_of(melees + (comes & foes.melee), most);
    shots = least_of(shots + (shoots & (foes.near_shot - beyond * foes.falloff)), most);
  }
  if (unit_->gear_health > 0 && board_.kind(*unit_).equipment.covers &&
      (unit_->conditions.manning || unit_->gear_at == tile))
    shots = Lanes{};
  int melee = sum_of_lanes(melees);
  // Only so many can get at it.
  if (melee > (longest_walk_ > 0 ? 0 : hardest_blow_))
    melee = std::min(melee, open_sides_of(tile) * hardest_blow_);
  const Appraisal::Of& own = board_.setup().appraisal.of(unit_->kind);
  const std::int64_t sum = melee * weights_->melee_risk + sum_of_lanes(shots) * weights_->shot_risk;
  const auto harm = static_cast<int>(std::min<std::int64_t>(
      sum * own.worst_blow / (std::int64_t{whole} * Appraisal::worst), 1 << 26));
  return terrain == Terrain::open || !is_walkable(terrain)
             ? harm
             : part_of(harm, own.exposure.at(static_cast<std::size_t>(terrain)));
}

int Outlook::open_sides_of(Tile tile) {
  if (longest_walk_ > 0 && !std::exchange(has_followed_, true)) {
    ways_.follow_enemies_of(
        *unit_, supports_ ? Ways::Stoppers::all_friends : Ways::Stoppers::friends_in_gaps);
  }
  // What lies beyond a gap, the enemy can only reach through it.
  const int longest = longest_walk_ > 0 && ways_.is_gap(tile)
                          ? std::min(longest_walk_, ways_.enemy_steps_to(tile))
                          : longest_walk_;
  int sides = 0;
  for (const Direction way : every<Direction>()) {
    const Tile next = step(tile, way);
    const bool is_open =
        (board_.admits(next, enemy_of(unit_->side)) ||
         (next == unit_->tile && board_.has_footing(next, enemy_of(unit_->side)))) &&
        (longest_walk_ == 0 || ways_.enemy_steps_to(next) <= longest);
    sides += is_open ? 1 : 0;
  }
  return sides;
}

// It cannot lose more than it is worth, but more harm is always worse.
int Outlook::risk_of(int harm) {
  if (harm <= 0) return 0;
  const Stake& own = stake(*unit_);
  if (!care_)
    care_ = supports_ ? whole : weighed(caution_, std::max(whole / 16, whole - boldness()));
  return weighed(std::int64_t{own.worth} * harm / (own.life + harm / 8), *care_);
}

// To wait under fire is to lose slowly. And the last few of a beaten army gain nothing by
// drawing the battle out.
Weight Outlook::boldness() {
  const Balance& armies = balance();
  const bool is_a_remnant = !wins_by_waiting_ && 3 * board_.standing(unit_->side).size() <=
                                                     board_.setup().size_of(unit_->side);
  return weighed(std::max(0, armies.outshot), weights_->bold_when_outshot) +
         weighed(armies.lead, weights_->bold_when_ahead) +
         (is_a_remnant ? std::max(0, -5 * armies.lead - whole) : 0);
}

}  // namespace sandtable::detail::grid
