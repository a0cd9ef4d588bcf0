#include "platform/row_spool.hpp"

#include <array>
#include <cerrno>
#include <system_error>

namespace sandtable::detail {
namespace {

[[noreturn]] void fail_to_spool() {
  throw EnvironmentError("--json: cannot keep the tables in a temporary file: " +
                         std::generic_category().message(errno));
}

}  // namespace

void RowSpool::add(const std::string& table, std::span<const Table> parts) {
  OpenFile& file = files_[table];
  if (!file) file.reset(std::tmpfile());
  if (!file) fail_to_spool();
  for (const Table& part : parts) {
    const std::string rows = json_rows(part, std::ftell(file.get()) > 0);
    if (std::fwrite(rows.data(), 1, rows.size(), file.get()) != rows.size()) fail_to_spool();
  }
  if (std::fflush(file.get()) != 0) fail_to_spool();
}

SpooledRows RowSpool::tables() const {
  SpooledRows tables;
  for (const auto& [name, open_file] : files_) {
    tables.try_emplace(name);
    if (std::ftell(open_file.get()) == 0) continue;
    tables[name] = [file = open_file.get()](const WriteText& write) {
      if (std::fseek(file, 0, SEEK_SET) != 0) fail_to_spool();
      std::array<char, 1 << 16> buffer{};
      while (std::feof(file) == 0) {
        const std::size_t size = std::fread(buffer.data(), 1, buffer.size(), file);
        if (std::ferror(file) != 0) fail_to_spool();
        if (size > 0) write({buffer.data(), size});
      }
    };
  }
  return tables;
}

}  // namespace sandtable::detail
