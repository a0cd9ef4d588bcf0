#include "report/model/wording.hpp"
#include "report/writers/terminal.hpp"
#include "sandtable/report/answer.hpp"
#include "support/files.hpp"
#include "support/support.hpp"

namespace sandtable::test {
namespace {

TEST_CASE("CSV quotes what it must, and keeps formulas as text") {
  Table table({"text", "number"});
  table.add({"a,\"b\"\nc", -0.1});
  table.add({"=1+1", 1e5});
  table.add({" @x", std::optional<int>()});
  table.add({"-3", 1.0 / 3});
  CHECK(to_csv(table) ==
        "text,number\r\n\"a,\"\"b\"\"\nc\",-0.1\r\n'=1+1,100000\r\n' "
        "@x,\r\n'-3,0.3333333333333333\r\n");
  CHECK(parse_csv(to_csv(table))[0].at("text") == "a,\"b\"\nc");
}

TEST_CASE("the terminal aligns by width, and shows control characters as text") {
  Table table({"unit", "n"});
  table.add({"騎士団", 5});
  table.add({"a", 100});
  Summary summary;
  add_line(summary, Tone::heading, "{}", "\x1b[2J");
  summary.blocks.push_back({table});
  CHECK(to_terminal(summary, false) == "\\u001B[2J\n  unit      n\n  騎士団    5\n  a       100\n");
  CHECK(to_terminal(summary, true) == Has{"\x1b[1m\\u001B[2J\x1b[0m"});
}

TEST_CASE("only a certainty shows as 0% or 100%") {
  CHECK(percent(1) == "100%");
  CHECK(percent(0.9999) == ">99.9%");
  CHECK(percent(1e-9) == "<0.1%");
  CHECK(percent(0.27677, 2) == "27.68%");
}

}  // namespace
}  // namespace sandtable::test
