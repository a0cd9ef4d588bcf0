#include "base/dialect.hpp"
#include "support/support.hpp"

namespace sandtable::test {

TEST_CASE("an option is spelled as a flag or as a keyword") {
  constexpr std::string_view text =
      "give --play=best, --write=FILE or --update=, and no --all-pairs.";
  CHECK(in_dialect(Dialect::flags, text) ==
        "give --play best, --write FILE or --update, and no --all-pairs.");
  CHECK(in_dialect(Dialect::keywords, text) ==
        "give play=\"best\", write=FILE or update=True, and no all_pairs.");
  CHECK(in_dialect(Dialect::flags, "--upto=7 goes on") == "--upto 7 goes on");
  CHECK(in_dialect(Dialect::keywords, "--upto=7 goes on") == "upto=7 goes on");
}

}  // namespace sandtable::test
