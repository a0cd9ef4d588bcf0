#include "experiments/run/aims.hpp"

#include <algorithm>
#include <cmath>

#include "experiments/jobs.hpp"
#include "rules/systems.hpp"

namespace sandtable::detail {
namespace {

Aims::Fight fight_of(const Distribution& result) {
  const Bin& shortest = result.rounds.front();
  const double decided_at_once = shortest.value == 1 ? result.chance(shortest.weight) : 0;
  return {
      odds_of(result), mean(result, result.rounds),
      decided_at_once - (result.rounds.back().value == 1 ? result.chance(Outcome::stalemate) : 0),
      result.chance(result.sides[Side::a].fates[Fate::shattered] +
                    result.sides[Side::b].fates[Fate::shattered])};
}

double score_of(Side side, Location own, Location enemy, const Aims& aims) {
  return side == Side::a ? score(aims.table[own][enemy].odds)
                         : 1 - score(aims.table[enemy][own].odds);
}

double least_score_of(Side side, Location own, const Aims& aims) {
  double least = 1;
  for (const Location enemy : every<Location>())
    least = std::min(least, score_of(side, own, enemy, aims));
  return least;
}

/// Two sampled scores count as equal within the noise of their difference.
bool is_as_good(double score, double best, std::int64_t trials) {
  const double variance = score * (1 - score) + best * (1 - best);
  return best - score <=
         1e-9 + (trials > 0 ? z_95 * std::sqrt(variance / static_cast<double>(trials)) : 0);
}

}  // namespace

bool is_among_best(Side side, Location own, const Aims& aims, std::optional<Location> enemy) {
  const auto worth = [&](Location aim) {
    return enemy ? score_of(side, aim, *enemy, aims) : least_score_of(side, aim, aims);
  };
  return is_as_good(worth(own), worth((enemy ? aims.best_reply : aims.best)[side]),
                    aims.table[own][own].odds.trials);
}

std::vector<Bout> bouts_with_aims(const Study& study) {
  std::vector<Bout> bouts = bouts_of(study);
  std::erase_if(bouts, [&](Bout bout) {
    return !facts_of(bout.system).is_for_fighters || !study.rules.personal.hit_locations;
  });
  return bouts;
}

Aims weigh_aims(const Study& study, std::size_t matchup, OddsFinder& finder) {
  const Matchup& meeting = study.matchups[matchup];
  const BySide<Fighter> declared{{study.fighters[meeting.a], study.fighters[meeting.b]}};
  auto [a, b] = declared.values;
  Rules rules{.max_rounds = study.rules.max_rounds, .personal = study.rules.personal};
  std::vector<Job> jobs;
  const Stream stream = stream_of(study, System::personal, meeting.name);
  for (const Location a_aim : every<Location>()) {
    for (const Location b_aim : every<Location>()) {
      a.aim = a_aim;
      b.aim = b_aim;
      jobs.push_back({personal::make_duel(rules, a, b, meeting.terms.first), stream});
    }
  }
  rules.personal.hit_locations = false;
  jobs.push_back({personal::make_duel(rules, a, b, meeting.terms.first), stream});

  const std::vector<Distribution> results = finder.fight(jobs, study.trials);
  Aims aims{matchup, {}, fight_of(results.back())};
  auto result = results.begin();
  for (auto& row : aims.table.values) {
    for (Aims::Fight& fight : row.values) fight = fight_of(*result++);
  }
  for (const Side side : every<Side>()) {
    aims.best[side] = std::ranges::max(
        every<Location>(), {}, [&](Location own) { return least_score_of(side, own, aims); });
    aims.best_reply[side] = std::ranges::max(every<Location>(), {}, [&](Location own) {
      return score_of(side, own, declared[enemy_of(side)].aim, aims);
    });
  }
  return aims;
}

}  // namespace sandtable::detail
