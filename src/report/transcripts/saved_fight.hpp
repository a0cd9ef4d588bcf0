#pragma once

#include <string>

#include "report/transcripts/transcript.hpp"

namespace sandtable::detail {

/// A study that stands alone: the battle as it is after the trial's `stop_after`, or without one,
/// the survivors with their wounds.
std::string saved_study(const Trial& trial, const Replay& replay);

}  // namespace sandtable::detail
