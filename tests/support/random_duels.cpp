#include "support/random_duels.hpp"

#include <fmt/format.h>
#include <rapidcheck.h>

#include "experiments/jobs.hpp"
#include "rules/effects/grammar.hpp"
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

std::string random_conditions(const detail::EffectGrammar& grammar, bool follows_blow) {
  using detail::words;
  constexpr auto names =
      words("cavalry", "ranged", "human", "regular", "magic", "charge", "hexed", "dazed");
  constexpr auto states = words("diminished", "diminished", "engaged", "braced", "charging",
                                "retaliating", "moved", "moved 3 tiles");
  const bool is_tick = grammar.occasion == detail::Occasion::begins_turn && !follows_blow;
  const bool is_roll = grammar.occasion == detail::Occasion::plays_round;
  const auto description = [&] { return is_roll || one_in(2) ? any_of(names) : any_of(states); };

  std::string text;
  for (int count = grammar.occasion == detail::Occasion::always ? 0 : between(0, 2); count > 0;
       --count) {
    if (one_in(4)) {
      text += " in " + (is_tick ? any_of(words("night", "rain"))
                                : any_of(words("melee", "shots", "night or shots", "rain")));
    } else if (!is_tick && !is_roll && one_in(8)) {
      text += fmt::format(" {} {}", any_of(words("within", "beyond")), between(1, 8));
    } else {
      text += ' ' + (is_tick ? any_of(words("while", "unless"))
                             : any_of(words("while", "unless", "against", "except against")));
      text += ' ' + description();
      if (one_in(3)) text += " or " + description();
    }
  }
  return text;
}

std::string random_deed(EffectKind kind, bool has_dice) {
  using enum detail::EffectGrammar::Takes;
  const detail::EffectGrammar::Takes takes = detail::grammar_of(kind).takes;
  std::string word(name_of(kind));
  const std::string dice = has_dice ? fmt::format("{}d{}", between(1, 2), between(2, 6)) : "";
  if (takes == bonus)
    return has_dice ? '+' + dice + ' ' + word : fmt::format("{:+} {}", between(-4, 6), word);
  if (kind == EffectKind::natural_20_from) return fmt::format("{} {}", word, between(15, 20));
  if (takes == amount) return word + ' ' + (has_dice ? dice : std::to_string(between(0, 5)));
  if (takes == modifier) return fmt::format("{} at {:+}", word, between(0, 14));
  if (takes == nothing) return word;
  if (kind == EffectKind::ignores)
    return word + any_of(detail::words(" hexed", " dazed", " of_a", " of_b"));
  if (kind == EffectKind::regains) return word + any_of(detail::words(" of_a", " of_b"));
  std::string given = word + any_of(detail::words(" hexed", " dazed"));
  if (kind == EffectKind::counts_as || kind == EffectKind::is_cured || one_in(3)) return given;
  return given + (one_in(4) ? " until its next turn" : fmt::format(" for {} turns", between(1, 3)));
}

std::string random_chance(EffectKind kind) {
  if (kind != EffectKind::inflicts && kind != EffectKind::checks_morale && one_in(3))
    return fmt::format(" on a failed morale check at {:+}", between(0, 8));
  return one_in(3) ? fmt::format(" {}/6 of the time", between(1, 6))
                   : fmt::format(" {}% of the time", between(1, 100));
}

std::string random_phrase(bool is_inflicted) {
  using enum EffectKind;
  auto kind = static_cast<EffectKind>(between(0, static_cast<int>(every<EffectKind>().back())));
  if (detail::needs_grid(kind)) kind = one_in(2) ? damage : heals;
  if (is_inflicted && detail::grammar_of(kind).takes == detail::EffectGrammar::Takes::name)
    kind = bleeds;
  if (!is_inflicted && one_in(8)) kind = inflicts;
  const detail::EffectGrammar grammar = detail::grammar_of(kind);
  const bool has_dice = (kind == damage || kind == heals || kind == bleeds) && one_in(2);
  const bool has_trigger = detail::may_have_trigger(kind) && one_in(2);

  std::string text = (grammar.may_be_for_enemy || has_trigger) && one_in(3) ? "enemy " : "";
  text += random_deed(kind, has_dice);
  if (has_trigger)
    text += any_of(detail::words(" when it strikes", " when it hits", " when hit",
                                 " when it misses", " when missed"));
  text += random_conditions(grammar, has_trigger);
  if (detail::may_have_chance(kind) && (!has_dice || kind == damage) &&
      one_in(kind == inflicts ? 3 : 5))
    text += random_chance(kind);
  if (grammar.may_have_limit && !is_inflicted && one_in(3))
    text += fmt::format(
        fmt::runtime(any_of(detail::words(" {} times", " every {} rounds", " after {} times"))),
        between(1, 3));
  return !is_inflicted && one_in(40) ? "cannot attack in shots after 2 times" : text;
}

