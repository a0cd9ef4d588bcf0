#include "report/answers/small_print.hpp"

#include <algorithm>
#include <map>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "report/model/wording.hpp"
#include "study/contenders.hpp"

namespace sandtable::detail {
namespace {

bool may_both_retreat(const Study& study, const Matchup& matchup) {
  return matchup.between == Between::armies &&
         study.armies[matchup.unit(Side::a)].retreat.is_planned() &&
         study.armies[matchup.unit(Side::b)].retreat.is_planned();
}

std::string wording_of(const Caveat& caveat, const Study& study, const Odds& odds) {
  const Matchup& matchup = study.matchups[caveat.matchup];
  const std::string share = percent(caveat.share, 0);
  const Side winner = score(odds) > 0.5 ? Side::a : Side::b;
  switch (caveat.kind) {
    case Caveat::Kind::mutual:
      return fmt::format("{} of fights are mutual: both sides are destroyed{}", share,
                         may_both_retreat(study, matchup) ? ", or retreat at once" : "");
    case Caveat::Kind::standoff:
      return fmt::format("{} stalemate, as neither side comes within reach", share);
    case Caveat::Kind::harmless:
      return fmt::format("{} stalemate, as no blow can do damage", share);
    case Caveat::Kind::out_of_time:
      if (matchup.field && matchup.field->until)
        return fmt::format("{} stalemate, as the last round comes first", share);
      return fmt::format("{} stalemate, as max_rounds = {} comes first", share,
                         study.rules.max_rounds);
    case Caveat::Kind::unequal_counts:
      return "the armies differ in number of units, and splitting a unit nearly doubles its Unit "
             "Strength";
    case Caveat::Kind::never_caught:
      break;
  }
  return fmt::format(
      "{} wins {} because it is never caught, so its enemy never strikes; less room limits how far "
      "it can fall back",
      contender(study, matchup, winner).name, share);
}

bool speaks_of(std::string_view word, const Summary& summary) {
  const auto has_it = [&](const std::string& text) { return text.find(word) != std::string::npos; };
  return std::ranges::any_of(summary.blocks, [&](const Summary::Block& block) {
    const auto* line = std::get_if<Summary::Line>(&block.content);
    return line != nullptr ? has_it(line->text)
                           : std::ranges::any_of(std::get<Table>(block.content).columns(), has_it);
  });
}

}  // namespace

std::string list_changes(const std::vector<Change>& changes, std::size_t most) {
  std::vector<std::string> items;
  for (const auto& [key, before, after, whole_table] : changes) {
    const std::string item =
        whole_table.empty() ? fmt::format("{} {} -> {}", key, before.empty() ? "unset" : before,
                                          after.empty() ? "unset" : after)
                            : whole_table + (after.empty() ? " removed" : " added");
    if (items.empty() || items.back() != item) items.push_back(item);
  }
  if (items.size() > most) {
    items[most] = fmt::format("and {} more", items.size() - most);
    items.resize(most + 1);
  }
  return join(items, "; ");
}

void add_caveats(Summary& summary, const Study& study, const SystemResult& result) {
  std::map<Caveat::Kind, std::vector<Caveat>> by_kind;
  for (const Caveat& caveat : result.caveats) by_kind[caveat.kind].push_back(caveat);
  for (const auto& [kind, caveats] : by_kind) {
    const Caveat& worst = *std::ranges::max_element(caveats, {}, &Caveat::share);
    const std::string wording = wording_of(worst, study, result.odds[worst.matchup]);
    const std::int64_t others = std::ssize(caveats) - 1;
    if (study.matchups.size() == 1) {
      add_line(summary, Tone::warning, "Note: {}.", wording);
    } else {
      add_line(summary, Tone::warning, "In {}, {}.{}",
               in_quotes(study.matchups[worst.matchup].name), wording,
               others > 0 ? " Likewise in " + count_of(others, "other match-up") + "." : "");
    }
  }
}

std::string distance_text(const Study& study, int distance) {
  return !facts_of(study).has_tiles ? "" : fmt::format(" from distance {}", distance);
}

std::string battleground_text(const Study& study, std::optional<std::size_t> matchup,
                              bool plays_maps) {
  if (!matchup) return "on open ground";
  const Matchup& used = study.matchups[*matchup];
  return fmt::format("on the {} of {}",
                     plays_maps && used.field && !used.field->map.empty() ? "map" : "terms",
                     in_quotes(used.name));
}

void add_small_print(Summary& summary, const Study& study, const Work& work) {
  if (speaks_of("score", summary))
    add_line(summary, Tone::aside,
             "A score is the share of fights won, with a draw as half a win.");
  if (work.too_large > 0) {
    add_line(
        summary, Tone::warning,
        "{} sampled, being too large to solve quickly. The exact method takes up to {} states.",
        count_of(work.too_large, "match-up") + (work.too_large == 1 ? " was" : " were"),
        with_commas(limits::states));
  }
  if (work.has_lacked_flowchart) {
    add_line(summary, Tone::aside,
             "Some duels' effects combine in too many ways to plan ahead, so they were played turn "
             "by turn. That is slower, and changes no result.");
  }
  if (!work.gpu_failure.empty()) {
    add_line(summary, Tone::warning,
             "The processor took over from the GPU, which changes no result. {}.",
             work.gpu_failure);
  }
  if (work.imprecise > 0) {
    add_line(summary, Tone::warning, "{} ran out of trials short of the precision.",
             count_of(work.imprecise, "match-up"));
  }
  std::vector<std::string> methods;
  if (work.solved > 0) methods.push_back(count_of(work.solved, "match-up") + " solved exactly");
  if (work.sampled > 0) {
    const std::string fewest =
        work.fewest_trials < work.most_trials ? with_commas(work.fewest_trials) + " to " : "";
    methods.push_back(fmt::format("{} sampled, {}{} a match-up, seed {}",
                                  count_of(work.engagements, "engagement"), fewest,
                                  count_of(work.most_trials, "trial"), study.seed));
  }
  if (!methods.empty()) add_line(summary, Tone::aside, "Method: {}.", join(methods, "; "));
  if (work.duels_tried > 0) {
    std::vector<std::string> ways;
    if (const std::int64_t solved = work.duels_tried - work.duels_sampled; solved > 0)
      ways.push_back(count_of(solved, "pair") + " of stances solved exactly");
    if (work.duels_sampled > 0)
      ways.push_back(count_of(work.duels_sampled, "pair") + " of stances sampled on other dice");
    add_line(summary, Tone::aside, "Best play: {}.", join(ways, "; "));
  }
  if (work.battles_tried > 0 && has_best_play(study)) {
    add_line(summary, Tone::aside,
             "Best play: {} more on other dice, to choose the plans and the replies to them.",
             count_of(work.battles_tried, "battle"));
  }
  const std::vector<Change> changes = house_rules(study.rules);
  if (!changes.empty()) add_line(summary, Tone::aside, "House rules: {}.", list_changes(changes));
}

}  // namespace sandtable::detail
