#include "experiments/balance/remedies.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "base/contains.hpp"
#include "experiments/balance/fix_search.hpp"
#include "experiments/balance/us3d6_standing.hpp"
#include "experiments/prices/multiples.hpp"
#include "sandtable/study/load.hpp"
#include "study/contenders.hpp"

namespace sandtable {
namespace detail {
namespace {

constexpr int most_passes = 4;
constexpr std::size_t most_fixes_weighed = 8;
/// While each of those would open a lopsided pair.
constexpr std::size_t most_fixes_searched = 40;
/// A fix of one more point must bring the mean rival this much nearer to an even score.
constexpr double price_of_a_point = 0.015;

std::optional<Estimate> score_between(const Judge& judge, const Rules& rules, const std::string& a,
                                      const std::string& b, Accuracy accuracy) {
  const Scenario of_a = judge.deciding_for({a});
  Ladder ladder =
      judge.ladder(rules, {a}, of_a.is_crowd ? of_a : judge.deciding_for({b}), accuracy);
  ladder.meet(b);
  const Ladder::Rung* const rung =
      ladder.rung(rules.ancestries.at(a).tier - rules.ancestries.at(b).tier);
  return rung != nullptr ? std::optional(rung->score) : std::nullopt;
}

/// The study's own ancestries that were not named, which a fix must not wrong either.
std::vector<std::string> bystanders_of(const Rules& rules, const std::vector<Remedy>& remedies) {
  std::vector<std::string> names = rules.ancestries.names();
  std::erase_if(names, [&](const std::string& name) {
    return builtin_rules().ancestries.contains(name) || contains(remedies, name, &Remedy::ancestry);
  });
  names.resize(std::min(names.size(), limits::rivals));
  return names;
}

class RemedySearch {
 public:
  RemedySearch(const Judge& judge, std::span<const AncestryBalance> ancestries,
               std::optional<int> tier)
      : judge_(judge), study_(judge.study()), may_change_tier_(!tier) {
    for (const AncestryBalance& of : ancestries) {
      const int target = tier.value_or(of.tier);
      remedies_.push_back({.ancestry = of.ancestry,
                           .target_tier = target,
                           .tier = target,
                           .worth = of.deciding().worth,
                           .price = of.price});
    }
  }

  std::vector<Remedy> run() && {
    if (any_system(study_, &SystemFacts::has_tiles)) fix_in_d20();
    for (Remedy& remedy : remedies_)
      remedy.verdict = verdict_on(remedy.worth, remedy.tier, study_.balance.tolerance);
    if (any_system(study_, &SystemFacts::uses_unit_strength)) {
      for (int pass = 0; pass < most_passes; ++pass) {
        if (!level_all(true)) break;
      }
      level_all(false);
      const Rules rules = with_remedies(study_.rules, remedies_);
      for (Remedy& remedy : remedies_)
        remedy.verdict_in_3d6 = judged_in_3d6(judge_, rules, remedy.ancestry).verdict;
    }
    return std::move(remedies_);
  }

 private:
  /// How far from even the worst pair is that a fix opens; then its size, and its mean pair's gap.
  using Harm = std::pair<double, double>;

  [[nodiscard]] bool is_peer(const Remedy& remedy) const {
    return contains(study_.balance.peers, remedy.ancestry);
  }
  [[nodiscard]] bool is_fair(const Worth& worth, int tier) const {
    return verdict_on(worth, tier, study_.balance.tolerance) == Verdict::fair;
  }
  [[nodiscard]] Worth worth_now(const std::string& ancestry) const {
    const Rules rules = with_remedies(study_.rules, remedies_);
    return judge_.judge(rules, {ancestry}, judge_.deciding_for({ancestry})).worth();
  }

  void fix_in_d20() {
    // To fix a peer moves the panel, and so everyone's worth.
    for (int pass = 0; pass < most_passes; ++pass) {
      if (!fix_all(true)) break;
    }
    fix_all(false);
    const bool has_rivals = remedies_.size() + bystanders_of(study_.rules, remedies_).size() > 1;
    for (int pass = 0; pass < most_passes && has_rivals; ++pass) {
      if (!narrow_all()) break;
    }
    price_all();
  }

