#include "sandtable/experiments/audit.hpp"

#include <algorithm>

#include "analysis/measurement.hpp"
#include "analysis/rating_terms.hpp"
#include "experiments/audit/build_sample.hpp"
#include "experiments/jobs.hpp"
#include "study/contenders.hpp"

namespace sandtable {
namespace {

using namespace detail;

// The sample is split into pools, and each build meets the rest of its own. That gives independent
// groups for the intervals and the test, and whole triangles in which to look for cycles.
constexpr std::size_t pool_size = 40;
constexpr std::size_t contests_a_pool = pool_size * (pool_size - 1) / 2;
constexpr std::int64_t usual_trials = 1024;
constexpr double beats = 0.6;
constexpr double clearly_beats = 0.75;
constexpr std::size_t most_listed = 100;

std::vector<Contest> contests_of(std::size_t pools) {
  std::vector<Contest> contests;
  for (std::size_t a = 0; a < pools * pool_size; ++a) {
    for (std::size_t b = a + 1; b % pool_size != 0; ++b)
      contests.push_back({a, b, 0, a / pool_size});
  }
  return contests;
}

void add_cycles(std::span<const Contest> pool, double least, std::vector<CounterCycle>& cycles) {
  const std::size_t first = pool.front().a;
  std::array<std::array<double, pool_size>, pool_size> score{};
  for (const Contest& contest : pool) {
    score[contest.a - first][contest.b - first] = contest.score;
    score[contest.b - first][contest.a - first] = 1 - contest.score;
  }
  for (std::size_t a = 0; a < pool_size; ++a) {
    for (std::size_t b = a + 1; b < pool_size; ++b) {
      for (std::size_t c = a + 1; c < pool_size; ++c) {
        const std::array scores{score[a][b], score[b][c], score[c][a]};
        if (std::ranges::min(scores) >= least)
          cycles.push_back({{first + a, first + b, first + c}, scores});
      }
    }
  }
}

/// Keeps the `most_listed` with the highest `size`, in order, and returns how many there were.
template <class Item, class Size>
std::size_t keep_largest(std::vector<Item>& items, Size size) {
  const std::size_t found = items.size();
  std::ranges::stable_sort(items, std::greater(), size);
  items.resize(std::min(found, most_listed));
  return found;
}

void add_disagreements(std::span<const Contest> in_d20, std::span<const Contest> in_3d6,
                       AuditResult& audit) {
  for (std::size_t i = 0; i < std::min(in_d20.size(), in_3d6.size()); ++i) {
    const auto [a, b, d20, pool] = in_d20[i];
    const double us3d6 = in_3d6[i].score;
    if (std::min(d20, 1 - us3d6) >= clearly_beats)
      audit.disagreements.push_back({a, b, d20, us3d6});
    if (std::min(1 - d20, us3d6) >= clearly_beats)
      audit.disagreements.push_back({b, a, 1 - d20, 1 - us3d6});
  }
  audit.disagreements_found = keep_largest(
      audit.disagreements, [](const Disagreement& d) { return d.d20_score - d.us3d6_score; });
}

}  // namespace

AuditResult audit_ratings(const Study& study, const Options& options) {
  const std::size_t pools = static_cast<std::size_t>(std::max(study.audit.builds, 0)) / pool_size;
  if (pools < 4) throw InputError("audit.builds is too few to fit and to test");
  const std::size_t fitted_pools = pools - pools / 4;
  OddsFinder finder(options.machine, options.effort, Method::sample);
  AuditResult audit{sample_builds(study, pools * pool_size), fitted_pools * pool_size,
                    pools * contests_a_pool};

  ByEnum<System, std::vector<Contest>> contests_in;
  for (const System system : unit_systems(study)) {
    std::vector<Contest>& contests = contests_in[system] = contests_of(pools);
    const Stream stream = stream_of(study, system, "audit");
    const auto make_job = [&](std::size_t i) {
      return duel_job(system, study.rules, audit.builds[contests[i].a], audit.builds[contests[i].b],
                      default_terms(study), substream(stream, i));
    };
    const Stage stage(finder.progress(), 1, unit_systems(study).size());
    const std::vector<Odds> odds = finder.odds(contests.size(), make_job, usual_trials);
    for (std::size_t i = 0; i < contests.size(); ++i) contests[i].score = score(odds[i]);

    const std::span<const Contest> all = contests;
    const std::size_t fitted = fitted_pools * contests_a_pool;
    SystemAudit& result = audit.systems.emplace_back(
        weigh_terms(study, system, audit.builds, all.first(fitted), all.subspan(fitted)));
    const double beyond_doubt = plausible_share(0.5, finder.work().fewest_trials).high;
    for (std::size_t pool = 0; pool < pools; ++pool)
      add_cycles(all.subspan(pool * contests_a_pool, contests_a_pool),
                 std::max(beats, beyond_doubt), result.cycles);
    result.cycles_found = keep_largest(
        result.cycles, [](const CounterCycle& cycle) { return std::ranges::min(cycle.scores); });
  }
  add_disagreements(contests_in[System::d20], contests_in[System::us3d6], audit);
  audit.work = finder.work();
  return audit;
}

}  // namespace sandtable
