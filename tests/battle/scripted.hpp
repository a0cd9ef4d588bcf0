#pragma once

#include <functional>
#include <list>

#include <fmt/format.h>

#include "base/text.hpp"
#include "battle/battle.hpp"
#include "battle/grid/legal.hpp"
#include "battle/grid/survey.hpp"
#include "engine/schedule/runner.hpp"
#include "support/support.hpp"

namespace sandtable::test {

inline const std::string lane(30, '.');

/// Two armies, each of units in words. On a map, each may be written "words @ tile".
struct Scene {
  std::vector<std::string> a;
  std::vector<std::string> b;
  std::string map;  ///< Its rows, with / between them. Side a has the west edge of a single row.
  int rounds = 1;
  std::vector<std::string> settings;
  std::optional<std::string> objective;
  Field field;
  Terms terms{.distance = 10, .volleys = 2};
  BySide<Force> armies{};  ///< But for their units.
};

inline Scene under(Doctrine doctrine, Scene scene) {
  for (Force& army : scene.armies.values) army.doctrine = doctrine;
  return scene;
}

inline Job job_in(Scene scene, System system = System::d20) {
  scene.settings.push_back(fmt::format("rules.max_rounds={}", scene.rounds));
  const Rules rules = rules_with(scene.settings);
  scene.field.map = split(scene.map, "/");
  if (scene.field.map.size() == 1) scene.field.a_edge = Edge::west;
  if (scene.objective) scene.field.objective = grid::parse_tile(*scene.objective);
  std::list<Unit> units;
  for (const Side side : every<Side>()) {
    scene.armies[side].deploys_as_listed = true;
    for (const std::string& text : side == Side::a ? scene.a : scene.b) {
      const std::vector<std::string> parts = split(text, "@");
      scene.armies[side].units.push_back(&units.emplace_back(unit(parts.front(), rules)));
      if (parts.size() > 1) scene.field.places[side].push_back(*grid::parse_tile(parts.back()));
    }
  }
  if (!scene.map.empty())
    scene.terms.distance =
        grid::gap_that_fits(rules, scene.armies, scene.field, scene.terms.distance);
  return {std::make_shared<const Battle>(system, rules, scene.armies, scene.field, scene.terms),
          stream_of(1, name_of(system), scene.map)};
}

inline const grid::Setup& setup_in(const Job& job) {
  return std::get<grid::Setup>(battle_in(job.engagement)->setup);
}

inline Tile tile(std::string_view name) { return *grid::parse_tile(name); }

/// A d20 battle in which side a leads. Units are numbered from 0 through side a, then side b. Once
/// the script runs out, every attack misses. A unit with no doctrine of its own has the one given.
class Played {
 public:
  explicit Played(const Scene& scene, const std::vector<D20Faces<int>>& script = {},
                  Doctrine doctrine = Doctrine::nearest)
      : job_(job_in(under(doctrine, scene))) {
    std::size_t next = 0;
    grid::DiceFrom dice([&] {
      return next < script.size() ? script[next++] : D20Faces<int>{-20, 20, -20};
    });
    grid::BattleLoop(setup_in(job_)).fight({}, dice, &log_);
    for (const grid::BattleLog::Round& round : log_.rounds) {
      for (const auto& event : round.events)
        std::visit([&](const auto& what) { tell(what); }, event);
    }
  }

  /// Such as "0 advance B2, 0 melee 1, 1 retaliation 0".
  [[nodiscard]] std::string story() const { return join(story_, ", "); }
  [[nodiscard]] const d20::Exchange& blow(std::size_t number) const { return blows_.at(number); }
  [[nodiscard]] Edge facing_of(std::size_t unit) const {
    return log_.rounds.back().after.units.at(unit).facing;
  }
  /// As the battle began, and as it ended.
  [[nodiscard]] std::string start_of(std::size_t unit) const {
    return grid::name_of_tile(log_.rounds.front().after.units.at(unit).tile);
  }
  [[nodiscard]] std::string tile_of(std::size_t unit) const {
    return grid::name_of_tile(log_.rounds.back().after.units.at(unit).tile);
  }
  [[nodiscard]] const BattleEnding& ending() const { return log_.ending; }
  [[nodiscard]] const UnitEnding& operator[](std::size_t unit) const {
    return ending().units.at(unit);
  }

 private:
  void tell(const grid::Move& move) {
    if (move.kind == grid::Move::Kind::face) return;  // `facing_of` shows it.
    constexpr auto kinds =
        words("advance", "run", "back", "disengage", "reload", "brace", "withdraw", "cut_off",
              "harry", "pursue", "take", "destroyed", "scatter", "leave_engine", "regain",
              "put_down", "let_go", "dock", "seize", "recover", "face", "take_up", "retreat",
              "arrive", "escape", "pushed", "use", "shield");
    story_.push_back(fmt::format("{} {} {}", move.unit, kinds[static_cast<std::size_t>(move.kind)],
                                 grid::name_of_tile(move.tile)));
  }

  void tell(const grid::Initiative& won) {
    story_.push_back(fmt::format("{} leads", name_of(won.side)));
  }

  void tell(const grid::UnitTick& happened) {
    story_.push_back(fmt::format("{} health {}", happened.unit, happened.tick.health));
  }

  void tell(const grid::BlowRecord& blow) {
    constexpr auto attacks = words("", "shot", "melee", "retaliation", "parting");
    const bool is_a_unit = blow.target.kind->unit.troops > 0;
    story_.push_back(fmt::format(
        "{} {} {}", blow.striker.unit,
        blow.is_stray ? "stray" : attacks[static_cast<std::size_t>(blow.exchange.turn.due)],
        is_a_unit ? std::to_string(blow.target.unit) : blow.target.kind->unit.name));
    blows_.push_back(blow.exchange);
  }

  Job job_;
  grid::BattleLog log_;
  std::vector<std::string> story_;
  std::vector<d20::Exchange> blows_;
};

/// A d20 battle that is stepped by hand. Side a leads, and every blow is rolled with `faces`.
struct Stepped {
  explicit Stepped(const Scene& scene) : job(job_in(scene)), game(setup_in(job)) {
    game.board.deploy({});
    game.referee.begin_battle(dice);
  }

  /// Applies each in turn, and gives the rule that the first illegal one breaks.
  std::string foul_among(const std::vector<grid::Action>& actions) {
    for (const grid::Action& action : actions) {
      if (const auto foul = foul_in(action, game.board, game.paths); !foul.empty())
        return std::string(foul);
      game.referee.apply(action, dice);
    }
    return "";
  }

  /// Of a unit that keeps its facing.
  [[nodiscard]] grid::Action action(int id, grid::Deed deed, std::string_view to,
                                    std::string_view target = "A1") const {
    return {static_cast<std::int16_t>(id), deed, (*this)[id].facing, tile(to), tile(target)};
  }
  std::string foul_of(int id, grid::Deed deed, std::string_view to,
                      std::string_view target = "A1") {
    return foul_among({action(id, deed, to, target)});
  }
  const grid::UnitState& operator[](int id) const { return game.board.unit(id); }

  Job job;
  grid::Game game;
  D20Faces<int> faces{12, 20, 12};
  grid::DiceFrom<std::function<D20Faces<int>()>> dice{[this] { return faces; }};
};

}  // namespace sandtable::test
