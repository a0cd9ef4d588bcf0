#pragma once

#include <string>
#include <vector>

#include "sandtable/study/study.hpp"

namespace sandtable::detail {

/// The study's kits. Throws InputError if the panel is empty or a kit cannot be read.
std::vector<Build> kits_of(const Study& study);

/// Every peer in every kit, at one veterancy. Throws InputError if one is illegal.
std::vector<Unit> panel_of(const Study& study, const std::string& veterancy);

/// Those that `loadouts` names, or else the panel as recruits and as regulars.
std::vector<Unit> opponents_in_loadouts(const Study& study);

}  // namespace sandtable::detail
