#include "platform/manifest.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <sstream>

#include <fmt/format.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "report/writers/authorship.hpp"
#include "sandtable/base/errors.hpp"

namespace sandtable::detail {
namespace {

constexpr std::string_view manifest_heading =
    "# sandtable reports 1: it replaces these, unless they have changed.";

std::string checksum_of_file(const std::filesystem::path& file) {
  std::error_code absent;
  if (!std::filesystem::is_regular_file(file, absent)) return "";
  std::ifstream stream(file, std::ios::binary);
  Checksum checksum;
  for (std::array<char, 1 << 16> piece{}; stream.read(piece.data(), piece.size()).gcount() > 0;)
    checksum.add({piece.data(), static_cast<std::size_t>(stream.gcount())});
  return checksum.hex();
}

}  // namespace

struct Checksum::State {
  XXH3_state_t hash;
};

Checksum::Checksum() : state_(std::make_shared<State>()) { XXH3_64bits_reset(&state_->hash); }

void Checksum::add(std::string_view text) {
  while (!text.empty()) {
    const std::size_t end = std::min(text.find('\r'), text.size());
    XXH3_64bits_update(&state_->hash, text.data(), end);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
}

std::string Checksum::hex() const {
  return fmt::format("{:016x}", XXH3_64bits_digest(&state_->hash));
}

Manifest::Manifest(std::filesystem::path folder) : folder_(std::move(folder)) {
  std::error_code absent;
  exists_ = std::filesystem::is_regular_file(folder_ / file_name, absent);
  if (!exists_) return;
  std::ifstream stream(folder_ / file_name);
  std::string line;
  std::getline(stream, line);
  if (!line.starts_with(manifest_heading.substr(0, manifest_heading.find(':') + 1))) {
    throw InputError({{(folder_ / file_name).string(), 1,
                       "this is no list of reports that this version reads; delete it, or name "
                       "another folder"}});
  }
  while (std::getline(stream, line)) {
    if (std::string checksum, name; std::istringstream(line) >> checksum >> name)
      add(name, checksum);
  }
}

bool Manifest::vouches_for(const std::string& name) const {
  if (!exists_) return kind_of_file(folder_ / name) == Output::report;
  const auto [first, end] = checksums_.equal_range(name);
  return first != end &&
         std::find(first, end,
                   decltype(checksums_)::value_type(name, checksum_of_file(folder_ / name))) != end;
}

void Manifest::take_stock() {
  std::error_code absent;
  std::erase_if(checksums_, [&](const auto& entry) {
    return !std::filesystem::exists(folder_ / entry.first, absent);
  });
  if (exists_) return;
  for (const std::string& name : reports_before_manifests()) {
    if (vouches_for(name)) add(name, checksum_of_file(folder_ / name));
  }
}

std::string Manifest::text() const {
  std::string lines;
  for (const auto& [name, checksum] : checksums_) lines += fmt::format("{} {}\n", checksum, name);
  return lines.empty() ? "" : fmt::format("{}\n{}", manifest_heading, lines);
}

std::optional<Output> kind_of_file(const std::filesystem::path& file) {
  std::error_code absent;
  if (!std::filesystem::is_regular_file(file, absent)) return std::nullopt;
  std::ifstream stream(file, std::ios::binary);
  std::string start(telling_bytes, ' ');
  start.resize(static_cast<std::size_t>(stream.read(start.data(), telling_bytes).gcount()));
  return kind_of_output(file.filename().string(), start);
}

}  // namespace sandtable::detail
