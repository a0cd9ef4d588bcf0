#pragma once

#include <functional>
#include <string_view>

#include "report/model/answer.hpp"
#include "sandtable/experiments/run.hpp"
#include "study/formats/node.hpp"

namespace sandtable::detail {

/// ASCII only, so that no name can act on a terminal.
std::string to_json(const Node& tree);

/// What a page is drawn from, safe to stand inside a <script> element. A long table is cut short.
std::string page_json(std::string_view command, std::string_view subject, const Answer& answer);

/// Hands `write` the text of run.json, piece by piece.
void write_run_json(const Study& study, const RunResult& run,
                    const std::function<void(std::string_view)>& write);

}  // namespace sandtable::detail
