#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>

#include "engine/schedule/relay.hpp"
#include "platform/open_file.hpp"

namespace sandtable::detail {

/// A file of finished chunks, each added as it ends. One that a kill has cut short is played again.
class Checkpoint : public Journal {
 public:
  /// `fingerprint` stands for all that decides the results. The file is not touched until there is
  /// a chunk to keep.
  Checkpoint(std::filesystem::path file, std::uint64_t fingerprint,
             std::function<void(const std::string&)> warn)
      : path_(std::move(file)), fingerprint_(fingerprint), warn_(std::move(warn)) {}

  /// Goes on from the file, and is false if there is none. Throws InputError if it is of another
  /// fingerprint.
  bool resume();

  /// Deletes the file once the work is done, unless another run is using it.
  void remove();

  std::optional<std::string> recall(Chunk& chunk) override;
  void keep(const Chunk& chunk, const std::string& results) override;

 private:
  struct Record {
    Chunk chunk;
    std::string results;
  };

  /// False if another run has the file.
  bool claim(const char* mode);
  [[nodiscard]] std::string heading() const;
  void read_record();

  std::filesystem::path path_;
  std::uint64_t fingerprint_;
  std::function<void(const std::string&)> warn_;
  OpenFile file_;
  std::optional<Record> next_;  // The first that has been read and not yet recalled.
  bool has_given_up_ = false;
};

}  // namespace sandtable::detail
