#include "study/read/sheet.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "base/text.hpp"
#include "study/formats/csv_in.hpp"
#include "study/read/sheet_cells.hpp"
#include "study/schema/reader.hpp"
#include "study/schema/rules_schema.hpp"
#include "study/schema/study_schema.hpp"

namespace sandtable::detail {
namespace {

constexpr int most_title_rows = 50;

template <class List>
bool is_among(const List& list, std::string_view word) {
  return std::ranges::find(list, word) != list.end();
}

/// The two kinds of sheet.
struct Layout {
  std::string section;
  std::vector<std::string> keys;
  std::vector<std::string>
      name_headers;  ///< The first of these that the sheet has holds the names.
};

const std::array<Layout, 2>& layouts() {
  static const std::array<Layout, 2> both = [] {
    const auto keys_read_by = [](auto describe) {
      const Node nothing;
      Problems unused;
      Reader field(nothing, "", unused);
      describe(field);
      return field.known_keys();
    };
    Build build;
    Ancestry ancestry;
    const Rules rules;
    return std::array{
        Layout{"units",
               keys_read_by([&](Reader& field) { schema::build(field, build, rules); }),
               {"name", "unit", "unit_name"}},
        Layout{"ancestries",
               keys_read_by([&](Reader& field) {
                 field.take("like");
                 schema::ancestry(field, ancestry, rules.qualities);
               }),
               {"name", "ancestry"}}};
  }();
  return both;
}

struct Header {
  char separator = ',';
  const Layout* layout = nullptr;
  SheetRow row;
  int name_column = 0;
  std::int64_t known_columns = -1;
};

void consider(const SheetRow& row, char separator, Header& best) {
  std::vector<std::string> keys;
  constexpr std::size_t longest_heading = 200;  // Folding a long note would be slow, and to no end.
  for (const SheetRow::Cell& cell : row.cells)
    keys.push_back(cell.text.size() <= longest_heading ? standard_key(cell.text) : "");
  for (const Layout& layout : layouts()) {
    const auto name = std::ranges::find_first_of(layout.name_headers, keys);
    if (name == layout.name_headers.end()) continue;
    const auto known = std::ranges::count_if(
        keys, [&](const std::string& key) { return key != *name && is_among(layout.keys, key); });
    // A column of ancestries alone is more likely a roster without names.
    if (known <= best.known_columns ||
        (*name == "ancestry" && !is_among(keys, "health") && !is_among(keys, "like")))
      continue;
    best = {
        separator, &layout, row,
        row.cells[static_cast<std::size_t>(std::ranges::find(keys, *name) - keys.begin())].column,
        known};
  }
}

/// The separator, the kind of sheet and its header are found together: they are the reading that
/// recognises the most columns.
Header find_header(std::string_view text, const Origin& origin) {
  Header best;
  for (const char separator : {',', ';', '\t'}) {
    int rows = 0;
    read_csv(text, separator, [&](const SheetRow& row) {
      consider(row, separator, best);
      return ++rows <= most_title_rows;
    });
  }
  if (best.layout != nullptr) return best;
  throw InputError(
      {origin.at_line(1).problem("found no header: a sheet needs a row with a column headed "
                                 "\"name\", and commas, semicolons or tabs between its cells")});
}

class SheetReader {
 public:
  SheetReader(Header header, const Origin& origin, std::set<std::string> taken, Problems& problems)
      : header_(std::move(header)),
        origin_(origin),
        taken_(std::move(taken)),
        problems_(problems),
        table_(Node::table(header_.layout->section, origin.at_line(header_.row.line))) {
    for (const SheetRow::Cell& cell : header_.row.cells) read_heading(cell);
  }

  bool read(const SheetRow& row) {
    if (row.number < header_.row.number && row.cells.size() > 2) {
      problems_.note(place(row, row.cells.front()),
                     "this row is above the header, and is taken for a title");
    }
    if (row.number <= header_.row.number) return true;
    Node entry = Node::table("", origin_.at_line(row.line));
    for (const SheetRow::Cell& cell : row.cells) read_cell(row, cell, entry);
    if (!entry.key.empty()) {
      table_.children.push_back(std::move(entry));
    } else if (!entry.children.empty()) {
      problems_.add(place(row, {header_.name_column, ""}), "the name is missing", "name");
    }
    if (std::ssize(table_.children) <= limits::units) return true;
    throw InputError({origin_.at_line(row.line).problem(fmt::format(
        "{}: there are more than the limit of {}", table_.key, with_commas(limits::units)))});
  }

