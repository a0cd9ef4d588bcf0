#pragma once

#include <string>

#include "sandtable/study/study.hpp"

namespace sandtable::detail {

/// The study's rules, units, armies and match-ups as someone would type them: without what is the
/// default.
std::string brief_toml(const Study& study);

}  // namespace sandtable::detail
