#include <set>

#include <doctest/doctest.h>

#include "battle/grid/position.hpp"
#include "battle/scripted.hpp"
#include "report/transcripts/saved_fight.hpp"
#include "study/brief.hpp"
#include "support/battles.hpp"

namespace sandtable::test {
namespace {

std::string field_with(const std::string& position) {
  return R"(systems = "d20"
units = {foot = {}, bows = {type = "ranged", ranged = "heavy_crossbow", qualities = "poison, ambush"}}
armies = {x.units = "foot, bows", y.units = "2 x foot"}
[[matchups]]
a = "x"
b = "y"
map = ["....", ".#=.", "....", "...."]
[matchups.position]
)" + replace_all(position, "; ", "\n");
}

const std::string all_placed = "a1 = 'A4'; a2 = 'D4'; b1 = 'A1'; ";

/// The mean of the odds from where some trials stand after `round`, and its standard error.
Estimate mean_from_saved(const Study& study, int round, std::int64_t trials) {
  const Matchup& matchup = study.matchups.front();
  const Job job = job_of(study, study.systems.front(), matchup);
  double sum = 0;
  double squares = 0;
  for (std::int64_t number = 0; number < trials; ++number) {
    const Replay played = replay(job, number);
    const Ending ending = ending_of(played);
    double score =
        ending.outcome == Outcome::a_win ? 1 : 0.5 * (ending.outcome != Outcome::b_win ? 1 : 0);
    if (ending.rounds > round) {
      Study saved = parse_study(
          saved_study({study, matchup, study.systems.front(), number, {}, round}, played));
      saved.seed = number + 2;
      score = score_in(saved, 8);
    }
    sum += score;
    squares += score * score;
  }
  const auto count = static_cast<double>(trials);
  return {sum / count,
          std::sqrt(std::max(0.0, squares / count - std::pow(sum / count, 2)) / count)};
}

}  // namespace

TEST_CASE("a battle goes on from a position that was typed") {
  const Study study = parse_study(field_with(
      "round = 7; turn = 'b'; structures = {C2 = 0}; a1 = {at = 'C2', "
      "health = 4, conditions = ['poisoned for 2 turns', 'fatigued']}; "
      "a2 = 'destroyed'; b1 = {at = 'C1', engaged = 'a1'}; b2 = {at = 'A4', stance = 'hold', "
      "facing = 'east', health = '50%'}"));
  const Replay played = replay(job_of(study, System::d20, study.matchups.front()), 0);
  const auto& log = std::get<grid::BattleLog>(played);
  const grid::BattleState& start = log.rounds.front().after;
  CHECK(start.units[0].facing == Edge::north);
  CHECK(start.units[0].is_engaged(Edge::north));
  CHECK(start.units[3].health == 8);
  CHECK(log.rounds[1].number == 7);
  const auto& blow = std::get<grid::BlowRecord>(*std::ranges::find_if(
      log.rounds[1].events,
      [](const grid::Event& event) { return std::holds_alternative<grid::BlowRecord>(event); }));
  CHECK(blow.striker.unit == 2);
  CHECK(blow.exchange.blow.edge == 2 - (12 - 1));
  CHECK(start.timers[0].running().size() == 1);
  CHECK(log.ending.units[1].fate == Fate::destroyed);
}

TEST_CASE("an impossible position names the units and the rule") {
  const std::map<std::string, std::string> message_for{
      {"b2 = 'A4'",
       R"(:12: matchups."x vs y".position: b2 "foot" and a1 "foot" are both on A4, and a tile holds one unit)"},
      {"b2 = {at = 'B3', engaged = ['a1']}",
       R"(b2 "foot" is engaged with a1 "foot", but B3 and A4 are not adjacent)"},
      {"b2 = {at = 'B3', engaged = ['b1']}", "must be an enemy's tag: a1 to a2"},
      {"b2 = 'B2'", "cannot stand on B2, which is wall"},
      {"b2 = 'E1'", "E1 is off the field"},
      {"", R"(b2 "foot" needs a tile)"},
      {"b2 = 'B1'; b3 = 'C1'", "a1 to a2 or b1 to b2"},
      {"b2 = {at = 'B1', health = 16}", "has 15 health at most"},
      {"b2 = {at = 'B1', conditions = 'braced'}", "takes the quality brace"},
      {"b2 = {at = 'B1', conditions = 'unloaded'}", "no weapon that reloads"},
      {"b2 = {at = 'B1', conditions = 'manning'}", "has no equipment"},
      {"b2 = {at = 'B1', conditions = 'charge'}", "cannot have \"charge\" inflicted"},
      {"b2 = {at = 'B1', conditions = 'spent ambush'}", "no such effect"},
      {"b2 = {at = 'B1', conditions = 'fatiged'}", R"(did you mean "fatigued"?)"},
      {"b2 = 'B1'; structures = {A3 = 1}", "no wall or gate at A3"},
      {"b2 = 'B1'; structures = {C2 = 31}", "C2 has 30 health at most"},
      {"b2 = {at = 'B1', health = 0}", R"(so write fate = "destroyed")"},
      {"b2 = {at = 'B1', health_left = 3}", "health and strength are what a unit has left"},
      {"b2 = {at = 'B1', angle = 'rear'}", "has an angle, so it needs the enemy"},
      {"b2 = {at = 'B1', conditions = 'moved'}", "so say whose it is"},
      {"turn = 'a'; b2 = {at = 'B1', conditions = 'moved'}", "it is the other side's turn"},
      {"turn = 'b'; b2 = {at = 'B1', conditions = 'acted, may_step'}",
       "only cavalry that has acted"},
      {"b2 = {fate = 'destroyed', engaged = 'a1'}",
       "has left the field, so it is engaged with nobody"},
      {"b2 = 'B1'; round = 101", "round is past the last"}};
  for (const auto& [position, message] : message_for)
    CHECK(error_in(field_with(all_placed + position)) == Has{message});
  CHECK(error_in(field_with("a1 = 'withdrew'; a2 = 'destroyed'")) ==
        Has{"side a has no unit standing"});
  CHECK(error_in(field_with(all_placed + "b2 = 'C2'")) == "no error");
}

