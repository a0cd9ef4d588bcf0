#include <boost/preprocessor/stringize.hpp>
#include <cuda.h>
#include <dlfcn.h>
#include <fmt/format.h>

#include "base/embedded.hpp"
#include "engine/gpu/device.hpp"

// The driver is loaded only when it is wanted, so that the program starts without one.

/// A function of the driver, under the versioned name that cuda.h gives it.
#define DRIVER(function) driver_function<decltype(function)>(BOOST_PP_STRINGIZE(function))

namespace sandtable::detail::gpu {
namespace {

class NoCard : public DeviceError {
 public:
  using DeviceError::DeviceError;
};

template <class Function>
Function* driver_function(const char* name) {
  static void* const driver = dlopen("libcuda.so.1", RTLD_NOW);
  if (driver == nullptr) throw NoCard("NVIDIA's driver, libcuda.so.1, is not installed");
  void* const function = dlsym(driver, name);
  if (function == nullptr)
    throw DeviceError(std::string("NVIDIA's driver is too old: it lacks ") + name);
  return reinterpret_cast<Function*>(function);
}

void require(CUresult result) {
  if (result == CUDA_SUCCESS) return;
  const char* text = nullptr;
  DRIVER(cuGetErrorString)(result, &text);
  const std::string message =
      "CUDA error " + std::to_string(result) + (text != nullptr ? std::string(": ") + text : "");
  if (result == CUDA_ERROR_NO_DEVICE || result == CUDA_ERROR_STUB_LIBRARY) throw NoCard(message);
  throw DeviceError(message);
}

/// An older driver may run the machine code and not the PTX, so its version only explains a
/// failure.
void require_loaded(CUresult result) {
  const auto release = [](int version) {
    return fmt::format("{}.{}", version / 1000, version % 1000 / 10);
  };
  int version = 0;
  require(DRIVER(cuDriverGetVersion)(&version));
  if (result != CUDA_SUCCESS && version < CUDA_VERSION) {
    throw DeviceError(
        fmt::format("NVIDIA's driver is too old: it is for CUDA {}, and this build needs {}",
                    release(version), release(CUDA_VERSION)));
  }
  require(result);
}

struct Program {
  CUcontext context = nullptr;
  CUfunction play_duels = nullptr;
};

Program load_program() {
  Program program;
  CUdevice device = 0;
  CUmodule code = nullptr;
  const std::string image(embedded_file("duels.fatbin"));  // A copy, which is aligned.
  require(DRIVER(cuInit)(0));
  require(DRIVER(cuDeviceGet)(&device, 0));
  require(DRIVER(cuDevicePrimaryCtxRetain)(&program.context, device));
  require(DRIVER(cuCtxSetCurrent)(program.context));
  require_loaded(DRIVER(cuModuleLoadData)(&code, image.data()));
  require_loaded(DRIVER(cuModuleGetFunction)(&program.play_duels, code, "play_duels"));
  return program;
}

const Program& program() {
  static const Program loaded = load_program();
  return loaded;
}

/// A copy of some items in the device's memory.
class Buffer {
 public:
  template <class Item>
  explicit Buffer(std::span<Item> items) : Buffer(items.size_bytes()) {
    if (!items.empty()) require(DRIVER(cuMemcpyHtoD)(address, items.data(), items.size_bytes()));
  }
  ~Buffer() { free_(address); }
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;

  CUdeviceptr address = 0;

 private:
  explicit Buffer(std::size_t bytes) : free_(DRIVER(cuMemFree)) {
    require(DRIVER(cuMemAlloc)(&address, std::max<std::size_t>(bytes, 1)));
  }

  decltype(cuMemFree)* free_;
};

struct Start {
  bool has_card = true;
  std::string failure;
};

const Start& start() {
  static const Start outcome = []() -> Start {
    try {
      program();
      return {};
    } catch (const NoCard& error) {
      return {false, error.what()};
    } catch (const DeviceError& error) {
      return {true, error.what()};
    }
  }();
  return outcome;
}

/// What the device reads as a pointer.
template <class Item>
using Address = CUdeviceptr;

}  // namespace

const std::string& why_no_device() { return start().failure; }

bool has_card() { return start().has_card; }

void launch(std::span<const DeviceBatch> batches, std::span<const DeviceJob> jobs,
            const FlowchartLists<OnHost>& lists, std::span<Count> counters) {
  require(DRIVER(cuCtxSetCurrent)(program().context));
  Buffer device_batches(batches);
  Buffer device_jobs(jobs);
  Buffer device_steps(std::span{lists.steps});
  Buffer device_ticks(std::span{lists.ticks});
  Buffer device_edges(std::span{lists.edges});
  Buffer device_dice(std::span{lists.dice});
  Buffer device_damages(std::span{lists.damages});
  Buffer device_wounds(std::span{lists.wounds});
  Buffer device_counters(counters);
  FlowchartLists<Address> device_lists{device_steps.address,   device_ticks.address,
                                       device_edges.address,   device_dice.address,
                                       device_damages.address, device_wounds.address};
  std::array<void*, 4> arguments{&device_batches.address, &device_jobs.address, &device_lists,
                                 &device_counters.address};
  require(DRIVER(cuLaunchKernel)(program().play_duels, static_cast<unsigned>(batches.size()), 1, 1,
                                 threads_a_block, 1, 1, 0, nullptr, arguments.data(), nullptr));
  // On the default stream, this copy waits for the kernel.
  require(DRIVER(cuMemcpyDtoH)(counters.data(), device_counters.address, counters.size_bytes()));
}

}  // namespace sandtable::detail::gpu
