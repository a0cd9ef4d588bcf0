#include "platform/mpi/ranks.hpp"

#include <atomic>

#include <dlfcn.h>
#include <fmt/format.h>

#include "platform/mpi/module.hpp"
#include "sandtable/base/errors.hpp"

namespace sandtable::detail {
namespace {

// MPI lets a process join once. The thread that waits for Ctrl-C reads this too.
std::atomic<MpiWorld*>& joined_world() {
  static std::atomic<MpiWorld*> world = nullptr;
  return world;
}

}  // namespace

Cluster& join_ranks() {
#ifndef SANDTABLE_HAS_MPI
  throw EnvironmentError(
      "--mpi: this program was built without MPI. Build it from source, with libopenmpi-dev");
#else
  // The program's run path leads to it. Open MPI's own plug-ins need its symbols to be global.
  void* const module = dlopen("libsandtable_mpi.so", RTLD_NOW | RTLD_GLOBAL);
  void* const join = module != nullptr ? dlsym(module, "sandtable_join_mpi_world") : nullptr;
  if (join == nullptr) {
    throw EnvironmentError(
        fmt::format("--mpi: {}. Install openmpi-bin",
                    dlerror()));  // NOLINT(concurrency-mt-unsafe): nothing else is loading yet.
  }
  joined_world() = reinterpret_cast<decltype(&sandtable_join_mpi_world)>(join)();
  return *joined_world();
#endif
}

bool has_joined_ranks() { return joined_world() != nullptr; }

int own_rank() { return has_joined_ranks() ? joined_world().load()->rank() : 0; }

void leave_ranks(int status, bool has_failed) {
  if (has_joined_ranks()) joined_world().load()->leave(status, has_failed);
}

}  // namespace sandtable::detail
