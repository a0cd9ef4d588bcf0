#include "study/sheets/sheet.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "base/contains.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "study/read/builtin.hpp"
#include "study/schema/spelling.hpp"
#include "study/sheets/armies.hpp"
#include "study/sheets/cells.hpp"
#include "study/sheets/entries.hpp"

namespace sandtable::detail {
namespace {

class SheetReader {
 public:
  SheetReader(std::string_view text, const Origin& origin, Problems& problems)
      : origin_(origin),
        problems_(problems),
        header_(find_header(text, origin)),
        body_(read_body(text, header_, origin, problems)),
        columns_(judge_columns(header_, body_, origin, problems)),
        entries_(header_, columns_, origin, problems),
        armies_(columns_, origin, problems),
        table_(Node::table(columns_.are_of_ancestries ? "ancestries" : "units",
                           origin.at_line(header_.row.line))) {}

  Node read(std::set<std::string> taken, bool stands_alone) {
    for (const SheetRow& row : body_.rows) read_row(row);
    if (table_.children.empty())
      problems_.note(table_.origin, "the sheet has no rows below its header");
    if (has_wounds() || (stands_alone && can_only_be_units())) table_.key = "units";
    note_what_is_left_out();
    note_readings();
    if (table_.key == "units") number_namesakes(std::move(taken));

    Node root = Node::table("", origin_);
    root.children = armies_.tables(table_, stands_alone);
    Node tags = Node::table("qualities", table_.origin);
    for (const std::string& tag : entries_.new_tags())
      tags.children.push_back(Node::table(tag, table_.origin));
    if (!tags.children.empty()) root.children.insert(root.children.begin(), std::move(tags));
    root.children.insert(root.children.begin(), std::move(table_));
    return root;
  }

 private:
  static constexpr std::size_t most_named = 8;

  void read_row(const SheetRow& row) {
    if (is_total(row)) return body_.leave_out(row, header_);
    if (armies_.take_as_heading(row)) {
      if (row.cells.front().column == header_.name_column) body_.leave_out(row, header_);
      return;
    }

    Node entry = entries_.read(row);
    if (contains(words("average", "averages", "avg", "mean", "overall", "all_units"),
                 fold(entry.key)))
      problems_.note(entry.origin,
                     in_quotes(entry.key) +
                         " is taken for a unit; delete the row if it only sums up the others");
    if (!entry.key.empty()) {
      armies_.enlist(row, table_.children.emplace_back(std::move(entry)));
    } else if (std::ranges::any_of(row.cells,
                                   [&](const SheetRow::Cell& cell) { return is_read(cell); })) {
      problems_.add(place_of(origin_, row, header_.name_column), "the name is missing", "name");
    }
    if (std::ssize(table_.children) <= limits::units) return;
    throw InputError({origin_.at_line(row.line).problem(fmt::format(
        "{}: there are more than the limit of {}", table_.key, with_commas(limits::units)))});
  }

  [[nodiscard]] SheetColumn::Use use_of(const SheetRow::Cell& cell) const {
    const auto column = columns_.by_number.find(cell.column);
    return column != columns_.by_number.end() ? column->second.use : SheetColumn::Use::none;
  }

  [[nodiscard]] bool is_read(const SheetRow::Cell& cell) const {
    return use_of(cell) != SheetColumn::Use::none && !is_placeholder(cell.text);
  }

  // "Total War" with an ancestry is a unit.
  [[nodiscard]] bool is_total(const SheetRow& row) const {
    const SheetRow::Cell& label = label_of(row, header_);
    return is_labelled_total(row, header_) &&
           std::ranges::all_of(row.cells, [&](const SheetRow::Cell& cell) {
             return &cell == &label || !is_read(cell) || is_figure(cell.text) ||
                    use_of(cell) == SheetColumn::Use::army;
           });
  }

  [[nodiscard]] bool has_wounds() const {
    return !header_.says_its_kind && std::ranges::any_of(table_.children, [](const Node& row) {
      return row.find("health_left") != nullptr;
    });
  }

  // A new ancestry needs all six stats, and a unit does not.
  [[nodiscard]] bool can_only_be_units() const {
    const Node& builtin = *builtin_tree().find("ancestries");
    return !header_.says_its_kind &&
           !std::ranges::all_of(Words<Stat>::list,
                                [&](std::string_view stat) { return header_.has(stat); }) &&
           std::ranges::none_of(table_.children, [&](const Node& row) {
             return match_spelling(
                        row.key,
                        [&](const std::string& name) { return builtin.find(name) != nullptr; })
                 .has_value();
           });
  }

  void note_what_is_left_out() {
    std::vector<std::string> left_out;
    const auto list = [&](std::string_view noun, const std::vector<std::string>& items) {
      if (items.empty()) return;
      left_out.push_back(fmt::format("the {}{} {}", noun, items.size() > 1 ? "s" : "",
                                     some_of(items, most_named)));
    };
    list("column", columns_.left_out);
    list("row", body_.rows_left_out);
    if (body_.has_markdown) left_out.emplace_back("the Markdown markup");

    // Among fuller rows, a name alone may well be a section's heading.
    std::vector<std::string> bare;
    for (const Node& row : table_.children) {
      if (row.children.empty() && table_.key == "units") bare.push_back(in_quotes(row.key));
    }
    std::vector<std::string> sentences;
    if (!left_out.empty()) sentences.push_back("left out: " + join(left_out, "; "));
    if (!bare.empty() && bare.size() < table_.children.size())
      sentences.push_back("with only a name, and so bare human recruits: " +
                          some_of(bare, most_named));
    if (!sentences.empty()) problems_.note(table_.origin, join(sentences, "; and "));
  }

  void note_readings() {
    std::vector<std::string> readings = columns_.judged;
    readings.insert(readings.end(), entries_.readings().begin(), entries_.readings().end());
    if (readings.size() > most_named) {
      readings[most_named] = fmt::format("and {} more", readings.size() - most_named);
      readings.resize(most_named + 1);
    }
    if (readings.empty()) return;
    problems_.note(table_.origin,
                   "read " + join(readings, "; ") +
                       (entries_.has_dice() ? ". Hit dice count as their mean, rounded down" : ""));
  }

  void number_namesakes(std::set<std::string> taken) {
    std::set<std::string> in_use = taken;
    for (const Node& unit : table_.children) in_use.insert(unit.key);
    std::map<std::string, int> last_number;
    for (Node& unit : table_.children) {
      if (taken.insert(unit.key).second) continue;
      const std::string name = unit.key;
      int& number = last_number.try_emplace(name, 1).first->second;
      while (!in_use.insert(unit.key = fmt::format("{} {}", name, ++number)).second) continue;
      problems_.note(unit.origin, fmt::format("there is another {}, so this one is {}",
                                              in_quotes(name), in_quotes(unit.key)));
    }
  }

  const Origin& origin_;
  Problems& problems_;
  SheetHeader header_;
  SheetBody body_;
  SheetColumns columns_;
  EntryReader entries_;
  ArmyList armies_;
  Node table_;
};

}  // namespace

bool is_sheet(const std::filesystem::path& file) {
  return contains(words(".csv", ".tsv", ".tab", ".txt", ".md"), fold(file.extension().string()));
}

Node parse_sheet(std::string_view text, const Origin& origin, std::set<std::string> taken,
                 bool stands_alone, Problems& problems) {
  return SheetReader(text, origin, problems).read(std::move(taken), stands_alone);
}

}  // namespace sandtable::detail
