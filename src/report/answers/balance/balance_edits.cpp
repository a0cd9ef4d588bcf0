#include "report/answers/balance/balance_edits.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "experiments/balance/fix_search.hpp"
#include "report/answers/balance/balance_tables.hpp"
#include "report/model/wording.hpp"
#include "study/fixes.hpp"
#include "study/formats/toml_out.hpp"

namespace sandtable::detail {
namespace {

class EditLister {
 public:
  explicit EditLister(const Rules& rules) : rules_(rules) {}

  template <class Change>
  void add(const std::string& label, const std::string& outcome, Change change) {
    Rules changed = rules_;
    change(changed);
    ++ways_;
    for (const Node& table : changes_tree(rules_, changed).children) {
      for (const Node& row : table.children) {
        for (const Node& key : row.children)
          table_.add({ways_, label, outcome, table.key, row.key, key.key, toml_value(key)});
      }
    }
  }

  [[nodiscard]] Table table() && { return std::move(table_); }

 private:
  const Rules& rules_;
  Table table_{{"way", "label", "outcome", "table", "name", "key", "value"}};
  int ways_ = 0;
};

void list_remedies(EditLister& edits, const AncestryBalance& of, const Remedy& remedy) {
  const std::string& name = of.ancestry;
  const auto at_price = [](const std::optional<FairPrice>& price) {
    return price && price->is_needed
               ? ", at " + price->cost_multiple.to_string() + " times a human's cost"
               : "";
  };
  // All the fixes bring it to one tier, and so to about one price.
  for (const Fix& fix : remedy.fixes) {
    edits.add(changes_text(fix), "fights like " + as_tier(fix.worth) + at_price(remedy.price),
              [&](Rules& rules) {
                apply(fix, name, rules);
                if (remedy.price) remedy.price->set_in(rules.ancestries[name]);
                rules.ancestries[name].tier = remedy.target_tier;
              });
  }
  if (!of.scenarios.empty() && remedy.is_needed) {
    if (const std::optional<int> tier = suggested_tier(of.deciding().worth)) {
      edits.add(fmt::format("call it tier {}", *tier),
                "the nearest tier, which may still be off" + at_price(of.price), [&](Rules& rules) {
                  rules.ancestries[name].tier = *tier;
                  if (of.price) of.price->set_in(rules.ancestries[name]);
                });
    }
  }
  if (of.price && of.price->is_needed && !remedy.is_needed) {
    edits.add("cost_multiple " + of.price->cost_multiple.to_string(),
              "even with humans at equal gold",
              [&](Rules& rules) { of.price->set_in(rules.ancestries[name]); });
  }
  if (of.in_3d6 && of.in_3d6->suggested_level) {
    const Decimal level = *of.in_3d6->suggested_level;
    edits.add("level " + level.to_string(), "for 3d6",
              [&](Rules& rules) { rules.ancestries[name].level = level; });
  }
}

void list_price(EditLister& edits, const QualityBalance& of) {
  std::vector<std::string> parts;
  if (const std::optional<double> tier = of.deciding().suggested_tier)
    parts.push_back(fmt::format("tier {}", *tier));
  if (of.price) parts.push_back("cost_multiple " + of.price->cost_multiple.to_string());
  edits.add(join(parts, ", and "), "what it deserves",
            [&](Rules& rules) { set_as_judged(of, rules); });
}

}  // namespace

Table edits_table(const Study& study, const BalanceResult& result) {
  EditLister edits(study.rules);
  // Fixes for several are chosen together, and do not stand alone.
  if (result.remedies.size() == 1)
    list_remedies(edits, result.ancestries.front(), result.remedies.front());
  if (result.qualities.size() == 1) list_price(edits, result.qualities.front());
  return std::move(edits).table();
}

}  // namespace sandtable::detail
