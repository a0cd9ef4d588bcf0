#include "platform/staged_files.hpp"

#include <cerrno>
#include <cstdlib>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include "sandtable/base/errors.hpp"

namespace sandtable::detail {
namespace fs = std::filesystem;

namespace {

constexpr std::string_view stage_pattern = ".sandtable-stage-XXXXXX";
constexpr std::string_view stage_prefix = stage_pattern.substr(0, stage_pattern.find('X'));

[[noreturn]] void fail_to_write(const fs::path& file, int error) {
  throw EnvironmentError(fmt::format("cannot write \"{}\": {}", file.string(),
                                     std::generic_category().message(error)));
}

}  // namespace

void require_writable(const fs::path& folder) {
  for (fs::path nearest = fs::absolute(folder); access((nearest / "").c_str(), W_OK) != 0;
       nearest = nearest.parent_path()) {
    if (errno != ENOENT) fail_to_write(folder / "", errno);
  }
}

/// An advisory lock on a folder. The system lifts it when its process dies, however that happens.
class StagedFiles::Lock {
 public:
  explicit Lock(const fs::path& folder, int flags = 0)
      : descriptor_(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)),
        is_held_(descriptor_ >= 0 && flock(descriptor_, LOCK_EX | flags) == 0) {}
  ~Lock() {
    if (descriptor_ >= 0) ::close(descriptor_);
  }
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;

  [[nodiscard]] bool is_held() const { return is_held_; }

 private:
  int descriptor_;
  bool is_held_;
};

StagedFiles::StagedFiles(fs::path folder, const OverwriteGuard* guard)
    : folder_(folder.empty() ? "." : std::move(folder)), guard_(guard) {
  std::error_code error;
  fs::create_directories(folder_, error);
  if (error) fail("", error.value());

  const Lock turn(folder_);
  remove_leftovers();
  std::string stage = folder_ / stage_pattern;
  if (mkdtemp(stage.data()) == nullptr) fail("", errno);
  stage_ = stage;
  in_use_ = std::make_unique<Lock>(stage_);
}

StagedFiles::~StagedFiles() { discard(); }

void StagedFiles::remove_leftovers() const {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, ignored)) {
    const std::string name = entry.path().filename();
    if (name.size() == stage_pattern.size() && name.starts_with(stage_prefix) &&
        Lock(entry.path(), LOCK_NB).is_held()) {
      fs::remove_all(entry.path(), ignored);
    }
  }
}

void StagedFiles::require_replaceable(const std::string& name) const {
  if (guard_ != nullptr) guard_->require_replaceable_report(folder_ / name);
}

void StagedFiles::append(const std::string& name, std::string_view text) {
  auto& file = files_[name];
  if (!file) {
    // Found only at its turn to move, this would leave a mix of old and new files.
    std::error_code ignored;
    if (fs::is_directory(fs::symlink_status(folder_ / name, ignored))) fail(name, EISDIR);
    require_replaceable(name);
    file.reset(std::fopen((stage_ / name).c_str(), "wb"));
  }
  if (!file || std::fwrite(text.data(), 1, text.size(), file.get()) != text.size())
    fail(name, errno);
}

void StagedFiles::close() {
  for (auto& [name, file] : files_) {
    if (file && std::fclose(file.release()) != 0) fail(name, errno);
  }
}

void StagedFiles::commit() {
  close();
  const Lock turn(folder_);
  for (const auto& [name, file] : files_) require_replaceable(name);
  for (const std::string& name : std::exchange(retired_, {})) {
    const bool goes =
        !files_.contains(name) && guard_ != nullptr && guard_->may_remove(folder_ / name);
    if (goes && unlink((folder_ / name).c_str()) != 0) fail(name, errno);
  }
  for (const auto& [name, file] : files_) {
    std::error_code error;
    fs::rename(stage_ / name, folder_ / name, error);
    if (error) fail(name, error.value());
  }
  files_.clear();
}

void StagedFiles::discard() const noexcept {
  // Another thread may add a file while the folder is being emptied.
  constexpr int tries = 3;
  std::error_code error;
  for (int i = 0; i < tries && (i == 0 || error); ++i) fs::remove_all(stage_, error);
}

void StagedFiles::fail(const std::string& name, int error) const {
  fail_to_write(folder_ / name, error);
}

}  // namespace sandtable::detail
