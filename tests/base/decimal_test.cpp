#include "sandtable/base/decimal.hpp"
#include "support/support.hpp"

namespace sandtable::test {
namespace {

std::string reread(std::string_view text) {
  const std::optional<Decimal> number = Decimal::parse(text);
  return number ? number->to_string() : "none";
}

TEST_CASE("numbers are read as people write them") {
  for (const char* million : {"1000000", "1_000_000", "1e6", "+1E+6", "1000000.0", "0.1e7"}) {
    CHECK(reread(million) == "1000000");
  }
  CHECK(reread("-.5") == "-0.5");
  CHECK(reread("25e-3") == "0.025");
  CHECK(reread("0.000000000000000001") == "0.000000000000000001");
  CHECK(reread("1e300") == "10000000000000000000");
}

TEST_CASE("what is no number, or would lose digits, is refused") {
  for (const char* text : {"", "-", ".", "1e", "1_", "_1", "1__0", "1,000", "1 0", "0x10", "nan",
                           "inf", "1e-19", "--1", "+-1", "1e99999"}) {
    CHECK_MESSAGE(reread(text) == "none", std::string(text));
  }
}

TEST_CASE("sums are exact, and round toward the right side") {
  const auto of = [](const char* text) { return Decimal::parse(text).value_or(0); };
  CHECK((of("0.6") + of("1.2") + of("0.2")).floor() == 2);
  CHECK((of("0.1") * 30).ceil() == 3);
  CHECK(of("-1.5").floor() == -2);
  CHECK(of("-1.5").ceil() == -1);
}

}  // namespace
}  // namespace sandtable::test
