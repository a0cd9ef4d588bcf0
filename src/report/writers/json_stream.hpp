#pragma once

#include <functional>
#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

namespace sandtable::detail {

/// Takes a long text piece by piece.
using WriteText = std::function<void(std::string_view)>;

/// ASCII only, so that no name can act on a terminal.
std::string ascii_json(const nlohmann::ordered_json& value, int indent = -1);

/// Writes an object as it goes, where one tree of it could take gigabytes. The library has no way
/// to, so this gives the commas and brackets, and the library all else.
class JsonStream {
 public:
  explicit JsonStream(const WriteText& write) : write_(write) { write_("{"); }

  void add_members(const nlohmann::ordered_json& object);
  void open_object(std::string_view key) { open(key, "{}"); }
  void open_list(std::string_view key) { open(key, "[]"); }
  /// The JSON of the next item follows, through `write`.
  void begin_item();
  /// The innermost list or object, or at last the whole.
  void close();

 private:
  void open(std::string_view key, std::string_view brackets);
  [[nodiscard]] std::string new_line() const {
    return '\n' + std::string(2 * to_close_.size(), ' ');
  }

  const WriteText& write_;
  std::string to_close_ = "}";
  bool is_empty_ = true;
};

}  // namespace sandtable::detail
