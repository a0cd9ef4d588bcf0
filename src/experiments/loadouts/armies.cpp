#include "sandtable/experiments/armies.hpp"

#include <algorithm>
#include <map>

#include "base/contains.hpp"
#include "experiments/armies/army_search.hpp"
#include "experiments/jobs.hpp"
#include "rules/catalogue.hpp"
#include "rules/legality.hpp"

namespace sandtable {
namespace {

using namespace detail;

constexpr int most_searches = 4;
constexpr std::size_t counters_wanted = 5;

struct Round {
  std::string_view dice;  ///< The name of its stream.
  std::int64_t trials;    ///< For small armies.
  bool is_rough;  ///< It only picks a leader, so it ignores the trials and precision asked for.
  double part_of_the_work;
};

constexpr Round rough_round{"heats", 64, true, Stage::unforeseen};
constexpr Round final_round{"final", 256, false, 0.15};
constexpr Round challenge{"challenge", 2'048, false, 0.15};

/// Everything on sale, with the builds that are best of their type for their price first.
struct Market {
  std::vector<Recruit> pool;
  std::vector<std::size_t> builds;  ///< For each recruit, its place among the loadouts' builds.
  std::size_t likeliest = 0;        ///< The first recruit that is no levy.
};

Market market_of(const Study& study, const LoadoutsResult& loadouts, const LoadoutsInSystem& of) {
  struct Ware {
    Recruit recruit;
    std::size_t build;
    double lag;  // Behind the best of its kind that costs no more.
    bool is_lasting;
  };
  std::vector<Ware> wares;
  std::map<std::size_t, double> best_of_kind;
  for (std::size_t i = 0; i < loadouts.builds.size(); ++i) {
    const auto& [unit, total_cost, is_levy] = loadouts.builds[i];
    const bool lasts_one_battle = is_conscript(study.rules.d20.veterancy.at(unit.build.veterancy));
    const Gold price = lasts_one_battle ? unit.cost * study.loadouts.cycles : total_cost;
    const std::size_t kind = 2 * static_cast<std::size_t>(unit.build.type) + (is_levy ? 1 : 0);
    const double score = of.builds[i].score.value;
    double& best = best_of_kind[kind];
    if (price <= study.loadouts.budget)
      wares.push_back({{&unit, price, kind}, i, score > best ? -1 : best - score, !is_levy});
    best = std::max(best, score);
  }
  if (wares.empty())
    throw InputError(
        "the budget buys no army, as conscripts are paid for in every cycle; lower "
        "loadouts.cycles");
  std::ranges::stable_sort(wares, {},
                           [](const Ware& ware) { return std::pair(ware.lag, ware.is_lasting); });
  Market market{.likeliest = static_cast<std::size_t>(
                    std::ranges::find_if(wares, &Ware::is_lasting) - wares.begin())};
  for (const Ware& ware : wares) {
    market.pool.push_back(ware.recruit);
    market.builds.push_back(ware.build);
  }
  return market;
}

/// Each round has dice of its own, so that no army is reported on the luck that picked it.
class Tournament {
 public:
  Tournament(const Battleground& ground, Market market, OddsFinder& finder)
      : ground_(ground),
        market_(std::move(market)),
        finder_(finder),
        wanted_{.pool = market_.pool,
                .budget = ground.study().loadouts.budget,
                .count = counters_wanted,
                .battles = ground.study().search.battles,
                .dice = "armies"} {}

  ArmiesInSystem against(const Force& opponent) {
    if (!seek_counters_to(opponent, 0.9))
      throw InputError("no army that the budget buys can fight on that map");
    const std::vector<Estimate> scores = against_one(opponent, entrants_);
    for (std::size_t i = 0; i < scores.size(); ++i) {
      entrants_[i].army.score = scores[i];
      entrants_[i].army.worst_score = scores[i].value;
    }
    sort_entrants();
    return standings();
  }

  /// Seeks counters to the leader, until the leader is one to which they have been sought.
  ArmiesInSystem against_each_other() {
    enter(first_leader());
    wanted_.battles /= most_searches;
    for (int search = 0; search < most_searches && !entrants_.front().is_answered; ++search) {
      entrants_.front().is_answered = true;
      seek_counters_to(wanted_.muster(entrants_.front().list), 0.7 / most_searches);
      if (entrants_.size() < 2) return standings();
      play_all(rough_round);
    }
    play_all(final_round);

    const std::vector<Estimate> scores =
        against_one(wanted_.muster(entrants_.front().list), std::span(entrants_).subspan(1));
    for (std::size_t i = 0; i < scores.size(); ++i) entrants_[i + 1].army.against_best = scores[i];
    ArmiesInSystem result = standings();
    result.counter = std::ranges::max_element(scores, {}, &Estimate::value) - scores.begin() + 1;
    return result;
  }

 private:
  struct Entrant {
    ArmyList list;
    Candidate army;
    bool is_answered = false;
  };

  /// As many as can be had of the likeliest build that is no levy.
  [[nodiscard]] ArmyList first_leader() const {
    const std::size_t build = market_.likeliest;
    const Unit* const unit = market_.pool[build].unit;
    const int room = ground_.room_for({{unit}}, *unit);
    if (room == 0) throw InputError("no army that the budget buys can fight on that map");
    return Recruiter(market_.pool, wanted_.budget, room, true, 0).raise({{build, 1}}, room);
  }

  void enter(const ArmyList& list) {
    if (contains(entrants_, list, &Entrant::list)) return;
    Candidate army{.units = size_of(list)};
    for (const auto& [recruit, count] : list) {
      army.contingents.push_back({market_.builds[recruit], count});
      army.total_cost += count * market_.pool[recruit].price;
    }
    entrants_.push_back({list, std::move(army)});
  }

  bool seek_counters_to(Force opponent, double part_of_the_work) {
    const Stage stage(finder_.progress(), part_of_the_work);
    wanted_.opponents = {{&ground_, std::move(opponent)}};
    wanted_.dice += '+';
    const std::vector<ArmyList> found = search_armies(wanted_, finder_);
    for (const ArmyList& list : found) enter(list);
    return !found.empty();
  }

  /// The scores of the raised armies, which `forces_of` sets against their opponents.
  std::vector<Odds> fight(std::size_t count,
                          const std::function<BySide<Force>(std::size_t)>& forces_of,
                          const Round& round) {
    double weight = 0;
    for (std::size_t i = 0; i < count; ++i)
      weight += weight_of_battle(forces_of(i)) / static_cast<double>(count);
    const auto trials =
        static_cast<std::int64_t>(static_cast<double>(round.trials) / std::min(weight, 32.0));
    const Stream stream = stream_of(ground_.study(), ground_.system(), round.dice);
    const auto job = [&](std::size_t i) {
      return OpenJob{{ground_.battle_of(forces_of(i)), substream(stream, i)}};
    };
    const Stage stage(finder_.progress(), round.part_of_the_work);
    std::vector<Odds> odds =
        round.is_rough ? finder_.rough_odds(count, job, trials) : finder_.odds(count, job, trials);
    if (ground_.opponents_side() == Side::a) std::ranges::for_each(odds, turn_round);
    return odds;
  }

  static void turn_round(Odds& odds) {
    std::swap(odds.chance[Outcome::a_win], odds.chance[Outcome::b_win]);
  }

  std::vector<Estimate> against_one(const Force& opponent, std::span<const Entrant> entrants) {
    const auto forces_of = [&](std::size_t i) {
      return ground_.forces(opponent, wanted_.muster(entrants[i].list));
    };
    std::vector<Estimate> scores;
    for (const Odds& odds : fight(entrants.size(), forces_of, challenge))
      scores.push_back(mean_score({&odds, 1}));
    return scores;
  }

  /// Scores them all afresh, and puts them in order.
  void play_all(const Round& round) {
    std::vector<std::pair<std::size_t, std::size_t>> pairs;
    for (std::size_t a = 0; a < entrants_.size(); ++a) {
      for (std::size_t b = a + 1; b < entrants_.size(); ++b) pairs.emplace_back(a, b);
    }
    const auto forces_of = [&](std::size_t i) {
      return ground_.forces(wanted_.muster(entrants_[pairs[i].first].list),
                            wanted_.muster(entrants_[pairs[i].second].list));
    };
    std::vector<std::vector<Odds>> records(entrants_.size());
    for (std::size_t i = 0; Odds odds : fight(pairs.size(), forces_of, round)) {
      records[pairs[i].second].push_back(odds);
      turn_round(odds);
      records[pairs[i++].first].push_back(odds);
    }
    for (std::size_t i = 0; i < entrants_.size(); ++i) {
      entrants_[i].army.score = mean_score(records[i]);
      entrants_[i].army.worst_score =
          score(std::ranges::min(records[i], {}, [](const Odds& odds) { return score(odds); }));
    }
    sort_entrants();
  }

  // The mean alone would reward beating poor armies soundly.
  void sort_entrants() {
    std::ranges::stable_sort(entrants_, std::greater(), [](const Entrant& entrant) {
      return std::pair(entrant.army.worst_score, entrant.army.score.value);
    });
  }

  [[nodiscard]] ArmiesInSystem standings() const {
    ArmiesInSystem result{ground_.system()};
    for (const Entrant& entrant : entrants_) result.candidates.push_back(entrant.army);
    return result;
  }

  const Battleground& ground_;
  Market market_;
  OddsFinder& finder_;
  ArmyWanted wanted_;
  std::vector<Entrant> entrants_;
};

}  // namespace

void require_armies(const Study& study, const Effort& effort) {
  if (!study.loadouts.budget) throw InputError("an army for battles needs a budget, such as 60000");
  if (effort.method == Method::exact)
    throw InputError(
        "the method exact cannot solve battles; auto solves the duels and samples the battles");
}

ArmiesResult buy_armies(const Study& study, const LoadoutsResult& loadouts,
                        const Options& options) {
  require_armies(study, options.effort);
  const std::optional<std::size_t> against = study.loadouts.against;
  OddsFinder finder(options.machine, options.effort, Method::sample);
  ArmiesResult result{.ground = study.loadouts.matchup};
  if (against && !result.ground) result.ground = usual_matchup_for(study, *against);

  for (const LoadoutsInSystem& of : loadouts.systems) {
    const Stage stage(finder.progress(), 1, loadouts.systems.size());
    const Battleground ground(study, of.system, result.ground, against);
    Tournament tournament(ground, market_of(study, loadouts, of), finder);
    result.systems.push_back(against
                                 ? tournament.against(force_of(study, study.armies.at(*against)))
                                 : tournament.against_each_other());
  }
  result.work = finder.work();
  return result;
}

void heed_armies(const Study& study, const ArmiesResult& armies, LoadoutsResult& loadouts) {
  const std::vector<Option> options = options_in(study.rules, study.loadouts.qualities);
  for (std::size_t system = 0; const ArmiesInSystem& of : armies.systems) {
    constexpr double about_as_good = 0.1;
    const auto is_outclassed = [&](const Candidate& army) {
      return (army.against_best
                  ? 0.5 - army.against_best->value
                  : of.candidates.front().score.value - army.score.value) > about_as_good;
    };
    std::vector<Candidate> leaders = of.candidates;
    std::erase_if(leaders, is_outclassed);
    for (std::size_t option = 0; OptionValue & value : loadouts.systems.at(system++).options) {
      const auto has_it = [&](const Candidate::Contingent& part) {
        return options[option].is_in(loadouts.builds[part.build].unit.build);
      };
      const auto army = std::ranges::find_if(leaders, [&](const Candidate& one) {
        return std::ranges::any_of(one.contingents, has_it);
      });
      ++option;
      if (army == leaders.end()) continue;
      value.in_army = army - leaders.begin();
      value.worth_it_at.reset();
    }
  }
}

}  // namespace sandtable
