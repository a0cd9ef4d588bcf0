#pragma once

#include <string>
#include <string_view>

#include "report/model/answer.hpp"

namespace sandtable::detail {

/// False in a build with SANDTABLE_HTML off.
bool has_pages();

/// report.html: the files of web/, the chart library and the answer, in one.
std::string page_html(std::string_view command, std::string_view subject, const Answer& answer);

}  // namespace sandtable::detail
