#include "study/read/read_units.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "base/text.hpp"
#include "rules/muster.hpp"
#include "study/schema/study_schema.hpp"

namespace sandtable::detail {
namespace {

// Only a table that was itself refused can lack a row that a build has by default.
bool has_default_rows(const Rules& rules, const Build& build) {
  const D20Rules& d20 = rules.d20;
  return rules.ancestries.contains(build.ancestry) && d20.veterancy.contains(build.veterancy) &&
         d20.armor.contains(build.armor) && d20.melee.contains(default_melee_weapon) &&
         d20.ranged.contains(default_ranged_weapon);
}

}  // namespace

Unit read_unit(Reader& field, const Rules& rules, std::string name) {
  const std::size_t problems_before = field.problems().count();
  Build build;
  schema::build(field, build, rules);
  // A misread key would make the rest look illegal.
  if (field.problems().count() > problems_before || !has_default_rows(rules, build)) {
    return {std::move(name)};
  }

  Mustered mustered = muster(rules, std::move(name), build);
  for (const BrokenRule& broken : mustered.broken) {
    if (const Node* culprit = field.node().find(broken.key)) {
      field.complain(*culprit, broken.rule);
    } else {
      field.complain(broken.rule);
    }
  }
  return std::move(mustered.unit);
}

}  // namespace sandtable::detail
