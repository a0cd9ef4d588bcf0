#include "base/text.hpp"
#include "study/formats/toml_in.hpp"
#include "study/formats/toml_out.hpp"
#include "study/read/forms.hpp"
#include "support/support.hpp"

namespace sandtable::test {
namespace {

const MemoryFiles no_other_files;

Draft draft_of(std::string_view toml) {
  Draft draft(no_other_files);
  draft.add_toml(toml, Origin::named("s.toml"));
  return draft;
}

FormKey key_of(std::string_view toml, const KeyPath& table, std::string_view key) {
  const Form form = forms_of(draft_of(toml), {&table, 1}).front();
  const auto found = std::ranges::find(form.keys, key, &FormKey::key);
  REQUIRE(found != form.keys.end());
  return *found;
}

std::string in_force(const FormKey& key) {
  return key.in_force.children.empty() ? "" : toml_value(key.in_force.children.front());
}

TEST_CASE("a form has each key's kind, range, choices and value in force") {
  const std::string toml =
      "rules.d20.melee.lance = {}\nunits.guard = {Melee = 'Weapon and Shield'}\n"
      "ancestries.troll = {like = 'ogre', hp = 9}";
  const FormKey melee = key_of(toml, {"units", "guard"}, "melee");
  CHECK(melee.kind == FormKey::Kind::choice);
  CHECK(melee.choices.back() == "lance");
  CHECK(melee.given->value == "Weapon and Shield");
  CHECK(in_force(melee) == "\"shield\"");

  const FormKey damage = key_of(toml, {"ancestries", "troll"}, "damage");
  CHECK(damage.kind == FormKey::Kind::damage);
  CHECK(damage.range->most == 1000);
  CHECK(!damage.given);
  CHECK(in_force(damage) == "6");
  CHECK(in_force(key_of("", {"loadouts"}, "cycles")) == "1");
  CHECK(in_force(key_of("units.x = {}", {"units", "x"}, "melee")) == "\"one_handed\"");
}

TEST_CASE("a form has its errors at their keys, whatever else is wrong") {
  const std::string toml = "seed = -1\nunits.guard = {armor = 'hevy', colour = 'red'}";
  CHECK(key_of(toml, {"units", "guard"}, "armor").problems ==
        std::vector<std::string>{"unknown word; did you mean \"heavy\"?"});
}

TEST_CASE("a key that its table should not have is on the form, with its error") {
  const FormKey colour = key_of("units.guard.Colour = 'red'", {"units", "guard"}, "colour");
  CHECK(colour.given->value == "red");
  CHECK(colour.problems.at(0) == Has{"unknown key"});
  const std::string toml =
      "units.x = {}\ncampaign.events = [{action = 'battle', against = 'x', cycle = 1, up_to = 2}]";
  CHECK(key_of(toml, {"campaign", "events", "0"}, "up_to").problems.size() == 1);
}

TEST_CASE("the expectations are a list, even while there are none") {
  CHECK(key_of("", {}, "expect").kind == FormKey::Kind::list);
  CHECK(key_of("expect = 'x'", {}, "expect").problems.size() == 1);
}

TEST_CASE("a unit's form bars what its type cannot carry") {
  const std::string toml = "units.horse.type = 'cavalry'";
  const FormKey ranged = key_of(toml, {"units", "horse"}, "ranged");
  CHECK(ranged.barred == ranged.choices);
  CHECK(key_of(toml + "\nunits.horse.health = '?'", {"units", "horse"}, "ranged").barred ==
        ranged.choices);
  CHECK(key_of(toml, {"units", "horse"}, "veterancy").barred.empty());
  CHECK(key_of(toml, {"units", "horse"}, "melee").barred.empty());
}

TEST_CASE("an event's form has the keys of its own action") {
  const std::string toml =
      "units.x = {}\ncampaign.events = [{action = 'form', unit = 'x', cycle = 1, up_to = 2},"
      "{action = 'battle', against = 'x', cycle = 1}]";
  CHECK(key_of(toml, {"campaign"}, "events").choices == std::vector<std::string>{"0", "1"});
  CHECK(in_force(key_of(toml, {"campaign", "events", "0"}, "up_to")) == "2");
  CHECK(in_force(key_of(toml, {"campaign", "events", "1"}, "against")) == "\"x\"");
}

TEST_CASE("every key that names a unit is found, and no other") {
  const Draft draft = draft_of(R"(
    units = {orc = {}, other = {ancestry = "orc"}}
    armies = {host = {units = "2 x orc, other", deploy = ["orc"]}, rest.units = ["other"]}
    matchups = [{a = "other", b = "orc"}]
    loadouts.opponents = ["orc"]
    encounter.cap = "3 x orc"
    campaign = {force = "orc", events = [{action = "battle", against = "orc", every = 1}]})");
  std::set<std::string> places;
  for (const Mention& mention : mentions_of(draft, "units", "orc"))
    places.insert(join(mention.table, ".") + ' ' + mention.key.key);
  CHECK(places == std::set<std::string>{"armies.host units", "armies.host deploy",
                                        "matchups.other vs orc b", "loadouts opponents",
                                        "encounter cap", "campaign force",
                                        "campaign.events.0 against"});
}

TEST_CASE("a file's own spellings, and the places of its match-ups, are listed") {
  std::vector<std::string> found;
  for (const Respelling& key : respellings_in(
           parse_toml("Ancestries.Orc.HP = 3\nmatchups = [{name = 'x'}, {a = 'p', b = 'q'}]", {})))
    found.push_back(join(key.path, ".") + '=' + key.typed);
  CHECK(found == std::vector<std::string>{"ancestries=Ancestries", "ancestries.orc=Orc",
                                          "ancestries.orc.health=HP", "matchups.x=0",
                                          "matchups.p vs q=1"});
}

}  // namespace
}  // namespace sandtable::test
