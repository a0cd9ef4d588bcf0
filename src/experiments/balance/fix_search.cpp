#include "experiments/balance/fix_search.hpp"

#include <algorithm>
#include <cmath>

#include "base/contains.hpp"
#include "experiments/panel.hpp"
#include "rules/effects/coded.hpp"
#include "rules/effects/grammar.hpp"

namespace sandtable::detail {
namespace {

/// Each more makes the search about one and a half times as long.
constexpr std::size_t most_effects_changed = 4;
constexpr double z_beyond_doubt = 5;

/// Whether a change to the quality would reach anything but this ancestry.
bool is_shared(const Study& study, const std::string& quality, const std::string& ancestry) {
  const Rules& rules = study.rules;
  const auto other_has_it = [&](const std::string& other) {
    return other != ancestry && contains(rules.ancestries.at(other).qualities, quality);
  };
  const auto has_it = [&](const auto& holder) { return contains(holder.qualities, quality); };
  return std::ranges::any_of(rules.ancestries.names(), other_has_it) ||
         std::ranges::any_of(rules.d20.types.values, has_it) ||
         std::ranges::any_of(kits_of(study), has_it) ||
         std::ranges::any_of(study.units, has_it, &Unit::build);
}

bool goes_as_far(int larger, int smaller) { return larger * smaller >= smaller * smaller; }

bool goes_beyond(const Fix& larger, const Fix& smaller) {
  const auto has_stat = [&](Stat stat) {
    return goes_as_far(larger.changes.*member_for(stat), smaller.changes.*member_for(stat));
  };
  const auto has_effect = [&](const EffectChange& part) {
    return std::ranges::any_of(larger.effects, [&](const EffectChange& own) {
      return own.effect == part.effect && goes_as_far(own.change, part.change);
    });
  };
  return std::ranges::all_of(every<Stat>(), has_stat) &&
         std::ranges::all_of(smaller.effects, has_effect);
}

/// Adds each of `changes` again, with every `step` that its points leave room for.
void vary(std::vector<Fix>& changes, int most_points, const std::function<void(Fix&, int)>& take) {
  for (const Fix& start : std::vector(changes)) {
    for (int step = start.points - most_points; step <= most_points - start.points; ++step) {
      if (step == 0) continue;
      Fix& fix = changes.emplace_back(start);
      take(fix, step);
      fix.points += std::abs(step);
    }
  }
}

class FixTester {
 public:
  FixTester(const Judge& judge, const Rules& rules, const std::string& ancestry, int tier)
      : judge_(judge),
        rules_(rules),
        subject_{ancestry},
        scenario_(judge.deciding_for(subject_)),
        tier_(tier),
        tolerance_(judge.study().balance.tolerance) {}

  /// Battles are too slow to list larger fixes as well.
  [[nodiscard]] bool would_try(const Fix& fix) const {
    return !scenario_.is_crowd || fix.points <= fewest_points_.value_or(fix.points);
  }

  bool makes_fair(Fix& fix) {
    Rules fixed = rules_;
    if (!apply(fix, subject_.ancestry, fixed) || !is_hopeful(fixed, Accuracy::rough) ||
        (scenario_.is_crowd && !is_hopeful(fixed, Accuracy::medium)))
      return false;
    Ladder ladder = judge_.judge(fixed, subject_, scenario_);
    fix.worth = ladder.worth();
    fix.scores = ladder.scores();
    // The whole interval must be fair, so that the verdict holds with other dice.
    const bool is_fair = fix.worth.value && *fix.worth.low >= tier_ - tolerance_ &&
                         *fix.worth.high <= tier_ + tolerance_;
    if (is_fair && !fewest_points_) fewest_points_ = fix.points;
    return is_fair;
  }

 private:
  bool is_hopeful(const Rules& fixed, Accuracy accuracy) {
    Ladder ladder = judge_.ladder(fixed, subject_, scenario_, accuracy);
    if (judge_.study().play == Play::best) ladder.follow(scouted_stances_);
    const Worth rough =
        ladder.worth(tier_, tolerance_ < 0.5 ? 1 : 2, scenario_.is_crowd ? z_95 : z_beyond_doubt);
    return rough.value && *rough.low <= tier_ + tolerance_ && *rough.high >= tier_ - tolerance_;
  }

