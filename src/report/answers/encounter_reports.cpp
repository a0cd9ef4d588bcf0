#include "report/answers/encounter_reports.hpp"

#include <algorithm>

#include "analysis/losses.hpp"
#include "base/text.hpp"
#include "report/answers/run/matchup_tables.hpp"
#include "report/answers/run/plan_reports.hpp"
#include "report/answers/small_print.hpp"
#include "report/model/wording.hpp"
#include "rules/systems.hpp"

namespace sandtable::detail {
namespace {

class EncounterTeller {
 public:
  explicit EncounterTeller(const EncounterResult& result)
      : result_(result),
        study_(result.study),
        settings_(study_.encounter),
        party_(study_.armies.at(settings_.against.value())),
        names_(unit_names_in(force_of(study_, party_))) {}

  [[nodiscard]] Answer answer() const {
    Table target({"score"});
    target.add({settings_.score});
    return {summary(),
            {{"encounters", armies_table()}, {"encounter_losses", losses_table()}},
            {{{"target", target}, {"rolls", army_units_table()}}},
            result_.work};
  }

 private:
  [[nodiscard]] Summary summary() const {
    Summary summary;
    settings_.score ? tell_nearest(summary) : tell_best_buy(summary);
    tell_armies(summary);
    for_text_alone(summary, [&] { tell_losses(summary); });
    if (best().plans) {
      for (const Side side : every<Side>())
        add_line(
            summary, Tone::plain, "{}",
            plan_sentence(study_, result_.system, best().matchup, side, (*best().plans)[side]));
    }
    add_gap(summary);
    if (!best().plans)
      add_advice(summary, "To allow for both sides choosing their tactics, give --play=best.");
    tell_method(summary);
    return summary;
  }

  [[nodiscard]] const SuggestedArmy& best() const { return result_.armies.front(); }
  [[nodiscard]] const std::string& name_of_army(const SuggestedArmy& army) const {
    return result_.army_of(army).name;
  }
  [[nodiscard]] bool misses(const SuggestedArmy& army) const {
    return settings_.score && army.miss > EncounterResult::near_enough;
  }
  [[nodiscard]] static double stalemates_of(const SuggestedArmy& army) {
    return army.result.chance(Outcome::stalemate);
  }
  [[nodiscard]] Loss loss_of(const SuggestedArmy& army, std::size_t unit) const {
    return mean_loss_of_member(unit, result_.party_side, study_, army.matchup, army.result);
  }
  [[nodiscard]] double chance_of(Fate fate, const SuggestedArmy& army, std::size_t unit) const {
    return army.result.chance(
        army.result.battle->armies[result_.party_side].units[unit].fates[fate]);
  }

  [[nodiscard]] Table armies_table() const {
    Table table(
        {"rank", "units", "cost", "score", "score_low", "score_high", "stalemate", "on_target"});
    for (int rank = 0; const SuggestedArmy& army : result_.armies) {
      table.add({++rank, name_of_army(army), army.cost});
      add_score(table, army.score);
      table.add({stalemates_of(army), !misses(army)});
    }
    return table;
  }

  [[nodiscard]] Table army_units_table() const {
    Table table({"rank", "unit"});
    for (int rank = 1; const SuggestedArmy& army : result_.armies) {
      for (const std::size_t unit : result_.army_of(army).units)
        table.add({rank, study_.units[unit].name});
      ++rank;
    }
    return table;
  }

  [[nodiscard]] Table losses_table() const {
    Table table({"rank", "unit", "share_lost", "troops_lost", "gold_lost", "withdrew", "shattered",
                 "destroyed"});
    for (std::size_t i = 0; i < result_.armies.size(); ++i) {
      for (std::size_t unit = 0; unit < names_.size(); ++unit) {
        const Loss loss = loss_of(result_.armies[i], unit);
        table.add({i + 1, names_[unit], loss.share, loss.troops, loss.gold});
        for (const Fate fate : {Fate::withdrew, Fate::shattered, Fate::destroyed})
          table.add({chance_of(fate, result_.armies[i], unit)});
      }
    }
    return table;
  }

