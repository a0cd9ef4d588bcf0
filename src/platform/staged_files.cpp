#include "platform/staged_files.hpp"

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <ranges>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <fmt/format.h>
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

/// Some file systems refuse this for a folder, and keep its names safe in other ways.
void sync_folder(const fs::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
}

}  // namespace

void require_writable(const fs::path& folder) {
  for (fs::path nearest = fs::absolute(folder); access((nearest / "").c_str(), W_OK) != 0;
       nearest = nearest.parent_path()) {
    if (errno != ENOENT) fail_to_write(folder / "", errno);
  }
}

StagedFiles::StagedFiles(fs::path folder, Options options)
    : folder_(folder.empty() ? "." : std::move(folder)), options_(std::move(options)) {
  std::error_code error;
  fs::create_directories(folder_, error);
  if (error) fail("", error.value());

  const auto turn = take_turn();
  remove_leftovers();
  std::string stage = folder_ / stage_pattern;
  if (mkdtemp(stage.data()) == nullptr) fail("", errno);
  stage_ = stage;
  in_use_ = std::make_unique<LockFile>(stage_);
}

StagedFiles::~StagedFiles() {
  // NFS cannot remove a folder in which a file is still open.
  files_.clear();
  in_use_.reset();
  discard();
}

std::unique_ptr<LockFile> StagedFiles::take_turn() const {
  while (true) {
    auto turn = std::make_unique<LockFile>(folder_);
    if (!turn->is_busy()) return turn;
    options_.pause(turn->path());
  }
}

void StagedFiles::remove_leftovers() const {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, ignored)) {
    const std::string name = entry.path().filename();
    if (name.size() == stage_pattern.size() && name.starts_with(stage_prefix) &&
        !entry.is_symlink(ignored) && LockFile(entry.path()).is_held()) {
      fs::remove_all(entry.path(), ignored);
    }
  }
}

void StagedFiles::append(const std::string& name, std::string_view text) {
  auto& file = files_[name];
  if (!file) {
    // Found only at its turn to move, this would leave a mix of old and new files.
    std::error_code ignored;
    if (fs::is_directory(fs::symlink_status(folder_ / name, ignored))) fail(name, EISDIR);
    file.reset(std::fopen((stage_ / name).c_str(), "wb"));
  }
  if (!file || std::fwrite(text.data(), 1, text.size(), file.get()) != text.size())
    fail(name, errno);
  if (options_.guard != nullptr) checksums_[name].add(text);
}

void StagedFiles::close() {
  for (auto& [name, file] : files_) {
    if (!file) continue;
    if (options_.is_durable && (std::fflush(file.get()) != 0 || fsync(fileno(file.get())) != 0))
      fail(name, errno);
    if (std::fclose(file.release()) != 0) fail(name, errno);
  }
}

void StagedFiles::commit() {
  close();
  const auto turn = take_turn();
  Manifest manifest(folder_);
  if (options_.guard != nullptr) {
    const auto names = std::views::keys(files_);
    options_.guard->require_replaceable(manifest, {names.begin(), names.end()});
    manifest.take_stock();
  }

  // While the files move, the manifest vouches for the old and the new alike, so a kill strands
  // none.
  for (const auto& [name, checksum] : checksums_) manifest.add(name, checksum.hex());
  put_in_place(manifest);

  for (const std::string& name : std::exchange(retired_, {})) {
    const bool goes = !files_.contains(name) && options_.guard != nullptr &&
                      options_.guard->may_remove(manifest, name);
    if (goes && unlink((folder_ / name).c_str()) != 0) fail(name, errno);
    if (goes) manifest.remove(name);
  }
  for (const auto& [name, file] : files_) {
    std::error_code error;
    fs::rename(stage_ / name, folder_ / name, error);
    if (error) fail(name, error.value());
  }
  for (const auto& [name, checksum] : std::exchange(checksums_, {})) {
    manifest.remove(name);
    manifest.add(name, checksum.hex());
  }
  put_in_place(manifest);
  if (options_.is_durable) sync_folder(folder_);
  files_.clear();
}

void StagedFiles::put_in_place(const Manifest& manifest) const {
  if (options_.guard == nullptr) return;
  const std::string name(Manifest::file_name);
  std::error_code error;
  if (const std::string text = manifest.text(); text.empty()) {
    fs::remove(folder_ / name, error);
  } else {
    if (!(std::ofstream(stage_ / name) << text << std::flush)) fail(name, errno);
    fs::rename(stage_ / name, folder_ / name, error);
  }
  if (error) fail(name, error.value());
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
