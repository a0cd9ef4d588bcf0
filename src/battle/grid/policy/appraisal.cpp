#include "battle/grid/policy/appraisal.hpp"

#include <utility>

#include "battle/grid/setup.hpp"

namespace sandtable::detail::grid {
namespace {

/// Shares of an army are small, so they have finer parts.
constexpr std::int64_t whole_army = 1 << 24;

}  // namespace

class Appraisal::Appraiser {
 public:
  Appraiser(const Setup& setup, Appraisal& appraisal)
      : setup_(setup),
        appraisal_(appraisal),
        table_(setup),
        spent_(setup.kinds.size()),
        toughness_(setup.kinds.size()) {
    for (const Kind& kind : setup.kinds) {
      if (kind.count == 0) continue;
      armies_[kind.side].push_back(&kind);
      sizes_[kind.side] += kind.count;
      if (kind.effects == nullptr) continue;
      for (const CodedEffect& effect : kind.effects->own) spent_[place_of(kind)].use_up(effect);
    }
  }

  void appraise() {
    for (const Side side : every<Side>()) {
      for (const Kind* kind : armies_[side]) take_blows(*kind);
      share_out_toughness(side);
    }
    BySide<std::int64_t> threats{};
    for (const Side side : every<Side>()) {
      for (const Kind* kind : armies_[side]) threats[side] += kind->count * threat_of(*kind).best();
    }
    all_threats_ = std::max<std::int64_t>(1, threats[Side::a] + threats[Side::b]);
    for (const Side side : every<Side>()) {
      for (const Kind* kind : armies_[side]) set_worth(*kind, threats);
    }
    for (const Side side : every<Side>()) {
      for (const Kind* kind : armies_[side]) {
        if (kind->effects == nullptr) continue;
        weigh_gifts(*kind, threats);
        weigh_banes(*kind, threats);
        weigh_reserve(*kind);
        weigh_powers(*kind, threats);
        if (!setup_.is_open) weigh_ground(*kind, threats);
      }
    }
  }

 private:
  /// Shares of the enemy's army that a unit removes in a turn.
  struct Threat {
    std::int64_t melee = 0;
    std::int64_t shots = 0;

    [[nodiscard]] std::int64_t best() const { return std::max(melee, shots); }
  };

  static std::size_t place_of(const Kind& kind) { return static_cast<std::size_t>(kind.number); }
  Of& of(const Kind& kind) { return appraisal_.kinds_[place_of(kind)]; }
  [[nodiscard]] int life_of(const Kind& kind) const {
    return std::max(1, appraisal_.life(kind, kind.stats.health_left));
  }

  [[nodiscard]] Party party_of(const Kind& kind, EffectSpan gifts = {}) const {
    return {.kind = &kind, .timers = &unspent_, .received = gifts};
  }

  // A splash finds another enemy about every second time.
  static int harm_in(const TabledBlow& blow) {
    return blow.harm() + (blow.splash > 0 ? blow.mean_damage / 2 : 0);
  }

  /// Of the turns of a fight, in which it can be struck in melee. One that fights comes within
  /// reach by itself.
  [[nodiscard]] int share_in_reach(const Party& striker, const Party& target) const {
    EffectList counted;
    if (!setup_.has_out_of_reach || !is_out_of_reach(setup_.effects, target, striker, counted))
      return all_of_it;
    return target.kind->stats.shoots ? all_of_it / 16 : all_of_it / 2;
  }

  /// The least and the greatest distance at which its shots do harm, or else its whole reach.
  std::pair<int, int> range_of_shots(const Party& striker, const Party& target) {
    const int reach = std::min(striker.kind->stats.reach, BlowTable::furthest);
    if (setup_.effects.distances.empty() || !striker.kind->stats.shoots) return {1, reach};
    std::vector<int> harmful{1, reach};
    for (const int tiles : setup_.effects.distances)
      harmful.insert(harmful.end(), {tiles, tiles + 1});
    std::erase_if(harmful, [&](int tiles) {
      return tiles > reach || table_.find(striker, target, {d20::Attack::shot, tiles}).harm() <= 0;
    });
    if (harmful.empty()) return {1, reach};
    return {std::ranges::min(harmful), std::ranges::max(harmful)};
  }

