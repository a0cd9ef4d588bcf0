#include "experiments/plans/rehearsals.hpp"

#include <algorithm>

#include "analysis/losses.hpp"
#include "battle/battle.hpp"
#include "experiments/jobs.hpp"

namespace sandtable::detail {

Rehearsals::Rehearsals(const Study& study, System system, const Matchup& matchup,
                       OddsFinder& finder)
    : study_(study), system_(system), matchup_(matchup), finder_(finder) {}

void Rehearsals::deepen(std::span<const Pair> pairs, std::size_t depth) {
  for (std::size_t next = 0; next <= depth; ++next) {
    std::vector<Pair> due;
    std::vector<Record*> records;
    for (const Pair& pair : pairs) {
      Record& record = records_[{pair[Side::a], pair[Side::b]}];
      if (record.depths != next) continue;
      ++record.depths;
      due.push_back(pair);
      records.push_back(&record);
    }
    const std::int64_t trials =
        trials_by_depth.at(next) - (next > 0 ? trials_by_depth.at(next - 1) : 0);
    for (std::size_t i = 0; const Result& result : fight(due, trials, next)) {
      Result& sum = records[i++]->sum;
      sum = {sum.score + result.score * static_cast<double>(trials),
             sum.merit + result.merit * static_cast<double>(trials)};
    }
  }
}

Rehearsals::Result Rehearsals::result_of(const Pair& pair) const {
  const Record& record = records_.at({pair[Side::a], pair[Side::b]});
  const auto trials = static_cast<double>(trials_by_depth.at(record.depths - 1));
  return {record.sum.score / trials, record.sum.merit / trials};
}

std::vector<Rehearsals::Result> Rehearsals::fight_afresh(std::span<const Pair> pairs,
                                                         std::int64_t trials,
                                                         std::uint64_t occasion) {
  return fight(pairs, trials, trials_by_depth.size() + occasion);
}

std::vector<Rehearsals::Result> Rehearsals::fight(std::span<const Pair> pairs, std::int64_t trials,
                                                  std::uint64_t dice) {
  const Stream stream = search_dice_of(stream_of(study_, system_, matchup_.name), dice);
  const auto make_job = [&](std::size_t i) -> Job {
    BySide<Force> forces =
        forces_in(study_, matchup_, BySide<SidePlan>{{{{pairs[i][Side::a]}, {pairs[i][Side::b]}}}});
    for (Force& force : forces.values) force.has_general = false;
    return {battle_of(study_, system_, matchup_, forces), stream};
  };
  std::vector<Result> results;
  finder_.try_out(pairs.size(), make_job, {Method::sample, trials},
                  [&](const Distribution& result) {
                    const double a_score = score(odds_of(result));
                    results.push_back({a_score, merit_of(a_score, mean_share_lost(result, Side::a),
                                                         mean_share_lost(result, Side::b))});
                  });
  battles_ += trials * std::ssize(pairs);
  return results;
}

}  // namespace sandtable::detail
