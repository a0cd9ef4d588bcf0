#pragma once

#include <list>

#include <fmt/format.h>

#include "base/text.hpp"
#include "battle/battle.hpp"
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
    scene.terms.distance = grid::gap_that_fits(scene.armies, scene.field, scene.terms.distance);
  return {std::make_shared<const Battle>(system, rules, scene.armies, scene.field, scene.terms),
          stream_of(1, name_of(system), scene.map)};
}

/// A d20 battle in which side a leads. Units are numbered from 0 through side a, then side b. Once
/// the script runs out, every attack misses.
class Played {
 public:
  explicit Played(const Scene& scene, const std::vector<D20Faces<int>>& script = {})
      : job_(job_in(scene)) {
    std::size_t next = 0;
    grid::Battlefield(std::get<grid::Setup>(battle_in(job_.engagement)->setup), [&] {
      return next < script.size() ? script[next++] : D20Faces<int>{-20, 20, -20};
    }).fight({}, &log_);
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
  [[nodiscard]] const BattleEnding& ending() const { return log_.ending; }
  [[nodiscard]] const UnitEnding& operator[](std::size_t unit) const {
    return ending().units.at(unit);
  }

 private:
  void tell(const grid::Move& move) {
    if (move.kind == grid::Move::Kind::face) return;  // `facing_of` shows it.
    constexpr auto kinds = words("advance", "run", "back", "disengage", "reload", "brace",
                                 "withdraw", "cut_off", "harry", "pursue", "take", "destroyed",
                                 "scatter", "leave_engine", "regain", "put_down", "let_go", "dock",
                                 "seize", "recover", "face", "take_up", "retreat", "orders");
    story_.push_back(fmt::format("{} {} {}", move.unit, kinds[static_cast<std::size_t>(move.kind)],
                                 grid::name_of_tile(move.tile)));
  }

  void tell(const grid::UnitTick& happened) {
    story_.push_back(fmt::format("{} health {}", happened.unit, happened.tick.health));
  }

  void tell(const grid::BlowRecord& blow) {
    constexpr auto attacks = words("", "shot", "melee", "retaliation", "parting");
    const bool is_a_unit = blow.target.stats->unit.troops > 0;
    story_.push_back(fmt::format(
        "{} {} {}", blow.striker.unit,
        blow.is_stray ? "stray" : attacks[static_cast<std::size_t>(blow.exchange.position.due)],
        is_a_unit ? std::to_string(blow.target.unit) : blow.target.stats->unit.name));
    blows_.push_back(blow.exchange);
  }

  Job job_;
  grid::BattleLog log_;
  std::vector<std::string> story_;
  std::vector<d20::Exchange> blows_;
};

}  // namespace sandtable::test
