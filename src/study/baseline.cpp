#include "study/baseline.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/format.h>

#include "base/text.hpp"
#include "rules/unit_numbers.hpp"
#include "sandtable/base/version.hpp"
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
Decimal share_as_kept(double share) { return Decimal(std::llround(share * 1e9)) / 1'000'000'000; }

void write_results(Writer& results, const Baseline& baseline, System system) {
  for (const auto& entry : baseline.results) {
    if (entry.first.first != system) continue;
    results.table(entry.first.second, [&](Writer& row) {
      for (std::size_t i = 0; i < baseline_metrics.size(); ++i) {
        row.number(baseline_metrics[i], share_as_kept(entry.second.shares[i]));
      }
      row.number("trials", entry.second.trials);
    });
  }
}

void read_result(Reader& row, Baseline::Result& result) {
  for (std::size_t i = 0; i < baseline_metrics.size(); ++i) {
    row.require({baseline_metrics[i]});
    row.number(baseline_metrics[i], result.shares[i], range::share);
  }
  row.require({"trials"});
  row.number("trials", result.trials, {0, limits::trials});
}

void read_unit_numbers(Reader& row, Baseline::UnitNumbers& numbers) {
  constexpr std::int64_t largest = std::numeric_limits<std::int64_t>::max();
  row.require({"cost", "upkeep"});
  for (const Node& number : row.node().children)
    row.number(number.key, numbers[number.key], {-largest, largest});
}

Baseline read_tree(const Node& root) {
  Problems problems;
  Baseline baseline;
  Reader top(root, "", problems);
  int format = 0;
  std::size_t values = 0;
  top.require({"format", "results", "study", "units", "values"});
  problems.throw_if_any();
  top.number("format", format, {1, baseline_format});
  top.number("battles", baseline.battles, range::positive);
  top.number("values", values, {0, limits::gold});
  top.table("results", [&](Reader& results) {
    for (const System system : every<System>()) {
      results.each(name_of(system), [&](Reader& row) {
        read_result(row, baseline.results[{system, row.node().key}]);
      });
    }
  });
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

Baseline baseline_of(const Study& study) {
  Baseline baseline{.study = study_tree(study)};
  // The rest of a study cannot change how a check ends.
  constexpr auto inputs = words("seed", "trials", "systems", "rules", "ancestries", "qualities",
                                "units", "armies", "fighters", "check", "play");
  std::erase_if(baseline.study.children, [&](const Node& node) {
    return std::ranges::find(inputs, node.key) == inputs.end();
  });
  Node& matchups = baseline.study.children.emplace_back(Node::table("matchups"));
  for (const Matchup& matchup : study.matchups) {
    Node& row = matchups.children.emplace_back(matchup_tree(study, matchup));
    row.key = matchup.name;
    if (matchup.between == Between::armies) baseline.battles = battles_revision;
    std::erase_if(row.children, [](const Node& node) { return node.key == "name"; });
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
  if (baseline.battles > 1) top.number("battles", baseline.battles);
  top.table("results", [&](Writer& results) {
    for (const System system : every<System>()) {
      if (system == System::personal &&
          (baseline.results.empty() || baseline.results.rbegin()->first.first != system))
        continue;
      results.table(name_of(system), [&](Writer& rows) { write_results(rows, baseline, system); });
    }
  });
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
    const Node* format = root.find("format");
    if (format == nullptr || Decimal::parse(format->value).value_or(0) <= baseline_format)
      return read_tree(root);
    problems = {format->origin.problem(
        fmt::format("format = {} is newer than sandtable {} reads, which is format {}; upgrade it",
                    format->value, version(), baseline_format),
        "format")};
  } catch (const InputError& error) {
    problems = {error.problems().front(),
                origin.problem("this baseline is damaged, or is no baseline, and is left as it is; "
                               "restore it, or delete it and run with --update")};
  }
  throw InputError(std::move(problems));
}

}  // namespace sandtable::detail
