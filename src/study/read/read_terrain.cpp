#include "study/read/read_terrain.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "base/text.hpp"
#include "battle/grid/ground.hpp"
#include "study/formats/toml_out.hpp"
#include "study/read/builtin.hpp"
#include "study/schema/effect_phrase.hpp"

namespace sandtable::detail {

void check_terrain(Reader& field, TerrainRules& row) {
  const Node& node = field.node();
  row.is_ready_made =
      !node.children.empty() &&
      std::ranges::all_of(node.children, [](const Node& key) { return key.origin.is_builtin(); });
  if (node.find("letter") == nullptr && builtin_tree().find("terrain")->find(node.key) == nullptr)
    field.complain(R"(needs its letter on a map, as in letter = "L")");
  const bool is_needed = node.key == grid::open_terrain || node.key == grid::rubble_terrain;
  if (is_needed &&
      (!row.can_be_entered || row.structure || !row.only_for.empty() || !row.barred_to.empty())) {
    field.complain(fmt::format(
        "is what {}, so every unit must be able to enter it; add a terrain of your own instead",
        node.key == grid::open_terrain ? "a field with no map is made of"
                                       : "a fallen wall leaves"));
  }
  if (const Node* const allowed = node.find("only_for");
      allowed != nullptr && !allowed->origin.is_builtin() && !row.only_for.empty() &&
      (!row.can_be_entered || row.structure))
    field.complain(*allowed, "lets nobody in, as it is a structure or has can_enter = false");
  if (const Node* const barred = node.find("barred_to");
      barred != nullptr && !barred->origin.is_builtin() && !row.barred_to.empty() && row.structure)
    field.complain(
        *barred,
        "does nothing for a structure: a gate lets all defenders through, and a wall nobody");
  const Node* const list = node.find("effects");
  if (list == nullptr || field.problems().count() > 0) return;
  for (auto effect = row.effects.begin(); const Node& phrase : phrases_in(*list)) {
    if (effect->has_limit() || effect->aura || effect->trigger == Trigger::action)
      field.complain(phrase, *list, "a terrain's effect is for the unit on it, and takes no limit");
    if ((effect++)->kind == EffectKind::roll)
      field.complain(phrase, *list, "is for 3d6, which plays no map");
  }
}

void share_out_letters(Reader& study, Rows<TerrainRules>& terrain) {
  const Node& table = *study.node().find("terrain");
  std::map<std::string, const Node*> taken;
  for (const bool is_ready : {false, true}) {
    for (const Node& row : table.children) {
      const Node* const letter = row.find("letter");
      if ((letter == nullptr || letter->origin.is_builtin()) != is_ready) continue;
      const auto [first, is_new] = taken.try_emplace(terrain[row.key].letter, &row);
      if (is_new) continue;
      terrain[row.key].letter.clear();
      if (is_ready) continue;
      Reader(row, dotted("terrain", row.typed_key()), study.problems())
          .complain(*letter, fmt::format("is also the letter of {}, at {}; give each its own",
                                         first->second->typed_key(),
                                         first->second->find("letter")->origin.place()));
    }
  }
}

void match_case(std::string& row_of_map, const Rules& rules) {
  constexpr int to_other_case = 'a' ^ 'A';
  for (char& letter : row_of_map) {
    const bool has_case = (letter | to_other_case) >= 'a' && (letter | to_other_case) <= 'z';
    const auto other = static_cast<char>(letter ^ to_other_case);
    if (has_case && !grid::terrain_drawn_as(letter, rules) && grid::terrain_drawn_as(other, rules))
      letter = other;
  }
}

}  // namespace sandtable::detail