TEST_CASE("a 3d6 position keeps the engagements and angles that were typed") {
  const auto study_with = [](const std::string& position) {
    return "systems = '3d6'\nunits.foot = {}\narmies = {x.units = '3 x foot', y.units = '2 x "
           "foot'}\nmatchups = [{a = 'x', b = 'y', position = {" +
           position + "}}]";
  };
  const auto first_round_of = [&](const std::string& position) {
    const Study study = parse_study(study_with(position));
    const Replay played = replay(job_of(study, System::us3d6, study.matchups.front()), 0);
    std::vector<std::string> lines;
    for (const auto& [striker, target, angle, exchange] :
         std::get<line::BattleLog>(played).comparisons) {
      if (exchange.round == 1)
        lines.push_back(fmt::format("{} {} {}", striker, name_of(angle), target));
    }
    return join(lines, ", ");
  };
  const std::string rear = "{engaged = 'b1', angle = 'rear'}";
  CHECK(
      first_round_of("b2 = 'destroyed', a1 = " + rear + ", a2.engaged = 'b1', a3.engaged = 'b1'") ==
      "0 rear 3, 1 front 3, 2 flank 3");
  CHECK(first_round_of("a2 = 'destroyed', a3 = 'destroyed', b2 = 'destroyed', b1 = {engaged = "
                       "'a1', angle = 'flank'}") == "3 flank 0");
  CHECK(first_round_of("b2.engaged = 'a3, a1, a2', b1 = 'destroyed'") ==
        "0 flank 4, 1 rear 4, 2 front 4");
  CHECK(error_in(study_with("a1 = " + rear + ", a2 = " + rear)) == Has{"room for one enemy"});
  CHECK(error_in(study_with("a1 = " + rear + ", b1 = {engaged = 'a1', angle = 'rear'}")) ==
        Has{"cannot each be beside the other"});
}

