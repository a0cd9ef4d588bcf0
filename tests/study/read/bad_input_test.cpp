#include <map>

#include <fmt/format.h>

#include "support/files.hpp"
#include "support/support.hpp"

namespace sandtable::test {
namespace {

std::string repeated(std::string_view text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += fmt::format(fmt::runtime(text), i);
  return all;
}

TEST_CASE("all of a file's errors come at once, with line, key, value and the nearest word") {
  CHECK(error_in("trails = 5\n[units.a]\nmelee = 'sheild'\nweapon_tier = 7\n[units.b]\nranged = "
                 "'longbow'\n"
                 "[[matchups]]\na = 'a'\nb = 'B'") ==
        "study:1: trails = 5: unknown key; did you mean \"trials\"?\n"
        "study:3: units.a.melee = \"sheild\": unknown word; did you mean \"shield\"?\n"
        "study:4: units.a.weapon_tier = 7: is past the limit; it must be from 1 to 5\n"
        "study:6: units.b.ranged = \"longbow\": infantry carries no ranged weapon; the types "
        "ranged and hybrid do\n"
        "study:9: matchups.\"a vs B\".b = \"B\": there is no such unit; did you mean \"b\"?");
}

TEST_CASE("each kind of mistake is named") {
  const std::map<std::string, std::string> message_for{
      {"[rules]\nmorale_dc = 15", "[rules.d20] has it"},
      {"[units.a]\ntrials = 5", "at the top of the study"},
      {"[fighters.a]\nattack = 3", "give a unit, an ancestry or a quality this key"},
      {"units.a.troops = '1.000'", "is ambiguous"},
      {"seed = true", "seed = true: must be a whole number"},
      {"trials = 1.5", "must be a whole number"},
      {"trials = nan", "must be a whole number"},
      {"seed = 2020-01-01", "no key takes a date"},
      {"format = 2\nnonsense = 1", "format = 2 is newer"},
      {"systems = []", "needs at least one item"},
      {"systems = ['d21']", "did you mean \"d20\""},
      {"units = 3", "must hold tables"},
      {"[[units]]\nname = 'a'", "each headed [units.NAME]"},
      {"units.a = 'orc'", "must be a table"},
      {"units.'' = {}", "needs a name"},
      {"units.a.pikes = 3", "must be true or false"},
      {"units.a.melee = ['shield']", "must be one word"},
      {"units.a.veterancy = -1", "unknown word"},
      {"units.a = {armor = 'light', Armour = 'heavy'}", "\"Armour\" is already given on line 1"},
      {"rules.d20.armor = 1\nunits.a = {}", "must hold tables"},
      {"rules = 1\nunits.a = {}", "must be a table"},
      {"rules.d20.weapon_tiers.7 = {}", "the next is 6"},
      {"rules.d20.engines.onager.attack = 1", "needs damage, defense"},
      {"rules.3d6.losses.even.from = 1", "needs a row with from = 0"},
      {"rules.3d6.losses.slight.from = 14", "the same from"},
      {"ancestries.x.attack = 1", "needs damage, defense, health, morale and movement"},
      {"ancestries = {x = {like = 'y'}, y = {like = 'x'}}", "makes a cycle"},
      {"units.a = {}\n[[matchups]]\na = 'a'", "needs b"},
      {"units.a = {}\n[[matchups]]\ndistance = 3", "needs a and b"},
      {"units.a = {}\nmatchups = [{a = 'a', b = 'a'}, {a = 'a', b = 'a'}]", "a name of its own"},
      {"units = {'a vs b' = {}, c = {}, a = {}, 'b vs c' = {}}", "two match-ups would be named"},
      {"[units.Ёж]", "needs quotes"},
      {"[units.a]\narmor = heavy", "study:2: \"armor = heavy\" is not valid TOML"},
      {"include = 3", "include takes file names"}};
  for (const auto& [toml, message] : message_for) CHECK(error_in(toml) == Has{message});
}

TEST_CASE("a bad setting is blamed on its flag") {
  CHECK(error_in("", {"trials"}) == Has{"--set: \"trials\" is not KEY=VALUE"});
  CHECK(error_in("", {"trials=5 # 6"}) == Has{"must be a whole number"});
  CHECK(error_in("", {"trials=1,000"}) == Has{"must be a whole number"});
  CHECK(error_in("units = {a = {}, b = {}}", {"matchups.ab.distance=3"}) ==
        Has{"--set: matchups.ab: there is no such match-up; write \"a vs b\""});
}

TEST_CASE("each limit holds from both sides") {
  const std::string pair = "units = {a = {}, b = {}}";
  const std::map<std::string, std::int64_t> limit_of{
      {"trials", 1'000'000'000'000},         {"rules.max_rounds", 10'000},
      {"ancestries.orc.attack", 1'000},      {"units.a.troops", 1'000'000},
      {"matchups.'a vs b'.distance", 1'000}, {"rules.d20.melee.shield.cost", 1'000'000'000'000}};
  for (const auto& [key, limit] : limit_of) {
    CHECK(error_in(pair, {fmt::format("{}={}", key, limit)}) == "no error");
    CHECK(error_in(pair, {fmt::format("{}={}", key, limit + 1)}) == Has{"is past the limit"});
    CHECK(error_in(pair, {fmt::format("{}=-1001", key)}) == Has{"is past the limit"});
  }
  CHECK(error_in(repeated("units.u{} = {{}}\n", 1001)) ==
        Has{"500,500 match-ups, which is past the limit of 500,000"});
  const std::string one_matchup = "matchups = [{a = 'u1', b = 'u2'}]\n";
  CHECK(error_in(one_matchup + repeated("units.u{} = {{}}\n", 10'000)) == "no error");
  CHECK(error_in(one_matchup + repeated("units.u{} = {{}}\n", 10'001)) ==
        Has{"past the limit of 10,000"});
}

TEST_CASE("deep nesting is refused before the parser meets it") {
  const Has refusal{"deeper than the limit of 64"};
  CHECK(error_in(repeated("a.", 100'000) + "a = 1") == refusal);
  CHECK(error_in("x = '''a''''\n[" + repeated("a.", 100'000) + "a]") == refusal);
  CHECK(error_in("a = " + repeated("[", 100'000)) == refusal);
  CHECK(error_in("", {repeated("a.", 100'000) + "a=1"}) == refusal);
  CHECK(error_in("# " + repeated(".[", 100) + "\nunits.'" + repeated(".[", 100) + "' = {}") ==
        "no error");
}

TEST_CASE("files that cannot be read say why") {
  const Scratch folder;
  const auto error_in_file = [](const std::filesystem::path& file) {
    return error_of([&] { load_study(file); });
  };
  CHECK(error_in_file(folder / "none.toml") == Has{"No such file"});
  CHECK(error_in_file(folder / "") == Has{"Is a directory"});
  CHECK(error_in_file(folder.write("a.toml", "\ninclude = ['none.toml']")) ==
        Has{"a.toml:2: cannot read"});
  CHECK(error_in_file(folder.write("a.toml", "include = ['./a.toml']")) == Has{"cycle"});
  CHECK(error_in_file(folder.write("a.toml", "seed = 1\n# caf\xE9")) ==
        Has{"a.toml:2: this is not UTF-8"});
  std::filesystem::resize_file(folder / "a.toml", (64 << 20) + 1);
  CHECK(error_in_file(folder / "a.toml") == Has{"limit of 64 MiB"});

  for (int i = 0; i < 17; ++i)
    folder.write(fmt::format("{}.toml", i), fmt::format("include = ['{}.toml']", i + 1));
  folder.write("17.toml", "");
  CHECK(error_in_file(folder / "1.toml") == "no error");
  CHECK(error_in_file(folder / "0.toml") == Has{"limit of 16"});
}

}  // namespace
}  // namespace sandtable::test
