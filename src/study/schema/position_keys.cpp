#include "study/schema/position_keys.hpp"

#include <algorithm>

#include "base/contains.hpp"
#include "base/text.hpp"
#include "battle/grid/ground.hpp"
#include "battle/position_survey.hpp"

namespace sandtable::detail {
namespace {

constexpr auto tile_keys =
    std::to_array<std::pair<std::string_view, std::optional<Tile> UnitPosition::*>>(
        {{"at", &UnitPosition::tile},
         {"began_at", &UnitPosition::began_at},
         {"equipment_at", &UnitPosition::equipment_at}});

constexpr BySide<std::string_view> hand_keys{{"a_favours", "b_favours"}};

/// `field` is a Reader or a Writer.
void plain_keys(auto& field, auto& unit) {
  field.choice("facing", unit.facing);
  field.portion("health", unit.health_left, 1);
  field.portion("strength", unit.strength_left, 1);
  if (field.is_needed(unit.angle != Angle::front)) field.choice("angle", unit.angle);
  field.number("equipment_health", unit.equipment_health, {0, limits::health});
  field.number("movement", unit.movement, {1, limits::health});
  if (field.is_needed(unit.tiles_moved > 0))
    field.number("tiles_moved", unit.tiles_moved, {0, limits::moved});
  field.choice("stance", unit.stance);
  field.choice("doctrine", unit.doctrine);
  if (field.is_needed(unit.fate != Fate::standing)) field.choice("fate", unit.fate);
}

std::optional<int> count_in(std::string_view word, int most) {
  const std::optional<Decimal> number = Decimal::parse(word);
  if (!number || !number->is_whole() || *number < 0 || *number > most) return std::nullopt;
  return static_cast<int>(number->floor());
}

/// The place in that side's army for which "b2" stands.
std::optional<std::size_t> listed_by(std::string_view typed, Side side, const Force& force) {
  const std::string tag = fold(typed);
  const int number =
      tag.starts_with(name_of(side)) ? count_in(tag.substr(1), limits::army).value_or(0) : 0;
  if (number < 1 || number > std::ssize(force.units) ||
      tag != tag_of(side, static_cast<std::size_t>(number - 1)))
    return std::nullopt;
  return static_cast<std::size_t>(number - 1);
}

std::string tags_of(Side side, const Force& force) {
  return tag_of(side, 0) +
         (force.units.size() > 1 ? " to " + tag_of(side, force.units.size() - 1) : "");
}

/// "poisoned", "poisoned for 2 turns", "spent breath for 2 turns", "spent ambush 1" or "spent
/// javelins 2 times".
std::optional<Lingering> parse_lingering(std::string_view text, const Rules& rules) {
  std::vector<std::string> words = split(text, " ");
  Lingering lingering;
  if (words.size() > 3 && fold(words[words.size() - 3]) == "for" &&
      fold(words.back()).starts_with("turn")) {
    lingering.turns = count_in(words[words.size() - 2], limits::stat);
    if (!lingering.turns) return std::nullopt;
    words.resize(words.size() - 3);
  }
  if (words.size() > 3 && fold(words.front()) == "spent" &&
      fold(words.back()).starts_with("time")) {
    lingering.uses = count_in(words[words.size() - 2], limits::stat);
    if (!lingering.uses) return std::nullopt;
    words.resize(words.size() - 2);
  }
  lingering.is_spent = words.size() > 1 && fold(words.front()) == "spent";
  if (lingering.is_spent) {
    if (lingering.turns == 0) return std::nullopt;
    words.erase(words.begin());
    lingering.effect = words.size() > 1 ? count_in(words.back(), limits::effects) : std::nullopt;
    if (lingering.effect) words.pop_back();
  }
  const std::optional<std::string> name =
      match_word(join(words, " "), [&](const std::string& word) {
        return rules.qualities.contains(word) || rules.ancestries.contains(word);
      });
  if (!name) return std::nullopt;
  lingering.name = *name;
  return lingering;
}

std::string text_of(const Lingering& lingering) {
  return fmt::format("{}{}{}{}{}", lingering.is_spent ? "spent " : "", lingering.name,
                     lingering.effect ? fmt::format(" {}", *lingering.effect) : "",
                     lingering.uses ? " " + count_of(*lingering.uses, "time") : "",
                     lingering.turns ? " for " + count_of(*lingering.turns, "turn") : "");
}

std::vector<std::string> enemies_of(Side side, const UnitPosition& unit) {
  std::vector<std::string> tags;
  for (const std::size_t listed : unit.engaged) tags.push_back(tag_of(enemy_of(side), listed));
  return tags;
}

void read_conditions(Reader& field, const Rules& rules, UnitPosition& unit) {
  const Node* const list = field.take("conditions");
  for (const Node& item : list != nullptr ? field.items_of(*list) : std::vector<Node>()) {
    if (const auto condition = match_enum<BattleCondition>(item.value)) {
      unit.conditions.push_back(*condition);
    } else if (std::optional<Lingering> lingering = parse_lingering(item.value, rules)) {
      unit.lingering.push_back(std::move(*lingering));
    } else if (fold(item.value) == "diminished" || fold(item.value) == "engaged") {
      field.complain(item, *list, "follows from the keys health and engaged");
    } else {
      field.complain(
          item, *list,
          R"(is no condition, nor a quality as in "poisoned for 2 turns" or "spent breath")" +
              field.problems().suggest(item.value, words_for<BattleCondition>()));
    }
  }
  if (auto in_force = field.describe(Reader::Kind::choices, Words<BattleCondition>::list))
    in_force->texts("conditions", conditions_of(unit));
}

void read_unit_keys(Reader& field, Side side, const BySide<Force>& forces, const Rules& rules,
                    UnitPosition& unit) {
  for (const auto& [key, tile] : tile_keys) {
    if (const Node* node = field.take(key)) unit.*tile = read_tile(field, *node, *node);
  }
  for (const std::string_view key : {"health", "strength"}) {
    const Node* const left = field.node().find(key);
    if (left != nullptr && (left->value == "0" || left->value == "0%"))
      return field.complain(*field.take(key), R"(leaves nothing, so write fate = "destroyed")");
  }
  plain_keys(field, unit);
  if (unit.doctrine == Doctrine::lookahead)
    field.complain(*field.node().find("doctrine"), "is for an army or a kind of unit");
  read_conditions(field, rules, unit);
  const Side enemy = enemy_of(side);
  field.list("engaged", unit.engaged, [&](const Node& item, const Node& of) {
    const std::optional<std::size_t> listed = listed_by(item.value, enemy, forces[enemy]);
    if (!listed)
      field.complain(item, of, "must be an enemy's tag: " + tags_of(enemy, forces[enemy]));
    return listed;
  });
  if (auto in_force = field.describe(Reader::Kind::texts))
    in_force->texts("engaged", enemies_of(side, unit));
}

void read_entry(Reader& field, const Node& node, Side side, const BySide<Force>& forces,
                const Rules& rules, UnitPosition& unit) {
  Node keys = node;
  if (node.is_scalar()) {
    const bool is_fate = match_enum<Fate>(node.value).has_value();
    if (!is_fate && !grid::parse_tile(node.value))
      return field.complain(
          node,
          R"(must be a tile, or withdrew, shattered or destroyed, or keys as in { at = "C5", health = 9 })");
    keys.kind = Node::Kind::table;
    keys.children = {Node::text(is_fate ? "fate" : "at", node.value, node.origin)};
  }
  field.within(keys, [&](Reader& entry) { read_unit_keys(entry, side, forces, rules, unit); });
}

void read_structures(Reader& field, BattlePosition& position) {
  field.table("structures", [&](Reader& structures) {
    for (const Node& node : structures.node().children) {
      StructurePosition& structure = position.structures.emplace_back();
      structures.number(node.key, structure.health, {0, limits::health});
      structure.tile =
          read_tile(structures, Node::text("", node.key, node.origin), node).value_or(Tile{});
    }
  });
}

void write_unit(Writer& field, Side side, const UnitPosition& unit) {
  for (const auto& [key, tile] : tile_keys) {
    if (unit.*tile) field.text(key, grid::name_of_tile(*(unit.*tile)));
  }
  plain_keys(field, unit);
  if (const auto words = conditions_of(unit); !words.empty()) field.texts("conditions", words);
  if (!unit.engaged.empty()) field.texts("engaged", enemies_of(side, unit));
}

}  // namespace

std::vector<std::string> conditions_of(const UnitPosition& unit) {
  std::vector<std::string> conditions;
  for (const BattleCondition condition : unit.conditions)
    conditions.emplace_back(name_of(condition));
  for (const Lingering& lingering : unit.lingering) conditions.push_back(text_of(lingering));
  return conditions;
}

std::optional<Tile> read_tile(Reader& field, const Node& item, const Node& of) {
  const std::optional<Tile> tile = grid::parse_tile(item.value);
  if (!tile)
    field.complain(item, of,
                   "must be a tile, with its column's letter and its row's number, as in \"C5\"");
  return tile;
}

BattlePosition read_position(Reader& field, const BySide<Force>& forces, const Rules& rules) {
  BattlePosition position;
  field.number("round", position.round, {1, limits::rounds});
  field.choice("turn", position.turn);
  field.flag("turn_has_begun", position.has_begun);
  field.number("lull", position.lull, {0, limits::rounds});
  read_structures(field, position);
  for (const Side side : every<Side>()) {
    position.units[side].resize(forces[side].units.size());
    const Node* const hand = field.take(hand_keys[side]);
    if (hand == nullptr) continue;
    position.left_handed[side] = fold(hand->value) == "left";
    if (fold(hand->value) != "left" && fold(hand->value) != "right")
      field.complain(*hand, "must be left or right");
  }

  const std::vector<std::string> other_keys = field.known_keys();
  for (const Node& node : field.node().children) {
    if (contains(other_keys, node.key)) continue;
    field.take(node.key);
    const Side side = node.key.starts_with('b') ? Side::b : Side::a;
    if (const std::optional<std::size_t> listed = listed_by(node.key, side, forces[side])) {
      read_entry(field, node, side, forces, rules, position.units[side][*listed]);
    } else {
      field.complain(
          node, fmt::format("unknown key; write round, turn or structures, or a unit's tag, by its "
                            "place in its army's list: {} or {}",
                            tags_of(Side::a, forces[Side::a]), tags_of(Side::b, forces[Side::b])));
    }
  }
  for (const std::vector<UnitPosition>& army : position.units.values)
    position.has_begun = position.has_begun || std::ranges::any_of(army, is_in_its_turn);
  return position;
}

void write_position(Writer& field, const BattlePosition& position) {
  field.number("round", position.round);
  field.choice("turn", position.turn);
  if (position.has_begun) field.flag("turn_has_begun", position.has_begun);
  if (position.lull > 0) field.number("lull", position.lull);
  for (const Side side : every<Side>()) {
    if (const std::optional<bool> is_left = position.left_handed[side])
      field.text(hand_keys[side], *is_left ? "left" : "right");
  }
  if (!position.structures.empty()) {
    field.table("structures", [&](Writer& structures) {
      for (const auto& [tile, health] : position.structures)
        structures.number(grid::name_of_tile(tile), health);
    });
  }
  for (const Side side : every<Side>()) {
    for (std::size_t listed = 0; const UnitPosition& unit : position.units[side])
      field.table(tag_of(side, listed++), [&](Writer& keys) { write_unit(keys, side, unit); });
  }
}

}  // namespace sandtable::detail
