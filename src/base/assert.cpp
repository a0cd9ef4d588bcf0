#include "base/assert.hpp"

#include <stdexcept>

#include <fmt/format.h>

namespace sandtable::detail {

void fail_assertion(const char* condition, const char* file, int line) {
  throw std::logic_error(fmt::format("a fault in sandtable itself, at {}:{}: {} does not hold",
                                     file, line, condition));
}

}  // namespace sandtable::detail
