#include "experiments/panel.hpp"

#include "base/text.hpp"
#include "study/read/unit_words.hpp"

namespace sandtable::detail {

std::vector<Build> kits_of(const Study& study) {
  const BalanceSettings& settings = study.balance;
  if (settings.peers.empty() || settings.kits.empty() || settings.veterancies.empty()) {
    throw InputError(
        "the panel is empty: it needs at least one each of peers, kits and veterancies");
  }
  Problems problems;
  std::vector<Build> kits;
  for (const std::string& words : settings.kits) {
    kits.push_back(
        read_kit(study.rules, words, Origin::named("the kit " + in_quotes(words)), problems));
  }
  problems.throw_if_any();
  return kits;
}

std::vector<Unit> panel_of(const Study& study, const std::string& veterancy) {
  std::vector<Unit> panel;
  for (Build build : kits_of(study)) {
    build.veterancy = veterancy;
    for (const std::string& peer : study.balance.peers) {
      build.ancestry = peer;
      panel.push_back(build_unit(study.rules, words_of(build), build));
    }
  }
  return panel;
}

std::vector<Unit> opponents_in_loadouts(const Study& study) {
  if (!study.loadouts.opponents.empty()) return units_named(study, study.loadouts.opponents);
  std::vector<Unit> opponents = panel_of(study, "recruit");
  for (Unit& regular : panel_of(study, "regular")) opponents.push_back(std::move(regular));
  return opponents;
}

}  // namespace sandtable::detail