  void price_all() {
    Study fixed = study_;
    for (Remedy& remedy : remedies_) {
      if (remedy.chosen.points > 0) remedy.price.reset();
    }
    fixed.rules = with_remedies(study_.rules, remedies_);
    MultipleFinder multiples(fixed, judge_.kits(), judge_.finder());
    for (Remedy& remedy : remedies_) {
      if (!remedy.price) remedy.price = multiples.of_ancestry(remedy.ancestry);
    }
  }

  /// Fixes the peers, or else the others. True if it has changed any numbers.
  bool fix_all(bool peers) {
    bool has_changed = false;
    for (Remedy& remedy : remedies_) {
      if (is_peer(remedy) != peers || is_fair(remedy.worth, remedy.tier)) continue;
      const int points_before = remedy.chosen.points;
      const Stage stage(judge_.finder().progress(), 1, remedies_.size());
      fix_one(remedy);
      if (points_before + remedy.chosen.points == 0) continue;
      has_changed = true;
      if (!peers) continue;
      for (Remedy& other : remedies_) other.worth = worth_now(other.ancestry);
    }
    return has_changed;
  }

  /// Makes the peers fair in 3d6, or else the others. True if it has changed a level.
  bool level_all(bool peers) {
    bool has_changed = false;
    for (Remedy& remedy : remedies_) {
      if (is_peer(remedy) != peers) continue;
      const auto level = level_for(judge_, with_remedies(study_.rules, remedies_), remedy.ancestry);
      if (level) remedy.level = level;
      has_changed |= level.has_value();
    }
    return has_changed;
  }

  void fix_one(Remedy& remedy) {
    const bool was_changed = remedy.chosen.points > 0;
    remedy.is_needed = true;
    remedy.chosen = {};
    remedy.tier = remedy.target_tier;
    if (was_changed) remedy.worth = worth_now(remedy.ancestry);
    const Rules rules = with_remedies(study_.rules, remedies_);
    FoundFixes found = fixes_for(judge_, rules, remedy.ancestry, remedy.tier);
    remedy.fixes = std::move(found.fixes);
    remedy.stopped_at = found.stopped_at;
    if (remedy.fixes.empty() && study_.balance.may_exceed_max_changes)
      remedy.fixes = larger_fixes_for(judge_, rules, remedy.ancestry, remedy.tier, remedy.worth);
    if (!remedy.fixes.empty()) return choose(remedy, remedy.fixes.front());
    if (may_change_tier_) move_to_another_tier(remedy, rules);
  }

  /// A weak ancestry is not mended by weakening it, so any fix goes to a tier on the way to its
  /// own.
  void move_to_another_tier(Remedy& remedy, const Rules& rules) {
    const std::optional<int> nearest = suggested_tier(remedy.worth);
    if (!nearest || !remedy.worth.value) return;
    if (is_fair(remedy.worth, *nearest)) {
      remedy.tier = *nearest;
      return;
    }
    const double worth = *remedy.worth.value;
    const auto on_the_way =
        static_cast<int>(worth < remedy.tier ? std::ceil(worth) : std::floor(worth));
    if (on_the_way == remedy.tier) return;
    const std::vector<Fix> fixes = fixes_for(judge_, rules, remedy.ancestry, on_the_way).fixes;
    if (fixes.empty()) return;
    choose(remedy, fixes.front());
    remedy.tier = on_the_way;
  }

  static void choose(Remedy& remedy, const Fix& fix) {
    remedy.chosen = fix;
    remedy.worth = fix.worth;
  }