  // It is the mean of a first blow with all in its favour, and of one later in the fight.
  Harm harm_between(Party striker, Party target) {
    const d20::Combatant& stats = striker.kind->stats;
    Harm twice{.over_wall = 0};
    const int in_reach = share_in_reach(striker, target);
    const auto [nearest, furthest] = range_of_shots(striker, target);
    for (const bool is_first : {true, false}) {
      striker.conditions.moved = 0;
      striker.timers = is_first ? &unspent_ : &spent_[place_of(*striker.kind)];
      target.timers = is_first ? &unspent_ : &spent_[place_of(*target.kind)];
      striker.engaged = target.engaged = striker.flanking = striker.conditions.charging = false;
      if (stats.shoots) {
        twice.near_shot += harm_in(table_.find(striker, target, {d20::Attack::shot, nearest}));
        if (!setup_.structures.empty())
          twice.over_wall += harm_in(table_.find(
              striker, target,
              {.attack = d20::Attack::shot, .distance = nearest, .is_over_wall = true}));
        twice.far_shot += harm_in(table_.find(striker, target, {d20::Attack::shot, furthest}));
      }
      striker.engaged = target.engaged = true;
      striker.conditions.charging = is_first;
      if (is_first) striker.conditions.move(stats.movement, setup_.effects.most_moved);
      striker.flanking = is_first && sizes_[striker.kind->side] > 1;
      if (stats.type != UnitType::artillery)
        twice.melee += harm_in(table_.find(striker, target, {d20::Attack::melee, 1, is_first}));
    }
    const int tiles = std::max(1, stats.reach - std::max(1, stats.increment));
    return {
        part_of(twice.melee / 2, in_reach),
        twice.near_shot / 2,
        twice.far_shot / 2,
        static_cast<int>(std::int64_t{std::max(0, twice.near_shot - twice.far_shot)} * all_of_it /
                         std::max(1, twice.near_shot) / tiles),
        static_cast<int>(std::min<std::int64_t>(
            all_of_it, std::int64_t{twice.over_wall} * all_of_it / std::max(1, twice.near_shot))),
        furthest < std::min(stats.reach, BlowTable::furthest) ? furthest : stats.reach};
  }

  static int shots_of(const Harm& harm) { return (harm.near_shot + harm.far_shot) / 2; }

  /// From a typical enemy.
  int blow_at(const Party& target) {
    const Side enemy = enemy_of(target.kind->side);
    std::int64_t sum = 0;
    for (const Kind* striker : armies_[enemy]) {
      const Harm harm = harm_between(party_of(*striker), target);
      sum += std::int64_t{striker->count} * std::max(harm.melee, shots_of(harm));
    }
    return std::max(health_parts / 16, static_cast<int>(sum / sizes_[enemy]));
  }

  /// The chance that one of its morale checks fails, and what it then loses if it only crumbles.
  const TabledBlow& check_of(Party target) {
    target.engaged = target.diminished = true;
    return table_.find(party_of(*armies_[enemy_of(target.kind->side)].front()), target, {});
  }

  int endurance_of(const Party& target, int typical_blow) {
    const TabledBlow& check = check_of(target);
    const std::int64_t blow = std::max(typical_blow, health_parts);
    const std::int64_t fails = TabledBlow::certain - check.pass_chance;
    const std::int64_t health = std::int64_t{target.kind->stats.diminished_at} * health_parts;
    if (check.blow.crumbles) {
      const std::int64_t loss = check.blow.loss_on_failure * fails * health_parts;
      return std::max(health_parts,
                      static_cast<int>(health * blow / (blow + loss / TabledBlow::certain)));
    }
    return static_cast<int>(fails == 0 ? health
                                       : std::min(health, blow * TabledBlow::certain / fails));
  }

  void take_blows(const Kind& target) {
    Of& its = of(target);
    const std::size_t kinds = setup_.kinds.size();
    for (const Kind* striker : armies_[enemy_of(target.side)]) {
      const Harm harm = harm_between(party_of(*striker), party_of(target));
      appraisal_.harms_[place_of(*striker) * kinds + place_of(target)] = harm;
    }
    const Party party = party_of(target);
    its.typical_blow = blow_at(party);
    its.endurance = endurance_of(party, its.typical_blow);
    its.life = life_of(target);
  }

