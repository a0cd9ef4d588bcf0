#include "cli/interruption.hpp"

#include <csignal>
#include <cstdlib>

#include <pthread.h>

namespace sandtable::detail::cli {
namespace {

constexpr int stand_down = SIGUSR1;

}  // namespace

InterruptionWatch::InterruptionWatch(std::function<void()> tidy_up) {
  // A closed pipe or a file size limit then fails the write, which is handled like any other.
  (void)std::signal(SIGPIPE, SIG_IGN);
  (void)std::signal(SIGXFSZ, SIG_IGN);

  sigset_t watched;
  sigemptyset(&watched);
  for (const int signal : {SIGINT, SIGTERM, stand_down}) sigaddset(&watched, signal);
  pthread_sigmask(SIG_BLOCK, &watched, nullptr);
  watcher_ = std::thread([watched, tidy_up = std::move(tidy_up)] {
    int signal = 0;
    if (sigwait(&watched, &signal) != 0 || signal == stand_down) return;
    tidy_up();
    std::_Exit(128 + signal);
  });
}

InterruptionWatch::~InterruptionWatch() {
  pthread_kill(watcher_.native_handle(), stand_down);
  watcher_.join();
}

}  // namespace sandtable::detail::cli
