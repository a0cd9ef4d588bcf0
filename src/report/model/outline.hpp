#pragma once

#include <cstdint>
#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "report/model/output.hpp"

namespace sandtable::detail {

/// The files that an answer will make, told before the work so that a clash can stop it in time.
struct Outline {
  enum class Replaces : std::uint8_t {
    nothing,
    own_kind,   ///< An earlier file of ours of the same kind, or an empty one.
    its_input,  ///< A baseline or a game. The command reads it first, and refuses whatever is none.
  };
  struct File {
    std::filesystem::path path;
    Replaces replaces;
    Output kind = Output::report;  ///< With `own_kind`.
  };

  std::set<std::filesystem::path> inputs;
  std::set<std::string> reports;   ///< By their names in a report folder.
  std::set<std::string> outdated;  ///< Reports that it lacks. Left there, they would pass for new.
  std::vector<File> files;         ///< Those of `Answer::files`.
  std::filesystem::path kept_up;   ///< One of those that is also an input.
  int threads = 0;                 ///< For formatting, as the request allows.
};

}  // namespace sandtable::detail