  void tell_nearest(Summary& summary) const {
    const std::string target = percent(settings_.score.value(), 0);
    if (best().miss <= EncounterResult::near_enough + z_95 * best().score.error) {
      return add_line(summary, Tone::heading, "{} scores {} against {}, where {} was asked for.",
                      party_.name, percent(best().score.value), name_of_army(best()), target);
    }
    add_line(summary, Tone::heading,
             "A score of {} for {} is out of reach. The nearest found is {}, against {}.", target,
             party_.name, percent(best().score.value), name_of_army(best()));
    if (stalemates_of(best()) > EncounterResult::near_enough) {
      return add_line(summary, Tone::warning,
                      "{} of those battles never end, and a stalemate is no even fight. Add units "
                      "that can win.",
                      percent(stalemates_of(best()), 0));
    }
    add_line(summary, Tone::warning, "{}",
             best().score.value > settings_.score
                 ? "That army is too weak, and no stronger one was found that is nearer. Add other "
                   "units, lift a cap or the budget, or raise search.battles."
                 : "That army is too strong, and no weaker one was found that is nearer. Add "
                   "weaker units, or require fewer.");
  }

  void tell_best_buy(Summary& summary) const {
    add_line(summary, Tone::heading,
             "The best army found for {} gp is {}. Against it, {} scores {}.",
             with_commas(settings_.budget.value()), name_of_army(best()), party_.name,
             percent(best().score.value));
  }

  void tell_armies(Summary& summary) const {
    Table table({"army", "gp", party_.name + " scores", "95% interval", "loses if it wins",
                 "if beaten", ""});

    for (const SuggestedArmy& army : result_.armies) {
      table.add({name_of_army(army), Figure{with_commas(army.cost)},
                 percent_figure(army.score.value), interval_figure(score_interval(army.score))});
      add_shares_lost(table, study_, army.matchup, army.result, result_.party_side);
      std::vector<std::string> remarks;
      if (misses(army)) remarks.emplace_back("off target");
      if (stalemates_of(army) >= 0.01)
        remarks.push_back(percent(stalemates_of(army), 0) + " stalemate");
      table.add({join(remarks, ", ")});
    }
    add_table(summary, std::move(table));
    if (std::ssize(result_.army_of(best()).units) == result_.room)
      add_line(summary, Tone::plain, "There is room for no more than {}.",
               count_of(result_.room, "unit"));
    if (result_.armies.size() < EncounterResult::fewest_kinds)
      add_line(summary, Tone::plain,
               "No other mix of units was found. More kinds of unit would give more choices.");
  }

  void tell_losses(Summary& summary) const {
    constexpr std::size_t most_listed = 12;
    Table table({"against the first army",
                 fmt::format("{} lost", facts_of(result_.system).what_is_lost()), "troops lost",
                 "withdrew", "shattered", "destroyed"});
    for (std::size_t unit = 0; unit < names_.size(); ++unit) {
      const Loss loss = loss_of(best(), unit);
      table.add({names_[unit], percent_figure(loss.share, 0), rounded(loss.troops, 0)});
      for (const Fate fate : {Fate::withdrew, Fate::shattered, Fate::destroyed})
        table.add({percent_figure(chance_of(fate, best(), unit), 0)});
    }
    add_table(summary, std::move(table), most_listed, "encounter_losses.csv");
  }

  void tell_method(Summary& summary) const {
    std::vector<std::string> units;
    for (const std::size_t unit : result_.units) units.push_back(study_.units[unit].name);
    add_line(summary, Tone::aside, "Armies of {}, in {} {}.", some_of(units, 8),
             name_of(result_.system),
             battleground_text(study_, result_.ground, facts_of(result_.system).has_tiles));
    add_line(summary, Tone::aside, "The search fought {}, and the odds are from fresh ones. {}",
             count_of(result_.work.battles_tried, "battle"),
             best().plans ? "Both sides chose their tactics."
                          : "Neither side chose its tactics, which can move the odds far.");
    Work work = result_.work;
    work.battles_tried = 0;
    add_small_print(summary, study_, work);
  }

  const EncounterResult& result_;
  const Study& study_;
  const EncounterSettings& settings_;
  const Army& party_;
  std::vector<std::string> names_;
};

}  // namespace

Answer encounter_answer(const EncounterResult& result) { return EncounterTeller(result).answer(); }

}  // namespace sandtable::detail
