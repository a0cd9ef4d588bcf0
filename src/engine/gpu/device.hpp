#pragma once

#include <span>
#include <string>

#include "engine/gpu/launch_data.hpp"
#include "sandtable/base/errors.hpp"

namespace sandtable::detail::gpu {

class DeviceError : public EnvironmentError {
 public:
  using EnvironmentError::EnvironmentError;
};

/// Starts the first CUDA device, once for the process. Empty if it is ready, and otherwise the
/// reason why not.
const std::string& why_no_device();

/// Whether this build has CUDA code and this machine a card, even if the two do not get on.
bool has_card();

/// Plays every batch in one launch, and fills in the counters. Throws DeviceError.
void launch(std::span<const DeviceBatch> batches, std::span<const DeviceJob> jobs,
            const FlowchartLists<OnHost>& lists, std::span<Count> counters);

}  // namespace sandtable::detail::gpu
