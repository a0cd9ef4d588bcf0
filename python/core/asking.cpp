#include "asking.hpp"

#include <atomic>
#include <chrono>
#include <future>
#include <memory>

#include "commands/hooks.hpp"
#include "interpreter_exit.hpp"

namespace sandtable::detail::python {

namespace fs = std::filesystem;
namespace py = pybind11;

namespace {

class MemoryOverDisk : public FileSource {
 public:
  explicit MemoryOverDisk(const MemoryFiles& memory) : memory_(memory) {}

  [[nodiscard]] bool has(const fs::path& file) const override { return holder(file).has(file); }
  [[nodiscard]] fs::path identity_of(const fs::path& file) const override {
    return holder(file).identity_of(file);
  }
  [[nodiscard]] std::string read(const fs::path& file, std::size_t limit) const override {
    return holder(file).read(file, limit);
  }

 private:
  [[nodiscard]] const FileSource& holder(const fs::path& file) const {
    return memory_.has(file) ? static_cast<const FileSource&>(memory_) : disk_;
  }

  const MemoryFiles& memory_;
  DiskFiles disk_;
};

struct Cancelled : std::exception {};

/// What the two threads share.
struct Watch {
  std::atomic<double> share_done = 0;
  std::atomic<bool> is_cancelled = false;
  unsigned long caller = PyThread_get_thread_ident();

  void stop_if_cancelled() const {
    if (is_cancelled || must_stop_for_exit(caller)) throw Cancelled();
  }
};

Answer ask_and_write(const Request& request, const MemoryFiles& memory,
                     const AnswerFiles::Destination& reports, Watch& watch) {
  AnswerFiles files(reports, [&] { watch.stop_if_cancelled(); });
  const Hooks hooks{.on_outline =
                        [&](Outline outline) {
                          // The disk's file of such a path has not been read, so it must not be
                          // replaced.
                          std::erase_if(outline.files, [&](const Outline::File& file) {
                            return memory.has(file.path);
                          });
                          return files.prepare(outline);
                        },
                    .dialect = Dialect::keywords};
  const auto on_progress = [&](const Progress& progress) {
    watch.stop_if_cancelled();
    watch.share_done = progress.share_done;
  };
  Answer answer =
      ask(request, MemoryOverDisk(memory), {.on_progress = on_progress, .hooks = &hooks});
  watch.stop_if_cancelled();
  files.commit(answer);
  return answer;
}

bool ends_soon(const std::future<Answer>& answer) {
  bool is_ready = false;
  without_the_lock([&] {
    is_ready = answer.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready;
  });
  return is_ready;
}

/// A thread ends quietly on SystemExit.
void leave_if_python_exits(const Watch& watch) {
  if (!must_stop_for_exit(watch.caller)) return;
  PyErr_SetNone(PyExc_SystemExit);
  throw py::error_already_set();
}

}  // namespace

Answer ask_and_wait(const Request& request, const MemoryFiles& memory,
                    const AnswerFiles::Destination& reports, const py::object& on_progress) {
  Watch watch;
  leave_if_python_exits(watch);
  // The shift begins under the interpreter's lock, so that Python cannot exit before it has.
  std::future<Answer> answer = std::async(
      std::launch::async,
      [&](std::unique_ptr<Shift> /*shift*/) {
        return ask_and_write(request, memory, reports, watch);
      },
      std::make_unique<Shift>());
  try {
    while (!ends_soon(answer)) {
      if (PyErr_CheckSignals() != 0) throw py::error_already_set();
      if (!on_progress.is_none()) call_python(on_progress, py::make_tuple(watch.share_done.load()));
    }
  } catch (const py::error_already_set&) {
    watch.is_cancelled = true;
    while (!ends_soon(answer)) continue;
    throw;
  }
  leave_if_python_exits(watch);
  return answer.get();
}

}  // namespace sandtable::detail::python
