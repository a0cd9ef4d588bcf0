#include "battle/grid/policy/lineup.hpp"

#include <algorithm>
#include <utility>

#include "base/limits.hpp"

namespace sandtable::detail::grid {
namespace {

constexpr int typical_draw = 16;
constexpr int most_draw = 64;
static_assert(limits::army * most_draw < 1 << 15, "a whole army's must fit in a lane");

int lure_at(int health, const Kind& kind, const Appraisal& appraisal) {
  const int life = std::max(1, appraisal.life(kind, health));
  const std::int64_t worth = appraisal.worth(kind, appraisal.vigour(kind, life), fair_prizes);
  return static_cast<int>(std::clamp<std::int64_t>(worth * health_parts / life, 1, 1 << 20));
}

}  // namespace

Lineup::Lineup(const Board& board)
    : board_(board), by_id_(board.setup().unit_params.size()), harms_(board.setup().kinds.size()) {
  const Setup& setup = board.setup();
  for (const Side side : every<Side>()) {
    members_[side].resize(setup.size_of(side));
    packs_[side].resize(packs_for(setup.size_of(side)));
  }
  for (const Kind& kind : setup.kinds) {
    if (kind.count == 0) continue;
    typical_lure_[kind.side] +=
        std::int64_t{kind.count} * lure_at(kind.stats.health_left, kind, setup.appraisal);
  }
  for (const Side side : every<Side>())
    typical_lure_[side] /= static_cast<std::int64_t>(setup.size_of(side));
}

void Lineup::take_changes() {
  if (board_.take_is_reset()) take_order();
  board_.take_changes([this](const UnitState& unit) { update(unit); });
}

// The coins may put copies of a kind in another order, but each place keeps its kind.
void Lineup::take_order() {
  for (const Side side : every<Side>()) {
    for (std::int16_t place = 0; const int id : board_.order(side)) {
      const UnitState& unit = board_.unit(id);
      Member& member = members_[side][static_cast<std::size_t>(place)];
      by_id_[static_cast<std::size_t>(id)] = &member;
      member.unit = &unit;
      member.id = unit.id;
      member.kind = unit.kind;
      member.side = side;
      member.pace = 0;
      member.place = place++;
    }
  }
}

void Lineup::list_harms(const UnitState& striker, std::vector<Harms>& harms) const {
  const Side enemy = enemy_of(striker.side);
  harms.resize(packs_[enemy].size());
  for (int place = 0; const Member& target : members_[enemy]) {
    const Appraisal::Harm& harm = board_.setup().appraisal.harm(striker.kind, target.kind);
    Harms& pack = harms[static_cast<std::size_t>(place / lanes)];
    const int lane = place++ % lanes;
    pack.melee[lane] = log_of(harm.melee);
    pack.priority[lane] =
        static_cast<std::int16_t>(32 * doubling * board_.kind(striker).priority_of(target.kind));
    pack.near_shot[lane] = log_of(harm.near_shot);
    const d20::Combatant& stats = board_.setup().kind(target.kind).stats;
    pack.is_elusive[lane] = stats.type == UnitType::ranged && !stats.reloads &&
                                    stats.movement > board_.stats(striker).movement
                                ? -1
                                : 0;
    const int fall = log_of(std::max(1, harm.near_shot)) - log_of(std::max(1, harm.far_shot));
    pack.falloff[lane] = static_cast<std::int16_t>(16 * fall / board_.stats(striker).reach);
  }
}

void Lineup::count(const Member& member, int times) {
  if (member.standing == Standing::fallen) return;
  const bool is_engaged = member.standing == Standing::engaged;
  const Appraisal::Of& its = board_.setup().appraisal.of(member.kind);
  Totals& totals = totals_[member.side];
  totals.threat += std::int64_t{times} * (its.melee_threat + its.shot_threat);
  totals.shots += is_engaged ? 0 : times * its.threat_from_afar;
  totals.fighters += its.fights ? times : 0;
  totals.engaged += is_engaged ? times : 0;
}

// It is as if every unit had just come onto the field.
void Lineup::begin_to_appraise() {
  appraises_ = true;
  for (const Side side : every<Side>()) {
    for (Pack& pack : packs_[side]) pack.at = {};
    for (Member& member : members_[side]) member.tile = TileLanes::nowhere;
  }
  for (const UnitState& unit : board_.state().units) update(unit);
}

void Lineup::count_rivals_of(const Member& member, Pack& pack) const {
  Lanes for_melee{};
  Lanes for_shots{};
  for (const Pack& enemies : packs_[enemy_of(member.side)]) {
    const Lanes tiles = enemies.at.distance_to(member.tile);
    for_melee += (tiles <= member.melee_reach) & enemies.draw;
    for_shots += (tiles <= member.shot_reach) & enemies.draw;
  }
  pack.melee_rivals[member.lane()] = static_cast<std::int16_t>(sum_of(for_melee));
  pack.shot_rivals[member.lane()] = static_cast<std::int16_t>(sum_of(for_shots));
}

void Lineup::move_draw(Side side, Tile from, std::int16_t was, Tile to, std::int16_t is) {
  for (Pack& enemies : packs_[enemy_of(side)]) {
    const Lanes before = enemies.at.distance_to(from);
    const Lanes after = enemies.at.distance_to(to);
    const auto change = [&](Lanes reach) {
      return enemies.at.is_somewhere() & (((after <= reach) & is) - ((before <= reach) & was));
    };
    enemies.melee_rivals += change(enemies.melee_reach);
    enemies.shot_rivals += change(enemies.shot_reach);
  }
}

void Lineup::appraise(Member& member, Pack& pack) const {
  const Appraisal& appraisal = board_.setup().appraisal;
  const Kind& kind = board_.kind(*member.unit);
  member.health = member.unit->health;
  member.life = std::max(1, appraisal.life(kind, member.health));
  member.per_life = (std::int64_t{whole_life} << 20) / member.life;
  member.vigour = appraisal.vigour(kind, member.life);
  member.lure = lure_at(member.health, kind, appraisal);
  member.draw = static_cast<std::int16_t>(std::clamp<std::int64_t>(
      std::int64_t{typical_draw} * member.lure / typical_lure_[member.side], 1, most_draw));
  pack.draw[member.lane()] = member.draw;
  pack.log_life[member.lane()] = log_of(member.life);
  pack.log_lure[member.lane()] = log_of(member.lure);
}

void Lineup::set_reaches(Member& member, Pack& pack) const {
  const UnitState& unit = *member.unit;
  const d20::Combatant& stats = board_.stats(unit);
  const int movement =
      board_.setup().params(unit.id).orders.stance == Stance::hold ? 0 : board_.movement(unit);
  member.melee_reach = as_reach(has_melee_weapon(stats.type) ? movement + 1 : 0);
  pack.melee_reach[member.lane()] = member.melee_reach;
  if (!stats.shoots) return;
  const int stride = unit.conditions.unloaded || stats.type == UnitType::artillery ? 0 : movement;
  member.shot_reach = as_reach(stride + stats.reach);
  member.near_reach = as_reach(stride + std::max(1, stats.increment));
  pack.shot_reach[member.lane()] = member.shot_reach;
}

void Lineup::update(const UnitState& unit) {
  Member& member = *by_id_[static_cast<std::size_t>(unit.id)];
  Pack& pack = packs_[member.side][static_cast<std::size_t>(member.place) / lanes];
  pack.urgency[member.lane()] =
      static_cast<std::int16_t>(unit.is_done() ? Ranking::left_out : urgency_of(unit));
  if (!board_.setup().is_open || unit.gear_at || pack.shelter[member.lane()] != none ||
      !board_.setup().rules.shoots_into_melee) {
    pack.shelter[member.lane()] =
        static_cast<std::int16_t>((board_.is_behind_gear(unit) ? equipment : none) |
                                  (board_.is_shielded_by_melee(unit) ? melee : none) |
                                  (board_.terrain(unit.tile).is_cover ? cover : none));
  }
  const Tile from = std::exchange(member.tile, unit.stands() ? unit.tile : TileLanes::nowhere);
  if (from != member.tile) pack.at.set(member.lane(), member.tile);
  if (appraises_) appraise_anew(member, from, pack);
}

void Lineup::appraise_anew(Member& member, Tile from, Pack& pack) {
  const UnitState& unit = *member.unit;
  const Standing standing = !unit.stands()      ? Standing::fallen
                            : unit.engaged != 0 ? Standing::engaged
                                                : Standing::free;
  if (standing != member.standing) {
    count(member, -1);
    member.standing = standing;
    count(member, 1);
  }
  const std::int16_t draw = member.draw;
  if (unit.stands()) {
    member.is_held = board_.is_held(unit);
    pack.is_held[member.lane()] = member.is_held ? -1 : 0;
    member.sees_into_cover = board_.sees_into_cover(unit);
    if (member.health != unit.health) appraise(member, pack);
    const auto pace = static_cast<std::uint16_t>(packed(
        static_cast<std::uint64_t>(as_reach(board_.movement(unit))), unit.conditions.unloaded));
    const bool has_new_pace = std::exchange(member.pace, pace) != pace;
    if (has_new_pace) set_reaches(member, pack);
    if (has_new_pace || from != member.tile) count_rivals_of(member, pack);
  }
  if (from != member.tile || draw != member.draw)
    move_draw(unit.side, from, draw, member.tile, member.draw);
}

// The script takes its units type by type. By value, those with most choice go first, and then
// those in front, who make room. A unit that is held anyway can wait to see what is left to do, and
// one that supports or guards sees where its allies have gone.
int Lineup::urgency_of(const UnitState& unit) const {
  constexpr int rank = beyond_any_field;
  constexpr ByEnum<UnitType, int> by_script{{{0, -3, -2, -1, -4}}};
  constexpr ByEnum<UnitType, int> by_value{{{0, 0, 0, 1, 2}}};
  const Setup& setup = board_.setup();
  const UnitType type = board_.stats(unit).type;
  if (setup.params(unit.id).orders.doctrine == Doctrine::nearest) return by_script[type] * rank;
  const int place = setup.appraisal.of(unit.kind).supports() || board_.kind(unit).guards() ? -2
                    : unit.engaged != 0                                                    ? -1
                                        : by_value[type];
  return place * rank + progress({}, unit.tile, board_.ways(unit.side).front());
}

}  // namespace sandtable::detail::grid
