#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "sandtable/analysis/worth.hpp"
#include "sandtable/report/summary.hpp"
#include "sandtable/rules/terms.hpp"

// What a summary is written with.
namespace sandtable::detail {

using Tone = Summary::Tone;

template <class... Args>
void add_line(Summary& summary, Tone tone, fmt::format_string<Args...> text, Args&&... args) {
  summary.blocks.push_back({Summary::Line{tone, fmt::format(text, std::forward<Args>(args)...)}});
}

inline void add_gap(Summary& summary) { add_line(summary, Tone::plain, ""); }

/// What to do next. It names options as `in_dialect` takes them, and holds no word of the user's.
inline void add_advice(Summary& summary, std::string text) {
  summary.blocks.push_back({Summary::Line{Tone::plain, std::move(text)}, Summary::Use::as_advice});
}

inline void add_table(Summary& summary, Table table) {
  summary.blocks.push_back({std::move(table)});
}
/// A text has only its first `most` rows, and says which report has the rest.
void add_table(Summary& summary, Table table, std::size_t most, std::string_view report);

/// Whatever `add` adds is left out of a page, which draws it.
void for_text_alone(Summary& summary, const std::function<void()>& add);

/// "27.7%". Only a certainty shows as 0% or 100%.
std::string percent(double share, int decimals = 1);

inline Figure percent_figure(double share, int decimals = 1) { return {percent(share, decimals)}; }

/// "72.9 to 76.7", in points and rounded outward.
Figure interval_figure(Interval interval, int decimals = 1);

/// Three cells of a report: a score, and the ends of its 95% interval.
void add_score(Table& table, const std::optional<Estimate>& score);

/// `value` with this many decimals, or nothing.
Figure rounded(std::optional<double> value, int decimals);

/// "1.25", or "over 8" if it is only a bound.
std::string worth_text(const Worth& worth, int decimals = 2);

/// "tier 1.25", or "a tier over 8".
std::string as_tier(const Worth& worth);

/// "room 3", or "endless room".
std::string room_text(const Terms& terms);

/// " Setting: night.", or nothing if the terms have none.
std::string setting_text(const Terms& terms);

}  // namespace sandtable::detail
