#include <bit>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <string_view>
#include <utility>

#include <cuda.h>

// Stands in for libcuda.so.1, so that the host's side can be tested with no GPU. It runs the
// kernel's own source on the processor, in blocks of one thread. FAKE_CUDA makes it `absent`,
// `old`, `full` or `faulty`.

// NOLINTBEGIN(*-identifier*,cert-dcl*,*-int-to-ptr,*-mt-unsafe,*-include): CUDA's own ways.
#define __device__
#define __global__
#define __launch_bounds__(...)
#define __shared__ static

namespace {

struct Index {
  unsigned x;
};
constexpr Index threadIdx{0};
constexpr Index blockDim{1};
Index blockIdx{0};

void __syncthreads() {}
bool __any_sync(unsigned, bool holds) { return holds; }
unsigned __ballot_sync(unsigned, bool holds) { return holds ? 1 : 0; }
int __popc(unsigned bits) { return std::popcount(bits); }

template <class Counter>
Counter atomicAdd(Counter* counter, Counter amount) {
  return std::exchange(*counter, *counter + amount);
}

bool is_told(std::string_view what) {
  const char* const told = std::getenv("FAKE_CUDA");
  return told != nullptr && told == what;
}

template <class Item>
Item* argument(void* address) {
  return reinterpret_cast<Item*>(*static_cast<CUdeviceptr*>(address));
}

}  // namespace

#include "engine/gpu/duels.cu"

// NOLINTBEGIN(*-declaration-parameter-name)
CUresult cuInit(unsigned) { return is_told("absent") ? CUDA_ERROR_NO_DEVICE : CUDA_SUCCESS; }
CUresult cuDeviceGet(CUdevice*, int) { return CUDA_SUCCESS; }
CUresult cuDevicePrimaryCtxRetain(CUcontext*, CUdevice) { return CUDA_SUCCESS; }
CUresult cuCtxSetCurrent(CUcontext) { return CUDA_SUCCESS; }

CUresult cuDriverGetVersion(int* version) {
  *version = is_told("old") ? 11'080 : CUDA_VERSION;
  return CUDA_SUCCESS;
}

CUresult cuGetErrorString(CUresult error, const char** text) {
  *text = error == CUDA_ERROR_NO_DEVICE ? "no device is detected" : "it failed";
  if (error == CUDA_ERROR_OUT_OF_MEMORY) *text = "out of memory";
  return CUDA_SUCCESS;
}

CUresult cuModuleLoadData(CUmodule*, const void* image) {
  constexpr std::uint32_t fatbin_magic = 0xBA55'ED50;
  if (is_told("old")) return CUDA_ERROR_UNSUPPORTED_PTX_VERSION;
  return *static_cast<const std::uint32_t*>(image) == fatbin_magic ? CUDA_SUCCESS
                                                                   : CUDA_ERROR_INVALID_IMAGE;
}

CUresult cuModuleGetFunction(CUfunction*, CUmodule, const char* name) {
  return name == std::string_view("play_duels") ? CUDA_SUCCESS : CUDA_ERROR_NOT_FOUND;
}

CUresult cuMemAlloc(CUdeviceptr* address, std::size_t bytes) {
  if (bytes == 0) return CUDA_ERROR_INVALID_VALUE;
  if (is_told("full")) return CUDA_ERROR_OUT_OF_MEMORY;
  *address = reinterpret_cast<CUdeviceptr>(std::memset(std::malloc(bytes), 0x55, bytes));
  return CUDA_SUCCESS;
}

CUresult cuMemFree(CUdeviceptr address) {
  std::free(reinterpret_cast<void*>(address));
  return CUDA_SUCCESS;
}

CUresult cuMemcpyHtoD(CUdeviceptr to, const void* from, std::size_t bytes) {
  std::memcpy(reinterpret_cast<void*>(to), from, bytes);
  return CUDA_SUCCESS;
}

CUresult cuMemcpyDtoH(void* to, CUdeviceptr from, std::size_t bytes) {
  std::memcpy(to, reinterpret_cast<void*>(from), bytes);
  return CUDA_SUCCESS;
}

CUresult cuLaunchKernel(CUfunction, unsigned blocks, unsigned, unsigned, unsigned, unsigned,
                        unsigned, unsigned, CUstream, void** arguments, void**) {
  using namespace sandtable::detail;
  if (is_told("faulty")) return CUDA_ERROR_LAUNCH_FAILED;
  gpu::FlowchartLists<gpu::OnDevice> lists{};
  std::memcpy(&lists, arguments[2], sizeof lists);
  for (blockIdx.x = 0; blockIdx.x < blocks; ++blockIdx.x) {
    gpu::play_duels(argument<gpu::DeviceBatch>(arguments[0]),
                    argument<gpu::DeviceJob>(arguments[1]), lists,
                    argument<gpu::Count>(arguments[3]));
  }
  return CUDA_SUCCESS;
}
// NOLINTEND(*-declaration-parameter-name)
// NOLINTEND(*-identifier*,cert-dcl*,*-int-to-ptr,*-mt-unsafe,*-include)
