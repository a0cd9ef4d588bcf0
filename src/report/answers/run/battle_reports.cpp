#include "report/answers/run/battle_reports.hpp"

#include "analysis/losses.hpp"
#include "base/contains.hpp"
#include "base/text.hpp"
#include "report/model/mission_text.hpp"
#include "report/model/wording.hpp"
#include "study/contenders.hpp"

namespace sandtable::detail {
namespace {

/// One unit of one army in one battle.
struct Member {
  const Distribution& result;
  const Unit& unit;
  Doctrine doctrine;
  const Casualties& casualties;
  double mean_dealt;
  Loss mean_loss;

  [[nodiscard]] Loss loss(double amount) const {
    return loss_of(amount, casualties, as_contender(unit));
  }
};

std::vector<Member> members_of(const Study& study, const FoughtMatchup& entry, Side side) {
  const Distribution& result = entry.distribution;
  const Matchup& matchup = study.matchups[entry.matchup];
  const Force force = forces_in(study, matchup, entry.plans)[side];
  const ArmyResult& army = result.battle->armies[side];
  std::vector<Member> members;
  for (std::size_t i = 0; i < army.units.size(); ++i) {
    members.push_back({result, *force.units[i],
                       force.doctrine_of(*force.units[i], position_in(matchup, side, i)),
                       army.units[i], result.chance(army.dealt[i]),
                       mean_loss_of_member(i, side, study, matchup, result)});
  }
  return members;
}

/// Calls `add_rows(member, begin_row)` for each unit of each battle.
template <class AddRows>
Table by_member(const Study& study, std::span<const FoughtMatchup> results,
                std::vector<std::string> columns, AddRows add_rows) {
  columns.insert(columns.begin(), {"system", "matchup", "side", "army", "number", "unit"});
  Table table(std::move(columns));
  for (const FoughtMatchup& entry : results) {
    if (!entry.distribution.battle) continue;
    const Matchup& matchup = study.matchups[entry.matchup];
    for (const Side side : every<Side>()) {
      int number = 0;
      for (const Member& member : members_of(study, entry, side)) {
        ++number;
        add_rows(member, [&]() -> Table& {
          table.add({name_of(entry.system), matchup.name, name_of(side),
                     study.armies[matchup.unit(side)].name, number, member.unit.name});
          return table;
        });
      }
    }
  }
  return table;
}

}  // namespace

Table battle_units_table(const Study& study, std::span<const FoughtMatchup> results) {
  return by_member(study, results,
                   {"doctrine", "full", "mean_lost", "mean_troops_lost", "mean_gold_lost",
                    "mean_dealt", "standing", "withdrew", "shattered", "destroyed"},
                   [](const Member& member, auto begin_row) {
                     const Loss loss = member.mean_loss;
                     Table& table = begin_row();
                     table.add({name_of(member.doctrine), member.casualties.full, loss.amount,
                                loss.troops, loss.gold, member.mean_dealt});
                     for (const double count : member.casualties.fates.values)
                       table.add({member.result.chance(count)});
                   });
}

Table battle_casualties_table(const Study& study, std::span<const FoughtMatchup> results) {
  return by_member(study, results, {"lost", "lost_share", "troops_lost", "count", "probability"},
                   [](const Member& member, auto begin_row) {
                     for (const Bin& bin : member.casualties.lost) {
                       const Loss loss = member.loss(bin.value);
                       begin_row().add({bin.value, loss.share, loss.troops, bin.weight,
                                        member.result.chance(bin.weight)});
                     }
                   });
}

Table battle_stalemates_table(const Study& study, std::span<const FoughtMatchup> results) {
  Table table({"system", "matchup", "cause", "count", "probability"});
  for (const MatchupResult& entry : results) {
    const auto& [system, matchup, result] = entry;
    if (!result.battle) continue;
    for (const Stalemate cause : every<Stalemate>()) {
      const double count = result.battle->stalemates[cause];
      table.add({name_of(system), study.matchups[matchup].name, name_of(cause), count,
                 result.chance(count)});
    }
  }
  return table;
}

void add_battle(Summary& summary, const Study& study, const FoughtMatchup& result) {
  const Matchup& matchup = study.matchups[result.matchup];
  Table table({matchup.name, "units", "doctrine", "deals", "loses", "troops lost", "gold lost",
               "stands", "withdraws", "is lost"});
  for (const Side side : every<Side>()) {
    const std::vector<Member> members = members_of(study, result, side);
    std::vector<const Unit*> told;
    for (const Member& first : members) {
      if (contains(told, &first.unit)) continue;
      told.push_back(&first.unit);
      double count = 0;
      double dealt = 0;
      double lost = 0;
      double gold = 0;
      ByEnum<Fate, double> fates{};
      for (const Member& copy : members) {
        if (&copy.unit != &first.unit) continue;
        ++count;
        dealt += copy.mean_dealt;
        lost += copy.mean_loss.amount;
        gold += copy.mean_loss.gold;
        for (const Fate fate : every<Fate>())
          fates[fate] += copy.result.chance(copy.casualties.fates[fate]);
      }
      const Loss loss = first.loss(lost);
      table.add({fmt::format("{}: {}", side_name(study, matchup, side), first.unit.name), count,
                 name_of(first.doctrine), rounded(dealt, 1), rounded(lost, 1),
                 rounded(loss.troops, 0), Figure{with_commas(std::llround(gold))},
                 percent_figure(fates[Fate::standing] / count, 0),
                 percent_figure(fates[Fate::withdrew] / count, 0),
                 percent_figure((fates[Fate::shattered] + fates[Fate::destroyed]) / count, 0)});
    }
  }
  add_table(summary, std::move(table));
  for (const Side side : every<Side>()) {
    if (matchup.field && matchup.field->missions[side].is_set())
      add_line(summary, Tone::plain, "Mission: {}.",
               mission_text(side_name(study, matchup, side), side, *matchup.field, result.system));
  }
}

}  // namespace sandtable::detail
