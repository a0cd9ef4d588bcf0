#include "study/formats/csv_in.hpp"

#include <algorithm>
#include <memory>

#include <csv.h>

#include "base/text.hpp"

namespace sandtable::detail {
namespace {

struct RowBuilder {
  SheetRow row;
  int column = 0;
  bool is_complete = false;

  static void on_cell(void* bytes, std::size_t size, void* self) {
    auto& builder = *static_cast<RowBuilder*>(self);
    const std::string_view text = trim({static_cast<const char*>(bytes), size});
    ++builder.column;
    if (!text.empty()) builder.row.cells.push_back({builder.column, std::string(text)});
  }
  static void on_row(int /*terminator*/, void* self) {
    static_cast<RowBuilder*>(self)->is_complete = true;
  }
};

std::string take_line(std::string_view& text) {
  std::string line(text.begin(),
                   std::ranges::find_if(text, [](char c) { return c == '\r' || c == '\n'; }));
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
  return line += '\n';
}

}  // namespace

// libcsv counts no lines, so it is fed one at a time.
int read_csv(std::string_view text, char separator, const std::function<bool(SheetRow&)>& take) {
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
  const std::unique_ptr<csv_parser, decltype(&csv_free)> owner(&parser, &csv_free);
  csv_set_delim(&parser, static_cast<unsigned char>(separator));
  csv_set_blk_size(&parser, 1 << 20);  // It grows a cell by this much at a time.

  RowBuilder builder;
  for (int number = 1; !text.empty(); ++number) {
    const std::string line = take_line(text);
    if (csv_parse(&parser, line.data(), line.size(), RowBuilder::on_cell, RowBuilder::on_row,
                  &builder) < line.size()) {
      return builder.row.line;
    }
    if (!builder.is_complete) continue;
    if (!builder.row.cells.empty() && !take(builder.row)) return 0;
    builder = {{number + 1, builder.row.number + 1}};
  }
  return csv_fini(&parser, nullptr, nullptr, nullptr) == 0 ? 0 : builder.row.line;
}

}  // namespace sandtable::detail
