#pragma once

namespace sandtable::bench {

/// Prints weights for `combined`, after so many steps of four battles each.
void tune_weights(int steps);

}  // namespace sandtable::bench
