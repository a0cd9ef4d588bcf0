#pragma once

#include "report/model/answer.hpp"
#include "sandtable/experiments/audit.hpp"

namespace sandtable::detail {

Answer audit_answer(const Study& study, const AuditResult& audit);

}  // namespace sandtable::detail
