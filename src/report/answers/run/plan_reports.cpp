#include "report/answers/run/plan_reports.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.hpp"
#include "experiments/plans/plan_space.hpp"
#include "report/model/wording.hpp"
#include "rules/behaviours.hpp"
#include "sandtable/analysis/statistics.hpp"
#include "study/contenders.hpp"

namespace sandtable::detail {
namespace {

/// Guarantees that leave this much of the score unclaimed make a guessing game.
constexpr double wide_gap = 0.1;

std::string deeds_of_stance(const Unit& unit, Stance stance) {
  if (stance == Stance::hold && has(unit, Behaviour::brace) && !is_shooter(unit.build.type))
    return "stand braced";
  if (stance == Stance::advance && is_shooter(unit.build.type))
    return "come within reach and shoot";
  if (stance == Stance::hold && is_shooter(unit.build.type))
    return "stay put and shoot what comes within reach";
  constexpr ByEnum<Stance, std::string_view> deeds{{"advance", "run at the enemy", "stay put",
                                                    "step back after each shot",
                                                    "close to melee without shooting"}};
  return std::string(deeds[stance]);
}

/// With the word that a study has for it.
std::string stance_text(const Unit& unit, Stance stance) {
  const std::string deeds = deeds_of_stance(unit, stance);
  return deeds == name_of(stance) ? deeds : fmt::format("{} ({})", deeds, name_of(stance));
}

std::string deeds_in_battle(const Unit& unit, System system, const UnitPlan& orders) {
  constexpr ByEnum<Doctrine, std::string_view> on_grid{
      {"", "take on the nearest enemy", "let the enemy come", "go for enemy shooters first", ""}};
  constexpr ByEnum<Doctrine, std::string_view> in_line{
      {"", "take flanks before shooters", "", "pair off last, to be left spare", ""}};
  std::string_view doctrine = (facts_of(system).has_tiles ? on_grid : in_line)[orders.doctrine];
  if (!facts_of(system).has_tiles && orders.doctrine == Doctrine::nearest &&
      is_shooter(unit.build.type))
    doctrine = "each shoot at the enemy opposite";

  std::vector<std::string> deeds;
  if (!doctrine.empty())
    deeds.push_back(fmt::format("{} ({})", doctrine, name_of(orders.doctrine)));
  if (facts_of(system).has_tiles && orders.stance)
    deeds.push_back(stance_text(unit, *orders.stance));
  return in_words(deeds);
}

std::string battle_plan_text(const Study& study, System system, const Matchup& matchup, Side side,
                             const SidePlan& plan) {
  Rows<std::vector<std::string>> by_deeds;
  std::vector<std::string> order;
  for (const UnitPlan& orders : plan.units) {
    const Unit& unit = study.units[orders.unit];
    by_deeds[deeds_in_battle(unit, system, orders)].push_back(unit.name);
    order.push_back(unit.name);
  }
  std::vector<std::string> clauses;
  for (const std::string& deeds : by_deeds.names()) {
    if (!deeds.empty())
      clauses.push_back(fmt::format("have {} {}", in_words(by_deeds.at(deeds)), deeds));
  }
  if (by_deeds.contains("")) {
    const std::string_view deeds = facts_of(system).has_tiles
                                       ? "let each unit judge its own best move"
                                       : "pair off, and send spare units at shooters and flanks";
    clauses.push_back(clauses.empty() ? fmt::format("{} (combined)", deeds)
                                      : fmt::format("for the rest, {}", deeds));
  }
  if (!std::ranges::equal(plan.units, PlanSpace(study, system, matchup, side).usual(), {},
                          &UnitPlan::unit, &UnitPlan::unit))
    clauses.push_back(fmt::format(
        "deploy {} {}", facts_of(system).has_tiles ? "from the centre out:" : "in the order",
        join(order, ", ")));
  return join(clauses, "; ");
}

std::string change_text(const std::string& army, const Probe::Change& change) {
  return fmt::format("to about {} if {} takes the {} {}", percent(change.a_score, 0), army,
                     change.stance ? "stance" : "doctrine",
                     change.stance ? name_of(*change.stance)
                                   : name_of(change.doctrine.value_or(Doctrine::combined)));
}

double swing_of(const Probe& probe, const SystemResult& result) {
  const auto score_after = [&](Side side) {
    return probe.best[side] ? probe.best[side]->a_score : score(result.odds[probe.matchup]);
  };
  return score_after(Side::a) - score_after(Side::b);
}

void add_probe(Summary& summary, const Study& study, const SystemResult& result,
               const Probe& probe) {
  const Matchup& matchup = study.matchups[probe.matchup];
  const std::string place = study.matchups.size() > 1 ? " in " + in_quotes(matchup.name) : "";
  std::vector<std::string> changes;
  for (const Side side : every<Side>()) {
    if (probe.best[side])
      changes.push_back(change_text(side_name(study, matchup, side), *probe.best[side]));
  }
  add_line(summary, swing_of(probe, result) >= wide_gap ? Tone::warning : Tone::plain,
           "Tactics alone seem to move {}'s score{} from {} {}.",
           side_name(study, matchup, Side::a), place, percent(score(result.odds[probe.matchup]), 0),
           join(changes, ", or "));
}

}  // namespace

Table plans_table(const Study& study, std::span<const FoughtMatchup> results) {
  Table table({"system", "matchup", "side", "unit", "stance", "doctrine"});
  for (const FoughtMatchup& result : results) {
    if (!result.plans) continue;
    for (const Side side : every<Side>()) {
      for (const auto& [unit, stance, doctrine] : (*result.plans)[side].units) {
        table.add({name_of(result.system), study.matchups[result.matchup].name, name_of(side),
                   study.units[unit].name,
                   facts_of(result.system).has_tiles && stance ? Cell(name_of(*stance)) : Cell(),
                   result.distribution.battle ? Cell(name_of(doctrine)) : Cell()});
      }
    }
  }
  return table;
}

std::string plan_sentence(const Study& study, System system, const Matchup& matchup, Side side,
                          const SidePlan& plan) {
  const UnitPlan& first = plan.units.front();
  const std::string text = matchup.between == Between::armies
                               ? battle_plan_text(study, system, matchup, side, plan)
                               : stance_text(study.units[first.unit], *first.stance);
  // In a duel every reply is tried.
  const char* const found = matchup.between == Between::armies ? " found" : "";
  const std::string secured =
      plan.guarantee < 0.005
          ? fmt::format("loses to the best reply{}, even with its best plan", found)
          : fmt::format("scores {} against the best reply{}, with this plan",
                        percent(plan.guarantee, 0), found);
  return fmt::format("{} {}: {}.", side_name(study, matchup, side), secured, text);
}

void add_plans(Summary& summary, const Study& study, const FoughtMatchup& result) {
  const bool is_one_of_many = study.matchups.size() > 1;
  if (is_one_of_many && result.plans)
    add_line(summary, Tone::plain,
             "Best play in {}:", in_quotes(study.matchups[result.matchup].name));
  add_plan_sentences(summary, study, result, is_one_of_many ? "  " : "");
}

void add_plan_sentences(Summary& summary, const Study& study, const FoughtMatchup& result,
                        std::string_view indent) {
  const Plans& plans = result.plans;
  if (!plans) return;
  const Matchup& matchup = study.matchups[result.matchup];
  for (const Side side : every<Side>())
    add_line(summary, Tone::plain, "{}{}", indent,
             plan_sentence(study, result.system, matchup, side, (*plans)[side]));
  const double secured = (*plans)[Side::a].guarantee + (*plans)[Side::b].guarantee;
  if (1 - secured >= wide_gap) {
    add_line(summary, Tone::warning,
             "{}It is a guessing game: those scores add up to only {}, and the rest goes to the "
             "side that foresees the other's plan.",
             indent, percent(secured, 0));
  }
}

void add_play(Summary& summary, const Study& study) {
  std::set<Doctrine> doctrines;
  for (const std::size_t army : fielded_in(study).armies) {
    const Force force = force_of(study, study.armies[army]);
    for (const Unit* unit : force.units) doctrines.insert(force.written_doctrine_of(*unit));
  }
  if (doctrines.empty()) return;
  std::vector<std::string> names;
  for (const Doctrine doctrine : doctrines) names.emplace_back(name_of(doctrine));
  add_line(
      summary, Tone::aside, "Play: battles rest on {}{}.{}",
      has_best_play(study)
          ? "each side's plan"
          : fmt::format("the built-in tactics of the {} {}",
                        names.size() > 1 ? "doctrines" : "doctrine", in_words(names)),
      has_best_play(study) && doctrines.contains(Doctrine::lookahead) ? " and on lookahead" : "",
      doctrines.contains(Doctrine::lookahead)
          ? ""
          : " For a sharper player, give an army the doctrine lookahead.");
}

void add_probes(Summary& summary, const Study& study, const SystemResult& result) {
  constexpr std::size_t most_told = 6;
  if (result.probes.empty()) return;
  std::vector<Probe> probes = result.probes;
  std::erase_if(probes,
                [](const Probe& probe) { return !probe.best[Side::a] && !probe.best[Side::b]; });
  if (probes.empty())
    add_line(summary, Tone::plain, "No single change of tactics was seen to help either side.");
  if (probes.size() > most_told)
    std::ranges::stable_sort(probes, std::greater(),
                             [&](const Probe& probe) { return swing_of(probe, result); });
  for (const Probe& probe : std::span(probes).first(std::min(most_told, probes.size())))
    add_probe(summary, study, result, probe);
  if (const std::size_t told = std::min(most_told, probes.size());
      told > 0 && told < result.probes.size())
    add_line(summary, Tone::aside, "Tactics move the other {} less.",
             count_of(static_cast<std::int64_t>(result.probes.size() - told), "battle"));
  const std::int64_t trials = std::ranges::min(result.probes, {}, &Probe::trials).trials;
  add_line(
      summary, Tone::aside,
      "That is a rough probe, of {} for each change, and may be off by {:.0f} percentage points.",
      count_of(trials, "battle"),
      std::ceil(100 * z_95 / 2 / std::sqrt(static_cast<double>(trials))));
}

}  // namespace sandtable::detail
