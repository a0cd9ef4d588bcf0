#include <map>

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.hpp"
#include "support/random_duels.hpp"
#include "support/support.hpp"

namespace sandtable::test {
namespace {

std::string phrase_error(std::string_view phrase) {
  return error_in(fmt::format(
      "settings = ['night']\n[qualities.mine]\neffects = [\n  '+1 attack',\n  '{}',\n]", phrase));
}

TEST_CASE("a phrase as people type it reads as the standard one") {
  const Rules rules = rules_with({"settings=['Full Moon']"});
  for (const auto& [typed, standard] : std::map<std::string, std::string>{
           {"  Enemy  − 2 Defence AGAINST Dwarves or Archers.",
            "enemy -2 defense against dwarf or ranged"},
           {"allies within 2 tiles:+2 morale", "allies within 2: +2 morale"},
           {"Extra-Attack in full-moon or shots every 1 rounds",
            "extra attack in full_moon or shots every 1 round"},
           {"reduction 2 except against magic weapons", "reduction 2 except against magic"},
           {"inflicts Poisoned for 2 turn while in cover",
            "inflicts poisoned for 2 turns while in_cover"},
           {"+2D6 + 1 damage twice", "+2d6+1 damage 2 times"},
           {"Enemies within 1 tile: Cannot Move while on hill",
            "enemies within 1: cannot move while in_hill"},
           {"inflicts stunned for 1 turns 30 % of the time",
            "inflicts stunned for 1 turn 30% of the time"},
           {"ignores difficult terrain", "ignores difficult"},
           {"+2 damage while moved 3 tiles 2 times", "+2 damage while moved_3 2 times"},
           {"+2 damage unless moved 2 times", "+2 damage unless moved 2 times"},
           {"Enemy bleeds 1d4 in melee when hit", "enemy bleeds 1d4 when hit in melee"},
           {"one enemy within 8 tiles and all within 1: suffers 3d6 damage instead of attacking "
            "twice",
            "one enemy within 8 and all within 1: suffers 3d6 instead of attacking 2 times"},
           {"Line of 4: checks morale at - 2 instead of attacking",
            "line of 4: checks morale at -2 instead of attacking"}}) {
    CHECK(to_string(parse_effect(rules, typed)) == standard);
  }
}

TEST_CASE("every effect reads back from its own phrase") {
  CHECK(for_random_studies(100, [](const Study& study) {
    return std::ranges::all_of(study.rules.qualities.at("of_a").effects, [&](const Effect& effect) {
      return parse_effect(study.rules, to_string(effect)) == effect;
    });
  }));
}

TEST_CASE("a bad phrase gets its line, the word at fault and a phrase that works") {
  const Rules rules = rules_with({"settings=['night']"});
  for (const auto& [phrase, fault] : std::map<std::string, std::string>{
           {"+2 atack", R"("atack" is no effect; did you mean "attack"?)"},
           {"2 damage", R"("2" needs a sign)"},
           {"+2 health", R"("health" cannot change in a fight)"},
           {"regeneration", R"("regeneration" is a quality)"},
           {"heals", R"(a whole number is missing after "heals")"},
           {"drains 1d6", "takes a whole number"},
           {"+1d6 attack", "takes a whole number"},
           {"heals 1d6 50% of the time", "dice or a chance"},
           {"+2 attack when it kills", "give it to a quality that the unit gains"},
           {"heals 2 when it wins", "or a trigger: when it strikes,"},
           {"heals 2 when it kills in melee", "is no blow"},
           {"one ally within 2: heals 2", "instead of attacking"},
           {"cone of 3: suffers 4 when hit", "instead of attacking"},
           {"all within 1: bleeds 1", "needs a trigger"},
           {"is pushed 1", "a push needs a trigger"},
           {"suffers 3 when hit", "is for other units"},
           {"takes 3 damage", "is to bleed"},
           {"bleeds 1 when destroyed", "can only heal"},
           {"heals 1 within 2", "no d20 blow"},
           {"+2 damage while moved 101", "is past the limit"},
           {"natural 20 from 1", "is past the limit"},
           {"inflicts poisoned on a failed morale check", "takes no morale check"},
           {"+2 morale after 2 times", "cannot begin"},
           {"-1d6 damage", "never subtracted"},
           {"+21d6 damage", "is past the limit"},
           {"+2d1 damage", "2 sides or more"},
           {"takes triple damage", R"("takes half damage" or)"},
           {"+2 morale 30% of the time", R"("morale" takes no chance)"},
           {"inflicts poisoned 101% of the time", R"("101" is past the limit)"},
           {"inflicts poisoned 30% of the time in melee", "follows the chance"},
           {"out of reach once", "takes no limit"},
           {"enemies within 2: -1 attack 2 times", "takes no limit"},
           {"loses its turn against orc", "has no other unit"},
           {"+2 attack in woods", "while in_woods"},
           {"heals 1001", R"("1001" is past the limit)"},
           {"reduction -1", R"("-1" is past the limit)"},
           {"+2 advantage", R"("advantage" takes no number)"},
           {"enemy heals 2", R"("enemy" cannot go before "heals")"},
           {"+2 attack vs cavalry", R"("vs" begins no condition)"},
           {"+2 attack and +2 damage", "part two effects with a semicolon"},
           {"+2 attack, +2 damage", "part two effects with a semicolon"},
           {"+2 attack against cavalri", R"(did you mean "cavalry"?)"},
           {"+2 attack against giants", "as [qualities.giants]"},
           {"+2 attack against shield wall", "as in shield_wall"},
           {"+2 attack while night", R"(write "in night")"},
           {"+2 attack in fog", R"(settings = ["fog"])"},
           {"+2 attack in cover", "while in_cover"},
           {"+2 attack once in melee", R"("in" follows the limit)"},
           {"+2 attack every 0 rounds", R"("0" is past the limit)"},
           {"+2 morale once", R"("morale" takes no limit)"},
           {"drains 1 every 2 rounds", R"("drains" takes no limit)"},
           {"allies within 2: +1 attack once", "for other units takes no limit"},
           {"allies within 2 +1 attack", "a colon"},
           {"bleeds 1 against orc", R"("bleeds" has no other unit)"},
           {"heals 1 in melee", R"("heals" is no blow)"},
           {"ignores fear in night", R"("ignores" takes no condition)"},
           {"+2 roll while diminished", R"(3d6 does not know "diminished")"},
           {"immune to poison", R"("ignores" keeps off a quality)"},
           {"+2 damage when hurt", R"(write "while")"},
           {"+2 damage while wounded", R"(is "diminished")"},
           {"+2 attack unless against orc", R"("except against")"},
           {"+2 attack against orc and elf", R"(two names with "or")"},
           {"inflicts doom", R"("doom" is no quality)"}}) {
    const std::string error = phrase_error(phrase);
    CHECK(error == Has{":5: "});
    CHECK(error == Has{fault});
    const std::size_t example = error.rfind(": \"") + 3;
    CHECK_NOTHROW(parse_effect(rules, error.substr(example, error.rfind('"') - example)));
  }
  CHECK(phrase_error("heals 1 while retaliating") == "no error");
}

TEST_CASE("an inflicted quality may hold only plain effects") {
  for (const char* quality :
       {"{attack = -1}", "{effects = '+1 attack once'}", "{effects = 'ignores fear'}",
        "{effects = 'inflicts burning'}", "{effects = 'allies within 1: +1 attack'}"}) {
    CHECK(error_in(fmt::format("qualities.hex = {}\nqualities.witch.effects = 'inflicts hex'",
                               quality)) == Has{":2: "});
  }
  CHECK(phrase_error("inflicts fearless") == Has{"built-in behaviour"});
  // The library's poison inflicts the study's own poisoned, but only a unit that has it is refused.
  CHECK(error_in("qualities.poisoned.attack = -1") == "no error");
  CHECK(error_in("qualities.poisoned.attack = -1\nunits.asp.qualities = 'poison'") ==
        Has{"poison inflicts poisoned"});
}

TEST_CASE("a phrase that is legal, and surely not what was meant, gets a note") {
  const auto notes = [](std::string_view phrase) {
    return fmt::format(
        "{}", fmt::join(parse_study(fmt::format("qualities.q.effects = '{}'", phrase)).notes, ""));
  };
  CHECK(notes("heals 3 unless fire") == Has{"one that is hit by fire is burning"});
  CHECK(notes("ignores charge") == Has{"only phrases can be ignored"});
  CHECK(notes("heals 3 unless burning; ignores fear").empty());
  CHECK(phrase_error("inflicts poison") == Has{"inflict poisoned"});
}

TEST_CASE("a unit has at most 32 effects") {
  const auto study = [](std::size_t more) {
    return fmt::format(
        "qualities.x.effects = '{}'\nqualities.y.effects = '{}'\nunits.u.qualities = 'x, y'",
        join(std::vector<std::string>(30, "+1 attack"), ";"),
        join(std::vector<std::string>(more, "heals 1"), ";"));
  };
  CHECK(error_in(study(2)) == "no error");
  CHECK(error_in(study(3)) == Has{"33 effects, which is past the limit of 32"});
}

}  // namespace
}  // namespace sandtable::test