  const Judge& judge_;
  const Rules& rules_;
  Subject subject_;
  Scenario scenario_;
  int tier_;
  double tolerance_;
  std::optional<int> fewest_points_;
  Ladder::Precedents scouted_stances_;
};

}  // namespace

std::vector<EffectChange> changeable_effects(const Study& study, const std::string& ancestry) {
  std::vector<EffectChange> changeable;
  const auto add = [&](const std::string& source, bool is_quality,
                       std::span<const Effect> effects) {
    // A ready trait may ask about a setting that the study does not declare, and so could not
    // write.
    const auto can_be_written = [&](const Effect& effect) {
      return undeclared_settings(effect, study.rules.settings).empty();
    };
    if (!std::ranges::all_of(effects, can_be_written)) return;
    for (std::size_t i = 0; i < effects.size() && changeable.size() < most_effects_changed; ++i) {
      if (effects[i].amount == 0 || !belongs_to(System::d20, effects[i])) continue;
      changeable.push_back({effects[i], is_quality, i});
      changeable.back().effect.source = source;
    }
  };
  if (study.balance.lock_effects) return {};
  const Ancestry& row = study.rules.ancestries.at(ancestry);
  add(ancestry, false, row.effects);
  for (const std::string& quality : row.qualities) {
    if (!is_shared(study, quality, ancestry))
      add(quality, true, study.rules.qualities.at(quality).effects);
  }
  return changeable;
}

std::vector<Fix> changes_up_to(int most_points, std::span<const Stat> lock,
                               std::span<const EffectChange> effects) {
  std::vector<Fix> changes(1);
  for (const Stat stat : every<Stat>()) {
    if (!contains(lock, stat))
      vary(changes, most_points, [&](Fix& fix, int step) { fix.changes.*member_for(stat) = step; });
  }
  for (const EffectChange& effect : effects)
    vary(changes, most_points,
         [&](Fix& fix, int step) { fix.effects.emplace_back(effect).change = step; });
  changes.erase(changes.begin());
  std::ranges::stable_sort(changes, {}, &Fix::points);
  return changes;
}

bool apply(const Fix& fix, const std::string& ancestry, Rules& rules) {
  constexpr Stats least{-limits::stat, 0, -limits::stat, 1, -limits::stat, 1};
  bool is_legal = true;
  for (const Stat stat : every<Stat>()) {
    const int change = fix.changes.*member_for(stat);
    const int value = rules.ancestries[ancestry].stats.*member_for(stat) += change;
    is_legal &= change == 0 || (value >= least.*member_for(stat) &&
                                value <= (stat == Stat::health ? limits::health : limits::stat));
  }
  for (const auto& [effect, is_of_quality, index, change] : fix.effects) {
    std::vector<Effect>& effects =
        is_of_quality ? rules.qualities[effect.source].effects : rules.ancestries[ancestry].effects;
    const int amount = effects.at(index).amount += change;
    // A trait is tuned, and never removed or turned round.
    is_legal &= amount * effect.amount > 0 && std::abs(amount) <= limits::stat;
  }
  return is_legal;
}

std::vector<Fix> search_fixes(std::vector<Fix> changes, int target_tier, const TryFix& try_fix) {
  std::vector<Fix> fixes;
  for (Fix& change : changes) {
    const bool is_needless =
        std::ranges::any_of(fixes, [&](const Fix& fix) { return goes_beyond(change, fix); });
    if (!is_needless && try_fix(change)) fixes.push_back(std::move(change));
  }
  std::ranges::stable_sort(fixes, {}, [&](const Fix& fix) {
    return std::pair(fix.points, std::abs(fix.worth.value.value_or(0) - target_tier));
  });
  return fixes;
}

FoundFixes fixes_for(const Judge& judge, const Rules& rules, const std::string& ancestry, int tier,
                     double share) {
  const Study& study = judge.study();
  std::vector<Fix> changes = changes_up_to(study.balance.max_changes, study.balance.lock,
                                           changeable_effects(study, ancestry));
  FixTester tester(judge, rules, ancestry, tier);
  const std::int64_t most = std::min<std::int64_t>(study.search.fixes, std::ssize(changes));
  std::int64_t tried = 0;
  FoundFixes found;
  found.fixes = search_fixes(std::move(changes), tier, [&](Fix& fix) {
    if (!tester.would_try(fix)) return false;
    if (tried == most) {
      found.stopped_at = found.stopped_at.value_or(fix.points);
      return false;
    }
    ++tried;
    judge.finder().runner().advance(share / static_cast<double>(most));
    return tester.makes_fair(fix);
  });
  if (tried < most)
    judge.finder().runner().advance(share * static_cast<double>(most - tried) /
                                    static_cast<double>(most));
  return found;
}

}  // namespace sandtable::detail
