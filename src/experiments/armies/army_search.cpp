#include "experiments/armies/army_search.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <utility>

#include "analysis/losses.hpp"
#include "analysis/target.hpp"
#include "base/contains.hpp"
#include "experiments/jobs.hpp"
#include "experiments/plans/rehearsals.hpp"

namespace sandtable::detail {
namespace {

/// How many battles an army has fought in all, at each depth.
constexpr std::array<std::int64_t, 5> trials_by_depth{16, 64, 256, 1'024, 4'096};

// Shares of the search's battles. The rest settle the leaders.
constexpr double for_openings = 0.25;
constexpr double for_generations = 0.62;
constexpr int generations = 10;

constexpr std::size_t mixes_at_a_time = 24;
constexpr std::size_t most_random_mixes = 240;
constexpr std::size_t kinds_of_parent = 8;
constexpr int most_barren_draws = 200;

/// Where one side always wins, losses still tell which army is nearer.
constexpr double share_of_losses = 0.02;
/// Of two armies that do as well, the plainer is wanted.
constexpr double price_of_a_recruit = 0.002;
/// So that armies of other kinds get their share of the battles.
constexpr double price_of_a_like_rival = 0.008;

using Kinds = std::set<std::size_t>;

/// What is known of one army.
struct Record {
  const ArmyList* list = nullptr;
  Kinds kinds;
  double weight = 1;
  std::size_t depths = 0;
  double score = 0;  ///< The opponent's mean, as is the next.
  double merit = 0;
  double stalemates = 0;

  [[nodiscard]] std::int64_t trials() const {
    return depths > 0 ? trials_by_depth.at(depths - 1) : 0;
  }
  [[nodiscard]] std::int64_t next_trials() const { return trials_by_depth.at(depths) - trials(); }
  [[nodiscard]] double next_cost() const { return weight * static_cast<double>(next_trials()); }
  [[nodiscard]] double error() const {
    const auto count = static_cast<double>(trials());
    return std::sqrt((score * (1 - score) + 1 / count) / count);
  }
};

using Records = std::vector<Record*>;

class ArmySearch {
 public:
  ArmySearch(const Battleground& ground, const ArmyWanted& wanted, OddsFinder& finder, double share)
      : ground_(ground),
        wanted_(wanted),
        finder_(finder),
        battles_(static_cast<double>(wanted.battles)),
        share_(share),
        most_units_(ground.room_for(wanted.opponent, *wanted.pool.front().unit)),
        stream_(stream_of(ground.study(), ground.system(), wanted.dice)),
        recruiter_(wanted.pool, wanted.budget, most_units_, !wanted.score,
                   stream_.seed ^ stream_.label) {}

  std::vector<ArmyList> run() {
    open();
    if (fought_.empty()) return {};
    std::array<double, trials_by_depth.size()> credits{};
    for (int generation = 0; generation < generations; ++generation) {
      for (double& credit : credits)
        credit += for_generations * battles_ / generations / credits.size();
      for (std::size_t depth = 0; depth < credits.size(); ++depth) {
        const Records due = depth == 0 ? offspring(credits.front()) : most_promising(depth);
        // What a depth has no use for goes to the next.
        if (spend(credits.at(depth), due) && depth + 1 < credits.size())
          credits.at(depth + 1) += std::exchange(credits.at(depth), 0);
      }
    }
    settle();
    finder_.runner().advance(share_ * std::max(0.0, 1 - spent_ / battles_));
    std::vector<ArmyList> best;
    for (const Record* record : leaders(wanted_.count)) best.push_back(*record->list);
    return best;
  }

 private:
  /// How far the army is from what is wanted.
  [[nodiscard]] double miss_of(const Record& record) const {
    return (wanted_.score ? miss_of_target(*wanted_.score, record.merit, record.stalemates)
                          : record.merit) +
           price_of_a_recruit * static_cast<double>(record.list->size());
  }

  /// The best of each of the `count` best kinds, allowing for luck.
  [[nodiscard]] Records leaders(std::size_t count) const {
    Records ranked = fought_;
    std::ranges::stable_sort(ranked, {},
                             [&](const Record* r) { return miss_of(*r) + 1.5 * r->error(); });
    Records best;
    std::set<Kinds> seen;
    for (Record* record : ranked) {
      if (best.size() < count && seen.insert(record->kinds).second) best.push_back(record);
    }
    return best;
  }

  [[nodiscard]] BySide<Force> forces_of(const ArmyList& list) const {
    return ground_.forces(wanted_.opponent, wanted_.muster(list));
  }

  /// Null if the army cannot be fielded.
  Record* record_of(const ArmyList& list) {
    const auto [place, is_new] = records_.try_emplace(list);
    Record& record = place->second;
    if (is_new && !list.empty() && ground_.matchup_for(forces_of(list))) {
      record.list = &place->first;
      for (const auto& [recruit, count] : list) record.kinds.insert(wanted_.pool[recruit].kind);
      record.weight = weight_of_battle(forces_of(list));
    }
    return record.list != nullptr ? &record : nullptr;
  }

