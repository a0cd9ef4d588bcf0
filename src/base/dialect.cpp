#include "base/dialect.hpp"

#include <regex>

#include "base/text.hpp"

namespace sandtable::detail {

std::string in_dialect(Dialect dialect, std::string_view text) {
  static const std::regex option(R"(--([a-z][a-z-]*)(=([A-Z=]+|[0-9]+|[a-z]*))?)");
  if (dialect == Dialect::flags && text.find('=') == std::string_view::npos)
    return std::string(text);
  std::string worded;
  std::string rest(text);
  for (std::smatch found; std::regex_search(rest, found, option); rest = found.suffix()) {
    const std::string value = found[3];
    worded += found.prefix();
    if (dialect == Dialect::flags) {
      worded += "--" + found[1].str() + (value.empty() ? "" : ' ' + value);
      continue;
    }
    worded += replace_all(found[1].str(), "-", "_");
    if (!found[2].matched) continue;
    worded += '=' + (value.empty() ? "True" : value.front() < 'a' ? value : in_quotes(value));
  }
  return worded + rest;
}

}  // namespace sandtable::detail
