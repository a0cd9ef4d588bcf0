#include <doctest/doctest.h>

#include "rules/d20/scripted.hpp"
#include "support/battles.hpp"

namespace sandtable::test {
namespace {

constexpr D20Faces<int> hits{12, 20, 12};

Setup with_trait(const std::string& effects, const std::string& a, const std::string& b,
                 int distance = 1, int rounds = 1) {
  return {a, b, distance, rounds, {"qualities.trait.effects='" + effects + "'"}};
}

/// The exact chance that b, whose blows do nothing, has lost after one round.
double chance_to_lose(const std::string& effects, const std::string& a, const std::string& b) {
  const Study study = parse_study(fmt::format(
      "systems = ['d20']\nrules.max_rounds = 1\nrules.d20.damage.least_critical = "
      "0\nqualities.trait.effects = '{}'\n"
      "units.a = {{ {} }}\nunits.b = {{ damage = 0, qualities = ['trait'], {} }}\n"
      "matchups = [{{ a = 'a', b = 'b', distance = 1, first = 'a' }}]\nrules.d20.retaliations = 0",
      effects, a, b));
  OddsFinder finder({}, {}, Method::exact);
  double chance = -1;
  fight_study(study, finder, [&](std::span<const Job>, std::span<FoughtMatchup> some) {
    chance = odds_of(some.front().distribution).chance[Outcome::a_win];
  });
  return chance;
}

const std::string slayer = "attack = 50, damage = 100";
const std::string bruiser = "attack = 50, damage = 4";
const std::string shaken = "health = 100, health_left = 50, morale = 4";

TEST_CASE("a chance on any effect has the odds that are worked out by hand") {
  CHECK(chance_to_lose("takes no damage 17% of the time", slayer, "morale = 0") ==
        doctest::Approx(0.83));
  CHECK(chance_to_lose("takes no damage 50% of the time; enemy cannot attack 20% of the time",
                       slayer, "morale = 0") == doctest::Approx(0.4));
  CHECK(chance_to_lose("enemy cannot attack on a failed morale check", slayer + ", morale = 7",
                       "morale = 0") == doctest::Approx(0.4));
  CHECK(chance_to_lose("takes no damage 1/6 of the time", slayer, "morale = 0") ==
        doctest::Approx(5 / 6.0));
  CHECK(chance_to_lose("bleeds 2d6", "damage = 0", "health = 10") == doctest::Approx(6 / 36.0));
  CHECK(chance_to_lose("bleeds 1d4+1; heals 1d6", "damage = 0", "health = 5") ==
        doctest::Approx(0.25));
}

TEST_CASE("a check for an effect may have a modifier, and a trigger may wait for a miss") {
  CHECK(chance_to_lose("enemy cannot attack on a failed morale check at +5",
                       slayer + ", morale = 7", "morale = 0") == doctest::Approx(0.65));
  CHECK(chance_to_lose("bleeds 99 when missed", "attack = 0, damage = 0", "defense = 11") ==
        doctest::Approx(0.5));
}

TEST_CASE("a second morale die squares the chance of failing, or of passing") {
  CHECK(chance_to_lose("+0 morale", bruiser, shaken) == doctest::Approx(0.75));
  CHECK(chance_to_lose("morale advantage", bruiser, shaken) == doctest::Approx(0.75 * 0.75));
  CHECK(chance_to_lose("morale disadvantage", bruiser, shaken) == doctest::Approx(1 - 0.25 * 0.25));
  CHECK(chance_to_lose("morale advantage; morale disadvantage", bruiser, shaken) ==
        doctest::Approx(0.75));
}

TEST_CASE("a check that an effect calls for takes the unit's own bonuses") {
  const std::string whole = "health = 100, morale = 4";
  CHECK(chance_to_lose("checks morale at -2 when hit", bruiser, whole) == doctest::Approx(0.85));
  CHECK(chance_to_lose("checks morale when hit; +5 morale; morale advantage", bruiser, whole) ==
        doctest::Approx(0.25));
  CHECK(chance_to_lose("checks morale when hit; crumbles 1", bruiser, whole) == 0);
}

TEST_CASE("a limit is spent only when the chance holds") {
  const d20::Fight fight = scripted(with_trait("+5 damage unless retaliating 50% of the time once",
                                               "trait", "health=100 damage=0", 1, 3),
                                    std::vector(12, hits), {51, 50, 1});
  CHECK(blow_number(0, fight).struck.damage == 3);
  CHECK(blow_number(4, fight).struck.damage == 8);
  CHECK(blow_number(8, fight).struck.damage == 3);
}

TEST_CASE("a unit that strikes first retaliates before the attack, and not after it") {
  CHECK(story_of(scripted(with_trait("strikes first", "human", "trait"))) ==
        "b retaliation, a melee, b melee, a retaliation");
  CHECK(story_of(scripted(with_trait("strikes first", "health=1", "trait"), {hits})) ==
        "b retaliation");
  CHECK(story_of(scripted(with_trait("strikes first; cannot retaliate", "human", "trait"))) ==
        "a melee, b melee, a retaliation");
}

TEST_CASE("a unit whose shots have run out closes to melee") {
  CHECK(story_of(scripted(with_trait("cannot attack in shots after 2 times",
                                     "hybrid shortbow trait", "hold", 4, 3))) ==
        "a shot, b hold, a shot, b hold, a advance 3, a melee, b retaliation, b melee, a "
        "retaliation");
}

TEST_CASE("conditions ask how far a unit has moved, and how far off the other is") {
  const auto damage_from = [](const std::string& effects, const std::string& unit, int distance) {
    return blow_number(
               0, scripted(with_trait(effects, unit + " trait", "hold", distance), {{15, 20, 15}}))
        .struck.damage;
  };
  CHECK(damage_from("+2 damage while moved 3", "human", 4) == 5);
  CHECK(damage_from("+2 damage while moved 3", "human", 3) == 3);
  CHECK(damage_from("+2 damage unless moved", "human", 1) == 5);
  CHECK(damage_from("+2 damage within 3", "shortbow attack=30", 3) ==
        damage_from("+2 damage within 3", "shortbow attack=30", 4) + 3);
  CHECK(damage_from("+2 damage beyond 3", "shortbow attack=30", 4) ==
        damage_from("+2 damage beyond 3", "shortbow attack=30", 3) + 3);
}

TEST_CASE("a trigger follows its blow, and comes before the retaliation") {
  CHECK(story_of(scripted(with_trait("enemy bleeds 2 when hit", "human", "trait"), {hits}))
            .starts_with("a melee, a health 13, b retaliation"));
  CHECK(story_of(scripted(with_trait("enemy bleeds 2 when hit", "human", "trait")))
            .starts_with("a melee, b retaliation"));
  CHECK(
      scripted(with_trait("enemy bleeds 2 when hit", "health=2", "trait"), {hits}).ending.outcome ==
      Outcome::b_win);
  Setup reloading =
      with_trait("gains slow for 1 turn when it strikes", "shortbow trait", "hold", 5, 3);
  reloading.settings.emplace_back("qualities.slow.effects='cannot attack'");
  CHECK(story_of(scripted(reloading)) == "a shot, b hold, b hold, a recover, a shot, b hold");
}

TEST_CASE("piercing, keen blades and half a drain change the blow") {
  const auto blow_with = [](const std::string& effects, int face) {
    return blow_number(0, scripted(with_trait(effects, "trait damage=7 health_left=9",
                                              "health=100 thick_hide construct"),
                                   {{face, 20, face}}))
        .struck;
  };
  CHECK(blow_with("+0 damage", 12).damage == 5);
  CHECK(blow_with("pierces 1", 12).damage == 6);
  CHECK(blow_with("pierces 9", 12).damage == 7);
  CHECK(blow_with("natural 20 from 18", 18).damage == 12);
  CHECK(blow_with("natural 20 from 18", 17).damage == 5);
  CHECK(blow_with("drains half", 12).striker_health == 11);
}

}  // namespace
}  // namespace sandtable::test