  /// Takes each of them, which are all at one depth, to the next.
  void deepen(const Records& due) {
    if (due.empty()) return;
    const std::int64_t trials = due.front()->next_trials();
    const Stream stream = search_dice_of(stream_, due.front()->depths);
    const Side side = ground_.opponents_side();
    const double before = std::min(spent_, battles_);
    auto next = due.begin();
    finder_.try_out(
        due.size(),
        [&](std::size_t i) {
          return Job{ground_.battle_of(forces_of(*due[i]->list)), stream};
        },
        {Method::sample, trials},
        [&](const Distribution& result) {
          Record& record = **next++;
          const double lead =
              mean_share_lost(result, enemy_of(side)) - mean_share_lost(result, side);
          const double own = seen_by(side, score(odds_of(result)));
          spent_ += record.next_cost();
          if (record.depths++ == 0) fought_.push_back(&record);
          const double part = static_cast<double>(trials) / static_cast<double>(record.trials());
          record.score = std::lerp(record.score, own, part);
          record.stalemates = std::lerp(record.stalemates, result.chance(Outcome::stalemate), part);
          record.merit = std::lerp(record.merit, own + share_of_losses * lead, part);
        });
    finder_.runner().advance(share_ * (std::min(spent_, battles_) - before) / battles_);
  }

  /// Deepens the first of them, as far as the credit goes. True if that is all of them.
  bool spend(double& credit, const Records& wanted) {
    Records due;
    for (Record* record : wanted) {
      if (record->next_cost() > credit) break;
      credit -= record->next_cost();
      due.push_back(record);
    }
    deepen(due);
    return due.size() == wanted.size();
  }

  /// Fights those that are new, and gives each one's record.
  Records try_all(const std::vector<ArmyList>& lists) {
    Records all;
    Records due;
    for (const ArmyList& list : lists) {
      Record* const record = all.emplace_back(record_of(list));
      if (record != nullptr && record->depths == 0 && !contains(due, record)) due.push_back(record);
    }
    deepen(due);
    return all;
  }

  /// Finds about how large an army of each mix should be, by doubling and then halving.
  void size_up(const std::vector<Recruiter::Mix>& mixes) {
    struct Bracket {
      const Recruiter::Mix* mix;
      int weak;    // The largest size known to be too weak.
      int strong;  // The smallest known to be too strong.
      int tried;
    };
    std::vector<Bracket> open;
    const auto usual = static_cast<int>(wanted_.opponent.units.size());
    for (const Recruiter::Mix& mix : mixes)
      open.push_back(
          {&mix, -1, most_units_ + 1, wanted_.score ? std::min(usual, most_units_) : most_units_});
    while (!open.empty() && (fought_.empty() || spent_ < for_openings * battles_)) {
      std::vector<ArmyList> lists;
      for (const Bracket& bracket : open)
        lists.push_back(recruiter_.raise(*bracket.mix, bracket.tried));
      const Records records = try_all(lists);
      if (!wanted_.score) return;
      for (std::size_t i = 0; i < open.size(); ++i) {
        auto& [mix, weak, strong, tried] = open[i];
        const bool is_weak = records[i] == nullptr || records[i]->score > *wanted_.score;
        (is_weak ? weak : strong) = tried;
        tried = std::min(2 * tried + 1, (weak + strong + 1) / 2);
      }
      std::erase_if(open,
                    [](const Bracket& bracket) { return bracket.strong - bracket.weak <= 1; });
    }
  }

  /// Armies of one recruit, for as many as there is time for, and then of a few.
  void open() {
    const auto go_through = [&](std::size_t count, double share, const auto& mix_for) {
      for (std::size_t next = 0; next < count && spent_ < share * battles_;) {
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
  Records offspring(double credit) {
    const Records parents = leaders(kinds_of_parent);
    const auto parent = [&] {
      const std::size_t drawn = recruiter_.random_below(parents.size());
      return *parents[std::min(drawn, recruiter_.random_below(parents.size()))]->list;
    };
    Records young;
    for (int barren = 0; credit >= 0 && barren < most_barren_draws; ++barren) {
      const ArmyList other = parent();
      Record* const record = record_of(recruiter_.vary(parent(), other));
      if (record == nullptr || record->depths > 0 || contains(young, record)) continue;
      young.push_back(record);
      credit -= record->next_cost();
      barren = 0;
    }
    return young;
  }

  /// Those short of this depth by one that may yet be among the leaders, the likeliest first.
  [[nodiscard]] Records most_promising(std::size_t depth) const {
    const Record& last = *leaders(wanted_.count).back();
    std::map<Kinds, int> rivals;
    Records hopefuls;
    for (Record* record : fought_) {
      if (record->depths > depth) ++rivals[record->kinds];
      if (record->depths == depth &&
          miss_of(*record) - 2.5 * record->error() <= miss_of(last) + last.error())
        hopefuls.push_back(record);
    }
    std::ranges::stable_sort(hopefuls, {}, [&](const Record* record) {
      return miss_of(*record) + price_of_a_like_rival * std::min(2, rivals[record->kinds]);
    });
    return hopefuls;
  }

  /// Fights the least known of the leaders again, until all are well known or the battles are
  /// spent.
  void settle() {
    for (;;) {
      Record* const record = std::ranges::min(leaders(wanted_.count), {}, &Record::depths);
      if (record->depths == trials_by_depth.size() || spent_ + record->next_cost() > battles_)
        return;
      deepen({record});
    }
  }

  const Battleground& ground_;
  const ArmyWanted& wanted_;
  OddsFinder& finder_;
  double battles_;
  double share_;
  int most_units_;
  Stream stream_;
  Recruiter recruiter_;
  std::map<ArmyList, Record> records_;
  Records fought_;
  double spent_ = 0;
};

}  // namespace

Force ArmyWanted::muster(const ArmyList& list) const {
  Force force = pattern;
  for (const auto& [recruit, copies] : list)
    force.units.insert(force.units.end(), static_cast<std::size_t>(copies), pool[recruit].unit);
  return force;
}

std::vector<ArmyList> search_armies(const Battleground& ground, const ArmyWanted& wanted,
                                    OddsFinder& finder, double share) {
  return ArmySearch(ground, wanted, finder, share).run();
}

}  // namespace sandtable::detail
