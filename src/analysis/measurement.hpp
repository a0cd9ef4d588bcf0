#pragma once

#include "sandtable/analysis/statistics.hpp"
#include "sandtable/study/study.hpp"
#include "study/schema/metrics.hpp"

namespace sandtable::detail {

/// A sampled number fails a check only when it is off by this many standard errors. At the usual
/// 1.96, a check of a few hundred numbers would raise a false alarm on most runs.
inline constexpr double z_alarm = 5;

/// Where the true value of a share can lie, at `z_alarm`. This is Agresti and Coull's interval,
/// which contains Wilson's. Wilson's own takes one sighting of a very rare event for proof that it
/// is not so rare.
Interval plausible_share(double share, std::int64_t trials);

/// Reads metrics off one match-up's result.
class Measurement {
 public:
  Measurement(const Study& study, const Matchup& matchup, const Distribution& result)
      : study_(study), matchup_(matchup), result_(result) {}

  [[nodiscard]] double value(const Metric& metric) const;

  /// Where the true value lies, at `z_alarm`. It has no width if the result is exact.
  [[nodiscard]] Interval plausible(const Metric& metric) const;

 private:
  /// A histogram of losses, in which `full` stands for `whole` of a metric's measure.
  struct Scale {
    const Histogram& lost;
    int full;
    double whole;

    [[nodiscard]] double of(double amount) const {
      return whole == full ? amount : amount * whole / full;
    }
  };

  [[nodiscard]] Scale scale_of(const Metric& metric) const;
  [[nodiscard]] double mean_loss(const Metric& metric) const;
  [[nodiscard]] Interval around_mean(const Histogram& histogram, int most) const;

  const Study& study_;
  const Matchup& matchup_;
  const Distribution& result_;
};

}  // namespace sandtable::detail
