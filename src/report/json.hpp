#pragma once

#include <functional>
#include <string_view>

#include "sandtable/experiments/run.hpp"
#include "study/node.hpp"

namespace sandtable::detail {

/// ASCII only, so that no name can act on a terminal.
std::string to_json(const Node& tree);

/// Hands `write` the text of run.json, piece by piece.
void write_run_json(const Study& study, const RunResult& run,
                    const std::function<void(std::string_view)>& write);

}  // namespace sandtable::detail
