#pragma once

#include "engine/kernel/kernel.hpp"
#include "sandtable/engine/options.hpp"

namespace sandtable::detail {

/// The one of `available_backends()` that the processor uses for `asked`. Throws EnvironmentError
/// if none.
Backend resolve(Backend asked);

const Kernel& kernel_for(Backend asked);

}  // namespace sandtable::detail
