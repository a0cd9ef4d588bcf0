#include <system_error>

#include "sandtable/study/files.hpp"

namespace sandtable {

namespace fs = std::filesystem;

MemoryFiles::MemoryFiles(std::initializer_list<std::pair<fs::path, std::string>> files) {
  for (const auto& [file, text] : files) write(file, text);
}

void MemoryFiles::write(const fs::path& file, std::string text) {
  texts_[file.lexically_normal()] = std::move(text);
}

bool MemoryFiles::has(const fs::path& file) const { return texts_.contains(identity_of(file)); }

fs::path MemoryFiles::identity_of(const fs::path& file) const { return file.lexically_normal(); }

std::string MemoryFiles::read(const fs::path& file, std::size_t limit) const {
  if (!has(file))
    throw std::system_error(std::make_error_code(std::errc::no_such_file_or_directory));
  const std::string& text = texts_.at(identity_of(file));
  return text.size() > limit ? text.substr(0, limit + 1) : text;
}

}  // namespace sandtable
