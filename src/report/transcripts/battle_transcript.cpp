#include <set>

#include "base/contains.hpp"
#include "base/text.hpp"
#include "battle/position_survey.hpp"
#include "report/model/mission_text.hpp"
#include "report/model/terrain_table.hpp"
#include "report/transcripts/field_picture.hpp"
#include "report/transcripts/transcript.hpp"

namespace sandtable::detail {
namespace {

std::string orders_text(const Build& build) {
  std::string text;
  if (!build.targets.empty()) text += "; targets " + join(build.targets, ", then ");
  if (build.guards) text += "; guards " + *build.guards;
  if (build.arrives) text += fmt::format("; arrives in round {}", *build.arrives);
  return text;
}

/// Both armies' units, in the battle's numbering.
class Muster {
 public:
  explicit Muster(const Trial& trial) {
    const BySide<Force> forces = forces_in(trial.study, trial.matchup, trial.plans);
    for (const Side side : every<Side>()) {
      for (std::size_t listed = 0; const Unit* unit : forces[side].units) {
        const UnitPosition* const position = position_in(trial.matchup, side, listed);
        const std::string& tag = tags_.emplace_back(tag_of(side, listed++));
        roles_.push_back({unit, tag + ' ' + unit->name, side, "breaks",
                          forces[side].orders_of(*unit, position).stance});
        doctrines_.push_back(forces[side].doctrine_of(*unit, position));
      }
    }
  }

  [[nodiscard]] const Role& operator[](int unit) const {
    return roles_[static_cast<std::size_t>(unit)];
  }
  [[nodiscard]] const std::string& tag(int unit) const {
    return tags_[static_cast<std::size_t>(unit)];
  }

  /// A line for each run of copies.
  template <class Introduce>
  [[nodiscard]] std::vector<std::string> roll_call(Introduce introduce) const {
    std::vector<std::string> lines;
    for (std::size_t first = 0, last = 0; first < roles_.size(); first = ++last) {
      Role role = roles_[first];
      while (last + 1 < roles_.size() && roles_[last + 1].unit == role.unit &&
             roles_[last + 1].side == role.side && roles_[last + 1].stance == role.stance &&
             doctrines_[last + 1] == doctrines_[first])
        ++last;
      if (last > first)
        role.name = fmt::format("{} to {} {}", tags_[first], tags_[last], role.unit->name);
      lines.push_back(fmt::format("{} Doctrine {}{}.", introduce(role), name_of(doctrines_[first]),
                                  orders_text(role.unit->build)));
    }
    return lines;
  }

 private:
  std::vector<Role> roles_;
  std::vector<std::string> tags_;
  std::vector<Doctrine> doctrines_;
};

class GridTeller {
 public:
  GridTeller(const Trial& trial, const Muster& units, const FightEffects& effects,
             const grid::BattleState& first)
      : trial_(trial), rules_(trial.study.rules.d20), units_(units), effects_(effects) {
    for (const grid::UnitState& unit : first.units) {
      if (unit.is_broken()) broken_.insert(unit.id);
    }
  }

  Transcript::Event operator()(const grid::Initiative& won) const {
    Transcript::Event event{0, {trial_.name(won.side) + " wins the initiative."}};
    Writer data(event.data);
    data.text("type", "initiative");
    data.choice("side", won.side);
    return event;
  }

  Transcript::Event operator()(const grid::UnitTick& happened) {
    const d20::TickRecord& tick = happened.tick;
    Transcript::Event event = tell_tick(tick, role_of(happened.unit));
    if (contains(tick.effects, EffectKind::checks_morale, &CodedEffect::kind))
      broken_.insert(happened.unit);
    if (contains(tick.effects, EffectKind::rallies, &CodedEffect::kind))
      broken_.erase(happened.unit);

    Writer(event.data).text("unit", units_.tag(happened.unit));
    return event;
  }

