#include "study/read_matchups.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include <fmt/core.h>

#include "base/text.hpp"
#include "study/merge.hpp"
#include "study/study_schema.hpp"

namespace sandtable::detail {
namespace {

/// An entry that names no unit, as `--set matchups.NAME.distance=3` makes, changes another.
bool only_adjusts(const Node& entry) {
  return entry.find("a") == nullptr && entry.find("b") == nullptr && entry.key != "? vs ?";
}

class MatchupReader {
 public:
  MatchupReader(Reader& top, const Study& study) : top_(top), terms_(default_terms(study.rules)) {
    for (const Unit& unit : study.units) {
      units_.emplace(unit.name, names_.size());
      names_.push_back(unit.name);
    }
  }

  std::vector<Matchup> read(Pairing pairing) {
    const Node* table = top_.node().find("matchups");
    const bool lists_none = table == nullptr || std::ranges::all_of(table->children, only_adjusts);
    if (table != nullptr && std::ssize(table->children) > limits::matchups) {
      top_.complain(*top_.take("matchups"), fmt::format("there are more than the limit of {}",
                                                        with_commas(limits::matchups)));
      return {};
    }
    const bool is_adjusted = table != nullptr && !table->children.empty();
    if (lists_none && (pairing == Pairing::all_if_none || is_adjusted)) pair_all_units();
    top_.each("matchups", [&](Reader& field) {
      if (!only_adjusts(field.node()))
        add(field);
      else
        adjust(field);
    });
    return std::move(matchups_);
  }

 private:
  void pair_all_units() {
    const std::int64_t count = std::ssize(units_) * (std::ssize(units_) - 1) / 2;
    if (count > limits::matchups) {
      return top_.complain(fmt::format(
          "matchups: pairing all {} makes {}, which is past the limit of {}; list those you want",
          count_of(std::ssize(units_), "unit"), count_of(count, "match-up"),
          with_commas(limits::matchups)));
    }
    matchups_.reserve(static_cast<std::size_t>(count));
    for (auto a = units_.begin(); a != units_.end(); ++a) {
      for (auto b = std::next(a); b != units_.end(); ++b) {
        matchups_.push_back(
            {default_matchup_name(a->first, b->first), a->second, b->second, terms_});
      }
    }
    for (Matchup& matchup : matchups_) {
      if (paired_.emplace(matchup.name, &matchup).second) continue;
      return top_.complain("two match-ups would be named " + in_quotes(matchup.name) +
                           "; rename a unit, or list the match-ups");
    }
  }

  void add(Reader& field) {
    const Node* name = field.take("name");
    if (name != nullptr && (!name->is_scalar() || trim(name->value).empty())) {
      field.complain(*name, "must be some text");
    }
    field.require({"a", "b"});
    Matchup matchup{name != nullptr ? name->value : field.node().key, unit(field, "a"),
                    unit(field, "b"), terms_};
    if (!listed_.insert(matchup.name).second) field.complain("another match-up has this name");
    schema::terms(field, matchup.terms);
    matchups_.push_back(std::move(matchup));
  }

  void adjust(Reader& field) {
    const auto paired = paired_.find(field.node().key);
    Terms unused;
    schema::terms(field, paired != paired_.end() ? paired->second->terms : unused);
    if (field.take("name") != nullptr) return field.require({"a", "b"});
    if (paired != paired_.end()) return;
    std::vector<std::string> names;
    for (const Matchup& matchup : matchups_) names.push_back(matchup.name);
    field.complain("there is no such match-up" + field.problems().suggest(field.node().key, names));
  }

  std::size_t unit(Reader& field, std::string_view key) {
    const Node* node = field.take(key);
    if (node == nullptr) return 0;
    const auto found = units_.find(node->value);
    if (found != units_.end()) return found->second;
    field.complain(*node, "there is no such unit" + field.problems().suggest(node->value, names_));
    return 0;
  }

  Reader& top_;
  Terms terms_;
  std::vector<std::string> names_;
  std::map<std::string, std::size_t> units_;
  std::vector<Matchup> matchups_;
  std::unordered_map<std::string_view, Matchup*> paired_;
  std::set<std::string> listed_;
};

}  // namespace

std::vector<Matchup> read_matchups(Reader& top, const Study& study, Pairing pairing) {
  return MatchupReader(top, study).read(pairing);
}

}  // namespace sandtable::detail