std::string random_qualities(Homebrew homebrew) {
  const bool has_effects = homebrew == Homebrew::with && !one_in(4);
  std::string text = "[qualities]\n";
  for (const std::string_view name : {"of_a", "of_b", "hexed", "dazed"}) {
    const bool is_inflicted = !name.starts_with("of_");
    text += fmt::format("{}.effects = [", name);
    for (int count = has_effects ? between(0, is_inflicted ? 2 : 4) : 0; count > 0; --count)
      text += '"' + random_phrase(is_inflicted) + "\", ";
    text += "]\n";
  }
  return text;
}

std::string random_unit(const char* name, Homebrew homebrew) {
  const D20Rules& d20 = builtin_rules().d20;
  const auto type = static_cast<UnitType>(between(0, 4));
  const bool may_conscript = type == UnitType::infantry || type == UnitType::ranged;
  const int veterancy = one_in(4) ? between(may_conscript ? 0 : 1, 5) : between(1, 2);
  const auto tier = [&] { return veterancy > 0 && one_in(3) ? between(1, 5) : 1; };
  std::string keys = fmt::format(
      "[units.{}]\nancestry = '{}'\ntype = '{}'\nveterancy = {}\nstance = '{}'\npikes = {}\n"
      "leadership = {}\nqualities = ['of_{}', {}{}]\n",
      name, any_of(builtin_rules().ancestries.names()), name_of(type), veterancy, any<Stance>(),
      one_in(3), between(-2, 3), name, one_in(2) ? "'charge'," : "", one_in(2) ? "'brace'" : "");
  if (one_in(4)) keys += fmt::format("health_left = '{}%'\n", between(1, 100));
  if (homebrew == Homebrew::with && one_in(6))
    keys += fmt::format("damage = '{}d{}{:+}'\n", between(1, 3), between(2, 8), between(-2, 3));
  if (type == UnitType::artillery)
    return keys + fmt::format("engine = '{}'\n", any_of(d20.engines.names()));
  const std::string armor = any_of(d20.armor.names());
  keys += fmt::format("armor = '{}'\nweapon_tier = {}\narmor_tier = {}\n", armor, tier(),
                      armor == "unarmored" ? 1 : tier());
  if (has_melee_weapon(type)) keys += fmt::format("melee = '{}'\n", any_of(d20.melee.names()));
  if (has_ranged_weapon(type)) keys += fmt::format("ranged = '{}'\n", any_of(d20.ranged.names()));
  return keys;
}

std::string random_study(Homebrew homebrew) {
  std::string study = fmt::format(
      "systems = ['{}']\nseed = {}\nsettings = ['night', 'rain']\n[rules]\nsetting = "
      "['night']\nmax_rounds = {}\n[rules.d20]\nmorale_dc = {}\n"
      "natural_20_passes_morale = {}\nmax_increments = {}\nfirst_increment_free = {}\n"
      "cavalry_escapes_retaliation = {}\ncavalry_step = {}\n"
      "[rules.3d6]\nwinning_target_loses = {}\nmissile_halving = '{}'\n",
      one_in(4) ? "3d6" : "d20", between(0, 1000), one_in(4) ? between(1, 8) : 100, between(8, 28),
      one_in(2), between(1, 6), one_in(2), one_in(2), one_in(5) ? between(2, 20) : 1, one_in(2),
      any<MissileHalving>());
  const bool has_edge = homebrew == Homebrew::with && one_in(2);
  study.insert(study.find("morale_dc"),
               has_edge ? fmt::format("room = {}\n", between(0, 15)) : "room = 'endless'\n");
  if (homebrew == Homebrew::with && one_in(4))
    study.insert(study.find("morale_dc"),
                 fmt::format("natural_20_from = {}\nnatural_1_misses = {}\nretaliations = {}\n",
                             between(17, 21), one_in(2), between(0, 1)));
  study += random_qualities(homebrew);
  study += random_unit("a", homebrew);
  study += random_unit("b", homebrew);
  return study + fmt::format(
                     "[[matchups]]\na = 'a'\nb = 'b'\ndistance = {}\nfirst = '{}'\n"
                     "volleys = {}\nangle = '{}'\n",
                     between(1, 30), any<First>(), between(0, 3), any<Angle>());
}

}  // namespace

bool for_random_studies(int cases, const std::function<bool(const Study&)>& holds,
                        Homebrew homebrew) {
  rc::detail::TestParams params = rc::detail::configuration().testParams;
  params.maxSuccess = cases;
  const auto result = rc::detail::checkTestable(
      [&] {
        const std::string text = random_study(homebrew);
        RC_LOG() << text;
        RC_ASSERT(holds(parse_study(text)));
      },
      rc::detail::TestMetadata{}, params);
  const bool passed = result.is<rc::detail::SuccessResult>();
  if (!passed) rc::detail::printResultMessage(result, std::cerr);
  return passed;
}

bool for_random_duels(int cases, const std::function<bool(const detail::Job&)>& holds,
                      Homebrew homebrew) {
  return for_random_studies(
      cases,
      [&](const Study& study) {
        return holds(detail::job_of(study, study.systems.front(), study.matchups.front()));
      },
      homebrew);
}

}  // namespace sandtable::test
