#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "sandtable/experiments/run.hpp"
#include "study/formats/node.hpp"

// The JSON documents that an answer may hold.
namespace sandtable::detail {

/// Takes a long text piece by piece.
using WriteText = std::function<void(std::string_view)>;

/// ASCII only, so that no name can act on a terminal.
std::string tree_json(const Node& tree);

void write_run_json(const Study& study, const RunResult& run, const WriteText& write);

}  // namespace sandtable::detail
