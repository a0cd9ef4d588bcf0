#include "platform/threads.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

#ifdef __linux__
#include <sched.h>

#include "platform/cpu_quota.hpp"
#elif defined(__EMSCRIPTEN__)
#include <emscripten/threading.h>
#endif

namespace sandtable::detail {

int thread_count(int asked) {
#ifdef __EMSCRIPTEN__
  // A page that is opened from a file has no shared memory.
  if (emscripten_has_threading_support() == 0) return 1;
#endif
  if (asked > 0) return asked;
  auto cores = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
#ifdef __linux__
  // A container or a cluster job may be allowed fewer cores than the machine has, or less time.
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
  static const std::optional<int> quota = cores_in_quota();
  cores = std::min(cores, quota.value_or(cores));
#endif
  return cores;
}

void parallel_for(std::size_t count, int threads, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  std::mutex failure_mutex;
  std::exception_ptr failure;
  std::size_t failed_index = count;
  const auto take_work = [&] {
    for (std::size_t index = next++; index < count; index = next++) {
      try {
        work(index);
      } catch (...) {
        next = count;
        const std::scoped_lock lock(failure_mutex);
        if (index < failed_index) failure = std::current_exception();
        failed_index = std::min(index, failed_index);
      }
    }
  };
  {
    const std::size_t workers = std::min(count, static_cast<std::size_t>(thread_count(threads)));
    std::vector<std::future<void>> others;  // Each waits for its thread as it is destroyed.
    for (std::size_t i = 1; i < workers; ++i)
      others.push_back(std::async(std::launch::async, take_work));
    take_work();
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace sandtable::detail
