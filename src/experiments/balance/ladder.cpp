#include "experiments/balance/ladder.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "analysis/logistic.hpp"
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

bool is_even(Estimate score) {
  return std::abs(score.value - 0.5) <= 3 * score.error + score_rounding;
}

}  // namespace

Ladder::Ladder(const Study& study, const Rules& rules, std::vector<Build> kits,
               std::string ancestry, Scenario scenario, Fight fight)
    : study_(study),
      rules_(rules),
      kits_(std::move(kits)),
      ancestry_(std::move(ancestry)),
      scenario_(std::move(scenario)),
      fight_(std::move(fight)) {
  for (Build& kit : kits_) {
    if (scenario_.shooters_skirmish && has_ranged_weapon(kit.type)) kit.stance = Stance::skirmish;
  }
}

const Ladder::Rung* Ladder::rung(int points) {
  if (!rungs_.contains(points)) rungs_[points] = fight_rung(points);
  const std::optional<Rung>& found = rungs_[points];
  return found ? &*found : nullptr;
}

Worth Ladder::worth(int start, int most_steps, double z) {
  const Rung* here = rung(start);
  if (here == nullptr) return {};

  const bool is_ahead = here->score.value > 0.5;
  const int step = is_ahead ? 1 : -1;
  int points = start;
  for (; std::abs(points - start) < most_steps; points += step) {
    const Rung* next = rung(points + step);
    if (next == nullptr) break;
    // Where fights end in stalemate the score stays at a half, and points change nothing.
    if (is_even(here->score) && is_even(next->score)) return {points, points, points};
    if ((next->score.value > 0.5) != is_ahead) {
      return is_ahead ? worth_between(points, here->score, next->score, z)
                      : worth_between(points - 1, next->score, here->score, z);
    }
    here = next;
  }
  return is_ahead ? Worth{.low = points} : Worth{.high = points};
}

std::map<int, Estimate> Ladder::scores() const {
  std::map<int, Estimate> scores;
  for (const auto& [points, rung] : rungs_) {
    if (rung) scores[points] = rung->score;
  }
  return scores;
}

std::optional<std::vector<Unit>> Ladder::muster_all(std::span<const std::string> ancestries,
                                                    const std::string& veterancy,
                                                    Boost boost) const {
  const std::optional<std::string> rank =
      promoted(rules_.d20.veterancy, veterancy, boost.veterancy);
  if (!rank) return std::nullopt;
  std::vector<Unit> units;
  for (Build build : kits_) {
    build.veterancy = *rank;
    build.weapon_tier += boost.gear;
    build.armor_tier += boost.gear;
    for (const std::string& ancestry : ancestries) {
      build.ancestry = ancestry;
      Mustered mustered = muster(rules_, "", build);
      if (!mustered.broken.empty()) return std::nullopt;
      units.push_back(std::move(mustered.unit));
    }
  }
  return units;
}

// Every legal pair of a starting veterancy and a split of the points weighs the same, since
// veterancy and gear are not worth the same.
std::optional<Ladder::Rung> Ladder::fight_rung(int points) const {
  struct Split {
    std::vector<Unit> candidates, peers;
    Stream stream;
  };
  std::vector<Split> splits;
  for (const std::string& veterancy : study_.balance.veterancies) {
    for (int gear = 0; gear <= std::min(std::abs(points), limits::gear_tiers); ++gear) {
      const Boost boost{std::abs(points) - gear, gear};
      auto candidates = muster_all({&ancestry_, 1}, veterancy, points < 0 ? boost : Boost{});
      auto peers = muster_all(study_.balance.peers, veterancy, points > 0 ? boost : Boost{});
      if (!candidates || !peers) continue;
      splits.push_back({std::move(*candidates), std::move(*peers),
                        stream_of(study_, System::d20,
                                  fmt::format("balance/{}/{}/{}", veterancy, points, gear))});
    }
  }
  if (splits.empty()) return std::nullopt;

  Terms terms = default_terms(rules_);
  terms.play = study_.play;
  terms.distance = scenario_.distance;
  const std::size_t panel = splits.front().peers.size();
  const std::size_t duels_a_kit = splits.size() * panel;
  const std::vector<Odds> odds = fight_(kits_.size() * duels_a_kit, [&](std::size_t duel) {
    const std::size_t kit = duel / duels_a_kit;
    const Split& split = splits[duel % duels_a_kit / panel];
    OpenJob open = duel_job(System::d20, rules_, split.candidates[kit], split.peers[duel % panel],
                            terms, substream(split.stream, kit * panel + duel % panel));
    if (precedents_ != nullptr) open.precedent = &(*precedents_)[{points, duel}];
    return open;
  });
  Rung rung{mean_score(odds)};
  for (std::size_t kit = 0; kit < kits_.size(); ++kit) {
    rung.kit_scores.push_back(
        mean_score(std::span(odds).subspan(kit * duels_a_kit, duels_a_kit)).value);
  }
  return rung;
}

}  // namespace sandtable::detail
