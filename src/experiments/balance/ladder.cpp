#include "experiments/balance/ladder.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "battle/battle.hpp"
#include "experiments/balance/crossing.hpp"
#include "experiments/jobs.hpp"
#include "rules/muster.hpp"

namespace sandtable::detail {
namespace {

std::optional<std::string> promoted(const Rows<Veterancy>& rows, const std::string& veterancy,
                                    int tiers) {
  if (tiers == 0) return veterancy;
  const int wanted = rows.at(veterancy).tier + tiers;
  const auto found = std::ranges::find(rows.names(), wanted,
                                       [&](const std::string& name) { return rows.at(name).tier; });
  return found != rows.names().end() ? std::optional(*found) : std::nullopt;
}

bool is_measured_by(Yardstick yardstick, const EqualRating& split) {
  if (yardstick == Yardstick::veterancy) return split.own.gear == split.peers.gear;
  return yardstick == Yardstick::either || split.own.veterancy == split.peers.veterancy;
}

}  // namespace

Ladder::Ladder(const Study& study, const Rules& rules, std::vector<Build> kits, Subject subject,
               Scenario scenario, Fight fight)
    : study_(study),
      rules_(rules),
      kits_(std::move(kits)),
      subject_(std::move(subject)),
      scenario_(std::move(scenario)),
      terms_(default_terms(study)),
      fight_(std::move(fight)) {
  for (const std::string& peer : study.balance.peers) peers_.push_back({peer});
  for (Build& kit : kits_) {
    if (scenario_.shooters_skirmish && has_ranged_weapon(kit.type)) kit.stance = Stance::skirmish;
  }
  terms_.distance = scenario_.distance;
}

const Ladder::Rung* Ladder::rung(int points) {
  if (!rungs_.contains(points)) {
    const std::vector<Split> splits = splits_of(points);
    rungs_[points] = std::nullopt;
    if (!splits.empty())
      rungs_[points] = scenario_.is_crowd ? fight_battles(splits) : fight_duels(points, splits);
  }
  const std::optional<Rung>& found = rungs_[points];
  return found ? &*found : nullptr;
}

std::optional<Estimate> Ladder::score_at(int points, Yardstick yardstick) {
  const Rung* const found = rung(points);
  if (found == nullptr) return std::nullopt;
  if (yardstick == Yardstick::either) return found->score;
  Estimate sum;
  double count = 0;
  for (const EqualRating& split : found->splits) {
    if (!is_measured_by(yardstick, split)) continue;
    sum = {sum.value + split.score.value, std::hypot(sum.error, split.score.error)};
    ++count;
  }
  return count > 0 ? std::optional(Estimate{sum.value / count, sum.error / count}) : std::nullopt;
}

Worth Ladder::worth(int start, int most_steps) {
  return crossing_near(
      start, [&](int points) { return score_at(points, Yardstick::either); }, most_steps);
}

Worth Ladder::worth_in(Yardstick yardstick) {
  if (!score_at(1, yardstick)) return {};
  return crossing_near(0, [&](int points) { return score_at(points, yardstick); });
}

Interval Ladder::plausible_worth(double z) {
  const auto shifted_by = [&](double errors) {
    return crossing_near(0, [&](int points) {
      std::optional<Estimate> score = score_at(points, Yardstick::either);
      if (score) score->value += errors * score->error;
      return score;
    });
  };
  const Worth least = shifted_by(-z);
  const Worth most = shifted_by(z);
  return {least.value.value_or(least.low.value_or(-limits::stat)),
          most.value.value_or(most.high.value_or(limits::stat))};
}

std::map<int, Estimate> Ladder::scores() const {
  std::map<int, Estimate> scores;
  for (const auto& [points, rung] : rungs_) {
    if (rung) scores[points] = rung->score;
  }
  return scores;
}

std::optional<std::vector<Unit>> Ladder::muster_all(std::span<const Subject> subjects,
                                                    const EqualRating::Footing& footing) const {
  std::vector<Unit> units;
  for (Build kit : kits_) {
    kit.veterancy = footing.veterancy;
    kit.weapon_tier += footing.gear;
    kit.armor_tier += footing.gear;
    for (const Subject& subject : subjects) {
      Mustered mustered = muster(rules_, "", subject.in(kit));
      if (!mustered.broken.empty()) return std::nullopt;
      units.push_back(std::move(mustered.unit));
    }
  }
  return units;
}

// Every legal pair of a starting veterancy and a split of the points weighs the same, since
// veterancy and gear are not worth the same.
std::vector<Ladder::Split> Ladder::splits_of(int points) const {
  std::vector<Split> splits;
  for (const std::string& veterancy : study_.balance.veterancies) {
    for (int gear = 0; gear <= std::min(std::abs(points), limits::gear_tiers); ++gear) {
      const auto rank = promoted(rules_.d20.veterancy, veterancy, std::abs(points) - gear);
      if (!rank) continue;
      EqualRating footings{{veterancy}, {veterancy}};
      (points < 0 ? footings.own : footings.peers) = {*rank, gear};
      auto own = muster_all({&subject_, 1}, footings.own);
      auto peers = muster_all(peers_, footings.peers);
      if (!own || !peers) continue;
      splits.push_back({footings, std::move(*own), std::move(*peers),
                        stream_of(study_, scenario_.system,
                                  fmt::format("balance/{}/{}/{}", veterancy, points, gear))});
    }
  }
  return splits;
}

Ladder::Rung Ladder::fight_duels(int points, std::span<const Split> splits) const {
  const std::size_t panel = splits.front().peers.size();
  const std::size_t duels_a_kit = splits.size() * panel;
  const std::vector<Odds> odds = fight_(kits_.size() * duels_a_kit, [&](std::size_t duel) {
    const std::size_t kit = duel / duels_a_kit;
    const Split& split = splits[duel % duels_a_kit / panel];
    OpenJob open = duel_job(scenario_.system, rules_, split.own[kit], split.peers[duel % panel],
                            terms_, substream(split.stream, kit * panel + duel % panel));
    if (precedents_ != nullptr) open.precedent = &(*precedents_)[{points, duel}];
    return open;
  });
  Rung rung{mean_score(odds)};
  for (std::size_t kit = 0; kit < kits_.size(); ++kit) {
    rung.kit_scores.push_back(
        mean_score(std::span(odds).subspan(kit * duels_a_kit, duels_a_kit)).value);
  }
  std::vector<std::vector<Odds>> by_split(splits.size());
  for (std::size_t duel = 0; duel < odds.size(); ++duel)
    by_split[duel % duels_a_kit / panel].push_back(odds[duel]);
  for (std::size_t i = 0; i < splits.size(); ++i)
    rung.splits.emplace_back(splits[i].footings).score = mean_score(by_split[i]);
  return rung;
}

// Against each peer there is a battle for each kit, which all units wear, and then one of all the
// kits.
Ladder::Rung Ladder::fight_battles(std::span<const Split> splits) const {
  const std::size_t kits = kits_.size();
  const std::size_t peers = peers_.size();
  const std::size_t battles = (kits > 1 ? kits + 1 : 1) * peers;
  const std::vector<Odds> odds = fight_(splits.size() * battles, [&](std::size_t job) -> OpenJob {
    const Split& split = splits[job / battles];
    const std::size_t army = job % battles / peers;
    BySide<Force> forces;
    for (std::size_t place = 0; place < crowd_size; ++place) {
      const std::size_t kit = army < kits ? army : (job + place) % kits;
      forces[Side::a].units.push_back(&split.own[kit]);
      forces[Side::b].units.push_back(&split.peers[kit * peers + job % peers]);
    }
    return {{std::make_shared<const Battle>(scenario_.system, rules_, forces, Field(), terms_),
             substream(split.stream, job % battles)}};
  });
  Rung rung{mean_score(odds), std::vector<double>(kits)};
  for (std::size_t i = 0; i < splits.size(); ++i) {
    const std::span own = std::span(odds).subspan(i * battles, battles);
    rung.splits.emplace_back(splits[i].footings).score = mean_score(own);
    for (std::size_t kit = 0; kit < kits; ++kit)
      rung.kit_scores[kit] +=
          mean_score(own.subspan(kit * peers, peers)).value / static_cast<double>(splits.size());
  }
  return rung;
}

}  // namespace sandtable::detail
