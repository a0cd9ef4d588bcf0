#pragma once

#include <nlohmann/json_fwd.hpp>

#include "sandtable/report/answer.hpp"

namespace sandtable::detail {

/// False in a build with SANDTABLE_HTML off.
bool has_pages();

/// The answer as web/src/report/answer.ts describes it.
nlohmann::json page_json(const Answer& answer);

}  // namespace sandtable::detail
