#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>

#include "engine/schedule/relay.hpp"

namespace sandtable::detail {

/// A file of finished legs, each added as it ends. One that a kill has cut short is played again.
class Checkpoint : public Journal {
 public:
  /// `errand` stands for all that decides the results. The file is not touched until there is a leg
  /// to keep.
  Checkpoint(std::filesystem::path file, std::uint64_t errand,
             std::function<void(const std::string&)> warn)
      : path_(std::move(file)), errand_(errand), warn_(std::move(warn)) {}

  /// Goes on from the file, and is false if there is none. Throws InputError if it is of another
  /// errand.
  bool resume();

  /// Deletes the file once the work is done, unless another run is using it.
  void remove();

  std::optional<std::string> recall(Leg& leg) override;
  void keep(const Leg& leg, const std::string& results) override;

 private:
  struct Close {
    void operator()(std::FILE* file) const { (void)std::fclose(file); }
  };
  struct Record {
    Leg leg;
    std::string results;
  };

  /// False if another run has the file.
  bool claim(const char* mode);
  [[nodiscard]] std::string heading() const;
  void read_record();

  std::filesystem::path path_;
  std::uint64_t errand_;
  std::function<void(const std::string&)> warn_;
  std::unique_ptr<std::FILE, Close> file_;
  std::optional<Record> next_;  // The first that has been read and not yet recalled.
  bool has_given_up_ = false;
};

}  // namespace sandtable::detail
