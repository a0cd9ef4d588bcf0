#include "experiments/armies/army_search.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <utility>

#include "analysis/target.hpp"
#include "base/contains.hpp"
#include "experiments/jobs.hpp"
#include "experiments/search_battles.hpp"

namespace sandtable::detail {
namespace {

// Shares of the search's battles. The rest settle the leaders.
constexpr double for_openings = 0.25;
constexpr double for_generations = 0.62;
constexpr int generations = 10;

constexpr std::size_t mixes_at_a_time = 24;
constexpr std::size_t most_random_mixes = 240;
constexpr std::size_t kinds_of_parent = 8;
constexpr int most_barren_draws = 200;

/// Losses count for little, as the score is what was asked for.
constexpr double share_of_losses = 0.02;
/// Of two armies that do as well, the plainer is wanted.
constexpr double price_of_a_recruit = 0.002;
/// So that armies of other kinds get their share of the battles.
constexpr double price_of_a_like_rival = 0.008;

using Kinds = std::set<std::size_t>;

/// An army that can be fielded.
struct Entrant {
  const ArmyList* list;
  const Record* record;
  Kinds kinds;
  double weight;

  [[nodiscard]] std::size_t heats() const {
    return static_cast<std::size_t>(std::ranges::upper_bound(trials_by_heat, record->trials) -
                                    trials_by_heat.begin());
  }
  [[nodiscard]] double next_cost() const {
    return weight * static_cast<double>(trials_in_heat(heats()));
  }
};
using Entrants = std::vector<const Entrant*>;

class ArmySearch {
 public:
  ArmySearch(const ArmyWanted& wanted, OddsFinder& finder)
      : ground_(*wanted.opponents.front().ground),
        wanted_(wanted),
        progress_(finder.progress()),
        budget_(static_cast<double>(wanted.battles)),
        most_units_(ground_.room_for(wanted.opponents.front().force, *wanted.pool.front().unit)),
        stream_(stream_of(ground_.study(), ground_.system(), wanted.dice)),
        recruiter_(wanted.pool, wanted.budget, most_units_, !wanted.score,
                   stream_.seed ^ stream_.label),
        battles_(
            finder, stream_,
            [this](const ArmyList& list, std::size_t part) {
              const Opponent& opponent = wanted_.opponents[part];
              return opponent.ground->battle_of(forces_of(list, opponent));
            },
            wanted.opponents.size()) {}

  std::vector<ArmyList> run() {
    open();
    if (fought_.empty()) return {};
    for (int generation = 0;
         generation < generations && spent_ < (for_openings + for_generations) * budget_ &&
         !has_what_is_wanted();
         ++generation)
      race_a_generation();
    if (!has_what_is_wanted()) settle();
    std::vector<ArmyList> best;
    for (const Entrant* entrant : leaders(wanted_.count)) best.push_back(*entrant->list);
    return best;
  }

 private:
  /// The opponent's.
  [[nodiscard]] double score_against(const Entrant& entrant) const {
    return seen_by(ground_.opponents_side(), entrant.record->score);
  }

  /// Less than 0 by how far the army is from what is wanted.
  [[nodiscard]] Estimate fitness_of(const Entrant& entrant) const {
    const Estimate merit = entrant.record->merit(ground_.opponents_side(), share_of_losses);
    const double miss =
        wanted_.score ? miss_of_target(*wanted_.score, merit.value, entrant.record->stalemates)
                      : merit.value;
    return {-miss - price_of_a_recruit * static_cast<double>(entrant.list->size()), merit.error};
  }

  /// The best of each of the `count` best kinds, allowing for luck.
  [[nodiscard]] Entrants leaders(std::size_t count) const {
    Entrants ranked = fought_;
    std::ranges::stable_sort(ranked, std::greater(), [&](const Entrant* entrant) {
      return fitness_of(*entrant).interval(1.5).low;
    });
    Entrants best;
    std::set<Kinds> seen;
    for (const Entrant* entrant : ranked) {
      if (best.size() < count && seen.insert(entrant->kinds).second) best.push_back(entrant);
    }
    return best;
  }

  /// Whether as many kinds as are wanted, or as there can be, give the score. It fights on those
  /// that seem to.
  bool has_what_is_wanted() {
    constexpr double near_enough = 0.025;
    constexpr std::size_t enough_heats = 4;
    const std::size_t possible =
        (std::size_t{1} << std::min<std::size_t>(wanted_.pool.size(), 8)) - 1;
    const auto is_near = [&](const Entrant* entrant) {
      return wanted_.score && miss_of_target(*wanted_.score, score_against(*entrant),
                                             entrant->record->stalemates) <= near_enough;
    };
    for (;;) {
      const Entrants best = leaders(wanted_.count);
      if (best.size() < std::min(wanted_.count, possible) || !std::ranges::all_of(best, is_near))
        return false;
      const Entrant* const least_known = std::ranges::min(best, {}, &Entrant::heats);
      if (least_known->heats() >= enough_heats) return true;
      if (spent_ + least_known->next_cost() > for_generations * budget_) return false;
      play({least_known});
    }
  }

