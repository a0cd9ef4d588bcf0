#pragma once

#include <map>
#include <span>
#include <string>

#include "platform/open_file.hpp"
#include "report/writers/answer_json.hpp"

namespace sandtable::detail {

/// Keeps the JSON of long tables in temporary files. Their rows come mixed, and JSON needs each
/// table whole.
class RowSpool {
 public:
  void add(const std::string& table, std::span<const Table> parts);
  /// Good for as long as this is.
  [[nodiscard]] SpooledRows tables() const;

 private:
  std::map<std::string, OpenFile> files_;
};

}  // namespace sandtable::detail
