#pragma once

#include <pybind11/pybind11.h>

namespace sandtable::detail::python {

/// Stepping a game is quick, so it goes round `ask`, which would replay it for each action.
void define_game(const pybind11::module_& module);

}  // namespace sandtable::detail::python
