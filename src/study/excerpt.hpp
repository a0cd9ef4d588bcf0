#pragma once

#include <string>

#include "sandtable/experiments/plans.hpp"
#include "sandtable/study/study.hpp"

// Making a study that stands alone out of part of another.
namespace sandtable::detail {

/// One battle, with only its own units, from that position on.
Study study_of_position(const Study& study, const Matchup& matchup, System system,
                        const Plans& plans, BattlePosition now);

/// Orders must name no unit that the excerpt leaves out.
void forget_absent_units(Study& saved, const Study& whole);

/// Units and armies share their names, so one that is taken gets a number.
std::string free_name(const std::string& wanted, const Study& study);

/// Call it once the study has all its units.
void enlist(Army army, Study& study);

}  // namespace sandtable::detail
