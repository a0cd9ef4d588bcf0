#pragma once

#include <vector>

#include "battle/grid/setup.hpp"

namespace sandtable::detail::grid {

/// A tile for each unit of one side, by what each is worth there. Of the setup, it needs all but
/// the places.
std::vector<Tile> form_up(Side side, const Force& force, const Setup& setup, int gap,
                          const Opening& opening);

}  // namespace sandtable::detail::grid
