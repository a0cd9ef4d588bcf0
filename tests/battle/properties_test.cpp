#include <random>
#include <set>

#include <doctest/doctest.h>

#include "battle/scripted.hpp"
#include "engine/solver/solver.hpp"
#include "sandtable/analysis/statistics.hpp"
#include "support/chi_square.hpp"
#include "support/duels.hpp"
#include "support/random_duels.hpp"

namespace sandtable::test {
namespace {

const std::vector<std::string> kinds_of_unit{"human",
                                             "orc two_handed run",
                                             "dwarf shield brace hold",
                                             "elf longbow",
                                             "heavy_crossbow skirmish",
                                             "hybrid shortbow assault",
                                             "cavalry charge",
                                             "artillery catapult",
                                             "flying",
                                             "two_fronts doctrine=defend",
                                             "cavalry doctrine=raid",
                                             "doctrine=nearest thrown",
                                             "mans=ram",
                                             "carries=siege_tower",
                                             "shortbow carries=mobile_fortification",
                                             "regular siege_attacker",
                                             "poison multiattack pack_tactics",
                                             "artillery ballista rapid_fire fire",
                                             "undead banner health_left=50%"};

/// Random armies on a random map. If mirrored, both are the same, and so are the map's halves.
Scene random_scene(std::mt19937& random, bool is_mirrored) {
  const auto below = [&](std::size_t count) { return random() % count; };
  Scene scene{.rounds = 30};
  for (std::vector<std::string>* army : {&scene.a, &scene.b}) {
    for (const std::size_t count = 1 + below(6); army->size() < count;)
      army->push_back(kinds_of_unit[below(kinds_of_unit.size())]);
  }
  if (is_mirrored) scene.b = scene.a;
  if (!is_mirrored && below(4) == 0) scene.armies[Side::b].retreat = {5, 40};
  scene.field.a_edge = static_cast<Edge>(below(4));
  if (below(4) == 0) return scene;
  scene.field.a_edge = below(2) == 0 ? Edge::north : Edge::south;
  const std::string_view terrain = is_mirrored ? "........~^XX" : "........~^X#=";
  const std::size_t width = 6 + below(4);
  std::vector<std::string> rows(9 + below(4), std::string(width, '.'));
  for (std::size_t y = 2; y + 2 < rows.size(); ++y) {
    for (char& tile : rows[y]) tile = terrain[below(terrain.size())];
  }
  for (std::size_t y = 0; is_mirrored && y < rows.size() / 2; ++y)
    rows[rows.size() - 1 - y] = rows[y];
  scene.map = join(rows, "/");
  return scene;
}

void check_frames(const grid::BattleLog& log) {
  const grid::BattleState* before = &log.rounds.front().after;
  for (const grid::BattleLog::Round& round : log.rounds) {
    std::set<std::pair<int, int>> taken;
    for (std::size_t i = 0; i < round.after.units.size(); ++i) {
      const grid::UnitState& now = round.after.units[i];
      REQUIRE((now.health >= 0 && now.health <= before->units[i].health));
      if (!now.is_on_field()) continue;
      REQUIRE(before->units[i].is_on_field());
      REQUIRE(log.setup->ground[now.tile] != grid::Terrain::impassable);
      REQUIRE(taken.emplace(now.tile.x, now.tile.y).second);
    }
    before = &round.after;
  }
}

}  // namespace

TEST_CASE("one against one on a lane has a duel's exact odds") {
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
      const Distribution battle =
          sample(job_in({.a = {a}, .b = {b}, .rounds = 100, .field = {.width = 1}}, system), 8'000);
      CHECK(worst_fit(battle, solve(job_between(system, a, b).engagement)) > implausible);
    }
  }
}

TEST_CASE("on a lane and with the same dice, a battle of one against one ends as their duel does") {
  CHECK(for_random_studies(400, [](Study study) {
    // The lane must be long enough to pass for an endless one.
    study.rules.d20.battle.room_behind = 2'000;
    for (Unit& unit : study.units)
      std::erase(unit.qualities, "flying");  // Or it would pass over its enemy.
    const System system = study.systems.front();
    const Terms& terms = study.matchups.front().terms;
    const Battle battle(system, study.rules,
                        {{Force{{&study.units.front()}}, Force{{&study.units.back()}}}},
                        {.width = 1}, terms);
    const Engagement duel =
        make_engagement(system, study.rules, study.units.front(), study.units.back(), terms);

    for (std::uint64_t trial = 0; trial < 6; ++trial) {
      const TrialDice<ScalarLanes> dice(stream_of(1, "lane", ""), trial);
      const auto d20s = [own = dice]() mutable { return d20_faces<int>(own.draw(d20_outcomes)); };
      const auto d6s = [own = dice]() mutable { return d6_faces<int>(own.draw(d6_outcomes)); };
      const Side leader = trial % 2 == 0 ? Side::a : Side::b;
      const bool on_grid = system == System::d20;
      const Ending expected = on_grid ? fight(std::get<d20::Duel>(duel), leader, d20s).ending
                                      : fight(std::get<us3d6::Duel>(duel), d6s).ending;
      const Ending ending =
          on_grid
              ? Ending(grid::Battlefield(std::get<grid::Setup>(battle.setup), d20s).fight({leader}))
              : Ending(line::BattleLine(std::get<line::Setup>(battle.setup), d6s).fight());
      if (ending != expected) return false;
    }
    return true;
  }));
}

TEST_CASE("in any battle a tile holds one unit, health never rises, and the end comes") {
  std::mt19937 random(1);
  for (int number = 0; number < 150; ++number) {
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

TEST_CASE("mirrored armies score a half, from any edge" * doctest::test_suite("long")) {
  std::mt19937 random(2);
  for (const System system : {System::d20, System::us3d6}) {
    std::vector<Odds> all;
    for (int number = 0; number < 30; ++number) {
      CAPTURE(number);
      const Odds odds =
          all.emplace_back(odds_of(sample(job_in(random_scene(random, true), system), 1'024)));
      CHECK(score(odds) == Near{0.5, 5 * std::sqrt(score_variance(odds))});
    }
    CHECK(mean_score(all).value == Near{0.5, 4 * mean_score(all).error});
  }
}

TEST_CASE("threads change nothing in a battle's result") {
  std::mt19937 random(3);
  for (const System system : {System::d20, System::us3d6}) {
    const Job job = job_in(random_scene(random, false), system);
    CHECK(sample(job, 1'700, {.threads = 1}) == sample(job, 1'700, {.threads = 3}));
  }
}

TEST_CASE("the default doctrine beats walking at the nearest enemy") {
  const std::vector<std::string> army{"shield",  "shield",  "two_handed", "two_handed",
                                      "longbow", "longbow", "cavalry"};
  Scene scene{army, army, "", 100};
  scene.armies[Side::b].doctrine = Doctrine::nearest;
  for (const System system : {System::d20, System::us3d6})
    CHECK(score(odds_of(sample(job_in(scene, system), 4'000))) > 0.55);
}

TEST_CASE("a file of units passes a gap without jamming") {
  const std::vector<std::string> five(5, "human");
  const Distribution result =
      sample(job_in({five, five, "...../...../XX.XX/XX.XX/XX.XX/...../.....", 100}), 500);
  CHECK(result.outcomes[Outcome::stalemate] == 0);
}

}  // namespace sandtable::test
