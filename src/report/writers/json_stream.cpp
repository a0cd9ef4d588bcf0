#include "report/writers/json_stream.hpp"

#include <utility>

#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace sandtable::detail {

std::string ascii_json(const nlohmann::ordered_json& value, int indent) {
  return value.dump(indent, ' ', true, nlohmann::ordered_json::error_handler_t::replace);
}

void JsonStream::add_members(const nlohmann::ordered_json& object) {
  for (const auto& member : object.items()) {
    begin_item();
    write_(ascii_json(member.key()) + ": " +
           replace_all(ascii_json(member.value(), 2), "\n", new_line()));
  }
}

void JsonStream::begin_item() { write_((std::exchange(is_empty_, false) ? "" : ",") + new_line()); }

void JsonStream::open(std::string_view key, std::string_view brackets) {
  begin_item();
  write_(ascii_json(key) + ": " + brackets.front());
  to_close_ += brackets.back();
  is_empty_ = true;
}

void JsonStream::close() {
  const char bracket = to_close_.back();
  to_close_.pop_back();
  write_((std::exchange(is_empty_, false) ? "" : new_line()) + bracket +
         (to_close_.empty() ? "\n" : ""));
}

}  // namespace sandtable::detail
