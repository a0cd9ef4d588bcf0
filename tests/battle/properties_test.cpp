#include <random>
#include <set>

#include <doctest/doctest.h>

#include "base/contains.hpp"
#include "battle/random_scene.hpp"
#include "engine/solver/solver.hpp"
#include "sandtable/analysis/statistics.hpp"
#include "support/chi_square.hpp"
#include "support/duels.hpp"
#include "support/random_duels.hpp"

namespace sandtable::test {
namespace {

void check_frames(const grid::BattleLog& log) {
  const grid::BattleState* before = &log.rounds.front().after;
  for (const grid::BattleLog::Round& round : log.rounds) {
    std::set<std::pair<int, int>> taken;
    for (std::size_t i = 0; i < round.after.units.size(); ++i) {
      const grid::UnitState& now = round.after.units[i];
      const int most = log.setup->effects.has_triggers ? log.setup->kind(now.kind).stats.health
                                                       : before->units[i].health;
      REQUIRE((now.health >= 0 && now.health <= most));
      if (!now.is_on_field()) continue;
      REQUIRE((before->units[i].is_on_field() || before->units[i].is_awaited()));
      REQUIRE((now.footing.has(log.setup->ground[now.tile]) ||
               is_structure(log.setup->ground[now.tile])));
      REQUIRE(taken.emplace(now.tile.x, now.tile.y).second);
    }
    before = &round.after;
  }
}

}  // namespace

TEST_CASE("one against one on a lane, nearest has a duel's exact odds" *
          doctest::test_suite("long")) {
  const std::vector<std::pair<std::string, std::string>> pairs{
      {"human", "orc"},
      {"run", "hold brace"},
      {"cavalry charge", "dwarf shield brace hold"},
      {"cavalry", "cavalry run"},
      {"elf longbow", "shield"},
      {"heavy_crossbow hold", "orc run"},
      {"hybrid shortbow assault", "thrown"},
      {"hybrid longbow", "cavalry"},
      {"artillery ballista", "orc"},
      {"light_crossbow", "artillery catapult"},
      {"hold", "hold"},
      {"thrown run", "shortbow assault"}};
  for (const auto& [a, b] : pairs) {
    for (const System system : {System::d20, System::us3d6}) {
      const std::string name = fmt::format("{} against {} in {}", a, b, name_of(system));
      CAPTURE(name);
      const Distribution battle = sample(
          job_in(
              under(Doctrine::nearest, {.a = {a}, .b = {b}, .rounds = 100, .field = {.width = 1}}),
              system),
          8'000);
      CHECK(worst_fit(battle, solve(job_between(system, a, b).engagement)) > implausible);
    }
  }
}

TEST_CASE("on a lane and with the same dice, nearest against nearest ends as their duel does") {
  CHECK(for_random_studies(400, [](Study study) {
    // The lane must be long enough to pass for an endless one.
    study.rules.d20.battle.room_behind = 2'000;
    for (Unit& unit : study.units)
      std::erase(unit.qualities, "flying");  // Or it would pass over its enemy.
    const System system = study.systems.front();
    const Terms& terms = study.matchups.front().terms;
    const Battle battle(system, study.rules,
                        {{Force{{&study.units.front()}, 0, Doctrine::nearest},
                          Force{{&study.units.back()}, 0, Doctrine::nearest}}},
                        {.width = 1}, terms);
    const Engagement duel =
        make_engagement(system, study.rules, study.units.front(), study.units.back(), terms);

    for (std::uint64_t trial = 0; trial < 6; ++trial) {
      const TrialDice<ScalarLanes> dice(stream_of(1, "lane", ""), trial);
      const auto d20s = [own = dice]() mutable { return d20_faces<int>(own.draw(d20_outcomes)); };
      const auto d6s = [own = dice]() mutable { return d6_faces<int>(own.draw(d6_outcomes)); };
      const auto die = [own = dice](int sides) mutable {
        return sides == d20_outcomes ? 1 : own.roll_die(sides);
      };
      const Side leader = trial % 2 == 0 ? Side::a : Side::b;
      const bool on_grid = system == System::d20;
      const Ending expected = on_grid ? fight(std::get<d20::Duel>(duel), leader, d20s, die).ending
                                      : fight(std::get<us3d6::Duel>(duel), d6s).ending;
      grid::DiceFrom on_table(d20s, die);
      const Ending ending =
          on_grid
              ? Ending(
                    grid::BattleLoop(std::get<grid::Setup>(battle.setup)).fight({leader}, on_table))
              : Ending(line::BattleLine(std::get<line::Setup>(battle.setup), d6s).fight());
      if (ending != expected) return false;
    }
    return true;
  }));
}

TEST_CASE("in any battle a tile holds one unit, only an effect heals, and the end comes") {
  std::mt19937 random(1);
  for (int number = 0; number < 100; ++number) {
    CAPTURE(number);
    const Job job = job_in(random_scene(random, false));
    BattlePlayer player(*battle_in(job.engagement));
    for (std::uint64_t trial = 0; trial < 4; ++trial) {
      AnyBattleLog kept;
      const Ending& ending = player.play(job.stream, trial, &kept);
      check_frames(std::get<grid::BattleLog>(kept));
      CHECK(ending.rounds <= 30);
      // Neither the log nor an earlier trial may leave a trace.
      CHECK(ending.operator==(BattlePlayer(*battle_in(job.engagement)).play(job.stream, trial)));
    }
  }
}

TEST_CASE("every action of every doctrine is legal, and follows from the state alone") {
  std::mt19937 random(4);
  for (std::uint64_t number = 0; number < 60; ++number) {
    CAPTURE(number);
    Scene scene = random_scene(random, false);
    if (number % 3 == 0) scene.armies[Side::a].doctrine = Doctrine::nearest;
    const Job job = job_in(scene);
    TrialDice<ScalarLanes> trial(job.stream, 0);
    grid::DiceFrom dice([&] { return d20_faces<int>(trial.draw(d20_outcomes)); });
    grid::Game game(setup_in(job));
    game.board.deploy({});
    game.referee.begin_battle(dice);
    for (int count = 0; !game.is_over(); ++count) {
      const grid::Action action = game.policy.choose();
      REQUIRE(foul_in(action, game.board, game.paths) == "");
      if (count % 8 == 0) {
        grid::Game fresh(setup_in(job));
        fresh.board.load(game.board.state());
        REQUIRE(fresh.policy.choose() == action);
        REQUIRE(contains(legal_actions(fresh.board, fresh.paths), action));
      }
      game.referee.apply(action, dice);
    }
  }
}

TEST_CASE("a battle of legal actions at random keeps the rules, and ends") {
  std::mt19937 random(5);
  for (int number = 0; number < 40; ++number) {
    CAPTURE(number);
    Scene scene = random_scene(random, false);
    scene.rounds = 6;
    scene.settings = {"rules.d20.diminished_share=1"};
    scene.terms.distance = 2;
    const Job job = job_in(scene);
    grid::DiceFrom dice(
        [&] { return d20_faces<int>(static_cast<std::uint32_t>(random() % d20_outcomes)); });
    grid::BattleLog log{&setup_in(job)};
    grid::Game game(setup_in(job));
    game.board.keep_log(&log);
    game.board.deploy({});
    game.referee.begin_battle(dice);
    while (!game.is_over()) {
      std::vector<grid::Action> actions = legal_actions(game.board, game.paths);
      REQUIRE_FALSE(actions.empty());
      // Moves far outnumber the rest, so a deed is drawn first.
      const auto deed = static_cast<grid::Deed>(random() % 15);
      if (contains(actions, deed, &grid::Action::deed))
        std::erase_if(actions, [&](const grid::Action& action) { return action.deed != deed; });
      game.referee.apply(actions[random() % actions.size()], dice);
      if (!game.is_over()) REQUIRE(foul_in(game.policy.choose(), game.board, game.paths) == "");
    }
    check_frames(log);
  }
}

TEST_CASE("a map that is turned or mirrored, and a change of letters, change nothing") {
  std::mt19937 random(6);
  for (std::uint64_t number = 0; number < 60; ++number) {
    CAPTURE(number);
    Scene scene = random_scene(random, false);
    if (scene.map.empty()) continue;
    const auto ending_of = [&](const Scene& version, const grid::Opening& opening) {
      const Job job = job_in(version);
      TrialDice<ScalarLanes> trial(stream_of(1, "mirror", ""), number);
      grid::DiceFrom dice([&] { return d20_faces<int>(trial.draw(d20_outcomes)); });
      return Ending(grid::BattleLoop(setup_in(job)).fight(opening, dice));
    };
    // In a mirror, the side's left hand is on the other side of the map, and so is the centre.
    std::vector<std::string> rows = split(scene.map, "/");
    for (std::string& row : rows) std::ranges::reverse(row);
    Scene mirrored = scene;
    mirrored.map = join(rows, "/");
    const Ending ending = ending_of(scene, {.temper = {{3, 20}}});
    CHECK(ending.operator==(
        ending_of(mirrored, {.left_handed = {{true, true}}, .temper = {{3, 20}}})));

    Scene swapped = scene;
    std::swap(swapped.a, swapped.b);
    std::swap(swapped.armies[Side::a], swapped.armies[Side::b]);
    swapped.field.a_edge = grid::opposite(scene.field.a_edge);
    swapped.field.defender = Side::a;
    std::ranges::reverse(swapped.field.missions.values);
    const Ending other =
        ending_of(swapped, {.leader = Side::b, .roomier = Side::b, .temper = {{20, 3}}});
    CHECK(other.rounds == ending.rounds);
    CHECK(other.lost[Side::b] == ending.lost[Side::a]);
    CHECK(other.lost[Side::a] == ending.lost[Side::b]);
  }
}

TEST_CASE("mirrored armies score a half, from any edge" * doctest::test_suite("long")) {
  std::mt19937 random(2);
  for (const System system : {System::d20, System::us3d6}) {
    std::vector<Odds> all;
    for (int number = 0; number < 30; ++number) {
      CAPTURE(number);
      const Odds odds =
          all.emplace_back(odds_of(sample(job_in(random_scene(random, true), system), 256)));
      CHECK(score(odds) == Near{0.5, 5 * std::sqrt(score_variance(odds))});
    }
    CHECK(mean_score(all).value == Near{0.5, 4 * mean_score(all).error});
  }
}

TEST_CASE("threads change nothing in a battle's result") {
  std::mt19937 random(3);
  for (const System system : {System::d20, System::us3d6}) {
    const Job job = job_in(random_scene(random, false), system);
    CHECK(sample(job, 1'100, {.threads = 1}) == sample(job, 1'100, {.threads = 3}));
  }
}

TEST_CASE("the default doctrine beats walking at the nearest enemy" * doctest::test_suite("long")) {
  const std::vector<std::string> army{"shield",  "shield",  "two_handed", "two_handed",
                                      "longbow", "longbow", "cavalry"};
  Scene scene{army, army, "", 100};
  scene.armies[Side::b].doctrine = Doctrine::nearest;
  for (const System system : {System::d20, System::us3d6})
    CHECK(score(odds_of(sample(job_in(scene, system), 1'000))) > 0.8);
}

TEST_CASE("a file of units passes a gap without jamming") {
  const std::vector<std::string> five(5, "human");
  const Distribution result =
      sample(job_in({five, five, "...../...../XX.XX/XX.XX/XX.XX/...../.....", 100}), 500);
  CHECK(result.outcomes[Outcome::stalemate] == 0);
}

}  // namespace sandtable::test
