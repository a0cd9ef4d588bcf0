#pragma once

#include <string_view>

#include <pybind11/pybind11.h>

#include "sandtable/report/table.hpp"

namespace sandtable::detail::python {

/// A byte that is no UTF-8, as in a file's name, is spelled out.
pybind11::str text_of(std::string_view bytes);

/// By name. A column of numbers is a NumPy array, with NaN for an empty cell, and any other a list.
pybind11::dict columns_of(const Table& table);

}  // namespace sandtable::detail::python
