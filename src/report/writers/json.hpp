#pragma once

#include <string>

#include "report/writers/json_stream.hpp"
#include "sandtable/experiments/run.hpp"
#include "study/formats/node.hpp"

// The JSON documents that an answer may hold.
namespace sandtable::detail {

/// ASCII only, so that no name can act on a terminal.
std::string tree_json(const Node& tree);

void write_run_json(const Study& study, const RunResult& run, const WriteText& write);

}  // namespace sandtable::detail
