#include "study/read_study.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "study/read_expectations.hpp"
#include "study/read_matchups.hpp"
#include "study/read_rules.hpp"
#include "study/read_units.hpp"
#include "study/study_schema.hpp"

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

}  // namespace

Study read_study(const Node& root, Pairing pairing, Problems& problems) {
  Study study;
  Reader top(root, "", problems);
  int format = study_format;
  top.number("format", format, {1, study_format});
  top.take("include");
  schema::sampling(top, study);
  if (const Node* systems = root.find("systems");
      systems != nullptr && top.items_of(*systems).empty()) {
    top.complain(*systems, "needs at least one of d20 and 3d6");
  }
  study.rules = read_rules(top);
  read_units(top, study);
  study.matchups = read_matchups(top, study, pairing);
  top.table("calibration", [&](Reader& field) { schema::calibration(field, study.calibration); });
  top.table("check", [&](Reader& field) { schema::check(field, study.check); });
  study.check.expectations = read_expectations(top, study, pairing);
  top.finish();

  if (problems.count() == 0) study.notes = idle_quality_notes(study.rules, study.units);
  return study;
}

}  // namespace sandtable::detail
