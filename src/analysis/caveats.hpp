#pragma once

#include <vector>

#include "engine/engagement.hpp"
#include "sandtable/analysis/caveat.hpp"
#include "sandtable/engine/distribution.hpp"

namespace sandtable::detail {

std::vector<Caveat> caveats_of(std::size_t matchup, const Engagement& engagement,
                               const Distribution& result);

}  // namespace sandtable::detail
