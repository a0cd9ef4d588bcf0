#pragma once

#include <cstddef>
#include <vector>

#include "sandtable/analysis/rating_audit.hpp"
#include "sandtable/experiments/effort.hpp"
#include "sandtable/study/study.hpp"

namespace sandtable {

/// A match-up that one side clearly wins in d20, and clearly loses in 3d6.
struct Disagreement {
  std::size_t a = 0;
  std::size_t b = 0;
  double d20_score = 0;
  double us3d6_score = 0;
};

struct AuditResult {
  std::vector<Unit> builds;  ///< The sample. The first `fitted_builds` went into the fit.
  std::size_t fitted_builds = 0;
  std::size_t matchups = 0;
  std::vector<SystemAudit> systems;
  std::size_t disagreements_found = 0;
  std::vector<Disagreement> disagreements;  ///< The starkest hundred.
  Work work;
};

/// Measures the books' ratings against a seeded sample of all legal builds. By default it samples.
AuditResult audit_ratings(const Study& study, const Options& options = {});

}  // namespace sandtable
