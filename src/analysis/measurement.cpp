#include "analysis/measurement.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/losses.hpp"

namespace sandtable::detail {

using Kind = Metric::Kind;

Interval plausible_share(double share, std::int64_t trials) {
  if (trials == 0) return {share, share};
  const double pull = z_alarm * z_alarm / static_cast<double>(trials);
  const double centre = (share + pull / 2) / (1 + pull);
  const double reach = std::sqrt(pull * centre * (1 - centre) / (1 + pull));
  return {std::max(0.0, centre - reach), std::min(1.0, centre + reach)};
}

double Measurement::value(const Metric& metric) const {
  switch (metric.kind) {
    case Kind::trials:
      return static_cast<double>(result_.trials);
    case Kind::chance:
      return result_.chance(metric.outcome);
    case Kind::chance_low:
      return wilson(result_.chance(metric.outcome), result_.trials).low;
    case Kind::chance_high:
      return wilson(result_.chance(metric.outcome), result_.trials).high;
    case Kind::score:
      return score(odds_of(result_));
    case Kind::mean_rounds:
      return mean(result_, result_.rounds);
    case Kind::mean_loss:
      return mean_loss(metric);
    case Kind::loss_percentile:
      break;
  }
  const Scale scale = scale_of(metric);
  return scale.of(percentile(result_, scale.lost, metric.share));
}

Interval Measurement::plausible(const Metric& metric) const {
  const Scale side = scale_of(metric);
  Interval lost;
  switch (metric.kind) {
    case Kind::trials:
      return {value(metric), value(metric)};
    case Kind::chance:
    case Kind::chance_low:
    case Kind::chance_high:
      return plausible_share(result_.chance(metric.outcome), result_.trials);
    case Kind::score:  // Draws only make a score steadier than a chance, so this is on the safe
                       // side.
      return plausible_share(value(metric), result_.trials);
    case Kind::mean_rounds:
      return around_mean(result_.rounds, study_.rules.max_rounds);
    case Kind::mean_loss:
      lost = around_mean(side.lost, side.full);
      break;
    case Kind::loss_percentile: {
      const double reach = result_.is_exact()
                               ? 0
                               : z_alarm * std::sqrt(metric.share * (1 - metric.share) /
                                                     static_cast<double>(result_.trials));
      lost.low = metric.share > reach ? percentile(result_, side.lost, metric.share - reach) : 0;
      lost.high = metric.share + reach < 1 ? percentile(result_, side.lost, metric.share + reach)
                                           : side.full;
    }
  }
  return {side.of(lost.low), side.of(lost.high)};
}

Measurement::Scale Measurement::scale_of(const Metric& metric) const {
  const Casualties& side = result_.sides[metric.side];
  if (metric.measure == Metric::Measure::amount)
    return {side.lost, side.full, static_cast<double>(side.full)};
  const bool in_troops = metric.measure == Metric::Measure::troops;
  const Contender who = contender(study_, matchup_, metric.side);
  const double whole = in_troops ? who.troops : static_cast<double>(who.cost);
  if (!result_.battle) return {side.lost, side.full, whole};
  const ArmyResult& army = result_.battle->armies[metric.side];
  return {in_troops ? army.troops_lost : army.gold_lost, ArmyResult::whole, whole};
}

// An army's histograms of troops and gold are rounded, so their means come from its units.
double Measurement::mean_loss(const Metric& metric) const {
  if (!result_.battle || metric.measure == Metric::Measure::amount) {
    const Scale scale = scale_of(metric);
    return scale.of(mean(result_, scale.lost));
  }
  const std::vector<std::size_t>& members = study_.armies[matchup_.unit(metric.side)].units;
  double sum = 0;
  for (std::size_t i = 0; i < members.size(); ++i) {
    const Loss loss = mean_loss_of_member(i, metric.side, study_, matchup_, result_);
    sum += metric.measure == Metric::Measure::troops ? loss.troops : loss.gold;
  }
  return sum;
}

Interval Measurement::around_mean(const Histogram& histogram, int most) const {
  const double centre = mean(result_, histogram);
  if (result_.is_exact()) return {centre, centre};
  double variance = 0;
  for (const Bin& bin : histogram)
    variance += result_.chance(bin.weight) * std::pow(bin.value - centre, 2);
  const double reach = z_alarm * std::sqrt(variance / static_cast<double>(result_.trials));
  // Also allows for a share of extreme values that was too small to have come up.
  const double unseen = plausible_share(0, result_.trials).high;
  return {centre - reach - unseen * centre, centre + reach + unseen * (most - centre)};
}

}  // namespace sandtable::detail
