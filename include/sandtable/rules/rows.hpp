#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "sandtable/base/errors.hpp"

namespace sandtable {

/// A table of the rules: rows found by name, kept in the order in which they were added.
template <class Row>
class Rows {
 public:
  /// Adds the row if there is none of that name.
  Row& operator[](const std::string& name) {
    const auto [place, is_new] = rows_.try_emplace(name);
    if (is_new) names_.push_back(name);
    return place->second;
  }

  /// Throws InputError if there is no such row.
  [[nodiscard]] const Row& at(std::string_view name) const {
    const auto place = rows_.find(name);
    if (place == rows_.end()) throw InputError("the rules have no \"" + std::string(name) + '"');
    return place->second;
  }

  [[nodiscard]] bool contains(std::string_view name) const { return rows_.contains(name); }
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

 private:
  std::map<std::string, Row, std::less<>> rows_;
  std::vector<std::string> names_;
};

}  // namespace sandtable
