#include "experiments/prices/trial_of_list.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/contains.hpp"

namespace sandtable::detail {

namespace {

constexpr double fair_score = Exploit::fair_score;
constexpr double unfair_score = 2.0 / 3;

Exploit::Army by_kind(const ArmyList& army, std::span<const Recruit> pool) {
  Exploit::Army kinds;
  for (const auto& [recruit, count] : army) kinds[pool[recruit].kind] = count;
  return kinds;
}

/// Measures armies that have just so many of one unit.
class CountProbe {
 public:
  CountProbe(Arena& arena, std::span<const Recruit> pool)
      : arena_(arena), pool_(pool), draw_(arena.new_draw(pool, pool.size())) {}

  [[nodiscard]] int most_of(std::size_t unit) const {
    return static_cast<int>(
        std::min<Gold>({gold_for(unit) / pool_[unit].price, pool_[unit].most, draw_.most_units()}));
  }

  std::map<int, Estimate> scores(std::size_t unit, const std::set<int>& counts,
                                 std::int64_t battles) {
    std::map<int, Estimate> scores;
    for (const int count : counts) {
      const Stage stage(arena_.progress(), 1, counts.size());
      const ArmyList core{{unit, count}};
      const bool is_whole_army = (count + 1) * pool_[unit].price > gold_for(unit);
      const auto draw = [&] {
        return is_whole_army ? draw_.against(core) : draw_.pair_with(core, gold_for(unit));
      };
      if (const auto score = arena_.mean_score(pool_, battles / std::ssize(counts), draw))
        scores[count] = *score;
    }
    return scores;
  }

 private:
  [[nodiscard]] Gold gold_for(std::size_t unit) const {
    return std::max(draw_.usual_gold(), pool_[unit].price);
  }

