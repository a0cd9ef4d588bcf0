#pragma once

#include <functional>
#include <map>
#include <string>

namespace sandtable::bench {

/// Registers a benchmark. `work` is timed by the wall clock, and counts as `items` of whatever it
/// does.
void measure(const std::string& name, double items, std::function<void()> work);

/// Asks for a line at the end: the items a second of `name`, as a multiple of those of `yardstick`.
/// The target is a least multiple, or 0 for none.
void compare(const std::string& name, const std::string& yardstick, double target = 0);

/// The same for the time of one item, where the target is a greatest multiple.
void compare_cost(const std::string& name, const std::string& yardstick, double target);

using Figures = std::map<std::string, double>;

/// Registers work that is done once, for the figures that it gives.
void count(const std::string& name, std::function<Figures()> work);

// Each file's benchmarks.
void register_duels();
void register_battles();
void register_tactics();
void register_advice();
void register_solver();
void register_page();
void register_reports();
void register_analyses();
void register_prices();

}  // namespace sandtable::bench
