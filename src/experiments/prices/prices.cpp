#include "sandtable/experiments/prices.hpp"

#include "experiments/prices/list_maker.hpp"
#include "study/contenders.hpp"

namespace sandtable {

PricesResult find_prices(const Study& study, const Machine& machine) {
  using namespace detail;
  OddsFinder finder(machine, {}, Method::sample);
  const std::vector<System> systems = unit_systems(study);
  if (systems.empty())
    throw InputError(
        "prices are for units, which fight in d20 and 3d6, and the study has neither system");
  PricesResult result;
  for (const System system : systems) {
    const Stage stage(finder.progress(), 1, systems.size());
    result.systems.push_back(make_price_list(study, system, finder));
  }
  result.work = finder.work();
  return result;
}

}  // namespace sandtable
