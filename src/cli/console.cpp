#include "cli/console.hpp"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/text.hpp"
#include "platform/mpi/ranks.hpp"
#include "report/writers/terminal.hpp"
#include "sandtable/base/errors.hpp"

namespace sandtable::detail::cli {
namespace {

std::string_view environment(const char* name) {
  const char* const value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets any.
  return value != nullptr ? value : "";
}

// mpirun gives a rank a terminal even when its own output goes to a file.
bool is_terminal(int descriptor) {
  return isatty(descriptor) == 1 && !has_joined_ranks() && environment("TERM") != "dumb";
}

bool write_all(std::FILE* stream, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() &&
         std::fflush(stream) == 0;
}

std::string time_text(double seconds) {
  if (seconds < 100) return fmt::format("{:.0f} s", seconds);
  if (seconds < 100 * 60) return fmt::format("{:.0f} min", seconds / 60);
  return fmt::format("{:.1f} h", seconds / 3600);
}

// A line that wraps cannot be redrawn.
std::size_t room_on_line() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col - 1U : 79U;
}

}  // namespace

bool try_to_print(std::string_view text) {
  return own_rank() > 0 || write_all(stdout, text) || errno == EPIPE;
}

void print(std::string_view text) {
  if (try_to_print(text)) return;
  throw EnvironmentError("cannot write to standard output: " +
                         std::generic_category().message(errno));
}

void print(const Summary& summary) {
  print(to_terminal(summary, is_terminal(STDOUT_FILENO) && environment("NO_COLOR").empty()));
}

void print_remark(std::string_view kind, std::string_view text) {
  write_all(stderr, fmt::format("{}: {}\n", kind, printable(text)));
}

ProgressBar::ProgressBar() : is_terminal_(is_terminal(STDERR_FILENO)) {}

void ProgressBar::show(const Progress& progress) {
  if (!is_terminal_ || progress.share_done <= 0) return;
  const Clock::time_point now = Clock::now();
  if (now - last_drawn_ < std::chrono::milliseconds(100)) return;
  last_drawn_ = now;
  is_drawn_ = true;

  constexpr std::size_t width = 24;
  const double seconds = std::chrono::duration<double>(now - start_).count();
  const double millions = static_cast<double>(progress.engagements) / seconds / 1e6;
  const std::string line =
      fmt::format("[{:<{}}] {:3.0f}%  {}{} left",
                  std::string(static_cast<std::size_t>(progress.share_done * width), '#'), width,
                  100 * progress.share_done,
                  progress.engagements > 0 ? fmt::format("{:.1f} M engagements/s  ", millions) : "",
                  time_text(seconds / progress.share_done - seconds));
  write_all(stderr, "\r" + line.substr(0, room_on_line()) + "\x1b[K");
}

void ProgressBar::clear() {
  if (is_drawn_) write_all(stderr, "\r\x1b[K");
  is_drawn_ = false;
}

}  // namespace sandtable::detail::cli
