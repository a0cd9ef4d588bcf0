#include "study/read/draft.hpp"

#include <boost/container_hash/hash.hpp>
#include <fmt/format.h>

#include "base/contains.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "sandtable/study/load.hpp"
#include "study/formats/text_file.hpp"
#include "study/formats/toml_in.hpp"
#include "study/formats/toml_out.hpp"
#include "study/read/builtin.hpp"
#include "study/read/merge.hpp"
#include "study/read/read_study.hpp"
#include "study/sheets/sheet.hpp"

namespace sandtable::detail {
namespace {

/// A study with one bare recruit of each.
Node recruits_of(const Node& ancestries) {
  Node units = Node::table("units", ancestries.origin);
  for (const Node& ancestry : ancestries.children) {
    units.children.emplace_back(Node::table(ancestry.key, ancestry.origin))
        .children.push_back(Node::text("ancestry", ancestry.key, ancestry.origin));
  }
  return units;
}

}  // namespace

Draft::Draft(const FileSource& source) : source_(&source), root_(builtin_tree()) {}

void Draft::add_file(const std::filesystem::path& file) {
  root_.origin = Origin::named(file.string());
  add_file(file, {});
}

void Draft::add_toml(std::string_view text, const Origin& origin) {
  root_.origin = origin;
  add_document(parse_toml(text, origin));
}

Draft::FileNames Draft::add_file(const std::filesystem::path& file, const Origin& asked_by) {
  const std::filesystem::path identity = source_->identity_of(file);
  const std::string name = in_quotes(file.string());
  if (contains(open_files_, identity)) {
    throw InputError(
        {asked_by.problem("include makes a cycle: " + name + " includes itself", "include")});
  }
  if (std::ssize(open_files_) > limits::include_depth) {
    throw InputError(
        {asked_by.problem(fmt::format("the include of {} is nested deeper than the limit of {}",
                                      name, limits::include_depth),
                          "include")});
  }
  // Reading a shared file again would undo what the first file to include it had changed.
  if (!read_files_.insert(identity).second) return seen_through_[identity];

  open_files_.push_back(identity);
  const std::string text = read_text_file(*source_, file, asked_by);
  const Origin origin = Origin::named(file.string());
  const bool stands_alone = open_files_.size() == 1;
  Node document = is_sheet(file) ? parse_sheet(text, origin, unit_names(), stands_alone, problems_)
                                 : parse_toml(text, origin);
  if (const Node* ancestries = document.find("ancestries");
      ancestries != nullptr && is_sheet(file) && stands_alone)
    recruits_ = recruits_of(*ancestries);
  Namesakes::File about{*origin.file, prepare(document, file.parent_path()),
                        text.starts_with(saved_mark)};
  about.sees.insert(about.name);
  if (!stands_alone) namesakes_.tell_apart(document, about, root_, problems_);
  merge(root_, std::move(document));
  open_files_.pop_back();
  return seen_through_[identity] = std::move(about.sees);
}

std::set<std::string> Draft::unit_names() const {
  std::set<std::string> names;
  if (const Node* units = root_.find("units")) {
    for (const Node& unit : units->children) names.insert(unit.key);
  }
  return names;
}

void Draft::add_document(Node document) {
  prepare(document, "");
  merge(root_, std::move(document));
}

Draft::FileNames Draft::prepare(Node& document, const std::filesystem::path& folder) {
  normalise(document, builtin_tree(), problems_);
  // A newer format may mean something else by any key, so nothing more is read.
  if (const auto newer = newer_format_in(document, study_format)) throw InputError({*newer});
  const Node* const include = document.find("include");
  FileNames included = include != nullptr ? add_includes(*include, folder) : FileNames();
  document.erase("include");
  return included;
}

Draft::FileNames Draft::add_includes(const Node& include, const std::filesystem::path& folder) {
  FileNames included;
  const bool is_list = include.kind == Node::Kind::list;
  for (const Node& name : is_list ? std::span(include.children) : std::span(&include, 1)) {
    if (name.kind == Node::Kind::text) {
      included.merge(add_file(folder / name.value, name.origin));
    } else {
      problems_.add(name.origin, "include takes file names in quotes, as in [\"rules.toml\"]",
                    "include");
    }
  }
  return included;
}

void Draft::set(std::string_view setting, std::string_view flag) {
  const auto units = [&] {
    return root_.find("units") != nullptr ? root_.find("units")->children.size() : 0;
  };
  Node document = parse_setting(setting, Origin::named(flag));
  if (recruits_ && document.find("units") != nullptr && root_.find("units") == nullptr)
    root_.children.push_back(*recruits_);
  const std::size_t units_before = units();
  add_document(std::move(document));
  if (units() > units_before) {
    const Node& added = root_.find("units")->children.back();
    problems_.note(added.origin,
                   "the study had no unit " + in_quotes(added.key) + ", so this adds one");
  }
}

void Draft::set_text(std::string_view key, std::string_view value, std::string_view flag) {
  Node setting = parse_setting(std::string(key) + "=0", Origin::named(flag));
  Node* leaf = &setting;
  while (!leaf->children.empty()) leaf = &leaf->children.front();
  *leaf = Node::text(leaf->key, std::string(value), leaf->origin);
  add_document(std::move(setting));
}

std::size_t Draft::fingerprint() const {
  std::size_t hash = 0;
  const auto add = [&](const auto& self, const Node& node) -> void {
    for (const std::size_t part : {std::hash<std::string>()(node.key),
                                   std::hash<std::string>()(node.value), node.children.size()})
      boost::hash_combine(hash, part);
    for (const Node& child : node.children) self(self, child);
  };
  add(add, root_);
  return hash;
}

Study Draft::resolve(Pairing pairing) const {
  Problems problems = problems_;
  namesakes_.note_changes(problems);
  std::optional<Node> with_recruits;
  if (recruits_ && problems.count() == 0 && root_.find("units") == nullptr) {
    (with_recruits = root_)->children.push_back(*recruits_);
    problems.note(recruits_->origin,
                  "this is a sheet of ancestries, so its units are bare recruits");
  }
  Study study = read_study(with_recruits ? *with_recruits : root_, pairing, problems);
  problems.throw_if_any();
  return study;
}

}  // namespace sandtable::detail

const sandtable::Rules& sandtable::builtin_rules() {
  static const Rules rules = detail::Draft(MemoryFiles()).resolve(detail::Pairing::as_listed).rules;
  return rules;
}
