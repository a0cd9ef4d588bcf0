#include <fmt/format.h>

#include "analysis/idleness.hpp"
#include "commands/command.hpp"
#include "report/answers/prices/price_summary.hpp"
#include "report/answers/prices/price_tables.hpp"
#include "report/writers/authorship.hpp"
#include "study/contenders.hpp"
#include "study/fixes.hpp"

namespace sandtable::detail::commands {
namespace {

constexpr std::array price_keys{
    Flag{"pin", "UNIT=GOLD", "keeps a unit at this price, and sets the rest by it", true},
    Flag{"size", "N", "about how many units an army has (default 10)"},
    Flag{"step", "GOLD", "rounds each price to a multiple of this"},
    Flag{"matchup", "NAMES", "whose maps and terms to use in turn (default: open ground)", true},
    Flag{"setting", "NAMES", "settings to fight in, each in turn, such as night", true},
    Flag{"units", "UNITS", "those to price (default: all)", true},
    Flag{"exclude", "UNITS", "those to leave out", true},
    Flag{"cap", "UNITS", "the most that an army has, as in \"3 x archers\"", true},
    Flag{"battles", "N", "how many to fight for each unit (default 24000)"}};
constexpr Flag write_prices{"write", "FILE", "saves the prices as a study to include"};

std::string prices_study(const Draft& draft, const Study& study, const PriceList& list) {
  std::map<std::size_t, Gold> costs;
  for (const UnitPrice& row : list.units) {
    if (row.price) costs[row.unit] = *row.price;
  }
  return sealed(
      Output::prices,
      fmt::format(
          "They are {}'s, and each replaces a unit's own cost while that is what it was.\n{}",
          name_of(list.system), fixed_costs_toml(draft.tree(), study, costs)));
}

void prepare_to_write(const std::string& file, const Draft& draft, Call& call) {
  if (draft.tree().find("units") == nullptr) {
    throw InputError(
        call.arguments().worded("--write saves the prices of units, and this has none of its own; "
                                "balance saves those of ancestries"));
  }
  // The new file holds all that an included one did, so it may take that one's place.
  if (call.files().identity_of(file) != call.files().identity_of(call.operands().front()))
    call.outline().inputs.erase(call.files().identity_of(file));
  call.outline().files.push_back({file, Outline::Replaces::own_kind, Output::prices});
}

Answer prices(Call& call) {
  Draft draft = call.draft(call.operand());
  call.set_keys(draft, "prices", price_keys);
  const Study study = call.resolve(draft, Pairing::as_listed);
  const std::optional<std::string> file = call.arguments().value(write_prices);
  if (file) prepare_to_write(*file, draft, call);
  const PricesResult result = find_prices(study, call.begin_work());
  call.note_if(idle_in_prices(study));
  Answer answer{prices_summary(study, result, file.value_or("")),
                price_tables(study, result),
                {},
                result.work};
  if (file) answer.files.push_back({*file, prices_study(draft, study, main_list(study, result))});
  return answer;
}

}  // namespace

Command prices_command() {
  std::vector<Flag> accepted(price_keys.begin(), price_keys.end());
  accepted.insert(accepted.end(),
                  {write_prices, flags::seed, flags::system, flags::set, flags::threads});
  return {
      "prices",
      "STUDY",
      "What should each unit cost, so that equal gold is an even battle?",
      "Fits a price list to battles of random mixed armies, tests it on others, searches for the\n"
      "army that exploits it best, and gives a formula for new units.",
      "sandtable prices roster.csv --system d20 --write prices.toml\n"
      "sandtable prices study.toml --pin spears=100 --step 5 --size 20",
      accepted,
      Product::reports,
      {"report.html", "prices.csv", "prices_units.csv", "prices_by_count.csv",
       "prices_accuracy.csv", "prices_formula.csv"},
      prices};
}

}  // namespace sandtable::detail::commands
