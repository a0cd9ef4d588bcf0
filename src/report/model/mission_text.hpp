#pragma once

#include <string>

#include "sandtable/study/study.hpp"

namespace sandtable::detail {

/// Such as "horde wins if it holds G2 as round 8 ends", or that the system cannot play that. The
/// side must have a mission.
std::string mission_text(const std::string& army, Side side, const Field& field, System system);

}  // namespace sandtable::detail
