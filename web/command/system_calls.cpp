// The calls that Emscripten's C library only pretends to make. These take their place.

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>

#include <sys/file.h>
#include <unistd.h>

extern "C" {
// From imports.js. Each gives an errno, or 0.
int node_access(const char* path, int mode);
int node_flock(int descriptor);
int node_fsync(int descriptor);
[[noreturn]] void node_exit(int status);
}

namespace {

int result_of(int error) {
  if (error == 0) return 0;
  errno = error;
  return -1;
}

std::atomic<int>& pending_signal() {
  static std::atomic<int> signal = 0;
  return signal;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved.
extern "C" {

int access(const char* path, int mode) { return result_of(node_access(path, mode)); }

/// The program only ever tries for an exclusive lock, and does not wait.
int flock(int descriptor, int /*operation*/) { return result_of(node_flock(descriptor)); }

int fsync(int descriptor) { return result_of(node_fsync(descriptor)); }

/// Emscripten's would leave the other threads running.
void _Exit(int status) { node_exit(status); }

/// Node calls this at Ctrl-C.
void sandtable_signal(int signal) {
  pending_signal() = signal;
  pending_signal().notify_one();
}

/// The program has one thread that waits for signals.
int pthread_kill(pthread_t /*thread*/, int signal) {
  sandtable_signal(signal);
  return 0;
}

int sigwait(const sigset_t* /*signals*/, int* signal) {
  pending_signal().wait(0);
  *signal = pending_signal().exchange(0);
  return 0;
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
