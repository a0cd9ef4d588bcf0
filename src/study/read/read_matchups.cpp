#include "study/read/read_matchups.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include <fmt/format.h>

#include "base/text.hpp"
#include "study/contenders.hpp"
#include "study/formats/toml_out.hpp"
#include "study/read/merge.hpp"
#include "study/read/read_armies.hpp"
#include "study/schema/study_schema.hpp"

namespace sandtable::detail {
namespace {

/// An entry that names no unit, as `--set matchups.NAME.distance=3` makes, changes another.
bool only_adjusts(const Node& entry) {
  return entry.find("a") == nullptr && entry.find("b") == nullptr && entry.key != "? vs ?";
}

struct Entrant {
  Between kind;
  std::size_t index;
};

/// Each meets each of its kind, in order of name.
std::vector<Matchup> pairs_among(const std::map<std::string, Entrant>& sides, const Terms& terms) {
  std::int64_t count = 0;
  ByEnum<Between, std::int64_t> seen{};
  for (const auto& [name, entrant] : sides) count += seen[entrant.kind]++;
  if (count > limits::matchups) {
    throw InputError(fmt::format(
        "matchups: pairing all {} makes {}, which is past the limit of {}; list those you want",
        count_of(std::ssize(sides), "unit"), count_of(count, "match-up"),
        with_commas(limits::matchups)));
  }
  std::vector<Matchup> matchups;
  matchups.reserve(static_cast<std::size_t>(count));
  for (auto a = sides.begin(); a != sides.end(); ++a) {
    for (auto b = std::next(a); b != sides.end(); ++b) {
      if (a->second.kind != b->second.kind) continue;
      matchups.push_back({default_matchup_name(a->first, b->first), a->second.index,
                          b->second.index, terms, a->second.kind});
    }
  }
  std::unordered_set<std::string_view> names;
  for (const Matchup& matchup : matchups) {
    if (names.insert(matchup.name).second) continue;
    throw InputError("two match-ups would be named " + in_quotes(matchup.name) +
                     "; rename a unit, or list the match-ups");
  }
  return matchups;
}

class MatchupReader {
 public:
  MatchupReader(Reader& top, const Study& study)
      : top_(top), study_(study), terms_(default_terms(study)) {
    const auto enlist = [&](Between kind, const char* key, const auto& list) {
      for (std::size_t i = 0; i < list.size(); ++i) {
        names_.push_back(list[i].name);
        if (sides_.emplace(list[i].name, Entrant{kind, i}).second) continue;
        const Node& table = *top.node().find(key);
        top.complain(
            *table.find(list[i].name), table,
            in_quotes(list[i].name) + " also names a unit or an army; give each its own name");
      }
    };
    enlist(Between::units, "units", study.units);
    enlist(Between::armies, "armies", study.armies);
    enlist(Between::fighters, "fighters", study.fighters);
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
    if (lists_none && (pairing == Pairing::all_if_none || is_adjusted)) pair_all(is_adjusted);
    top_.each("matchups", [&](Reader& field) {
      if (!only_adjusts(field.node()))
        add(field);
      else
        adjust(field);
    });
    return std::move(matchups_);
  }

 private:
  void pair_all(bool is_adjusted) {
    try {
      matchups_ = pairs_among(sides_, terms_);
    } catch (const InputError& error) {
      return top_.complain(error.what());
    }
    if (!is_adjusted) return;
    for (Matchup& matchup : matchups_) paired_.emplace(matchup.name, &matchup);
  }

  void add(Reader& field) {
    const Node* name = field.take("name");
    if (name != nullptr && (!name->is_scalar() || trim(name->value).empty())) {
      field.complain(*name, "must be some text");
    }
    field.require({"a", "b"});
    const std::optional<Entrant> a = entrant(field, "a");
    const std::optional<Entrant> b = entrant(field, "b");
    Matchup matchup{name != nullptr ? name->value : field.node().key, 0, 0, terms_,
                    Between::armies};
    if (a && b && a->kind == b->kind) {
      matchup = {matchup.name, a->index, b->index, terms_, a->kind};
    } else if (a && b) {
      constexpr auto kinds = words("a single unit", "an army", "a fighter");
      field.complain(
          *field.node().find("b"),
          fmt::format("is {}, and cannot meet {}{}", kinds[static_cast<std::size_t>(b->kind)],
                      kinds[static_cast<std::size_t>(a->kind)],
                      std::max(a->kind, b->kind) == Between::armies
                          ? "; make an army of the one unit"
                          : ""));
    }
    if (!listed_.insert(matchup.name).second) field.complain("another match-up has this name");
    read_terms(field, matchup);
    matchups_.push_back(std::move(matchup));
  }

  void adjust(Reader& field) {
    const auto paired = paired_.find(field.node().key);
    if (field.take("name") != nullptr) {
      field.require({"a", "b"});
    } else if (paired == paired_.end()) {
      field.complain("there is no such match-up" +
                     field.problems().suggest(field.node().key, listed_names(matchups_)));
    }
    Matchup unused{.between = Between::armies};
    read_terms(field, paired != paired_.end() ? *paired->second : unused);
  }

  std::optional<Entrant> entrant(Reader& field, std::string_view key) {
    const Node* node = field.take_name(key, {"units", "armies", "fighters"});
    if (node == nullptr) return std::nullopt;
    const auto found = sides_.find(node->value);
    if (found != sides_.end()) return found->second;
    const bool has_only_units = sides_.size() == study_.units.size();
    if (study_.rules.ancestries.contains(fold(node->value)) && !nearest(node->value, names_)) {
      field.complain(
          *node,
          fmt::format(
              R"(is an ancestry, and a unit is wanted here; add one, as in [units] {0} = {{ ancestry = {1} }})",
              toml_key(node->value), in_quotes(fold(node->value))));
      return std::nullopt;
    }
    field.complain(*node, (has_only_units ? "there is no such unit"
                                          : "there is no such unit, army or fighter") +
                              field.problems().suggest(node->value, names_));
    return std::nullopt;
  }

  void read_terms(Reader& field, Matchup& matchup) const {
    schema::terms(field, matchup.terms, study_);
    // --play wins over a match-up's own line.
    const Node* const own = field.node().find("play");
    const Node* const of_study = top_.node().find("play");
    if (own != nullptr && own->origin.line > 0 && of_study != nullptr && of_study->origin.line == 0)
      matchup.terms.play = study_.play;
    read_field(field, top_.node(), study_, matchup);
  }

  Reader& top_;
  const Study& study_;
  Terms terms_;
  std::vector<std::string> names_;
  std::map<std::string, Entrant> sides_;
  std::vector<Matchup> matchups_;
  std::unordered_map<std::string_view, Matchup*> paired_;
  std::set<std::string> listed_;
};

}  // namespace

std::vector<Matchup> read_matchups(Reader& top, const Study& study, Pairing pairing) {
  return MatchupReader(top, study).read(pairing);
}

std::vector<Matchup> all_pairs_of(Between kind, const Study& study) {
  std::map<std::string, Entrant> sides;
  for (std::size_t number = 0; number < contenders_in(study); ++number) {
    const Contender side = contender(study, number);
    if (side.kind == kind) sides.emplace(side.name, Entrant{kind, sides.size()});
  }
  if (sides.size() < 2)
    throw InputError(fmt::format("the study has fewer than two {}", name_of(kind)));
  return pairs_among(sides, default_terms(study));
}

}  // namespace sandtable::detail
