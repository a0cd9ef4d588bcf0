#pragma once

#include <span>

#include "report/writers/json.hpp"
#include "sandtable/base/errors.hpp"
#include "sandtable/report/answer.hpp"

// What --json prints. It is ASCII only, so that no name can act on a terminal.
namespace sandtable::detail {

/// The document that is printed in place of the usual object, if an answer has it.
inline constexpr std::string_view replay_document = "replay.json";

/// A table's rows, one object a line. With `follows_others`, a comma comes first.
std::string json_rows(const Table& table, bool follows_others = false);

/// Tables that were taken out of an answer: for each, a call that gives its `json_rows` again, if
/// it has any.
using SpooledRows = std::map<std::string, std::function<void(const WriteText&)>>;

void write_answer_json(const Answer& answer, SpooledRows tables, const WriteText& write);

std::string errors_json(std::span<const Problem> problems, std::span<const std::string> notes);

}  // namespace sandtable::detail
