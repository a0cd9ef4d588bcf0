#include "experiments/prices/multiples.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include <fmt/format.h>

#include "base/contains.hpp"
#include "experiments/prices/pricer.hpp"
#include "rules/catalogue.hpp"
#include "rules/effects/coded.hpp"
#include "rules/muster.hpp"
#include "study/contenders.hpp"
#include "study/read/unit_words.hpp"

namespace sandtable::detail {

namespace {

/// --trials can only cut the battles short, to so many for each.
constexpr std::int64_t battles_a_trial = 30;
constexpr std::size_t most_owners = 6;
constexpr std::size_t most_bystanders = 8;
/// A price that is this near to even is left alone, and a smaller gain may be luck.
constexpr double least_that_counts = 0.05;

Unit built(const Rules& rules, const Build& build) {
  return build_unit(rules, words_of(build), build);
}

std::set<std::string> words_asked_by(std::span<const Effect> effects,
                                     std::initializer_list<EffectCondition::Kind> kinds) {
  std::set<std::string> words;
  for (const Effect& effect : effects) {
    for (const EffectCondition& condition : effect.conditions) {
      if (contains(kinds, condition.kind))
        words.insert(condition.any_of.begin(), condition.any_of.end());
    }
  }
  return words;
}

/// Whether the effects name the unit, or inflict something that its own effects ask about.
bool are_aimed_at(const Unit& unit, std::span<const Effect> effects) {
  using enum EffectCondition::Kind;
  const std::set<std::string> targets = words_asked_by(effects, {other_is});
  const std::set<std::string> banes = words_asked_by(unit.effects, {owner_is, owner_is_not});
  return std::ranges::any_of(names_of(unit),
                             [&](const std::string& name) { return targets.contains(name); }) ||
         std::ranges::any_of(effects, [&](const Effect& effect) {
           return effect.gives_quality() && banes.contains(effect.quality);
         });
}

/// The kit as each ancestry, as each type, and with each quality that the effects name.
std::vector<Build> creatures_in(const Build& kit, const Rules& rules,
                                std::span<const Effect> effects) {
  std::vector<Build> builds;
  for (const std::string& ancestry : rules.ancestries.names())
    builds.emplace_back(kit).ancestry = ancestry;
  const std::set<std::string> targets = words_asked_by(effects, {EffectCondition::Kind::other_is});
  for (const Option& option : options_in(rules, rules.qualities.names())) {
    if (targets.contains(option.word)) builds.push_back(option.given_to(kit));
  }
  return builds;
}

Decimal rounded_multiple(double multiple) {
  const int step = multiple < 0.5 ? 1 : 5;
  return Decimal(step * std::llround(std::clamp(multiple, 0.01, 100.0) * 100 / step)) / 100;
}

}  // namespace

bool MultipleFinder::is_wanted() const {
  return study_.balance.price_battles > 0 && any_system(study_, &SystemFacts::has_tiles);
}

std::vector<Unit> MultipleFinder::humans_in_kits() const {
  std::vector<Unit> humans;
  for (Build kit : kits_) {
    kit.veterancy = study_.balance.veterancies.front();
    humans.push_back(built(study_.rules, kit));
  }
  return humans;
}

std::optional<FairPrice> MultipleFinder::of_ancestry(const std::string& ancestry) {
  if (!is_wanted()) return std::nullopt;
  const std::vector<Unit> field = humans_in_kits();
  std::vector<Owner> owners;
  for (const Unit& human : field) {
    Build build = human.build;
    build.ancestry = ancestry;
    owners.push_back({human, built(study_.rules, build)});
  }
  if (ancestry != Build().ancestry) measure_gains(owners, field, {});
  Rules unpriced = study_.rules;
  unpriced.ancestries[ancestry].cost = 0;
  unpriced.ancestries[ancestry].cost_multiple = 1;
  return price_for(owners, unpriced);
}

std::vector<MultipleFinder::Owner> MultipleFinder::owners_of(const std::string& quality) const {
  std::vector<Owner> owners;
  for (const Unit& unit : study_.units) {
    if (!contains(unit.build.qualities, quality) || owners.size() == most_owners) continue;
    Build build = unit.build;
    build.given.cost.reset();
    const Unit changed = build_unit(study_.rules, unit.name, build);
    std::erase(build.qualities, quality);
    Mustered plain = muster(study_.rules, fmt::format("{} without {}", unit.name, quality), build);
    if (plain.broken.empty() && !has_quality(plain.unit, quality))
      owners.push_back({std::move(plain.unit), changed});
  }
  if (!owners.empty()) return owners;
  std::vector<Unit> humans = humans_in_kits();
  humans.push_back(built(study_.rules, {.veterancy = study_.balance.veterancies.front()}));
  for (const Unit& human : humans)
    owners.push_back(
        {human, built(study_.rules, Option{Option::Kind::quality, quality}.given_to(human.build))});
  return owners;
}

std::vector<Unit> MultipleFinder::field_for(const std::string& quality,
                                            const std::vector<Owner>& owners) const {
  const std::vector<Effect>& effects = study_.rules.qualities.at(quality).effects;
  const auto is_target = [&](const Unit& unit) { return are_aimed_at(unit, effects); };
  std::vector<Unit> others = study_.units;
  std::erase_if(others, [&](const Unit& unit) { return contains(unit.build.qualities, quality); });
  std::ranges::stable_sort(others, std::greater(), is_target);
  others.resize(std::min(others.size(), most_bystanders));

  std::vector<Unit> field;
  for (const Owner& owner : owners) field.push_back(owner.plain);
  field.insert(field.end(), others.begin(), others.end());
  if (std::ranges::any_of(field, is_target)) return field;
  const std::size_t full = field.size() + field.size() / 4 + 1;
  for (const Unit& human : humans_in_kits()) {
    for (const Build& build : creatures_in(human.build, study_.rules, effects)) {
      const Mustered creature = muster(study_.rules, words_of(build), build);
      if (field.size() < full && creature.broken.empty() && is_target(creature.unit))
        field.push_back(creature.unit);
    }
  }
  return field;
}

std::optional<FairPrice> MultipleFinder::of_quality(const std::string& quality) {
  if (!is_wanted()) return std::nullopt;
  std::vector<Owner> owners = owners_of(quality);
  const std::vector<Unit> field = field_for(quality, owners);
  const std::vector<Effect>& effects = study_.rules.qualities.at(quality).effects;
  // Half of the battles are in a setting that it asks about, unless all are in one.
  PriceSettings settings;
  for (const std::string& word : words_asked_by(effects, {EffectCondition::Kind::fought_in})) {
    if (word != "melee" && word != "shots" && study_.rules.setting.empty())
      settings.settings.insert(settings.settings.end(), {word, ""});
  }
  measure_gains(owners, field, settings);

  // Those who gain most are those who will take it, and it must be no bargain for them.
  for (Owner& owner : owners) owner.say = least_that_counts + std::max(0.0, owner.log_gain);
  Rules unpriced = study_.rules;
  unpriced.qualities[quality].cost = 0;
  unpriced.qualities[quality].cost_multiple = 1;
  FairPrice price = price_for(owners, unpriced);
  for (const Unit& unit : field) {
    if (are_aimed_at(unit, effects)) price.targets.push_back(unit.name);
  }
  return price;
}

void MultipleFinder::measure_gains(std::vector<Owner>& owners, const std::vector<Unit>& field,
                                   const PriceSettings& settings) {
  const Stage stage(finder_.progress(), Stage::unforeseen);
  const std::int64_t battles =
      battles_a_trial *
      finder_.no_more_than_told(study_.balance.price_battles / battles_a_trial + 1);
  std::vector<Recruit> pool;
  std::vector<std::string> key = settings.settings;
  for (const Unit& unit : field) {
    pool.push_back({&unit, Pricer::usual_price});
    key.push_back(unit.name);
  }
  std::vector<Gold>& prices = fields_[key];
  if (prices.empty()) {
    Arena arena(study_, System::d20, settings, "prices of a field", finder_);
    Pricer pricer(arena, pool, std::vector<bool>(pool.size()), pool.size());
    pricer.find(battles);
    for (const Recruit& recruit : pricer.pool()) prices.push_back(recruit.price);
  }
  for (std::size_t i = 0; i < pool.size(); ++i) pool[i].price = prices[i];

  std::vector<Recruit> newcomers;
  for (const Owner& owner : owners) newcomers.push_back({&owner.changed, prices[newcomers.size()]});
  Arena arena(study_, System::d20, settings, "prices of owners", finder_);
  for (std::size_t i = 0; const Estimate& log : price_newcomers(arena, pool, newcomers, battles)) {
    owners[i].log_gain = log.value - std::log(static_cast<double>(prices[i]));
    owners[i++].error = std::numbers::sqrt2 * log.error;  // Its plain price is about as unsure.
  }
}

FairPrice MultipleFinder::price_for(const std::vector<Owner>& owners, const Rules& unpriced) {
  const auto cost_of = [](const Unit& unit) {
    return static_cast<double>(std::max<Gold>(1, unit.cost));
  };
  const auto if_free = [&](const Owner& owner) {
    return cost_of(build_unit(unpriced, "", owner.changed.build));
  };
  const auto fair_cost = [&](const Owner& owner) {
    return cost_of(owner.plain) * std::exp(owner.log_gain);
  };
  const auto own_multiple = [&](const Owner& owner) { return fair_cost(owner) / if_free(owner); };
  double all_say = 0;
  for (const Owner& owner : owners) all_say += owner.say;
  double wanted = 0;
  double shortfall = 0;
  double variance = 0;
  for (const Owner& owner : owners) {
    const double share = owner.say / all_say;
    wanted += share * std::log(own_multiple(owner));
    shortfall += share * std::log(fair_cost(owner) / cost_of(owner.changed));
    variance += std::pow(share * owner.error, 2);
  }
  const Owner& example = *std::ranges::min_element(owners, {}, [&](const Owner& owner) {
    return std::pair(
        std::max(2 * least_that_counts, std::abs(std::log(own_multiple(owner)) - wanted)),
        owner.plain.cost);
  });
  const auto [least, most] = std::ranges::minmax_element(owners, {}, own_multiple);
  const Decimal multiple = rounded_multiple(std::exp(wanted));
  const auto free = static_cast<Gold>(if_free(example));
  return {.cost_multiple = multiple,
          .is_needed = std::abs(shortfall) > least_that_counts + std::sqrt(variance),
          .example = example.changed.name,
          .cost_today = example.changed.cost,
          .fair_cost = (multiple * free).ceil(),
          .added = (multiple * free).ceil() - free,
          .by_owner = {own_multiple(*least), own_multiple(*most)}};
}

}  // namespace sandtable::detail
