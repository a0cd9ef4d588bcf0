#include <map>

#include <doctest/doctest.h>

#include "battle/grid/policy/weights.hpp"
#include "support/support.hpp"

namespace sandtable::test {
namespace {

TEST_CASE("the tempers raise a tuned weight about as often as they lower it, and leave the rest") {
  using detail::grid::Weight;
  const auto by_name = [](int temper) {
    detail::grid::Weights weights = detail::grid::weights_of(Doctrine::combined, temper);
    std::map<std::string_view, Weight> named;
    for_each_weight(weights,
                    [&](std::string_view name, Weight weight, bool) { named[name] = weight; });
    return named;
  };
  detail::grid::Weights plain = detail::grid::weights_of(Doctrine::combined);
  for_each_weight(plain, [&](std::string_view name, Weight weight, bool is_tuned) {
    int raised = 0;
    int lowered = 0;
    for (int temper = 0; temper < detail::grid::tempers; ++temper) {
      raised += by_name(temper)[name] > weight ? 1 : 0;
      lowered += by_name(temper)[name] < weight ? 1 : 0;
    }
    CAPTURE(name);
    CHECK(raised == (is_tuned && name != "prizes.wounded" ? 15 : 0));  // That one is whole already.
    CHECK(lowered == (is_tuned ? 16 : 0));
  });
}

}  // namespace
}  // namespace sandtable::test
