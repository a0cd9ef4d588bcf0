#include "game/by_hand.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "base/contains.hpp"
#include "base/text.hpp"
#include "battle/position_survey.hpp"
#include "study/contenders.hpp"
#include "study/schema/position_keys.hpp"

namespace sandtable::detail {
namespace {

Node& table_in(Node& position, const std::string& key) {
  Node* const table = position.find(key);
  return table != nullptr ? *table : position.children.emplace_back(Node::table(key));
}

/// "none" takes a key away.
void write_setting(const std::string& setting, const Tags& tags, Node& position) {
  std::vector<std::string> words = split(replace_all(setting, "=", " "), " \t");
  if (words.size() < 2)
    throw InputError(in_quotes(setting) +
                     R"( sets nothing. It reads like "set b2 health 9; round 3")");
  Node* table = &position;
  const std::string first = fold(words.front());
  const bool is_of_structure = first == "structures";
  if (is_of_structure || words.size() > 2 || tags.find(first)) {
    table = &table_in(position, is_of_structure ? first : tags[tags.at(first)]);
    words.erase(words.begin());
  }
  const std::optional<Tile> structure =
      is_of_structure ? grid::parse_tile(words.front()) : std::nullopt;
  std::string key = structure ? grid::name_of_tile(*structure) : standard_key(words.front());
  std::string value = join(std::span(words).subspan(1), " ");
  if (value.empty()) throw InputError(in_quotes(setting) + " lacks a value");
  if (key == "health" || key == "strength") {
    table->erase("health");
    table->erase("strength");
    if (value == "0") std::tie(key, value) = std::pair("fate", "destroyed");
  }
  table->erase(key);
  if (fold(value) != "none") table->children.push_back(Node::text(key, value, {}));
}

bool is_apart(const UnitPosition& one, const UnitPosition& other) {
  return has_left(one) || has_left(other) ||
         (one.tile && other.tile && grid::distance(*one.tile, *other.tile) != 1);
}

/// What follows from a change: a unit that is moved away or removed leaves its melee, and a new
/// turn is whole.
void tidy(BattlePosition& position, const BattlePosition& before) {
  const bool is_new_turn = position.turn != before.turn || position.round != before.round;
  position.has_begun = position.has_begun && !is_new_turn;
  for (const Side side : every<Side>()) {
    for (auto was = before.units[side].begin(); UnitPosition & unit : position.units[side]) {
      std::erase_if(unit.engaged, [&](std::size_t enemy) {
        return is_apart(unit, position.units[enemy_of(side)][enemy]) &&
               contains(was->engaged, enemy);
      });
      if (unit.engaged.empty() && !was->engaged.empty()) unit.angle = Angle::front;
      if (unit.fate != Fate::standing) unit.conditions.clear();
      std::erase_if(unit.conditions, [&](BattleCondition condition) {
        using enum BattleCondition;
        return is_new_turn && contains(std::array{moved, acted, may_step, cannot_move}, condition);
      });
      ++was;
    }
  }
}

}  // namespace

BattlePosition set_by_hand(const BattlePosition& position, std::string_view settings,
                           const Study& study, const Tags& tags) {
  Node tree;
  Writer writer(tree);
  write_position(writer, position);
  const std::vector<std::string> all = split(settings, ";");
  for (const std::string& setting : all.empty() ? std::vector<std::string>{""} : all)
    write_setting(setting, tags, tree);

  const Matchup& matchup = study.matchups.front();
  const BySide<Force> forces = forces_in(study, matchup);
  Problems problems;
  Reader reader(tree, "", problems);
  Field field = *matchup.field;
  BattlePosition& changed = field.position.emplace(read_position(reader, forces, study.rules));
  reader.finish();
  problems.throw_if_any();
  tidy(changed, position);
  const std::vector<grid::Flaw> flaws = survey_position(study.rules, forces, field, matchup.terms,
                                                        facts_of(study.systems.front()).has_tiles);
  if (!flaws.empty())
    throw InputError((flaws.front().key == "round" ? "the round " : "") + flaws.front().message);
  return changed;
}

}  // namespace sandtable::detail
