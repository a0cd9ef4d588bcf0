#include "experiments/balance/fix_search.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include <fmt/format.h>

#include "base/contains.hpp"
#include "base/race.hpp"
#include "base/text.hpp"
#include "experiments/panel.hpp"
#include "rules/effects/coded.hpp"
#include "rules/effects/grammar.hpp"

namespace sandtable::detail {
namespace {

/// Each more makes the search about one and a half times as long.
constexpr std::size_t most_effects_changed = 4;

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

  [[nodiscard]] bool needs_battles() const { return scenario_.is_crowd; }

  std::vector<Fix> fair_among(std::vector<Fix> changes) {
    const auto play = [&](std::span<const std::size_t> field, std::size_t heat) {
      Race::Scores scores;
      for (const std::size_t change : field) {
        const Stage stage(judge_.finder().progress(), 1, field.size());
        scores.push_back(
            nearness_of(changes[change], heat == 0 ? Accuracy::rough : Accuracy::medium));
      }
      return scores;
    };
    const Race race{.places = std::vector<std::size_t>(needs_battles() ? 2 : 1, Race::everyone),
                    .play = play,
                    .bars = [&] { return std::vector(changes.size(), -tolerance_); },
                    .progress = &judge_.finder().progress()};
    std::vector<Fix> fair;
    for (const std::size_t change : race.run(changes.size())) {
      if (makes_fair(changes[change])) fair.push_back(std::move(changes[change]));
    }
    return fair;
  }

  /// The least multiple of the step that is fair, if any is. The worth must move one way along it.
  std::optional<Fix> fair_multiple_of(const Stats& step, int direction, int least) {
    constexpr int most = 256;
    const auto times = [&](int count) {
      Fix fix;
      for (const Stat stat : every<Stat>()) {
        fix.changes.*member_for(stat) = direction * count * step.*member_for(stat);
        fix.points += count * step.*member_for(stat);
      }
      return fix;
    };
    const auto falls_short = [&](int count) {
      const std::optional<Worth> worth = worth_after(times(count), Accuracy::rough, 1);
      return worth && direction * (tier_ - value_or_bound(*worth)) > tolerance_;
    };
    int short_of = least / std::max(1, times(1).points);
    int enough = short_of + 1;
    for (; falls_short(enough); enough *= 2) {
      if (enough > most) return std::nullopt;
      short_of = enough;
    }
    while (enough - short_of > 1) {
      const int middle = (short_of + enough) / 2;
      (falls_short(middle) ? short_of : enough) = middle;
    }
    for (const int count : {enough, enough + 1 + enough / 16}) {
      Fix fix = times(count);
      if (makes_fair(fix)) return fix;
    }
    return std::nullopt;
  }

 private:
  /// Empty if the fix is illegal.
  std::optional<Worth> worth_after(const Fix& fix, Accuracy accuracy, int most_steps) {
    Rules fixed = rules_;
    if (!apply(fix, subject_.ancestry, fixed)) return std::nullopt;
    Ladder ladder = judge_.ladder(fixed, subject_, scenario_, accuracy);
    if (judge_.study().play == Play::best) ladder.follow(scouted_stances_);
    return ladder.worth(tier_, most_steps);
  }

  /// Less than 0 by how far it leaves the worth from the tier. Empty if it is illegal, or far off.
  std::optional<Estimate> nearness_of(const Fix& fix, Accuracy accuracy) {
    const Worth worth = worth_after(fix, accuracy, tolerance_ < 0.5 ? 1 : 2).value_or(Worth());
    if (!worth.value) return std::nullopt;
    return Estimate{-std::abs(*worth.value - tier_), (*worth.high - *worth.value) / z_95};
  }

  // The whole interval must be fair, so that the verdict holds with other dice.
  bool makes_fair(Fix& fix) {
    Rules fixed = rules_;
    if (!apply(fix, subject_.ancestry, fixed)) return false;
    Ladder ladder = judge_.judge(fixed, subject_, scenario_);
    fix.worth = ladder.worth();
    fix.scores = ladder.scores();
    const bool is_fair = fix.worth.value && *fix.worth.low >= tier_ - tolerance_ &&
                         *fix.worth.high <= tier_ + tolerance_;
    if (const auto& tell = judge_.finder().progress().on_find; is_fair && tell)
      tell(subject_.ancestry + ": " + changes_text(fix));
    return is_fair;
  }

