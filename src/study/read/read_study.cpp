#include "study/read/read_study.hpp"

#include <fmt/format.h>

#include "base/contains.hpp"
#include "base/text.hpp"
#include "battle/force.hpp"
#include "study/contenders.hpp"
#include "study/fixes.hpp"
#include "study/read/read_armies.hpp"
#include "study/read/read_campaign.hpp"
#include "study/read/read_expectations.hpp"
#include "study/read/read_matchups.hpp"
#include "study/read/read_orders.hpp"
#include "study/read/read_rules.hpp"
#include "study/read/read_searches.hpp"
#include "study/read/read_units.hpp"
#include "study/read/unit_words.hpp"
#include "study/schema/study_schema.hpp"

namespace sandtable::detail {
namespace {

void read_units(Reader& top, Study& study) {
  const Node* units = top.node().find("units");
  if (units != nullptr && std::ssize(units->children) > limits::units) {
    top.complain(*units,
                 fmt::format("there are {}, which is past the limit of {}",
                             with_commas(std::ssize(units->children)), with_commas(limits::units)));
    top.problems().throw_if_any();
  }
  top.each("units", [&](Reader& field) {
    if (trim(field.node().key).empty()) field.complain("a unit needs a name");
    study.units.push_back(read_unit(field, study.rules, field.node().key));
  });
}

// Fighters need no asking for, but --system leaves out all that it does not name.
void add_personal_system(const Node& root, Study& study) {
  const Node* systems = root.find("systems");
  if ((systems == nullptr || systems->origin.line > 0) &&
      !any_system(study, &SystemFacts::is_for_fighters) &&
      contains(study.matchups, Between::fighters, &Matchup::between))
    study.systems.push_back(System::personal);
}

/// `check(words, origin)` looks at each unit in words under `key`.
template <class Check>
void check_each(Reader& field, std::string_view key, Check check) {
  const Node* list = field.node().find(key);
  // A unit cannot be built from rules that were themselves refused.
  if (list == nullptr || field.problems().count() > 0) return;
  for (const Node& item : field.items_of(*list)) check(item.value, item.origin);
}

void read_analyses(Reader& top, Study& study) {
  top.table("balance", [&](Reader& field) {
    schema::balance(field, study.balance, study.rules);
    study.balance.may_exceed_max_changes = field.node().find("max_changes") == nullptr;
    field.require_items({"peers", "kits", "veterancies"});
    check_each(field, "kits", [&](const std::string& words, const Origin& origin) {
      read_kit(study.rules, words, origin, top.problems());
    });
  });
  top.table("loadouts", [&](Reader& field) {
    schema::loadouts(field, study.loadouts, study.rules);
    if (auto in_force = field.describe_names(Reader::Kind::choices, {"units"}))
      in_force->texts("opponents", study.loadouts.opponents);
    read_opposition(field, study, study.loadouts.against, study.loadouts.matchup);
    field.require_items({"ancestries", "stances", "opponents"});
    check_each(field, "opponents", [&](const std::string& name, const Origin& origin) {
      read_unit_named(study, name, origin, top.problems());
    });
    if (!study.loadouts.against || !study.loadouts.opponents.empty()) return;
    for (const Unit* unit : kinds_in({{force_of(study, study.armies[*study.loadouts.against])}}))
      study.loadouts.opponents.push_back(unit->name);
  });
  top.table("audit", [&](Reader& field) { schema::audit(field, study.audit, study.rules); });
  top.table("encounter", [&](Reader& field) { study.encounter = read_encounter(field, study); });
  top.table("prices", [&](Reader& field) { study.prices = read_prices(field, study); });
  top.table("search", [&](Reader& field) { schema::search(field, study.search); });
}

}  // namespace

Study read_study(const Node& root, Pairing pairing, Problems& problems) {
  Study study;
  Reader top(root, "", problems);
  int format = study_format;
  top.number("format", format, {1, study_format});
  top.take("include");
  top.take("game");
  schema::sampling(top, study);
  top.require_items({"systems"});
  study.rules = read_rules(top);
  read_fixes(top, study.rules);
  read_units(top, study);
  read_orders(top, study);
  read_fixed_costs(top, study);
  read_armies(top, study);
  top.each("fighters", [&](Reader& field) {
    constexpr int least_score = 8;
    schema::fighter(field, study.fighters.emplace_back(Fighter{field.node().key}));
    if (study.fighters.back().con >= least_score)
      problems.note(field.node().find("con")->origin,
                    "con is a modifier, such as 2, and this looks like a score");
  });
  study.matchups = read_matchups(top, study, pairing);
  add_personal_system(root, study);
  top.table("calibration", [&](Reader& field) { schema::calibration(field, study.calibration); });
  top.table("check", [&](Reader& field) { schema::check(field, study.check); });
  read_analyses(top, study);
  read_expectations(top, study, pairing);
  study.campaign = read_campaign(top, study);
  top.finish();

  if (problems.count() > 0) return study;
  study.notes = problems.notes();
  return study;
}

}  // namespace sandtable::detail
