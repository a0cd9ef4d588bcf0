#pragma once

#include "sandtable/experiments/encounter.hpp"
#include "sandtable/report/answer.hpp"

namespace sandtable::detail {

Answer encounter_answer(const EncounterResult& result);

}  // namespace sandtable::detail
