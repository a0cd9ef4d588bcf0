#pragma once

#include "sandtable/experiments/audit.hpp"
#include "sandtable/report/answer.hpp"

namespace sandtable::detail {

Answer audit_answer(const Study& study, const AuditResult& audit);

}  // namespace sandtable::detail
