#include "engine/gpu/device.hpp"

// Built in place of cuda_device.cpp where there is no nvcc.

namespace sandtable::detail::gpu {

const std::string& why_no_device() {
  static const std::string reason = "this build has no CUDA code, which takes nvcc 12 or later";
  return reason;
}

bool has_card() { return false; }

void launch(std::span<const DeviceBatch> /*batches*/, std::span<const DeviceJob> /*jobs*/,
            const FlowchartLists<OnHost>& /*lists*/, std::span<Count> /*counters*/) {
  throw DeviceError(why_no_device());
}

}  // namespace sandtable::detail::gpu
