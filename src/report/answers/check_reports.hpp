#pragma once

#include <string>

#include "experiments/check/check.hpp"
#include "sandtable/report/summary.hpp"

namespace sandtable::detail {

Table check_table(const CheckResult& check);
/// The same rows with verdicts and failures first, so that a page that cuts it short keeps those.
Tables check_page_tables(const CheckResult& check);

/// What happened to the baseline, for the summary to say.
struct BaselineUse {
  std::string file;  ///< Empty if there was none.
  bool is_updated = false;
  std::string accept_command{};  ///< For those who type commands.
};

Summary check_summary(const Study& study, const CheckResult& check, const BaselineUse& baseline);

/// One test case for each match-up, unit and expectation.
std::string check_junit(const CheckResult& check);

}  // namespace sandtable::detail
