#include "experiments/prices/arena.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "base/text.hpp"
#include "experiments/jobs.hpp"
#include "experiments/search_battles.hpp"

namespace sandtable::detail {

namespace {

constexpr std::int64_t pairs_at_a_time = 512;

}  // namespace

Arena::Arena(const Study& study, System system, const PriceSettings& settings,
             const std::string& dice, OddsFinder& finder)
    : settings_(settings), finder_(finder), stream_(stream_of(study, system, dice)) {
  std::vector<std::optional<std::size_t>> matchups(settings.matchups.begin(),
                                                   settings.matchups.end());
  if (matchups.empty()) matchups.emplace_back();
  for (const std::optional<std::size_t> matchup : matchups) {
    const Battleground ground(study, system, matchup, std::nullopt);
    if (settings.settings.empty()) grounds_.push_back(ground);
    for (const std::string& setting : settings.settings)
      grounds_.emplace_back(ground).add_setting(setting);
    names_.resize(grounds_.size(), matchup ? study.matchups[*matchup].name : "");
  }
}

ArmyDraw Arena::new_draw(std::span<const Recruit> pool, std::size_t on_offer) {
  return {pool, on_offer, settings_, new_seed()};
}

void Arena::fight(std::span<const Recruit> pool, std::int64_t battles, std::int64_t trials,
                  const Draw& draw, const std::function<void(const Fought&)>& take) {
  struct Meeting {
    ArmyPair armies;
    const Battleground* ground;
    Side first_side;
    BySide<Force> forces;
    Stream dice;
  };
  const std::int64_t pairs = (battles + trials - 1) / trials;
  for (std::int64_t done = 0; done < pairs; done += pairs_at_a_time) {
    const std::int64_t lot = std::min(pairs_at_a_time, pairs - done);
    const Stage stage(progress(), static_cast<double>(lot) / static_cast<double>(pairs));
    std::vector<Meeting> meetings;
    std::vector<int> more_unfit(grounds_.size());
    for (std::int64_t i = 0; i < lot; ++i) {
      std::optional<ArmyPair> armies = draw();
      if (!armies) continue;
      const std::uint64_t number = pairs_++;
      const Battleground& ground = grounds_[number / 2 % grounds_.size()];
      BySide<Force> forces =
          ground.forces(force_of(armies->first, pool), force_of(armies->second, pool));
      if (number % 2 == 1) std::swap(forces[Side::a], forces[Side::b]);
      const bool fits = ground.matchup_for(forces).has_value();
      more_unfit[number / 2 % grounds_.size()] += fits ? -1 : 1;
      if (!fits) continue;
      meetings.push_back({std::move(*armies), &ground, number % 2 == 1 ? Side::b : Side::a,
                          std::move(forces), search_dice_of(stream_, number)});
    }
    const auto worst = std::ranges::max_element(more_unfit);
    if (!std::exchange(has_checked_room_, true) && *worst > 0) {
      throw InputError(
          fmt::format("most armies of about {} do not fit on the map of {}; lower prices.size, or "
                      "name a larger map",
                      count_of(settings_.size, "unit"),
                      in_quotes(names_[static_cast<std::size_t>(worst - more_unfit.begin())])));
    }
    auto next = meetings.begin();
    finder_.try_out(
        meetings.size(),
        [&](std::size_t i) {
          return Job{meetings[i].ground->battle_of(meetings[i].forces), meetings[i].dice};
        },
        {Method::sample, trials},
        [&](const Distribution& result) {
          const Meeting& meeting = *next++;
          take({meeting.armies, seen_by(meeting.first_side, score(odds_of(result))), result,
                meeting.first_side});
        });
  }
}

std::optional<Estimate> Arena::mean_score(std::span<const Recruit> pool, std::int64_t battles,
                                          const Draw& draw) {
  constexpr std::int64_t trials = 2;
  ScoreTally tally;
  fight(pool, battles, trials, draw, [&](const Fought& fought) { tally.add(fought.score); });
  return tally.mean();
}

std::vector<ArmyList> Arena::search(std::span<const Recruit> pool,
                                    std::span<const Recruit> for_sale, Gold gold,
                                    std::int64_t battles, std::size_t count,
                                    const std::function<std::optional<ArmyList>()>& draw) {
  const auto opponents = static_cast<std::size_t>(trials_by_heat[1]);
  ArmyWanted wanted{.pool = for_sale,
                    .budget = gold,
                    .count = count,
                    .battles = battles,
                    .dice = fmt::format("prices {}", new_seed())};
  for (std::size_t tries = 0; wanted.opponents.size() < opponents; ++tries) {
    if (tries == 8 * opponents) return {};
    const Battleground& ground = grounds_[tries % grounds_.size()];
    const std::optional<ArmyList> army = draw();
    if (!army) continue;
    Force force = force_of(*army, pool);
    if (ground.matchup_for(ground.forces(force, force)))
      wanted.opponents.push_back({&ground, std::move(force)});
  }
  return search_armies(wanted, finder_);
}

std::optional<Estimate> ScoreTally::mean() const {
  if (count_ == 0) return std::nullopt;
  const double mean = sum_ / count_;
  return Estimate{mean, std::sqrt((std::max(0.0, squares_ - sum_ * mean) + 0.5)) / count_};
}

}  // namespace sandtable::detail
