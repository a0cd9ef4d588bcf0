#include "report/answers/run/matchup_cards.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "analysis/losses.hpp"
#include "base/text.hpp"
#include "report/answers/run/aim_reports.hpp"
#include "report/answers/run/battle_reports.hpp"
#include "report/answers/run/plan_reports.hpp"
#include "report/answers/run/run_summary.hpp"
#include "study/contenders.hpp"

namespace sandtable::detail {
namespace {

constexpr std::size_t most_cards = 20'000;  // A round robin of 200 units.
constexpr std::size_t most_with_details = 1'300;
constexpr std::size_t most_battle_units = 10'000;
constexpr int most_bars = 40;

/// "WIDTH VALUE:CHANCE VALUE:CHANCE ...", where a bar holds WIDTH values from its own.
std::string bars_of(const Distribution& result, const Histogram& histogram) {
  constexpr double visible = 5e-5;
  int last = 0;
  for (const Bin& bin : histogram) last = result.chance(bin.weight) >= visible ? bin.value : last;
  const int width = last / most_bars + 1;
  std::map<int, double> bars;
  for (const Bin& bin : histogram) bars[bin.value - bin.value % width] += result.chance(bin.weight);
  std::string text = std::to_string(width);
  for (const auto& [value, chance] : bars) {
    if (chance >= visible) text += fmt::format(" {}:{:.4f}", value, chance);
  }
  return text;
}

// Close to certainty, six digits still tell it from a certainty.
double six_digits(double number) {
  const double scale = std::pow(10.0, 5 - std::floor(std::log10(std::abs(number))));
  return std::isfinite(scale) ? std::round(number * scale) / scale : number;
}

void add_lines(Table& advice, System system, const Matchup& matchup, const Summary& summary) {
  for (const Summary::Block& block : summary.blocks) {
    const auto* line = std::get_if<Summary::Line>(&block.content);
    if (line != nullptr && line->tone != Summary::Tone::heading)
      advice.add({name_of(system), matchup.name, trim(line->text)});
  }
}

}  // namespace

MatchupCards::MatchupCards(const Study& study)
    : study_(study),
      cards_({"system", "matchup", "a", "b", "score", "a_win", "b_win", "mutual", "stalemate",
              "trials", "mean_rounds", "a_lost", "a_troops", "b_lost", "b_troops"}),
      details_({"system", "matchup", "side", "win_low", "win_high", "full", "if_won", "if_beaten",
                "gold", "withdrew", "shattered", "destroyed", "losses", "rounds"}),
      advice_({"system", "matchup", "text"}),
      battle_units_(battle_units_table(study, {})),
      plans_(plans_table(study, {})) {}

void MatchupCards::add(std::span<const FoughtMatchup> results) {
  for (const FoughtMatchup& entry : results) {
    if (std::cmp_less(std::ranges::count(firsts_, entry.system, &FoughtMatchup::system),
                      most_matchups_listed))
      firsts_.push_back(entry);
    if (entry.matchup < most_cards) add_card(entry);
    if (entry.matchup < most_with_details) add_details(entry);
  }
}

void MatchupCards::add_card(const FoughtMatchup& entry) {
  const Matchup& matchup = study_.matchups[entry.matchup];
  const Distribution& result = entry.distribution;
  cards_.add({name_of(entry.system), matchup.name, contender_number(study_, matchup, Side::a),
              contender_number(study_, matchup, Side::b), six_digits(score(odds_of(result)))});
  for (const Outcome outcome : every<Outcome>()) cards_.add({six_digits(result.chance(outcome))});
  cards_.add({result.trials, six_digits(mean(result, result.rounds))});
  for (const Side side : every<Side>()) {
    double troops = 0;
    for (const Outcome outcome : every<Outcome>()) {
      if (result.outcomes[outcome] > 0)
        troops +=
            result.chance(outcome) * mean_loss_in(outcome, study_, matchup, result, side).troops;
    }
    cards_.add({six_digits(mean(result, result.sides[side].lost)), six_digits(troops)});
  }
}

void MatchupCards::add_details(const FoughtMatchup& entry) {
  const Matchup& matchup = study_.matchups[entry.matchup];
  const Distribution& result = entry.distribution;
  for (const Side side : every<Side>()) {
    const Casualties& casualties = result.sides[side];
    const Interval wins = wilson(result.chance(win_for(side)), result.trials);
    ByEnum<Outcome, std::optional<double>> lost;
    double gold = 0;
    for (const Outcome outcome : every<Outcome>()) {
      if (result.outcomes[outcome] == 0) continue;
      const Loss loss = mean_loss_in(outcome, study_, matchup, result, side);
      lost[outcome] = six_digits(loss.amount);
      gold += result.chance(outcome) * loss.gold;
    }
    details_.add({name_of(entry.system), matchup.name, name_of(side), six_digits(wins.low),
                  six_digits(wins.high), casualties.full, lost[win_for(side)],
                  lost[win_for(enemy_of(side))], std::llround(gold)});
    for (const Fate fate : {Fate::withdrew, Fate::shattered, Fate::destroyed})
      details_.add({six_digits(result.chance(casualties.fates[fate]))});
    details_.add(
        {bars_of(result, casualties.lost), side == Side::a ? bars_of(result, result.rounds) : ""});
  }

  Summary plans;
  add_plan_sentences(plans, study_, entry, "");
  add_lines(advice_, entry.system, matchup, plans);
  if (battle_units_.rows() < most_battle_units)
    battle_units_.add_rows(battle_units_table(study_, {&entry, 1}));
  if (plans_.rows() < most_battle_units) plans_.add_rows(plans_table(study_, {&entry, 1}));
}

Tables MatchupCards::tables(const RunResult& run) const {
  Table size({"matchups"});
  size.add({study_.matchups.size()});
  Table names({"name", "kind"});
  for (std::size_t i = 0; i < contenders_in(study_); ++i)
    names.add({contender(study_, i).name, name_of(contender(study_, i).kind)});
  Table advice = advice_;
  for (const Aims& aims : run.aims) {
    if (aims.matchup >= most_with_details) break;
    Summary told;
    add_aims(told, study_, aims);
    add_lines(advice, System::personal, study_.matchups[aims.matchup], told);
  }
  return {{"matchups", cards_}, {"details", details_},           {"advice", advice}, {"size", size},
          {"names", names},     {"battle_units", battle_units_}, {"plans", plans_}};
}

}  // namespace sandtable::detail
