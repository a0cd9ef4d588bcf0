#pragma once

#include <optional>

#include <pybind11/pybind11.h>

#include "sandtable/commands/ask.hpp"

namespace sandtable::detail::python {

/// Asks on a thread of its own, so that this one can hear Ctrl-C and other Python threads can run.
/// `memory` hides the disk's files of the same paths. Reports are written if there is a `folder`.
/// `on_progress`, unless None, is called with the share that is done.
Answer ask_and_wait(const Request& request, const MemoryFiles& memory,
                    const std::optional<std::string>& folder, const pybind11::object& on_progress);

}  // namespace sandtable::detail::python
