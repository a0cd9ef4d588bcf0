#include "experiments/balance/us3d6_standing.hpp"

#include <algorithm>
#include <cmath>

#include "experiments/balance/crossing.hpp"
#include "experiments/jobs.hpp"
#include "rules/effects/coded.hpp"
#include "study/contenders.hpp"

namespace sandtable::detail {
namespace {

constexpr std::int64_t duels_a_step = 1'000'000;
constexpr int most_steps = limits::stat;

using Adjust = std::function<void(Unit& own, Unit& human)>;

/// The subject's mean score against a human of the same kit and veterancy.
Estimate against_humans(const Judge& judge, const Subject& subject, const Adjust& adjust) {
  const Study& study = judge.study();
  std::vector<Unit> own = judge.in_every_kit(subject);
  std::vector<Unit> humans = judge.in_every_kit({Build().ancestry});
  for (std::size_t i = 0; i < own.size(); ++i) adjust(own[i], humans[i]);
  const Stream stream = stream_of(study, System::us3d6, "balance/humans");
  const auto make_job = [&](std::size_t i) {
    return duel_job(System::us3d6, study.rules, own[i], humans[i], default_terms(study),
                    substream(stream, i));
  };
  const Stage stage(judge.finder().progress(), Stage::unforeseen);
  return mean_score(judge.finder().odds(own.size(), make_job, duels_a_step / std::ssize(own) + 1));
}

Worth times(Worth worth, int factor) {
  for (std::optional<double>* const part : {&worth.value, &worth.low, &worth.high}) {
    if (*part) **part *= factor;
  }
  return worth;
}

/// The troops of the one side at which the score is a half. They count in whole points of Unit
/// Strength, so that is the step.
Worth troops_to_match(const Judge& judge, const Subject& subject, bool of_humans) {
  const Rules& rules = judge.study().rules;
  const int step = rules.us3d6.strength.troops_per_point;
  const auto raise = [&](Unit& unit, int troops) {
    unit.build.troops = std::max(1, troops);
    unit = build_unit(rules, unit.name, unit.build);
  };
  const int most = std::min(most_steps, limits::troops / step);
  const Worth steps = crossing_within(0, humans_compared / step, most, [&](int points) {
    const Estimate score = against_humans(judge, subject, [&](Unit& own, Unit& human) {
      raise(human, of_humans ? points * step : humans_compared);
      if (!of_humans) raise(own, points * step);
    });
    return of_humans ? score : Estimate{1 - score.value, score.error};
  });
  return times(steps, step);
}

}  // namespace

Worth effects_in_unit_strength(const Judge& judge, const Subject& subject) {
  const auto counts = [](const Effect& effect) { return belongs_to(System::us3d6, effect); };
  if (std::ranges::none_of(judge.in_every_kit(subject).front().effects, counts)) return {0, 0, 0};
  return crossing_within(-most_steps, 0, most_steps, [&](int points) {
    return against_humans(judge, subject, [&](Unit& own, Unit& human) {
      human.unit_strength = own.unit_strength;
      int& raised = (points > 0 ? human : own).unit_strength;
      raised = std::min(limits::health, raised + std::abs(points));
    });
  });
}

std::optional<Decimal> level_for(const Judge& judge, const Rules& rules,
                                 const std::string& ancestry) {
  const Subject subject{ancestry};
  const Scenario scenario = judge.deciding_for(subject, System::us3d6);
  const Ancestry& row = rules.ancestries.at(ancestry);
  Rules changed = rules;
  const auto is_fair = [&] {
    return judged_in_3d6(judge, changed, ancestry).verdict == Verdict::fair;
  };
  if (is_fair()) return std::nullopt;

  const auto start = static_cast<int>(row.level.floor());
  const Worth even = crossing_within(-limits::stat, start, limits::stat, [&](int level) {
    changed.ancestries[ancestry].level = level;
    Ladder ladder = judge.ladder(changed, subject, scenario, Accuracy::medium);
    const Ladder::Rung* const rung = ladder.rung(row.tier);
    return rung != nullptr ? Estimate{1 - rung->score.value, rung->score.error} : Estimate{1};
  });
  if (!even.value) return std::nullopt;
  const Decimal level = changed.ancestries[ancestry].level = std::lround(*even.value);
  return is_fair() ? std::optional(level) : std::nullopt;
}

Us3d6Standing judged_in_3d6(const Judge& judge, const Rules& rules, const std::string& ancestry) {
  const Worth worth =
      judge.judge(rules, {ancestry}, judge.deciding_for({ancestry}, System::us3d6)).worth();
  return {worth, verdict_on(worth, rules.ancestries.at(ancestry).tier,
                            tolerance_in(judge.study(), System::us3d6))};
}

Us3d6Standing standing_in_3d6(const Judge& judge, const std::string& ancestry) {
  const Rules& rules = judge.study().rules;
  Us3d6Standing standing = judged_in_3d6(judge, rules, ancestry);
  standing.even_troops = troops_to_match(judge, {ancestry}, false);
  standing.humans_matched = troops_to_match(judge, {ancestry}, true);
  standing.effects = effects_in_unit_strength(judge, {ancestry});
  if (standing.verdict != Verdict::fair)
    standing.suggested_level = level_for(judge, rules, ancestry);
  return standing;
}

}  // namespace sandtable::detail
