#include "study/read/read_orders.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "base/contains.hpp"
#include "base/text.hpp"
#include "battle/grid/tiles.hpp"
#include "rules/effects/coded.hpp"
#include "study/formats/toml_out.hpp"
#include "study/schema/spelling.hpp"

namespace sandtable::detail {
namespace {

std::optional<std::string> unit_meant_by(const std::string& typed,
                                         const std::vector<std::string>& units) {
  if (contains(units, typed)) return typed;
  const auto alike =
      std::ranges::find(units, fold(typed), [](const std::string& name) { return fold(name); });
  return alike != units.end() ? std::optional(*alike) : std::nullopt;
}

std::set<std::string> summoned_in(const Study& study) {
  std::set<std::string> summoned;
  for (const Unit& unit : study.units) {
    for (const Effect& effect : unit.effects) {
      if (effect.kind == EffectKind::summons) summoned.insert(effect.quality);
    }
  }
  return summoned;
}

void read_ward(Reader& field, const std::vector<std::string>& units, Unit& unit) {
  const Node& guards = *field.node().find("guards");
  const std::string typed = unit.build.guards.value_or("");
  const std::optional<std::string> ward = unit_meant_by(typed, units);
  if (ward == unit.name) field.complain(guards, "a unit cannot guard itself");
  if (!ward && !grid::parse_tile(typed))
    field.complain(
        guards, R"(is no unit, nor a tile such as "C5")" + field.problems().suggest(typed, units));
  unit.build.guards = ward.value_or(typed);
}

}  // namespace

void read_orders(Reader& top, Study& study) {
  const auto has_orders = [](const Unit& unit) {
    return unit.build.guards || unit.build.arrives || !unit.build.targets.empty();
  };
  if (std::ranges::none_of(study.units, has_orders)) return;
  const std::vector<std::string> units = listed_names(study.units);
  const std::vector<std::string> sorts = sorts_of_unit_in(study.rules);
  std::vector<std::string> all = units;
  all.insert(all.end(), sorts.begin(), sorts.end());

  const std::set<std::string> summoned = summoned_in(study);
  const auto may_be_summoned = [&](const Unit& unit) {
    return std::ranges::any_of(names_of(unit),
                               [&](const std::string& name) { return summoned.contains(name); });
  };

  for (Unit& unit : study.units) {
    if (!has_orders(unit)) continue;
    const Node& keys = *top.node().find("units")->find(unit.name);
    Reader field(keys, dotted("units", unit.name), top.problems());
    for (std::string& target : unit.build.targets) {
      std::optional<std::string> meant = unit_meant_by(target, units);
      if (!meant) meant = match_word(target, sorts);
      const Node& list = *keys.find("targets");
      if (!meant)
        field.complain(Node::text("", target, list.origin), list,
                       "is no unit, type, ancestry, veterancy or quality" +
                           top.problems().suggest(target, all));
      target = meant.value_or(target);
    }
    if (unit.build.arrives > study.rules.max_rounds && !may_be_summoned(unit))
      top.problems().note(keys.find("arrives")->origin,
                          fmt::format("{} never arrives, as rules.max_rounds = {}",
                                      in_quotes(unit.name), study.rules.max_rounds));
    if (unit.build.guards) read_ward(field, units, unit);
  }
}

}  // namespace sandtable::detail