  Transcript::Event operator()(const grid::Move& move) const {
    // {0} is the tile, {1} the tiles moved or the damage, {2} the other unit, {3} the equipment,
    // {4} the quality or the facing, {5} whom that is used on.
    constexpr auto tellings = std::to_array<std::pair<const char*, const char*>>(
        {{"advance", "advances {1} to {0}"},
         {"run", "runs {1} to {0}"},
         {"step_back", "steps back to {0}"},
         {"disengage", "disengages to {0}"},
         {"reload", "reloads"},
         {"brace", "braces"},
         {"withdraw", "leaves the field"},
         {"cut_off", "has no way to its own edge, and shatters"},
         {"harry", "deals {1} damage to {2} as it scatters"},
         {"pursue", "pursues {2} for {1} damage"},
         {"take_tile", "takes the tile {0}"},
         {"destroyed", "is destroyed"},
         {"scatter", "sees its shot land on {0}"},
         {"leave_engine", "leaves its engine on {0}"},
         {"regain", "regains its engine"},
         {"put_down", "puts down its {3}"},
         {"let_go", "lets go of its {3}"},
         {"dock", "docks its {3}, which opens the wall at {0}"},
         {"seize", "holds the objective, {0}"},
         {"recover", "is no longer {4}"},
         {"face", "turns to face {4}"},
         {"take_up", "takes up its {3}"},
         {"retreat", "retreats"},
         {"arrive", "arrives on {0}"},
         {"escape", "escapes from the field at {0}"},
         {"pushed", "is pushed to {0}"},
         {"use", "uses {4}{5}"},
         {"shield", "takes the blow for {2}"}});
    const auto [type, telling] = tellings.at(static_cast<std::size_t>(move.kind));
    const Role& unit = units_[move.unit];
    const Build& build = unit.unit->build;
    const std::string other = move.other != grid::nobody ? units_[move.other].name : "";
    const bool names_quality =
        move.kind == grid::Move::Kind::recover || move.kind == grid::Move::Kind::use;
    std::string word = names_quality ? effects_.names[static_cast<std::size_t>(move.amount)] : "";
    if (move.kind == grid::Move::Kind::face) word = name_of(move.facing);
    Transcript::Event event{
        0,
        {fmt::format("{} {}.", unit.name,
                     fmt::format(fmt::runtime(telling), grid::name_of_tile(move.tile), move.amount,
                                 other, build.mans.value_or(build.carries.value_or("")), word,
                                 other.empty() ? "" : " on " + other))}};
    Writer data(event.data);
    data.text("type", type);
    data.choice("side", unit.side);
    data.text("unit", units_.tag(move.unit));
    data.text("tile", grid::name_of_tile(move.tile));
    if (move.other != grid::nobody) data.text("target", units_.tag(move.other));
    if (names_quality) data.text("quality", word);
    if (move.kind == grid::Move::Kind::face) data.choice("facing", move.facing);
    if (move.amount > 0 && !names_quality)
      data.number(move.other != grid::nobody ? "damage" : "tiles", move.amount);
    return event;
  }

  Transcript::Event operator()(const grid::BlowRecord& blow) {
    const Role target = role_of(blow.target);
    if (blow.exchange.struck.out && blow.exchange.struck.health > 0 && target.unit->troops > 0)
      broken_.insert(blow.target.unit);
    Transcript::Event event =
        tell_blow(rules_, blow.exchange, {{role_of(blow.striker), target}}, true);
    if (blow.is_stray) {
      event.lines.erase(event.lines.begin());
      event.lines.front().replace(0, event.lines.front().find(':'), "The stray shot");
    }
    if (blow.is_splash) event.lines.front().insert(0, "In the splash, ");
    Writer data(event.data);
    if (blow.is_splash) data.flag("splash", true);
    data.text("unit", units_.tag(blow.striker.unit));
    if (blow.target.unit != grid::nobody) data.text("target", units_.tag(blow.target.unit));
    data.text("tile", grid::name_of_tile(blow.target.tile));
    data.flag("stray", blow.is_stray);
    return event;
  }

 private:
  [[nodiscard]] Role role_of(int unit) const {
    Role role = units_[unit];
    if (broken_.contains(unit)) role.on_failed_morale = "shatters";
    return role;
  }

  [[nodiscard]] Role role_of(const grid::Participant& who) const {
    const Unit& unit = who.kind->unit;
    if (who.unit == grid::nobody)
      return {&unit, fmt::format("the {} at {}", unit.name, grid::name_of_tile(who.tile))};
    Role role = role_of(who.unit);
    if (unit.troops == 0)
      role = {&unit, fmt::format("{}'s {}", units_.tag(who.unit), unit.name), role.side};
    return role;
  }

