#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sandtable/report/summary.hpp"

namespace sandtable::detail {

/// `text` as XML or HTML shows it, in an element or a quoted attribute.
std::string escape_markup(std::string_view text);

/// A summary's lines, for a pull request or a job's page. Tables are left out.
std::string to_markdown(std::string_view title, const Summary& summary);

/// A summary as HTML elements, for a notebook.
std::string summary_html(const Summary& summary);

struct TestCase {
  std::string group;
  std::string name;
  std::vector<std::string> failures;
};

std::string to_junit(std::string_view suite, std::span<const TestCase> cases);

}  // namespace sandtable::detail
