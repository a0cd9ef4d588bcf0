#include "report/conditions.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"

namespace sandtable::detail {
namespace {

std::string wording_of(const Caveat& caveat, const Study& study, const Odds& odds) {
  const Matchup& matchup = study.matchups[caveat.matchup];
  const std::string share = percent(caveat.share, 0);
  const Side winner = score(odds) > 0.5 ? Side::a : Side::b;
  switch (caveat.kind) {
    case Caveat::Kind::mutual:
      return fmt::format("{} of fights are mutual: both units are destroyed", share);
    case Caveat::Kind::standoff:
      return fmt::format("{} stalemate, as neither unit ever comes within reach", share);
    case Caveat::Kind::harmless:
      return fmt::format("{} stalemate, as no blow can do damage", share);
    case Caveat::Kind::out_of_time:
      return fmt::format("{} stalemate, as max_rounds = {} comes first", share,
                         study.rules.max_rounds);
    case Caveat::Kind::never_caught:
      break;
  }
  return fmt::format("{} wins {} because it is never caught, so its enemy never strikes",
                     study.units[matchup.unit(winner)].name, share);
}

/// The table that a key is in, such as an ancestry.
std::string table_of(const std::string& key) { return key.substr(0, key.rfind('.')); }

}  // namespace

std::string list_changes(const std::vector<Change>& changes, std::size_t most) {
  std::vector<std::string> items;
  std::set<std::string> listed_tables;
  for (const auto& [key, before, after] : changes) {
    if (!before.empty() && !after.empty()) {
      items.push_back(fmt::format("{} {} -> {}", key, before, after));
    } else if (listed_tables.insert(table_of(key)).second) {
      items.push_back(table_of(key) + (after.empty() ? " removed" : " added"));
    }
  }
  if (items.size() > most) {
    items[most] = fmt::format("and {} more", items.size() - most);
    items.resize(most + 1);
  }
  return join(items, "; ");
}

void add_house_rules(Summary& summary, const Rules& rules) {
  const std::vector<Change> changes = house_rules(rules);
  if (!changes.empty()) summary.add(Tone::aside, "House rules: {}.", list_changes(changes));
}

void add_caveats(Summary& summary, const Study& study, const SystemResult& result) {
  std::map<Caveat::Kind, std::vector<Caveat>> by_kind;
  for (const Caveat& caveat : result.caveats) by_kind[caveat.kind].push_back(caveat);
  for (const auto& [kind, caveats] : by_kind) {
    const Caveat& worst = *std::ranges::max_element(caveats, {}, &Caveat::share);
    const std::string wording = wording_of(worst, study, result.odds[worst.matchup]);
    const std::int64_t others = std::ssize(caveats) - 1;
    if (study.matchups.size() == 1) {
      summary.add(Tone::warning, "Note: {}.", wording);
    } else {
      summary.add(Tone::warning, "In {}, {}.{}", in_quotes(study.matchups[worst.matchup].name),
                  wording,
                  others > 0 ? " Likewise in " + count_of(others, "other match-up") + "." : "");
    }
  }
}

void add_run_conditions(Summary& summary, const Study& study, const RunResult& run) {
  summary.add(Tone::aside, "Sampled: {} a match-up, seed {}; {} in {:.2f} s ({}, {}).",
              count_of(study.trials, "trial"), study.seed, count_of(run.engagements, "engagement"),
              run.seconds, name_of(run.backend), count_of(run.threads, "thread"));
  add_house_rules(summary, study.rules);
}

}  // namespace sandtable::detail