  void share_out_toughness(Side side) {
    const auto blows_to_fell = [&](const Kind& kind) {
      return 1 + std::int64_t{life_of(kind)} * 64 / of(kind).typical_blow;
    };
    std::int64_t all = 0;
    for (const Kind* kind : armies_[side]) all += kind->count * blows_to_fell(*kind);
    for (const Kind* kind : armies_[side])
      toughness_[place_of(*kind)] = blows_to_fell(*kind) * whole_army / all;
  }

  /// `as` may be null. Otherwise it is the striker, somewhere or with something that it has
  /// received.
  Threat threat_of(const Kind& striker, const Party* as = nullptr) {
    const Side enemy = enemy_of(striker.side);
    Threat threat;
    for (const Kind* target : armies_[enemy]) {
      const Harm harm = as == nullptr ? appraisal_.harm(striker.number, target->number)
                                      : harm_between(*as, party_of(*target));
      threat.melee += share_removed(harm.melee, *target);
      threat.shots += share_removed(shots_of(harm), *target);
    }
    return {threat.melee / sizes_[enemy], threat.shots / sizes_[enemy]};
  }

  /// Of its shots from just outside the reach of a typical enemy's melee. If the enemy has none, it
  /// is from where the enemy would like to shoot.
  std::int64_t threat_from_afar(const Kind& striker) {
    const Side enemy = enemy_of(striker.side);
    int fighters = 0;
    int reaches = 0;
    int longest = 1;
    for (const Kind* other : armies_[enemy]) {
      longest = std::max(longest, other->stats.reach);
      if (!has_melee_weapon(other->stats.type)) continue;
      fighters += other->count;
      reaches += other->count * (other->stats.movement + 1);
    }
    const int tiles = fighters > 0 ? 1 + reaches / fighters : (longest + 1) / 2;
    if (!striker.stats.shoots || tiles > striker.stats.reach) return 0;
    std::int64_t threat = 0;
    for (const Kind* target : armies_[enemy]) {
      const int harm = table_
                           .find(party_of(striker), party_of(*target),
                                 {d20::Attack::shot, std::min(tiles, BlowTable::furthest)})
                           .harm();
      threat += share_removed(harm, *target);
    }
    return threat / sizes_[enemy];
  }

  /// Of its army by such a blow, summed over the copies of that kind.
  [[nodiscard]] std::int64_t share_removed(int harm, const Kind& target) const {
    const int life = life_of(target);
    return toughness_[place_of(target)] * target.count * std::min(harm, life) / life;
  }

  [[nodiscard]] int as_worth(std::int64_t threat) const {
    constexpr std::int64_t most =
        1 << 22;  // A thousand typical units, which leaves room for weights.
    return static_cast<int>(std::clamp(
        threat * typical_worth * (sizes_[Side::a] + sizes_[Side::b]) / all_threats_, -most, most));
  }

  // Every unit has to go for the battle to be won, so none is worth nothing.
  void set_worth(const Kind& kind, const BySide<std::int64_t>& threats) {
    constexpr int least = typical_worth / 64;
    const Threat threat = threat_of(kind);
    const bool makes_a_way =
        kind.breaches() && !setup_.structures.empty() && kind.side != setup_.field.defender;
    Of& its = of(kind);
    its.melee_threat = least + as_worth(threat.melee) + (makes_a_way ? typical_worth / 2 : 0);
    its.shot_threat = as_worth(threat.best() - threat.melee);
    its.threat_from_afar = as_worth(threat_from_afar(kind));
    its.fights = has_melee_weapon(kind.stats.type);
    its.body = as_worth(threats[kind.side] * toughness_[place_of(kind)] / whole_army);
    its.harm = harm_of(threat.best(), enemy_of(kind.side), threats) + least;
    if (!kind.is_marked) return;
    its.stake = 2 * as_worth(threats[kind.side]) / kind.count;
    its.stays_back = 3 * threat.best() * kind.count <= threats[kind.side];
  }

  [[nodiscard]] int harm_of(std::int64_t threat, Side enemy,
                            const BySide<std::int64_t>& threats) const {
    return as_worth(threat * threats[enemy] / whole_army);
  }

  static EffectList auras_of(const Kind& giver, bool hostile, int& reach) {
    EffectList auras;
    for (const CodedEffect& effect : giver.effects->auras) {
      if (effect.is_hostile() != hostile) continue;
      auras.push_back(&effect);
      reach = std::max(reach, effect.reach);
    }
    return auras;
  }