  [[nodiscard]] BySide<Force> forces_of(const ArmyList& list, const Opponent& opponent) const {
    return ground_.forces(opponent.force, wanted_.muster(list));
  }

  /// Null if the army cannot be fielded.
  const Entrant* entrant_of(const ArmyList& list) {
    const auto [place, is_new] = entrants_.try_emplace(list);
    std::optional<Entrant>& entrant = place->second;
    const auto can_meet = [&](const Opponent& opponent) {
      return opponent.ground->matchup_for(forces_of(list, opponent)).has_value();
    };
    if (is_new && !list.empty() && std::ranges::all_of(wanted_.opponents, can_meet)) {
      entrant = {&place->first,
                 &battles_[list],
                 {},
                 weight_of_battle(forces_of(list, wanted_.opponents.front()))};
      for (const auto& [recruit, count] : list) entrant->kinds.insert(wanted_.pool[recruit].kind);
    }
    return entrant ? &*entrant : nullptr;
  }

  /// Their next heat, which is the same for all.
  void play(const Entrants& due) {
    if (due.empty()) return;
    const std::size_t heat = due.front()->heats();
    std::vector<ArmyList> lists;
    double cost = 0;
    for (const Entrant* entrant : due) {
      lists.push_back(*entrant->list);
      cost += entrant->next_cost();
      if (heat == 0) fought_.push_back(entrant);
    }
    const Stage stage(progress_, cost / budget_);
    battles_.play(lists, heat);
    spent_ += cost;
  }

  /// Plays the heat of those that are due for it, the likeliest first, as far as its credit goes.
  void play_on_credit(Entrants due, std::size_t heat) {
    std::map<Kinds, int> rivals;
    for (const Entrant* entrant : fought_)
      rivals[entrant->kinds] += entrant->heats() > heat ? 1 : 0;
    std::erase_if(due, [&](const Entrant* entrant) { return entrant->heats() != heat; });
    if (heat > 0)
      std::ranges::stable_sort(due, std::greater(), [&](const Entrant* entrant) {
        return fitness_of(*entrant).value -
               price_of_a_like_rival * std::min(2, rivals[entrant->kinds]);
      });

    double& credit = credits_.at(heat);
    auto end = due.begin();
    for (; end != due.end() && (*end)->next_cost() <= credit; ++end) credit -= (*end)->next_cost();
    // What a heat has no use for goes to the next.
    if (end == due.end() && heat + 1 < credits_.size())
      credits_.at(heat + 1) += std::exchange(credit, 0);
    play({due.begin(), end});
  }

  /// New armies race all the earlier ones, whose heats so far cost nothing.
  void race_a_generation() {
    for (double& credit : credits_)
      credit += for_generations * budget_ / generations / trials_by_heat.size();
    Entrants all = offspring(credits_.front());
    all.insert(all.end(), fought_.begin(), fought_.end());
    const auto play_heat = [&](std::span<const std::size_t> field, std::size_t heat) {
      Entrants entrants;
      for (const std::size_t i : field) entrants.push_back(all[i]);
      play_on_credit(entrants, heat);
      Race::Scores scores;
      for (const Entrant* entrant : entrants)
        scores.push_back(entrant->heats() > heat ? std::optional(fitness_of(*entrant))
                                                 : std::nullopt);
      return scores;
    };
    const auto bars = [&] {
      return std::vector(all.size(), Race::surely(fitness_of(*leaders(wanted_.count).back())));
    };
    const Race race{std::vector(trials_by_heat.size(), Race::everyone), play_heat, bars};
    static_cast<void>(race.run(all.size()));  // The leaders are chosen by kind.
  }

  /// Fights those that are new, and gives each one's entrant.
  Entrants try_all(const std::vector<ArmyList>& lists) {
    Entrants all;
    Entrants due;
    for (const ArmyList& list : lists) {
      const Entrant* const entrant = all.emplace_back(entrant_of(list));
      if (entrant != nullptr && entrant->heats() == 0 && !contains(due, entrant))
        due.push_back(entrant);
    }
    play(due);
    return all;
  }

  /// How many of the mix come to the opponent's gold, or to its number if anything is free. Once
  /// a recruit has been sized alone, that says what it is worth in this fight.
  [[nodiscard]] int likely_size_of(const Recruiter::Mix& mix) const {
    const std::vector<const Unit*>& opponent = wanted_.opponents.front().force.units;
    double gold = 0;
    for (const Unit* unit : opponent) gold += static_cast<double>(unit->cost);
    double units = 0;
    double armies = 0;
    for (const auto& [recruit, count] : mix) {
      const auto price = static_cast<double>(wanted_.pool[recruit].price);
      const double by_price =
          gold > 0 && price > 0 ? gold / price : static_cast<double>(opponent.size());
      units += count;
      armies += count / (sizes_alone_.contains(recruit) ? sizes_alone_.at(recruit) : by_price);
    }
    return static_cast<int>(std::round(std::min<double>(units / armies, most_units_)));
  }

