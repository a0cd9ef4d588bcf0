#include "report/transcripts/effect_telling.hpp"

#include "base/contains.hpp"
#include "base/text.hpp"

namespace sandtable::detail {

std::string sources_of(std::span<const CodedEffect> effects, EffectKind kind) {
  std::vector<std::string> names;
  for (const CodedEffect& effect : effects) {
    if (effect.kind == kind && !contains(names, effect.source_name))
      names.push_back(effect.source_name);
  }
  return in_words(names);
}

int amount_of(std::span<const CodedEffect> effects, EffectKind kind) {
  int sum = 0;
  for (const CodedEffect& effect : effects) sum += effect.kind == kind ? effect.amount : 0;
  return sum;
}

void write_effects(Writer& data, const std::vector<CodedEffect>& effects) {
  if (effects.empty()) return;
  data.tables("effects", effects, [](Writer& item, const CodedEffect& effect) {
    item.text("source", effect.source_name);
    item.text("kind", fold(name_of(effect.kind)));
    if (effect.dice != no_dice) item.dice("dice", effect.dice);
    if (effect.amount != 0) item.number("amount", effect.amount);
    if (!effect.quality_name.empty()) item.text("quality", effect.quality_name);
  });
}

}  // namespace sandtable::detail
