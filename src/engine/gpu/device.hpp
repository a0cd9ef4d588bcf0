#pragma once

#include <span>
#include <string>

#include "engine/gpu/launch_data.hpp"

namespace sandtable::detail::gpu {

/// Starts the first CUDA device, once for the process. Empty if it is ready, and otherwise the
/// reason why not.
const std::string& why_no_device();

/// Plays every batch in one launch, and fills in the counters. Throws EnvironmentError if the
/// device fails.
void launch(std::span<const DeviceBatch> batches, std::span<const DeviceJob> jobs,
            const PlanLists<OnHost>& lists, std::span<Count> counters);

}  // namespace sandtable::detail::gpu