  /// What it adds to the unit's threat to have received these. To last longer by some share is as
  /// good as to strike harder by it.
  std::int64_t threat_added_by(EffectSpan received, const Kind& kind) {
    const Party party = party_of(kind, received);
    return threat_as(party) * longevity_with(received, kind) / all_of_it - threat_of(kind).best();
  }

  std::int64_t threat_as(const Party& party) {
    const TickForecast tick = forecast_tick(setup_, party);
    const TickForecast usual = forecast_tick(setup_, party_of(*party.kind));
    const std::int64_t threat = threat_of(*party.kind, &party).best();
    if (tick.loses_turn && !usual.loses_turn) return threat / 4;
    return tick.is_rooted && !usual.is_rooted ? threat / 2 : threat;
  }

  void weigh_banes(const Kind& giver, const BySide<std::int64_t>& threats) {
    Of& its = of(giver);
    const EffectList banes = auras_of(giver, true, its.bane_reach);
    if (banes.empty()) return;
    its.aura.resize(setup_.kinds.size());
    const Side enemy = enemy_of(giver.side);
    std::int64_t removed = 0;
    for (const Kind* victim : armies_[enemy]) {
      EffectList received = banes;
      std::erase_if(received, [&](const CodedEffect* bane) {
        return party_of(*victim).bearer().ignores(bane->source);
      });
      const std::int64_t threat = -threat_added_by(received, *victim);
      its.aura[place_of(*victim)] = harm_of(threat, giver.side, threats) / giver.count;
      removed += threat * victim->count;
    }
    its.melee_threat +=
        std::max(0, as_worth(removed * std::min(sizes_[enemy], its.bane_reach * giver.count) /
                             sizes_[enemy] / giver.count));
  }

  void weigh_reserve(const Kind& kind) {
    Of& its = of(kind);
    const Manner manner{kind.stats.shoots ? d20::Attack::shot : d20::Attack::melee};
    Party later = party_of(kind);
    later.timers = &spent_[place_of(kind)];
    int most_times = 1;
    for (const CodedEffect& effect : kind.effects->own) {
      its.is_choosy = its.is_choosy || effect.kind == EffectKind::splashes;
      most_times = std::max(most_times, effect.times);
    }
    for (const Kind* target : armies_[enemy_of(kind.side)]) {
      const TabledBlow first = table_.find(party_of(kind), party_of(*target), manner);
      if (!first.uses_up) continue;
      const auto share_by = [&](const TabledBlow& blow) {
        return appraisal_.toll(blow, *target, target->stats.health_left).share;
      };
      const int more = share_by(first) - share_by(table_.find(later, party_of(*target), manner));
      its.reserve.resize(setup_.kinds.size());
      its.reserve[place_of(*target)] =
          part_of(appraisal_.worth(*target, all_of_it, fair_prizes), std::max(0, more)) /
          most_times;
      its.is_choosy = true;
    }
  }

  void weigh_powers(const Kind& owner, const BySide<std::int64_t>& threats) {
    for (const CodedEffect& burst : owner.effects->bursts) {
      if (burst.occasion != Occasion::acts) continue;
      of(owner).has_powers = true;
      if (burst.kind != EffectKind::gains && burst.kind != EffectKind::is_cured) continue;
      const auto quality = static_cast<std::size_t>(burst.quality);
      EffectList given;
      for (const CodedEffect& effect : setup_.effects.if_inflicted[quality])
        given.push_back(&effect);
      for (const Side side : every<Side>()) {
        for (const Kind* kind : armies_[side]) {
          of(*kind).gains.resize(setup_.effects.names.size());
          of(*kind).gains[quality] =
              harm_of(threat_added_by(given, *kind), enemy_of(side), threats);
        }
      }
    }
  }

  void weigh_ground(const Kind& kind, const BySide<std::int64_t>& threats) {
    Of& its = of(kind);
    const int usual_loss = forecast_tick(setup_, party_of(kind)).loss;
    for (const Terrain terrain : setup_.ground.legend()) {
      Footing& footing = its.footings.emplace_back();
      if (!kind.footing.has(terrain)) continue;
      EffectList received;
      Party party = party_of(kind);
      party.stand_on(terrain, setup_.effects, received);
      footing.exposure = static_cast<int>(
          std::min<std::int64_t>(std::int64_t{4} * all_of_it,
                                 std::int64_t{blow_at(party)} * all_of_it / its.typical_blow));
      // Healing is of no use to a unit that is whole.
      const int loss = std::clamp(forecast_tick(setup_, party).loss - usual_loss, 0, its.life);
      footing.worth =
          harm_of(threat_as(party) - threat_of(kind).best(), enemy_of(kind.side), threats) -
          static_cast<int>(std::int64_t{appraisal_.worth(kind, all_of_it, fair_prizes)} * loss /
                           its.life);
      its.minds_ground = its.minds_ground || footing.worth != 0;
    }
  }

