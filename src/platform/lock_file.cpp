#include "platform/lock_file.hpp"

#include <cerrno>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace sandtable::detail {
namespace {

constexpr mode_t for_everyone = 0666;

}  // namespace

LockFile::LockFile(const std::filesystem::path& folder)
    : path_(folder / ".sandtable-lock"),
      descriptor_(open(path_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, for_everyone)) {
  if (descriptor_ >= 0) {
    fchmod(descriptor_, for_everyone);  // Whatever the umask, the folder's other users need it too.
  } else if (errno == EEXIST) {
    descriptor_ = open(path_.c_str(), O_RDWR | O_NOFOLLOW | O_CLOEXEC);
    is_busy_ = descriptor_ < 0 && errno == ENOENT;  // It has only just gone.
  }
  if (descriptor_ < 0) return;
  if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0) {
    is_busy_ = errno == EWOULDBLOCK;
    return;
  }
  is_held_ = is_still_there();
  is_busy_ = !is_held_;
}

LockFile::~LockFile() {
  if (descriptor_ < 0) return;
  if (!is_busy_) unlink(path_.c_str());
  close(descriptor_);
}

// Its last holder may have deleted it after it was opened here, and a third may have made it anew.
bool LockFile::is_still_there() const {
  struct stat opened {};
  struct stat named {};
  return fstat(descriptor_, &opened) == 0 && stat(path_.c_str(), &named) == 0 &&
         opened.st_ino == named.st_ino;
}

}  // namespace sandtable::detail