  /// Finds about how large an army of each mix should be, by longer and longer strides from the
  /// likely size, and then by halving.
  void size_up(const std::vector<Recruiter::Mix>& mixes) {
    struct Bracket {
      const Recruiter::Mix* mix;
      int weak;    // The largest size known to be too weak.
      int strong;  // The smallest known to be too strong.
      int tried;
    };
    std::vector<Bracket> open;
    for (const Recruiter::Mix& mix : mixes)
      open.push_back(
          {&mix, -1, most_units_ + 1, wanted_.score ? likely_size_of(mix) : most_units_});
    for (double stride = 0.25;
         !open.empty() && (fought_.empty() || spent_ < for_openings * budget_);
         stride = std::min(1.0, 2 * stride)) {
      std::vector<ArmyList> lists;
      for (const Bracket& bracket : open)
        lists.push_back(recruiter_.raise(*bracket.mix, bracket.tried));
      const Entrants entrants = try_all(lists);
      if (!wanted_.score) return;
      for (std::size_t i = 0; i < open.size(); ++i) {
        auto& [mix, weak, strong, tried] = open[i];
        const bool is_weak = entrants[i] == nullptr || score_against(*entrants[i]) > *wanted_.score;
        (is_weak ? weak : strong) = tried;
        if (mix->size() == 1) sizes_alone_[mix->front().first] = std::max(1, tried);
        const int step = 1 + static_cast<int>(stride * tried);
        tried = std::clamp((weak + strong + 1) / 2, tried - step, tried + step);
      }
      std::erase_if(open,
                    [](const Bracket& bracket) { return bracket.strong - bracket.weak <= 1; });
    }
  }

  /// Armies of one recruit, for as many as there is time for, and then of a few.
  void open() {
    const auto go_through = [&](std::size_t count, double share, const auto& mix_for) {
      for (std::size_t next = 0; next < count && spent_ < share * budget_;) {
        // One at first, since a few large armies may use up the whole share.
        const std::size_t end =
            std::min(count, next + std::clamp<std::size_t>(next, 1, mixes_at_a_time));
        std::vector<Recruiter::Mix> mixes;
        for (; next < end; ++next) mixes.push_back(mix_for(next));
        size_up(mixes);
      }
    };
    go_through(wanted_.pool.size(), 0.75 * for_openings, [](std::size_t recruit) {
      return Recruiter::Mix{{recruit, 1}};
    });
    go_through(most_random_mixes, for_openings,
               [&](std::size_t) { return recruiter_.random_mix(); });
  }

  /// New armies that are much like the leaders, and about as many as the credit allows.
  Entrants offspring(double credit) {
    const Entrants parents = leaders(kinds_of_parent);
    const auto parent = [&] {
      const std::size_t drawn = recruiter_.random_below(parents.size());
      return *parents[std::min(drawn, recruiter_.random_below(parents.size()))]->list;
    };
    Entrants young;
    for (int barren = 0; credit >= 0 && barren < most_barren_draws; ++barren) {
      const ArmyList other = parent();
      const Entrant* const entrant = entrant_of(recruiter_.vary(parent(), other));
      if (entrant == nullptr || entrant->heats() > 0 || contains(young, entrant)) continue;
      young.push_back(entrant);
      credit -= entrant->next_cost();
      barren = 0;
    }
    return young;
  }

  /// Fights the least known of the leaders again, until all are well known or the battles are
  /// spent.
  void settle() {
    for (;;) {
      const Entrant* const entrant = std::ranges::min(leaders(wanted_.count), {}, &Entrant::heats);
      if (entrant->heats() == trials_by_heat.size() || spent_ + entrant->next_cost() > budget_)
        return;
      play({entrant});
    }
  }

  const Battleground& ground_;
  const ArmyWanted& wanted_;
  ProgressMeter& progress_;
  double budget_;
  int most_units_;
  Stream stream_;
  Recruiter recruiter_;
  SearchBattles<ArmyList> battles_;
  std::map<ArmyList, std::optional<Entrant>> entrants_;
  Entrants fought_;
  std::map<std::size_t, double> sizes_alone_;  // By recruit.
  std::array<double, trials_by_heat.size()> credits_{};
  double spent_ = 0;
};

}  // namespace

Force force_of(const ArmyList& list, std::span<const Recruit> pool, Force pattern) {
  for (const auto& [recruit, copies] : list)
    pattern.units.insert(pattern.units.end(), static_cast<std::size_t>(copies), pool[recruit].unit);
  return pattern;
}

std::vector<ArmyList> search_armies(const ArmyWanted& wanted, OddsFinder& finder) {
  return ArmySearch(wanted, finder).run();
}

}  // namespace sandtable::detail