  Node finish() {
    if (table_.children.empty())
      problems_.note(table_.origin, "the sheet has no rows below its header");
    if (table_.key == "units") number_namesakes();
    Node root = Node::table("", origin_);
    root.children.push_back(std::move(table_));
    return root;
  }

 private:
  [[nodiscard]] Origin place(const SheetRow& row, const SheetRow::Cell& cell) const {
    return {origin_.file, row.line, row.number, cell.column};
  }

  void read_heading(const SheetRow::Cell& cell) {
    constexpr auto free_text =
        words("notes", "note", "comment", "comments", "description", "remarks");
    const std::string key = standard_key(cell.text);
    const bool is_known = cell.column == header_.name_column || is_among(header_.layout->keys, key);
    keys_[cell.column] = "";
    if (is_among(free_text, key)) return;
    if (std::ranges::any_of(
            keys_, [&](const auto& other) { return !key.empty() && other.second == key; })) {
      problems_.add(place(header_.row, cell),
                    in_quotes(cell.text) + " repeats an earlier column; delete one of them", key);
    } else if (is_known) {
      keys_[cell.column] = key;
    } else {
      problems_.add(
          place(header_.row, cell),
          fmt::format("{} is an unknown column for {}{} Head it \"notes\" if it is not to be read.",
                      in_quotes(cell.text), table_.key,
                      problems_.suggest(key, header_.layout->keys)),
          key);
    }
  }

  void read_cell(const SheetRow& row, const SheetRow::Cell& cell, Node& entry) {
    const auto column = keys_.find(cell.column);
    if (column == keys_.end()) {
      return problems_.add(place(row, cell),
                           in_quotes(cell.text) +
                               " is under no heading; give its column one, or put quotes round a "
                               "cell that holds the separator");
    }
    if (cell.column == header_.name_column) entry.key = cell.text;
    if (cell.column == header_.name_column || column->second.empty() || is_placeholder(cell.text))
      return;
    if (const auto value = plain_number(cell.text, header_.separator)) {
      entry.children.push_back(Node::text(column->second, *value, place(row, cell)));
    } else {
      problems_.add(place(row, cell),
                    fmt::format("{} = {} is ambiguous; write thousands with no separator, and "
                                "decimals with other than three digits",
                                column->second, in_quotes(cell.text)),
                    column->second);
    }
  }

  void number_namesakes() {
    std::set<std::string> in_use = taken_;
    for (const Node& unit : table_.children) in_use.insert(unit.key);
    std::map<std::string, int> last_number;
    for (Node& unit : table_.children) {
      if (taken_.insert(unit.key).second) continue;
      const std::string name = unit.key;
      int& number = last_number.try_emplace(name, 1).first->second;
      while (!in_use.insert(unit.key = fmt::format("{} {}", name, ++number)).second) continue;
      problems_.note(unit.origin, fmt::format("there is another {}, so this one is {}",
                                              in_quotes(name), in_quotes(unit.key)));
    }
  }

  Header header_;
  const Origin& origin_;
  std::set<std::string> taken_;
  Problems& problems_;
  Node table_;
  std::map<int, std::string> keys_;  // By column; empty for one that is not read.
};

}  // namespace

bool is_sheet(const std::filesystem::path& file) {
  return is_among(words(".csv", ".tsv", ".tab", ".txt"), fold(file.extension().string()));
}

Node parse_sheet(std::string_view text, const Origin& origin, std::set<std::string> taken,
                 Problems& problems) {
  const Header header = find_header(text, origin);
  SheetReader reader(header, origin, std::move(taken), problems);
  if (const int line =
          read_csv(text, header.separator, [&](const SheetRow& row) { return reader.read(row); })) {
    problems.add(origin.at_line(line),
                 "a quote in this row is stray or never closed; a cell with a \" in it is written "
                 "\"like \"\"this\"\"\"");
    problems.throw_if_any();
  }
  return reader.finish();
}

}  // namespace sandtable::detail