TEST_CASE("odds from saved positions average to the whole battle's" * doctest::test_suite("long")) {
  RandomArmies armies(5);
  double sum_of_gaps = 0;
  double variance = 0;
  const auto compare = [&](const Study& study, int round, std::int64_t trials) {
    const Estimate saved = mean_from_saved(study, round, trials);
    const double whole = score_in(study, 400);
    const double its_variance = saved.error * saved.error + whole * (1 - whole) / 400;
    CHECK(saved.value ==
          Near{whole, 4.5 * std::sqrt(whole * (1 - whole) / static_cast<double>(trials)) + 0.1});
    sum_of_gaps += saved.value - whole;
    variance += its_variance;
  };
  for (int number = 0; number < 60; ++number) {
    CAPTURE(number);
    const auto [x, y] = armies.rivals();
    compare(parse_study(RandomArmies::study_of(x, y),
                        {only(number % 3 == 0 ? System::us3d6 : System::d20), "rules.d20.room=6"}),
            1 + number % 4, 12);
  }
  CHECK(sum_of_gaps == Near{0, 4 * std::sqrt(variance)});

  const Study siege = load_study(source_path("configs/siege.toml"), {"play=as_written"});
  const Estimate saved = mean_from_saved(siege, 4, 200);
  CHECK(saved.value == Near{score_in(siege, 2'000), 4 * saved.error + 0.02});
}

TEST_CASE("with the same dice, a saved position ends as its battle did") {
  RandomArmies armies(6);
  int compared = 0;
  for (std::uint64_t number = 0; number < 200; ++number) {
    CAPTURE(number);
    const auto [x, y] = armies.rivals();
    const Study study =
        parse_study(RandomArmies::study_of(x, y), {"systems=d20", "rules.d20.room=6"});
    const Job job = job_of(study, System::d20, study.matchups.front());
    TrialDice<ScalarLanes> dice(job.stream, number);
    const auto roll = [&] { return d20_faces<int>(dice.draw(d20_outcomes)); };
    grid::DiceFrom on_table(roll);
    grid::BattleLog log;
    grid::BattleLoop(setup_in(job)).fight({}, on_table, &log);
    const int round = 1 + static_cast<int>(number % 3);
    if (log.ending.rounds <= round) continue;

    dice = {job.stream, number};
    for (const grid::BattleLog::Round& played : log.rounds) {
      for (const grid::Event& event : played.events) {
        if (played.number <= round && std::holds_alternative<grid::BlowRecord>(event)) roll();
      }
    }
    const Study saved =
        parse_study(saved_study({study, study.matchups.front(), System::d20, 0, {}, round}, log));
    const Job rest = job_of(saved, System::d20, saved.matchups.front());
    const Ending ending = grid::BattleLoop(setup_in(rest)).fight({}, on_table);
    CHECK(ending.operator==(log.ending));
    ++compared;
  }
  CHECK(compared > 150);
}

TEST_CASE("a position that is taken between any two actions goes on as its battle does") {
  RandomArmies armies(7);
  std::set<BattleCondition> seen;
  for (std::uint64_t number = 0; number < 4; ++number) {
    CAPTURE(number);
    const auto [x, y] = armies.rivals();
    const Study study = parse_study(RandomArmies::study_of(x, y), {"systems=d20"});
    const Job job = job_of(study, System::d20, study.matchups.front());
    TrialDice<ScalarLanes> trial(job.stream, number);
    grid::DiceFrom dice([&] { return d20_faces<int>(trial.draw(d20_outcomes)); });
    grid::Game game(setup_in(job));
    game.board.deploy({});
    for (game.referee.begin_battle(dice); !game.is_over();
         game.referee.apply(game.policy.choose(), dice)) {
      Study taken = study;
      const Field field{.position = position_of(game.board.state(), setup_in(job))};
      taken.matchups.front().field = std::make_shared<const Field>(field);
      for (const UnitPosition& unit : field.position->units[Side::a])
        seen.insert(unit.conditions.begin(), unit.conditions.end());
      const Study reread = parse_study(brief_toml(taken));
      const Job rest = job_of(reread, System::d20, reread.matchups.front());
      grid::Game again(setup_in(rest));
      again.board.deploy({});
      again.referee.begin_battle(dice);
      REQUIRE(again.policy.choose() == game.policy.choose());
      const auto health_in = [](const grid::Game& any) {
        std::vector<int> health;
        for (const grid::UnitState& unit : any.board.state().units) health.push_back(unit.health);
        return health;
      };
      REQUIRE(health_in(again) == health_in(game));
    }
  }
  for (const BattleCondition condition :
       {BattleCondition::moved, BattleCondition::acted, BattleCondition::may_step})
    CHECK(seen.contains(condition));
}

TEST_CASE("an open field has room rows behind each army, or the depth that a study relies on") {
  const auto depth_with = [](const std::string& terms,
                             const std::vector<std::string>& settings = {}) {
    const Study study =
        parse_study(RandomArmies::study_of({"foot"}, {"orcs"}, {}, terms), settings);
    return setup_in(job_of(study, System::d20, study.matchups.front())).ground.depth();
  };
  CHECK(depth_with("") == 11 + 2 * 10);
  CHECK(depth_with(", room = 3") == 11 + 2 * 3);
  CHECK(depth_with(", room = 500") == 11 + 2 * 100);
  CHECK(depth_with(", room = 'endless'") == 11 + 2 * 100);
  CHECK(depth_with("", {"rules.d20.battle.room_behind=40"}) == 11 + 2 * 40);
  CHECK(depth_with(", position = {a1 = 'D20', b1 = 'D12'}") == 11 + 2 * 10);
  CHECK(depth_with(", position = {a1 = 'D107', b1 = 'D103'}") == 11 + 2 * 100);
  CHECK(depth_with(", position = {a1 = 'D107'}") == 11 + 2 * 100);
}

TEST_CASE("a position that a release saved on an open field opens on the field that it had") {
  const Study study = load_study(source_path("tests/formats/position-1.toml"));
  const Job job = job_of(study, System::d20, study.matchups.front());
  CHECK(setup_in(job).ground.depth() == 9 + 2 * (2 + 100));
  CHECK(std::get<grid::BattleLog>(replay(job, 0)).rounds.front().after.units.front().tile.y > 100);
}

}  // namespace sandtable::test
