#include "platform/checkpoint.hpp"

#include <tuple>
#include <utility>

#include <boost/crc.hpp>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/text.hpp"
#include "sandtable/base/errors.hpp"
#include "sandtable/base/version.hpp"

namespace sandtable::detail {
namespace {

struct RecordHead {
  Chunk chunk;
  std::uint64_t bytes = 0;
  std::uint64_t checksum = 0;
};

std::uint64_t checksum_of(const Chunk& chunk, const std::string& results) {
  boost::crc_32_type crc;
  crc.process_bytes(&chunk, sizeof chunk);
  crc.process_bytes(results.data(), results.size());
  return crc.checksum();
}

bool put_bytes(const void* bytes, std::size_t size, std::FILE* file) {
  return std::fwrite(bytes, 1, size, file) == size;
}

}  // namespace

std::string Checkpoint::heading() const {
  constexpr int layout = 3;  // Goes up when results are packed or cut into batches in another way.
  return fmt::format("sandtable {} checkpoint {} {:016x}\n", version(), layout, fingerprint_);
}

bool Checkpoint::claim(const char* mode) {
  file_.reset(std::fopen(path_.c_str(), mode));
  if (file_ && flock(fileno(file_.get()), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    file_.reset();
  return file_ != nullptr;
}

bool Checkpoint::resume() {
  if (!std::filesystem::exists(path_) || std::filesystem::is_empty(path_)) return false;
  if (!claim("a+b") || std::fseek(file_.get(), 0, SEEK_SET) != 0)
    throw EnvironmentError(fmt::format(
        "--resume: {} is in use by another run, or cannot be written", in_quotes(path_.string())));
  std::string found(heading().size(), ' ');
  if (std::fread(found.data(), 1, found.size(), file_.get()) != found.size() ||
      found != heading()) {
    throw InputError(
        fmt::format("--resume: the checkpoint {} is of another study, other flags or another "
                    "version, and is left as it is. "
                    "Give the same ones again, or leave out --resume to start afresh",
                    in_quotes(path_.string())));
  }
  read_record();
  return true;
}

void Checkpoint::read_record() {
  const long start = std::ftell(file_.get());
  RecordHead head;
  if (std::fread(&head, sizeof head, 1, file_.get()) == 1 &&
      head.bytes < std::filesystem::file_size(path_)) {
    const auto bytes = static_cast<std::size_t>(head.bytes);
    next_ = {head.chunk, std::string(bytes, ' ')};
    if (std::fread(next_->results.data(), 1, bytes, file_.get()) == bytes &&
        checksum_of(head.chunk, next_->results) == head.checksum)
      return;
  }
  // What follows the last whole record goes, so that new ones can follow it.
  next_.reset();
  has_given_up_ =
      ftruncate(fileno(file_.get()), start) != 0 || std::fseek(file_.get(), 0, SEEK_END) != 0;
}

std::optional<std::string> Checkpoint::recall(Chunk& chunk) {
  while (next_ &&
         std::tie(next_->chunk.list, next_->chunk.begin) < std::tie(chunk.list, chunk.begin))
    read_record();
  if (!next_ || next_->chunk.list != chunk.list || next_->chunk.items != chunk.items)
    return std::nullopt;
  if (next_->chunk.begin > chunk.begin) {
    // Quick chunks were not kept. This one must stop where the next that was kept begins.
    chunk.end = std::min(chunk.end, next_->chunk.begin);
    return std::nullopt;
  }
  chunk.end = next_->chunk.end;
  std::string results = std::move(next_->results);
  read_record();
  return results;
}

void Checkpoint::keep(const Chunk& chunk, const std::string& results) {
  if (has_given_up_ || next_) return;
  bool is_saved = true;
  if (!file_) {
    std::error_code ignored;
    std::filesystem::create_directories(path_.parent_path(), ignored);
    is_saved = claim("ab") && ftruncate(fileno(file_.get()), 0) == 0 &&
               put_bytes(heading().data(), heading().size(), file_.get());
  }
  const RecordHead head{chunk, results.size(), checksum_of(chunk, results)};
  if (is_saved && put_bytes(&head, sizeof head, file_.get()) &&
      put_bytes(results.data(), results.size(), file_.get()) && std::fflush(file_.get()) == 0)
    return;
  has_given_up_ = true;
  warn_(fmt::format("no more progress is saved for --resume: {} is in use or cannot be written",
                    in_quotes(path_.string())));
}

void Checkpoint::remove() {
  std::error_code ignored;
  if (file_) std::filesystem::remove(path_, ignored);
  file_.reset();
}

}  // namespace sandtable::detail
