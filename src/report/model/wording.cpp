#include "report/model/wording.hpp"

#include <cmath>
#include <numeric>
#include <span>

#include "base/text.hpp"

namespace sandtable::detail {

void add_table(Summary& summary, Table table, std::size_t most, std::string_view report) {
  Summary::Excerpt start{std::vector<std::size_t>(std::min(most, table.rows())),
                         table.columns().size(),
                         fmt::format("These are the first {} of {}. {} has them all.", most,
                                     with_commas(static_cast<std::int64_t>(table.rows())), report)};
  std::iota(start.rows.begin(), start.rows.end(), 0);
  summary.blocks.push_back({.content = std::move(table), .excerpt = std::move(start)});
}

void for_text_alone(Summary& summary, const std::function<void()>& add) {
  const std::size_t first = summary.blocks.size();
  add();
  for (Summary::Block& block : std::span(summary.blocks).subspan(first))
    block.use = std::max(block.use, Summary::Use::in_text);
}

std::string percent(double share, int decimals) {
  const double points = 100 * share;
  const double least = std::pow(10.0, -decimals);
  if (share <= 0 || share >= 1) return fmt::format("{:.0f}%", points);
  if (points < least / 2) return fmt::format("<{:.{}f}%", least, decimals);
  if (points >= 100 - least / 2) return fmt::format(">{:.{}f}%", 100 - least, decimals);
  return fmt::format("{:.{}f}%", points, decimals);
}

Figure rounded(std::optional<double> value, int decimals) {
  if (!value) return {};
  const bool shows_as_zero = std::abs(*value) < std::pow(10.0, -decimals) / 2;
  return {fmt::format("{:.{}f}", shows_as_zero ? 0.0 : *value, decimals)};
}

Figure interval_figure(Interval interval, int decimals) {
  const double scale = std::pow(10.0, decimals);
  return {fmt::format("{:.{}f} to {:.{}f}", std::floor(100 * scale * interval.low) / scale,
                      decimals, std::ceil(100 * scale * interval.high) / scale, decimals)};
}

void add_score(Table& table, const std::optional<Estimate>& score) {
  score ? table.add({score->value, score_interval(*score).low, score_interval(*score).high})
        : table.add({{}, {}, {}});
}

std::string worth_text(const Worth& worth, int decimals) {
  if (worth.value) return rounded(worth.value, decimals).text;
  if (worth.low) return fmt::format("over {:.6g}", std::floor(*worth.low * 100) / 100);
  return worth.high ? fmt::format("under {:.6g}", std::ceil(*worth.high * 100) / 100) : "unknown";
}

std::string as_tier(const Worth& worth) {
  return (worth.value ? "tier " : "a tier ") + worth_text(worth);
}

std::string room_text(const Terms& terms) {
  return terms.room ? fmt::format("room {}", *terms.room) : "endless room";
}

std::string setting_text(const Terms& terms) {
  return terms.setting.empty() ? "" : " Setting: " + in_words(terms.setting) + '.';
}

}  // namespace sandtable::detail
