#pragma once

#include <random>

#include "battle/scripted.hpp"

namespace sandtable::test {

inline const std::vector<std::string> kinds_of_unit{"human",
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
                                                    "undead banner health_left=50%",
                                                    "shortbow fireball webs smite",
                                                    "cleave stunning damage=2d4 swimmer",
                                                    "soaring flying dread",
                                                    "cavalry shock arrives=3",
                                                    "longbow targets=cavalry arrives=2",
                                                    "first_strike ward_save spines disciplined",
                                                    "priest knockback dying_burst",
                                                    "hybrid thrown javelins rebirth",
                                                    "shortbow stealth war_cry skittish rally",
                                                    "cavalry hit_and_run dragonfire",
                                                    "trample overrun",
                                                    "polearms bodyguard"};

/// Random armies on a random map. If mirrored, both are the same, and so are the map's halves.
inline Scene random_scene(std::mt19937& random, bool is_mirrored) {
  const auto below = [&](std::size_t count) { return random() % count; };
  Scene scene{.rounds = 30};
  for (std::vector<std::string>* army : {&scene.a, &scene.b}) {
    for (const std::size_t count = 1 + below(6); army->size() < count;)
      army->push_back(kinds_of_unit[below(kinds_of_unit.size())]);
  }
  if (is_mirrored) scene.b = scene.a;
  if (!is_mirrored && below(4) == 0) scene.armies[Side::b].retreat = {5, 40};
  if (!is_mirrored && below(6) == 0) scene.field.missions[Side::a].escapes = 1;
  if (below(6) == 0)
    scene.settings = {
        "rules.d20.battle={units_block_sight=true, shoots_into_melee=false, "
        "retaliates_to_flanks=true}"};
  if (below(6) == 0)
    scene.settings = {
        "rules.d20.battle={rolls_initiative=true, stops_beside_enemies=true, friendly_fire=5}"};
  scene.field.a_edge = static_cast<Edge>(below(4));
  if (below(4) == 0) return scene;
  scene.field.a_edge = below(2) == 0 ? Edge::north : Edge::south;
  const std::string_view terrain =
      is_mirrored ? "............~^XXHWR+" : "............~^X#=#HWRFM+";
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

/// Calls `check` with the game before each choice of so many battles.
template <class Check>
void for_random_choices(int battles, Check check) {
  std::mt19937 random(7);
  for (int number = 0; number < battles; ++number) {
    const Job job = job_in(random_scene(random, false));
    grid::DiceFrom dice(
        [&] { return d20_faces<int>(static_cast<std::uint32_t>(random() % d20_outcomes)); });
    grid::Game game(setup_in(job));
    game.board.deploy(
        grid::opening_by(static_cast<std::uint32_t>(random() % grid::openings), First::random));
    game.referee.begin_battle(dice);
    while (!game.is_over()) {
      check(game);
      game.referee.apply(game.policy.choose(), dice);
    }
  }
}

}  // namespace sandtable::test
