#include "experiments/audit/build_sample.hpp"

#include <set>

#include <boost/random/mersenne_twister.hpp>
#include <boost/random/uniform_int_distribution.hpp>

#include "rules/muster.hpp"
#include "study/read/unit_words.hpp"

namespace sandtable::detail {
namespace {

// Boost's distributions, unlike the standard library's, draw the same everywhere.
class BuildSampler {
 public:
  explicit BuildSampler(const Study& study)
      : study_(study), twister_(static_cast<std::uint64_t>(study.seed)) {}

  Build draw() {
    const D20Rules& d20 = study_.rules.d20;
    Build build{one_of(study_.rules.ancestries.names()), one_of(every<UnitType>()),
                one_of(d20.veterancy.names())};
    const std::vector<std::string>& qualities = study_.audit.qualities;
    if (const std::size_t pick = below(qualities.size() + 1); pick > 0)
      build.qualities = {qualities[pick - 1]};
    if (build.type == UnitType::artillery) {
      build.engine = one_of(d20.engines.names());
      return build;
    }
    if (has_melee_weapon(build.type)) build.melee = one_of(d20.melee.names());
    if (has_ranged_weapon(build.type)) build.ranged = one_of(d20.ranged.names());
    build.armor = one_of(d20.armor.names());
    build.weapon_tier = tier_of(d20.weapon_tiers);
    if (d20.armor.at(build.armor).has_tiers) build.armor_tier = tier_of(d20.armor_tiers);
    return build;
  }

 private:
  std::size_t below(std::size_t count) {
    return static_cast<std::size_t>(
        boost::random::uniform_int_distribution<std::uint64_t>(0, count - 1)(twister_));
  }
  template <class List>
  typename List::value_type one_of(const List& list) {
    return list[below(list.size())];
  }
  int tier_of(const std::vector<GearTier>& tiers) {
    return 1 + static_cast<int>(below(tiers.size()));
  }

  const Study& study_;
  boost::random::mt19937_64 twister_;
};

}  // namespace

std::vector<Unit> sample_builds(const Study& study, std::size_t count) {
  BuildSampler sampler(study);
  std::set<std::string> drawn;
  std::vector<Unit> builds;
  for (std::size_t draws = 0; builds.size() < count; ++draws) {
    if (draws > 100 * count)
      throw InputError("audit.builds: the rules allow too few legal builds for so large a sample");
    const Build build = sampler.draw();
    Mustered mustered = muster(study.rules, words_of(build), build);
    if (mustered.broken.empty() && drawn.insert(mustered.unit.name).second)
      builds.push_back(std::move(mustered.unit));
  }
  return builds;
}

}  // namespace sandtable::detail
