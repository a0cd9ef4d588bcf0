#pragma once

#include "report/transcripts/transcript.hpp"
#include "sandtable/report/answer.hpp"

namespace sandtable::detail {

/// Only a d20 battle has a field to draw.
bool has_page(const Trial& trial);

Answer replay_answer(const Trial& trial, const Replay& replay);

}  // namespace sandtable::detail