  /// Gives each in turn the fix that suits its rivals' best. False if none changes.
  bool narrow_all() {
    bool has_changed = false;
    for (std::size_t i = 0; i < remedies_.size(); ++i) {
      Remedy& remedy = remedies_[i];
      if (is_peer(remedy) || remedy.chosen.points == 0 || remedy.fixes.size() < 2) continue;
      std::size_t best = 0;
      Harm least{HUGE_VAL, HUGE_VAL};
      for (std::size_t fix = 0;
           fix < std::min(least.first > 0 ? most_fixes_searched : most_fixes_weighed,
                          remedy.fixes.size());
           ++fix) {
        remedy.chosen = remedy.fixes[fix];
        const Harm harm = harm_of(remedy);
        if (harm < least) best = fix;
        least = std::min(least, harm);
      }
      choose(remedy, remedy.fixes[best]);
      has_changed |= std::exchange(picked_[i], best) != best;
    }
    return has_changed;
  }

  Harm harm_of(const Remedy& remedy) {
    const Rules rules = with_remedies(study_.rules, remedies_);
    std::vector<std::string> rivals = bystanders_of(study_.rules, remedies_);
    for (const Remedy& rival : remedies_) {
      if (&rival != &remedy) rivals.push_back(rival.ancestry);
    }
    Harm harm{0, price_of_a_point * remedy.chosen.points};
    for (const std::string& rival : rivals) {
      const auto [before, is_new] = scores_before_.try_emplace({remedy.ancestry, rival});
      if (is_new)
        before->second =
            score_between(judge_, study_.rules, remedy.ancestry, rival, Accuracy::rough);
      const Rivalry pair{remedy.ancestry, rival, before->second,
                         score_between(judge_, rules, remedy.ancestry, rival, Accuracy::rough)};
      const double gap = pair.with_remedies ? std::abs(pair.with_remedies->value - 0.5) : 0;
      if (pair.is_opened()) harm.first = std::max(harm.first, gap);
      // With nobody else named, the smallest fix that opens no pair is best.
      if (remedies_.size() > 1) harm.second += gap / static_cast<double>(rivals.size());
    }
    return harm;
  }

  const Judge& judge_;
  const Study& study_;
  bool may_change_tier_;
  std::vector<Remedy> remedies_;
  std::map<std::size_t, std::size_t> picked_;  // By remedy, an index into its fixes.
  std::map<std::pair<std::string, std::string>, std::optional<Estimate>> scores_before_;
};

}  // namespace

std::vector<Remedy> remedies_for(const Judge& judge, std::span<const AncestryBalance> ancestries,
                                 std::optional<int> tier) {
  return RemedySearch(judge, ancestries, tier).run();
}

std::vector<Rivalry> rivalries_of(const Judge& judge, const std::vector<Remedy>& remedies) {
  const Rules& rules = judge.study().rules;
  const Rules fixed = with_remedies(rules, remedies);
  std::vector<Rivalry> rivalries;
  const auto add = [&](const std::string& a, const std::string& b) {
    rivalries.push_back({a, b, score_between(judge, rules, a, b, Accuracy::medium),
                         score_between(judge, fixed, a, b, Accuracy::medium)});
  };
  for (auto a = remedies.begin(); a != remedies.end(); ++a) {
    for (auto b = std::next(a); b != remedies.end(); ++b) add(a->ancestry, b->ancestry);
    if (!a->changes_d20(rules)) continue;
    for (const std::string& bystander : bystanders_of(rules, remedies)) {
      add(a->ancestry, bystander);
      if (!rivalries.back().is_opened()) rivalries.pop_back();
    }
  }
  return rivalries;
}

}  // namespace detail

bool Rivalry::is_opened() const {
  constexpr double clearly = 0.05;
  return with_remedies && is_lopsided(*with_remedies) &&
         (!score || std::abs(with_remedies->value - 0.5) > std::abs(score->value - 0.5) + clearly);
}

Rules with_remedies(Rules rules, const std::vector<Remedy>& remedies) {
  for (const Remedy& remedy : remedies) {
    detail::apply(remedy.chosen, remedy.ancestry, rules);
    Ancestry& row = rules.ancestries[remedy.ancestry];
    row.tier = remedy.tier;
    row.level = remedy.level.value_or(row.level);
    if (remedy.price) remedy.price->set_in(row);
  }
  return rules;
}

}  // namespace sandtable
