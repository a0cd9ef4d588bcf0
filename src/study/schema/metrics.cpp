#include "study/schema/metrics.hpp"

#include <fmt/format.h>

namespace sandtable::detail {
namespace {

void add_losses(Rows<Metric>& all, Metric::Measure measure, std::string_view name) {
  for (const Side side : every<Side>()) {
    all[fmt::format("{}_mean_{}", name_of(side), name)] = {
        Metric::Kind::mean_loss, {}, side, measure};
  }
  for (const Side side : every<Side>()) {
    for (const int percent : {5, 50, 95}) {
      all[fmt::format("{}_{}_p{:02}", name_of(side), name, percent)] = {
          Metric::Kind::loss_percentile, {}, side, measure, percent / 100.0};
    }
  }
}

}  // namespace

const Rows<Metric>& metrics() {
  static const Rows<Metric> rows = [] {
    Rows<Metric> all;
    all["trials"] = {Metric::Kind::trials};
    for (const Outcome outcome : every<Outcome>())
      all[std::string(name_of(outcome))] = {Metric::Kind::chance, outcome};
    for (const Outcome win : {Outcome::a_win, Outcome::b_win}) {
      all[fmt::format("{}_low", name_of(win))] = {Metric::Kind::chance_low, win};
      all[fmt::format("{}_high", name_of(win))] = {Metric::Kind::chance_high, win};
    }
    all["a_score"] = {Metric::Kind::score};
    all["mean_rounds"] = {Metric::Kind::mean_rounds};
    add_losses(all, Metric::Measure::amount, "lost");
    add_losses(all, Metric::Measure::troops, "troops_lost");
    add_losses(all, Metric::Measure::gold, "gold_lost");
    return all;
  }();
  return rows;
}

}  // namespace sandtable::detail
