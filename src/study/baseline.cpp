#include "study/baseline.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>

#include <fmt/format.h>

#include "base/contains.hpp"
#include "base/text.hpp"
#include "rules/unit_numbers.hpp"
#include "study/formats/toml_in.hpp"
#include "study/formats/toml_out.hpp"
#include "study/schema/reader.hpp"
#include "study/schema/writer.hpp"

namespace sandtable::detail {
namespace {

void add_lines(const Node& node, const std::string& path, std::vector<std::string>& lines) {
  const auto is_table = [](const Node& child) { return child.kind == Node::Kind::table; };
  if (!is_table(node) || std::ranges::none_of(node.children, is_table)) {
    lines.push_back(path + " = " + toml_value(node));
    return;
  }
  for (const Node& child : node.children) add_lines(child, dotted(path, child.key), lines);
}

// Nine decimals hide the last bits, which may differ between compilers.
void real(Writer& row, std::string_view key, double value, const Range& /*range*/) {
  row.number(key, Decimal(std::llround(value * 1e9)) / 1'000'000'000);
}

void real(Reader& row, std::string_view key, double& value, const Range& range) {
  row.number(key, value, range);
}

constexpr Range any_whole{-std::numeric_limits<std::int64_t>::max(),
                          std::numeric_limits<std::int64_t>::max()};

// The keys of each kind of row, once. `row` is a Reader or a Writer.

void result_keys(auto& row, auto& result) {
  for (std::size_t i = 0; i < baseline_metrics.size(); ++i) {
    row.require({baseline_metrics[i]});
    real(row, baseline_metrics[i], result.shares[i], range::share);
  }
  row.require({"trials"});
  row.number("trials", result.trials, {0, limits::trials});
  row.number("signature", result.signature, {0, std::numeric_limits<std::uint32_t>::max()});
}

void judged_keys(auto& row, auto& judged) {
  row.require({"verdicts", "value", "low", "high"});
  row.require_items({"verdicts"});
  row.texts("verdicts", judged.verdicts);
  real(row, "value", judged.value, range::stat);
  real(row, "low", judged.plausible.low, range::stat);
  real(row, "high", judged.plausible.high, range::stat);
  row.number("tier", judged.tier, range::stat);
}

void price_keys(auto& row, auto& price) {
  row.require({"verdicts", "value", "low", "high"});
  row.require_items({"verdicts"});
  row.texts("verdicts", price.verdicts);
  row.number("value", price.value, range::price);
  row.number("low", price.plausible.low, range::price);
  row.number("high", price.plausible.high, range::price);
}

void step_keys(auto& row, auto& step) {
  row.require({"cost", "score", "error"});
  row.number("cost", step.cost, any_whole);
  real(row, "score", step.score.value, range::share);
  real(row, "error", step.score.error, range::share);
}

void idle_keys(auto& row, auto& traits) {
  row.require({"traits"});
  row.texts("traits", traits);
}

/// It writes a table for each system that has rows, and for each of `always`.
template <class Row>
void write_by_system(Writer& top, const char* key, const Baseline::BySystemAndName<Row>& rows,
                     void (*write_row)(Writer&, const Row&), std::vector<System> always = {}) {
  if (rows.empty() && always.empty()) return;
  for (const auto& row : rows) {
    if (!contains(always, row.first.first)) always.push_back(row.first.first);
  }
  top.table(key, [&](Writer& systems) {
    for (const System system : always) {
      systems.table(name_of(system), [&](Writer& named) {
        for (const auto& row : rows) {
          if (row.first.first == system)
            named.table(row.first.second, [&](Writer& field) { write_row(field, row.second); });
        }
      });
    }
  });
}

template <class Row>
void read_by_system(Reader& top, const char* key, Baseline::BySystemAndName<Row>& rows,
                    void (*read_row)(Reader&, Row&)) {
  top.table(key, [&](Reader& systems) {
    for (const System system : every<System>())
      systems.each(name_of(system), [&](Reader& row) {
        read_row(row, rows[{system, row.node().key}]);
      });
  });
}

void read_unit_numbers(Reader& row, Baseline::UnitNumbers& numbers) {
  row.require({"cost", "upkeep"});
  for (const Node& number : row.node().children)
    row.number(number.key, numbers[number.key], any_whole);
}

Baseline read_tree(const Node& root) {
  Problems problems;
  Baseline baseline;
  Reader top(root, "", problems);
  std::size_t values = 0;
  top.require({"format", "results", "study", "units", "values"});
  problems.throw_if_any();
  top.number("format", baseline.format, {1, baseline_format});
  if (baseline.format < 3) top.take("battles");
  top.number("values", values, {0, limits::gold});
  read_by_system(top, "results", baseline.results, result_keys);
  read_by_system(top, "balance", baseline.worths, judged_keys);
  read_by_system(top, "options", baseline.options, judged_keys);
  read_by_system(top, "prices", baseline.prices, price_keys);
  read_by_system(top, "frontier", baseline.frontier, step_keys);
  read_by_system(top, "idle", baseline.idle, idle_keys);
  top.each("units", [&](Reader& row) { read_unit_numbers(row, baseline.units[row.node().key]); });
  baseline.study = *top.take("study");
  top.finish();
  if (const std::size_t found = flatten(root).size() - 1; found != values) {
    top.complain(*root.find("values"),
                 fmt::format("the file has {}, so lines were lost or added", found));
  }
  problems.throw_if_any();
  return baseline;
}

}  // namespace

Baseline Baseline::split_off_all_but(std::span<const System> kept) {
  Baseline others{.results = results,
                  .worths = worths,
                  .options = options,
                  .prices = prices,
                  .frontier = frontier,
                  .idle = idle};
  const auto is_kept = [&](const auto& row) { return contains(kept, row.first.first); };
  const auto split_off = [&](auto rows) {
    std::erase_if(others.*rows, is_kept);
    std::erase_if(this->*rows, std::not_fn(is_kept));
  };
  split_off(&Baseline::results);
  split_off(&Baseline::worths);
  split_off(&Baseline::options);
  split_off(&Baseline::prices);
  split_off(&Baseline::frontier);
  split_off(&Baseline::idle);
  return others;
}

void Baseline::take_rows_of(Baseline other) {
  results.merge(other.results);
  worths.merge(other.worths);
  options.merge(other.options);
  prices.merge(other.prices);
  frontier.merge(other.frontier);
  idle.merge(other.idle);
}

Baseline baseline_of(const Study& study) {
  Baseline baseline{.study = study_tree(study)};
  // The rest of a study cannot change how a check ends.
  constexpr auto inputs = words("seed", "trials", "systems", "rules", "ancestries", "qualities",
                                "terrain", "units", "armies", "fighters", "check", "play");
  const bool has_guard = study.check.guards(Guard::balance) || study.check.guards(Guard::loadouts);
  std::erase_if(baseline.study.children, [&](const Node& node) {
    if (node.key == "balance") return !has_guard;
    if (node.key == "loadouts") return !study.check.guards(Guard::loadouts);
    if (node.key == "prices") return !study.check.guards(Guard::prices);
    return !contains(inputs, node.key);
  });
  Node& matchups = baseline.study.children.emplace_back(Node::table("matchups"));
  for (const Matchup& matchup : study.matchups) {
    Node& row = matchups.children.emplace_back(matchup_tree(study, matchup));
    row.key = matchup.name;
    row.erase("name");
  }
  for (const Unit& unit : study.units) {
    for (const auto& [name, value] : numbers_of(unit)) {
      if (value) baseline.units[unit.name][std::string(name)] = *value;
    }
  }
  return baseline;
}

std::string baseline_text(const Baseline& baseline) {
  Node root;
  Writer top(root);
  top.number("format", baseline_format);
  write_by_system(top, "results", baseline.results, result_keys, {System::d20, System::us3d6});
  write_by_system(top, "balance", baseline.worths, judged_keys);
  write_by_system(top, "options", baseline.options, judged_keys);
  write_by_system(top, "prices", baseline.prices, price_keys);
  write_by_system(top, "frontier", baseline.frontier, step_keys);
  write_by_system(top, "idle", baseline.idle, idle_keys);
  root.children.emplace_back(baseline.study).key = "study";
  top.table("units", [&](Writer& units) {
    for (const auto& unit : baseline.units) {
      units.table(unit.first, [&](Writer& row) {
        for (const auto& [name, value] : unit.second) row.number(name, value);
      });
    }
  });
  // It sorts last, so a file that was cut short at any point shows as damaged.
  top.number("values", flatten(root).size());

  std::vector<std::string> lines{"# A sandtable baseline. `sandtable check --update` rewrites it."};
  add_lines(root, "", lines);
  std::ranges::sort(lines);
  std::string text = join(lines, "\n") + '\n';
  if (text.size() > limits::file_bytes) {
    throw InputError(fmt::format(
        "the baseline would be past the limit of {} MiB for a file; check fewer match-ups",
        limits::file_bytes >> 20));
  }
  return text;
}

Baseline read_baseline(std::string_view text, const Origin& origin) {
  std::vector<Problem> problems;
  try {
    const Node root = parse_toml(text, origin);
    const std::optional<Problem> newer = newer_format_in(root, baseline_format);
    if (!newer) return read_tree(root);
    problems = {*newer};
  } catch (const InputError& error) {
    problems = {error.problems().front(),
                origin.problem("this baseline is damaged, or is no baseline, and is left as it is; "
                               "restore it, or delete it and have the check update it")};
  }
  throw InputError(std::move(problems));
}

}  // namespace sandtable::detail
