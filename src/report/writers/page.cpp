#include "report/writers/page.hpp"

#include "base/embedded.hpp"
#include "report/writers/json.hpp"

namespace sandtable::detail {

bool has_pages() { return SANDTABLE_HTML != 0; }

// Only the template is searched for {{names}}, never what is put into it.
std::string page_html(std::string_view command, std::string_view subject, const Answer& answer) {
  std::string page;
  std::string_view rest = embedded_file("page.html");
  for (std::size_t open = rest.find("{{"); open != std::string_view::npos; open = rest.find("{{")) {
    const std::size_t close = rest.find("}}", open);
    const std::string_view name = rest.substr(open + 2, close - open - 2);
    page += rest.substr(0, open);
    page +=
        name == "answer" ? page_json(command, subject, answer) : std::string(embedded_file(name));
    rest.remove_prefix(close + 2);
  }
  return page += rest;
}

}  // namespace sandtable::detail