  // Copies of one gift do not add up, so those who give it share its worth.
  void weigh_gifts(const Kind& giver, const BySide<std::int64_t>& threats) {
    Of& its = of(giver);
    const EffectList gifts = auras_of(giver, false, its.aura_reach);
    if (gifts.empty()) return;
    its.aura.resize(setup_.kinds.size());
    std::int64_t added = 0;
    for (const Kind* ally : armies_[giver.side]) {
      const std::int64_t threat = threat_added_by(gifts, *ally);
      its.aura[place_of(*ally)] = harm_of(threat, enemy_of(giver.side), threats) / giver.count;
      added += threat * (ally->count - (ally == &giver ? 1 : 0));
    }
    const int allies = std::max(1, sizes_[giver.side] - 1);
    its.aura_threat =
        std::max(0, as_worth(added * std::min(allies, 2 * its.aura_reach * giver.count) / allies /
                             giver.count));
  }

  /// How long it lasts with those gifts, as a share of how long it does without.
  std::int64_t longevity_with(EffectSpan gifts, const Kind& kind) {
    const Of& its = of(kind);
    Party gifted = party_of(kind, gifts);
    const int life =
        std::max(1, life_of(kind) + endurance_of(gifted, its.typical_blow) - its.endurance);
    const int blow = blow_at(gifted);
    Party plain = party_of(kind);
    plain.diminished = gifted.diminished = true;
    // It is struck about twice for each tick that it lives to see.
    const int tick = (forecast_tick(setup_, gifted).loss - forecast_tick(setup_, plain).loss) / 2;
    const std::int64_t longer = std::int64_t{life} * all_of_it / life_of(kind);
    return std::min<std::int64_t>(std::int64_t{3} * all_of_it,
                                  longer * its.typical_blow / std::max(blow + tick, 1 + blow / 3));
  }

  const Setup& setup_;
  Appraisal& appraisal_;
  BlowTable table_;
  BySide<std::vector<const Kind*>> armies_;
  BySide<int> sizes_{};
  Timers unspent_;
  std::vector<Timers> spent_;            // By kind, as is the next.
  std::vector<std::int64_t> toughness_;  // The share of its army's that one unit has.
  std::int64_t all_threats_ = 1;
};

Appraisal::Appraisal(const Setup& setup)
    : kinds_(setup.kinds.size()), harms_(setup.kinds.size() * setup.kinds.size()) {
  Appraiser(setup, *this).appraise();
}

Appraisal::Toll Appraisal::toll(const TabledBlow& blow, const Kind& target, int health) const {
  constexpr int certain = TabledBlow::certain;
  const int before = std::max(1, life(target, health));
  std::int64_t lost = 0;
  int out = 0;
  for (const auto& [damage, chance] : blow.rows) {
    if (chance == 0) break;
    const int left = std::max(0, health - damage);
    int stands = left > 0 ? certain : 0;
    if (left <= target.stats.diminished_at && !blow.blow.crumbles)
      stands = std::min(stands, blow.pass_chance);
    lost += chance * (std::int64_t{before} * certain - std::int64_t{life(target, left)} * stands);
    out += chance * (certain - stands);
  }
  const int blows = 1 + blow.extra_attacks;
  lost = lost * blows / (std::int64_t{certain} * certain) + blow.aftermath;
  const auto narrow = [](std::int64_t number) { return static_cast<std::int16_t>(number); };
  // However slow the work, a blow that can do damage does some of it.
  const std::int64_t least = blow.rows.front().chance > 0 ? 1 : 0;
  return {narrow(std::max(least, std::clamp<std::int64_t>(lost, 0, before) * all_of_it / before)),
          narrow(std::min(out * blows, certain * certain) * (all_of_it / 256) /
                 (certain * certain / 256)),
          narrow(blow.splash),
          blow.bars_retaliation,
          blow.assures_retaliation,
          blow.is_forestalled,
          blow.uses_up};
}

}  // namespace sandtable::detail::grid