  const Trial& trial_;
  const D20Rules& rules_;
  const Muster& units_;
  const FightEffects& effects_;
  std::set<int> broken_;
};

void add_position(const Trial& trial, const Muster& units, Transcript& transcript) {
  if (!trial.matchup.field || !trial.matchup.field->position) return;
  const BattlePosition& position = *trial.matchup.field->position;
  std::vector<std::string> changes;
  for (int id = 0; const std::vector<UnitPosition>& army : position.units.values) {
    for (const UnitPosition& given : army) {
      const Unit& unit = *units[id].unit;
      const std::string& tag = units.tag(id++);
      if (has_left(given)) {
        changes.push_back(tag + " is gone");
      } else if (given.health_left || given.strength_left) {
        changes.push_back(fmt::format("{} has {} left", tag, left_in(given, unit, trial.system)));
      }
    }
  }
  transcript.opening.push_back(fmt::format("The battle goes on from round {}{}{}.", position.round,
                                           changes.empty() ? "" : ": ", join(changes, ", ")));
}

void add_missions(const Trial& trial, Transcript& transcript) {
  for (const Side side : every<Side>()) {
    if (trial.matchup.field && trial.matchup.field->missions[side].is_set())
      transcript.opening.push_back(
          mission_text(trial.name(side), side, *trial.matchup.field, trial.system) + '.');
  }
}

/// The six plain terrains need no word.
void add_legend(const grid::Ground& ground, Transcript& transcript) {
  for (const grid::Terrain terrain : ground.legend()) {
    const TerrainRules& row = ground.rules_of(terrain);
    const std::string& name = ground.names()[terrain.number];
    const std::string facts = describe(row);
    if (!row.is_ready_made || name != sort_of(row))
      transcript.opening.push_back(
          fmt::format("{} is {}: {}.", row.letter, name, facts.empty() ? "as open ground" : facts));
  }
}

Transcript::Event picture_event(int round, const grid::BattleState& state,
                                const grid::Setup& setup) {
  Transcript::Event event{round, picture_of(state, setup), {}, true};
  Writer data(event.data);
  data.text("type", "field");
  data.table("units", [&](Writer& units) {
    for (int id = 0; const grid::UnitState& unit : state.units) {
      const std::string tag = tag_of(id++, setup);
      if (!unit.is_on_field()) continue;
      units.table(tag, [&](Writer& marker) {
        marker.text("tile", grid::name_of_tile(unit.tile));
        marker.choice("facing", unit.facing);
        marker.number("health", unit.health);
        marker.flag("broken", unit.is_broken());
      });
    }
  });
  return event;
}

}  // namespace

Transcript tell(const Trial& trial, const grid::BattleLog& battle) {
  const Muster units(trial);
  const Field& field = battle.setup->field;
  Transcript transcript{units.roll_call(introduce_in_d20)};
  transcript.opening.push_back(fmt::format("{} acts first, and {} has the {} edge.",
                                           trial.name(battle.rounds.front().after.opening.leader),
                                           trial.name(Side::a), name_of(field.a_edge)));
  if (field.objective) {
    transcript.opening.push_back(fmt::format(
        "{} wins unless it loses {} within {}.", trial.name(field.defender),
        grid::name_of_tile(*field.objective), count_of(battle.setup->max_rounds, "round")));
  }
  add_missions(trial, transcript);
  add_legend(battle.setup->ground, transcript);
  add_position(trial, units, transcript);

  GridTeller teller(trial, units, battle.setup->effects, battle.rounds.front().after);
  for (const grid::BattleLog::Round& round : battle.rounds) {
    for (const auto& event : round.events)
      transcript.events.emplace_back(std::visit(teller, event)).round = round.number;
    transcript.events.push_back(picture_event(round.number, round.after, *battle.setup));
  }
  if (battle.rounds.back().number < battle.ending.rounds) {
    transcript.events.push_back(
        {transcript.events.back().round,
         {"Nobody moves or strikes, and every later round goes the same way."}});
    Writer(transcript.events.back().data).text("type", "standoff");
  }
  return transcript;
}

std::vector<Transcript::Event> tell_events(const Trial& trial, const grid::BattleLog& part,
                                           const grid::BattleState& before) {
  const Muster units(trial);
  GridTeller teller(trial, units, part.setup->effects, before);
  std::vector<Transcript::Event> events;
  for (const grid::BattleLog::Round& round : part.rounds) {
    for (const auto& event : round.events)
      events.emplace_back(std::visit(teller, event)).round = round.number;
  }
  return events;
}

Transcript tell(const Trial& trial, const line::BattleLog& battle) {
  const Muster units(trial);
  Transcript transcript{units.roll_call(introduce_in_3d6)};
  add_missions(trial, transcript);
  add_position(trial, units, transcript);
  for (const auto& [striker, target, angle, exchange] : battle.comparisons) {
    const bool is_volley = exchange.phase == us3d6::Phase::volley;
    Transcript::Event& event = transcript.events.emplace_back(
        tell_round(exchange, {{units[striker], units[target]}}, {{!is_volley, true}}));
    event.lines.front() =
        is_volley ? fmt::format("{} shoots at {}.", units[striker].name, units[target].name)
                  : fmt::format("{} fights {} at the {}.", units[striker].name, units[target].name,
                                name_of(angle));
    Writer data(event.data);
    data.text("unit", units.tag(striker));
    data.text("target", units.tag(target));
    data.choice("angle", angle);
  }
  for (const Side side : every<Side>()) {
    const line::LineState& end = battle.rounds.back();
    if (end.standing(side) == 0 || end.units[end.first_of(side)].stands()) continue;
    Transcript::Event& event = transcript.events.emplace_back(
        Transcript::Event{end.rounds_fought, {trial.name(side) + " retreats."}});
    Writer data(event.data);
    data.text("type", "retreat");
    data.choice("side", side);
  }
  return transcript;
}

}  // namespace sandtable::detail