  Arena& arena_;
  std::span<const Recruit> pool_;
  ArmyDraw draw_;
};

double best_score_in(const UnitPrice& row) {
  double best = 0;
  for (const auto& [count, score] : row.score_by_count) best = std::max(best, score.value);
  return best;
}

void judge_counts(UnitPrice& row) {
  const auto is_unfair = [](const auto& entry) {
    return entry.second.value >= unfair_score && entry.second.interval().low > fair_score;
  };
  if (row.score_by_count.size() < 2 || std::ranges::none_of(row.score_by_count, is_unfair)) return;
  int limit = 0;
  for (const auto& [count, score] : row.score_by_count) {
    if (score.value > fair_score) break;
    limit = count;
  }
  row.flaw = limit > 0 ? PriceFlaw::best_massed : PriceFlaw::best_alone;
  row.suggested_limit = std::max(1, limit);
}

}  // namespace

std::vector<PriceFlaw> find_unpriceable(Arena& arena, std::span<const Recruit> pool,
                                        std::int64_t battles) {
  struct Seen {
    bool has_fought = false, has_hurt = false, was_hurt = false;
  };
  std::vector<Seen> seen(pool.size());
  const auto look_at = [&](const ArmyList& army, const ArmyResult& result) {
    for (std::size_t place = 0; const auto& [unit, count] : army) {
      seen[unit].has_fought = true;
      for (int copy = 0; copy < count; ++copy, ++place) {
        seen[unit].has_hurt |= result.dealt[place] > 0;
        seen[unit].was_hurt |= result.units[place].lost.back().value > 0;
      }
    }
  };
  ArmyDraw draw = arena.new_draw(pool, pool.size());
  std::size_t lead = 0;
  // Each is also outnumbered, as a strong unit may come through every even battle unhurt.
  const auto next = [&] {
    const std::size_t unit = lead++ / 2 % pool.size();
    std::optional<ArmyPair> armies = draw.pair(0.3, unit);
    if (armies && lead % 2 == 0) armies->first = {{unit, 1}};
    return armies;
  };
  arena.fight(pool, battles, 2, next, [&](const Arena::Fought& fought) {
    look_at(fought.armies.first, fought.result.battle.value().armies[fought.first_side]);
    look_at(fought.armies.second, fought.result.battle.value().armies[enemy_of(fought.first_side)]);
  });
  std::vector<PriceFlaw> flaws(pool.size());
  for (std::size_t unit = 0; unit < pool.size(); ++unit) {
    const auto helps = [](const Effect& effect) {
      return effect.aura && effect.aura->whom == Aura::Whom::allies;
    };
    if (!seen[unit].has_fought) continue;
    if (!seen[unit].was_hurt) flaws[unit] = PriceFlaw::unhurt;
    if (!seen[unit].has_hurt && std::ranges::none_of(pool[unit].unit->effects, helps))
      flaws[unit] = PriceFlaw::harmless;
  }
  return flaws;
}

Evenness measure_evenness(Arena& arena, std::span<const Recruit> pool, std::int64_t battles) {
  // The line between lopsided and not then falls halfway between two counts of wins.
  constexpr std::int64_t trials_to_tell = 45;
  ArmyDraw draw = arena.new_draw(pool, pool.size());
  std::vector<ScoreTally> scores(pool.size());
  ScoreTally lopsided;
  for (const std::int64_t trials : {std::int64_t{2}, trials_to_tell}) {
    const Stage stage(arena.progress(), 0.5);
    arena.fight(
        pool, battles / 2, trials, [&] { return draw.pair(); },
        [&](const Arena::Fought& fought) {
          for (const auto& [unit, count] : fought.armies.first) scores[unit].add(fought.score);
          for (const auto& [unit, count] : fought.armies.second) scores[unit].add(1 - fought.score);
          if (trials == trials_to_tell)
            lopsided.add(std::max(fought.score, 1 - fought.score) > Evenness::lopsided_score ? 1
                                                                                             : 0);
        });
  }
  Evenness evenness{lopsided.mean()};
  for (const ScoreTally& tally : scores) evenness.scores.push_back(tally.mean());
  return evenness;
}

std::vector<ArmyList> search_exploits(Arena& arena, std::span<const Recruit> pool,
                                      std::int64_t battles, std::size_t count) {
  ArmyDraw draw = arena.new_draw(pool, pool.size());
  const Gold gold = draw.usual_gold();
  return arena.search(pool, pool, gold, battles, count, [&] { return draw.army_for(gold); });
}

std::optional<Exploit> find_exploit(Arena& arena, std::span<const Recruit> pool,
                                    std::int64_t battles, std::span<const ArmyList> suspects) {
  const auto in_stage = [&](double share, const auto& work) {
    const Stage stage(arena.progress(), share);
    return work(std::llround(share * static_cast<double>(battles)));
  };
  ArmyDraw draw = arena.new_draw(pool, pool.size());
  const Gold gold = draw.usual_gold();
  // The search has only a few opponents, so its leaders meet many more before one is picked.
  std::vector<ArmyList> leaders =
      in_stage(0.6, [&](std::int64_t part) { return search_exploits(arena, pool, part, 6); });
  for (const ArmyList& army : suspects) {
    if (cost_of(army, pool) <= gold && !contains(leaders, army)) leaders.push_back(army);
  }
  if (leaders.empty()) return std::nullopt;
  const auto score_of = [&](const ArmyList& army, double share) {
    const auto meet = [&] {
      const std::optional<ArmyList> other = draw.army_for(gold);
      return other ? std::optional(ArmyPair{army, *other}) : std::nullopt;
    };
    return in_stage(share, [&](std::int64_t part) { return arena.mean_score(pool, part, meet); })
        .value_or(Estimate());
  };
  std::vector<double> scores;
  for (const ArmyList& army : leaders)
    scores.push_back(score_of(army, 0.12 / static_cast<double>(leaders.size())).value);
  const ArmyList& best =
      leaders[static_cast<std::size_t>(std::ranges::max_element(scores) - scores.begin())];
  const std::size_t mainstay = std::ranges::max_element(best, {}, [&](const auto& part) {
                                 return part.second * pool[part.first].price;
                               })->first;
  Exploit exploit{gold, by_kind(best, pool), score_of(best, 0.04), pool[mainstay].kind};

  // Its own copy would hold any army to a half, and tell nothing.
  std::vector<Recruit> others(pool.begin(), pool.end());
  others[mainstay].most = 0;
  const std::vector<ArmyList> counters = in_stage(0.2, [&](std::int64_t part) {
    return arena.search(pool, others, gold, part, 1, [&] { return best; });
  });
  if (counters.empty()) return exploit;
  exploit.counter = by_kind(counters.front(), pool);
  exploit.against_counter =
      in_stage(0.04, [&](std::int64_t part) {
        return arena.mean_score(pool, part, [&] { return ArmyPair{best, counters.front()}; });
      }).value_or(Estimate());
  return exploit;
}

std::vector<ArmyList> suggest_limits(Arena& arena, std::span<const Recruit> pool,
                                     std::int64_t battles, std::span<UnitPrice> rows) {
  CountProbe probe(arena, pool);
  std::vector<std::size_t> suspects;
  for (std::size_t unit = 0; unit < pool.size(); ++unit) {
    const Stage stage(arena.progress(), 1, 2 * pool.size());
    const int most = probe.most_of(unit);
    rows[unit].score_by_count = probe.scores(unit, {1, (most + 2) / 3, (2 * most + 2) / 3, most},
                                             battles / 2 / std::ssize(pool));
    if (rows[unit].flaw == PriceFlaw::none && best_score_in(rows[unit]) > fair_score)
      suspects.push_back(unit);
  }
  std::ranges::stable_sort(suspects, std::greater(),
                           [&](std::size_t unit) { return best_score_in(rows[unit]); });
  suspects.resize(std::min(suspects.size(), pool.size() / 3 + 1));
  std::vector<ArmyList> massed;
  for (const std::size_t unit : suspects) {
    const Stage stage(arena.progress(), 1, 2 * suspects.size());
    std::set counts{probe.most_of(unit)};
    for (int count = 1; count < probe.most_of(unit); count += 1 + count / 4) counts.insert(count);
    rows[unit].score_by_count = probe.scores(unit, counts, battles / 2 / std::ssize(suspects));
    judge_counts(rows[unit]);
    if (best_score_in(rows[unit]) > fair_score) massed.push_back({{unit, probe.most_of(unit)}});
  }
  return massed;
}

}  // namespace sandtable::detail
