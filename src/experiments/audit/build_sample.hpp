#pragma once

#include <vector>

#include "sandtable/study/study.hpp"

namespace sandtable::detail {

/// `count` different legal builds, drawn by the study's seed. Each key is drawn evenly, so every
/// type comes up although most legal builds are hybrids.
std::vector<Unit> sample_builds(const Study& study, std::size_t count);

}  // namespace sandtable::detail
