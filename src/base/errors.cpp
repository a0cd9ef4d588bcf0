#include "sandtable/base/errors.hpp"

#include <utility>

namespace sandtable {
namespace {

std::string list(const std::vector<Problem>& problems, const std::vector<std::string>& notes) {
  std::string lines;
  for (const Problem& problem : problems) lines += (lines.empty() ? "" : "\n") + to_string(problem);
  for (const std::string& note : notes) lines += "\nnote: " + note;
  return lines;
}

}  // namespace

std::string to_string(const Problem& problem) {
  if (problem.file.empty()) return problem.message;
  const std::string line = problem.line > 0 ? ":" + std::to_string(problem.line) : "";
  return problem.file + line + ": " + problem.message;
}

InputError::InputError(std::vector<Problem> problems, std::vector<std::string> notes)
    : std::runtime_error(list(problems, notes)),
      problems_(std::move(problems)),
      notes_(std::move(notes)) {}

InputError::InputError(const std::string& message) : InputError({Problem{"", 0, message}}) {}

}  // namespace sandtable