  const Judge& judge_;
  const Rules& rules_;
  Subject subject_;
  Scenario scenario_;
  int tier_;
  double tolerance_;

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

std::string changes_text(const Fix& fix) {
  std::vector<std::string> parts;
  for (const Stat stat : every<Stat>()) {
    if (const int change = fix.changes.*member_for(stat))
      parts.push_back(fmt::format("{} {:+}", name_of(stat), change));
  }
  for (const auto& [effect, is_of_quality, index, change] : fix.effects) {
    Effect changed = effect;
    changed.amount += change;
    parts.push_back(
        fmt::format("{}: {} (was {})", effect.source, to_string(changed), effect.amount));
  }
  return join(parts, "; ");
}

std::vector<Fix> search_fixes(std::vector<Fix> changes, int target_tier,
                              const TryFixes& try_fixes) {
  std::vector<Fix> fixes;
  for (auto next = changes.begin(); next != changes.end();) {
    std::vector<Fix> alike;
    for (const int points = next->points; next != changes.end() && next->points == points; ++next) {
      if (std::ranges::none_of(fixes, [&](const Fix& fix) { return goes_beyond(*next, fix); }))
        alike.push_back(std::move(*next));
    }
    if (!alike.empty()) std::ranges::move(try_fixes(std::move(alike)), std::back_inserter(fixes));
  }
  std::ranges::stable_sort(fixes, {}, [&](const Fix& fix) {
    return std::pair(fix.points, std::abs(fix.worth.value.value_or(0) - target_tier));
  });
  return fixes;
}

FoundFixes fixes_for(const Judge& judge, const Rules& rules, const std::string& ancestry,
                     int tier) {
  const Study& study = judge.study();
  std::vector<Fix> changes = changes_up_to(study.balance.max_changes, study.balance.lock,
                                           changeable_effects(study, ancestry));
  FixTester tester(judge, rules, ancestry, tier);
  const std::size_t most = std::min(static_cast<std::size_t>(study.search.fixes), changes.size());
  std::size_t left = most;
  bool has_found = false;
  FoundFixes found;
  found.fixes =
      search_fixes(std::move(changes), tier, [&](std::vector<Fix> alike) -> std::vector<Fix> {
        // Battles are too slow to list larger fixes as well.
        if (has_found && tester.needs_battles()) return {};
        if (alike.size() > left) {
          found.stopped_at = found.stopped_at.value_or(alike.front().points);
          alike.resize(left);
        }
        left -= alike.size();
        const Stage stage(judge.finder().progress(), alike.size(), most);
        std::vector<Fix> fair = tester.fair_among(std::move(alike));
        has_found = has_found || !fair.empty();
        return fair;
      });
  return found;
}

std::vector<Fix> larger_fixes_for(const Judge& judge, const Rules& rules,
                                  const std::string& ancestry, int tier, const Worth& worth) {
  const BalanceSettings& settings = judge.study().balance;
  FixTester tester(judge, rules, ancestry, tier);
  std::vector<Fix> fixes;
  const Stage stage(judge.finder().progress(), Stage::unforeseen);
  for (Stats step : {Stats{.attack = 1},
                     {.damage = 1},
                     {.defense = 1},
                     {.health = 1},
                     {.attack = 1, .defense = 1},
                     {.attack = 1, .defense = 1, .health = 2}}) {
    for (const Stat stat : settings.lock) step.*member_for(stat) = 0;
    if (step == Stats()) continue;
    const std::optional<Fix> fix =
        tester.fair_multiple_of(step, value_or_bound(worth) < tier ? 1 : -1, settings.max_changes);
    if (fix && !contains(fixes, fix->changes, &Fix::changes)) fixes.push_back(*fix);
  }
  std::ranges::stable_sort(fixes, {}, &Fix::points);
  return fixes;
}

}  // namespace sandtable::detail
