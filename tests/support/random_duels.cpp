#include "support/random_duels.hpp"

#include <fmt/format.h>
#include <rapidcheck.h>

#include "experiments/jobs.hpp"
#include "sandtable/study/load.hpp"

namespace sandtable::test {
namespace {

int between(int least, int most) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

bool one_in(int chances) { return between(1, chances) == chances; }

template <class List>
std::string any_of(const List& words) {
  return std::string(
      words[static_cast<std::size_t>(between(0, static_cast<int>(words.size()) - 1))]);
}

template <class Enum>
std::string any() {
  return any_of(detail::Words<Enum>::list);
}

std::string random_unit(const char* name) {
  const D20Rules& d20 = builtin_rules().d20;
  const auto type = static_cast<UnitType>(between(0, 4));
  const bool may_conscript = type == UnitType::infantry || type == UnitType::ranged;
  const int veterancy = one_in(4) ? between(may_conscript ? 0 : 1, 5) : between(1, 2);
  const auto tier = [&] { return veterancy > 0 && one_in(3) ? between(1, 5) : 1; };
  std::string keys = fmt::format(
      "[units.{}]\nancestry = '{}'\ntype = '{}'\nveterancy = {}\nstance = '{}'\npikes = {}\n"
      "leadership = {}\nqualities = [{}{}]\n",
      name, any_of(builtin_rules().ancestries.names()), name_of(type), veterancy, any<Stance>(),
      one_in(3), between(-2, 3), one_in(2) ? "'charge'," : "", one_in(2) ? "'brace'" : "");
  if (type == UnitType::artillery)
    return keys + fmt::format("engine = '{}'\n", any_of(d20.engines.names()));
  const std::string armor = any_of(d20.armor.names());
  keys += fmt::format("armor = '{}'\nweapon_tier = {}\narmor_tier = {}\n", armor, tier(),
                      armor == "unarmored" ? 1 : tier());
  if (has_melee_weapon(type)) keys += fmt::format("melee = '{}'\n", any_of(d20.melee.names()));
  if (has_ranged_weapon(type)) keys += fmt::format("ranged = '{}'\n", any_of(d20.ranged.names()));
  return keys;
}

std::string random_study() {
  std::string study = fmt::format(
      "systems = ['{}']\nseed = {}\n[rules]\nmax_rounds = {}\n[rules.d20]\nmorale_dc = {}\n"
      "natural_20_passes_morale = {}\nmax_increments = {}\nfirst_increment_free = {}\n"
      "cavalry_escapes_retaliation = {}\ncavalry_step = {}\n"
      "[rules.3d6]\nwinning_target_loses = {}\nmissile_halving = '{}'\n",
      one_in(4) ? "3d6" : "d20", between(0, 1000), one_in(4) ? between(1, 8) : 100, between(8, 28),
      one_in(2), between(1, 6), one_in(2), one_in(2), one_in(5) ? between(2, 20) : 1, one_in(2),
      any<MissileHalving>());
  study += random_unit("a");
  study += random_unit("b");
  return study + fmt::format(
                     "[[matchups]]\na = 'a'\nb = 'b'\ndistance = {}\nfirst = '{}'\n"
                     "volleys = {}\nangle = '{}'\n",
                     between(1, 30), any<First>(), between(0, 3), any<Angle>());
}

}  // namespace

bool for_random_duels(int cases, const std::function<bool(const detail::Job&)>& holds) {
  rc::detail::TestParams params = rc::detail::configuration().testParams;
  params.maxSuccess = cases;
  const auto result = rc::detail::checkTestable(
      [&] {
        const std::string text = random_study();
        RC_LOG() << text;
        const Study study = parse_study(text);
        RC_ASSERT(holds(detail::job_of(study, study.systems.front(), study.matchups.front())));
      },
      rc::detail::TestMetadata{}, params);
  const bool passed = result.is<rc::detail::SuccessResult>();
  if (!passed) rc::detail::printResultMessage(result, std::cerr);
  return passed;
}

}  // namespace sandtable::test
