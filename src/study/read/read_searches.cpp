#include "study/read/read_searches.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "study/read/read_armies.hpp"

namespace sandtable::detail {
namespace {

std::string why_no_army(const Reader& field, const Study& study, const std::string& name) {
  if (study.armies.empty() || index_of(name, study.units)) {
    return fmt::format(
        R"({}; list its units, as in [armies] party.units = ["guard", "3 x archer"])",
        study.armies.empty() ? "the study has no army" : "is a unit, and not an army");
  }
  return "there is no such army" + field.problems().suggest(name, listed_names(study.armies));
}

void read_score(Reader& field, std::optional<double>& score) {
  const Node* const node = field.node().find("score");
  if (node == nullptr || !node->value.ends_with('%'))
    return field.number("score", score, range::share);
  std::optional<Decimal> percent;
  field.percent("score", percent);
  if (percent) score = percent->to_double() / 100;
}

int within_limit(std::int64_t count) { return static_cast<int>(std::min(count, limits::army)); }

}  // namespace

void read_opposition(Reader& field, const Study& study, std::optional<std::size_t>& against,
                     std::optional<std::size_t>& matchup) {
  if (const Node* const node = field.take_name("against", {"armies"})) {
    against = index_of(node->value, study.armies);
    if (!against) field.complain(*node, why_no_army(field, study, node->value));
  }
  const Node* const node = field.take_name("matchup", {"matchups"});
  if (node == nullptr) return;
  matchup = index_of(node->value, study.matchups);
  if (matchup && study.matchups[*matchup].between == Between::armies) return;
  std::vector<std::string> names;
  for (const Matchup& known : study.matchups) {
    if (known.between == Between::armies) names.push_back(known.name);
  }
  field.complain(*node, "the study lists no such match-up of armies" +
                            field.problems().suggest(node->value, names));
}

EncounterSettings read_encounter(Reader& field, const Study& study) {
  EncounterSettings settings;
  read_opposition(field, study, settings.against, settings.matchup);
  read_score(field, settings.score);
  field.number("budget", settings.budget, range::price);
  field.require_items({"units"});
  for (const UnitCount& item : read_unit_counts(field, "units", study))
    settings.units.push_back(item.unit);
  for (const std::size_t unit : read_unit_list(field, "require", study)) ++settings.least[unit];
  for (const auto& [unit, count] : read_unit_counts(field, "cap", study))
    settings.most[unit] =
        std::min(within_limit(count), settings.most.try_emplace(unit, limits::army).first->second);
  for (const UnitCount& item : read_unit_counts(field, "exclude", study))
    settings.most[item.unit] = 0;

  for (const auto& [unit, least] : settings.least) {
    if (!settings.most.contains(unit) || settings.most.at(unit) >= least) continue;
    field.complain(*field.node().find("require"),
                   fmt::format("asks for {} of {}, but cap and exclude allow {}", least,
                               in_quotes(study.units[unit].name), settings.most.at(unit)));
  }
  return settings;
}

}  // namespace sandtable::detail
