#include "analysis/regression.hpp"

#include <algorithm>

#include <Eigen/Cholesky>
#include <boost/math/distributions/students_t.hpp>

#include "analysis/logistic.hpp"

namespace sandtable::detail {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

// Keeps a weight finite if its feature always wins, and 0 if it never varies.
constexpr double ridge = 1e-4;

MatrixXd columns_of(const Features& features) {
  MatrixXd units(std::ssize(features.front()), std::ssize(features));
  for (Index unit = 0; const std::vector<double>& row : features) {
    units.col(unit++) = Eigen::Map<const VectorXd>(row.data(), std::ssize(row));
  }
  return units;
}

/// The derivatives of the log-likelihood at some weights.
struct Slopes {
  MatrixXd by_pool;  ///< The gradient from each pool, a column each.
  VectorXd gradient;
  MatrixXd curvature;
};

Slopes slopes_at(const VectorXd& weights, const MatrixXd& units,
                 std::span<const Contest> contests) {
  const Index size = weights.size();
  Slopes slopes{MatrixXd::Zero(size, static_cast<Index>(contests.back().pool) + 1),
                {},
                ridge * MatrixXd::Identity(size, size)};
  VectorXd gap(size);
  for (const Contest& contest : contests) {
    gap = units.col(static_cast<Index>(contest.a)) - units.col(static_cast<Index>(contest.b));
    const double predicted = logistic(weights.dot(gap));
    slopes.by_pool.col(static_cast<Index>(contest.pool)) += (contest.score - predicted) * gap;
    for (Index i = 0; i < size; ++i) {
      if (gap[i] != 0) slopes.curvature.col(i) += predicted * (1 - predicted) * gap[i] * gap;
    }
  }
  slopes.gradient = slopes.by_pool.rowwise().sum() - ridge * weights;
  return slopes;
}

}  // namespace

Weights fit_weights(const Features& features, std::span<const Contest> contests) {
  const MatrixXd units = columns_of(features);
  VectorXd weights = VectorXd::Zero(units.rows());
  Slopes slopes = slopes_at(weights, units, contests);
  for (int i = 0; i < 100; ++i) {
    const VectorXd step = slopes.curvature.llt().solve(slopes.gradient);
    const double size = step.lpNorm<Eigen::Infinity>();
    if (size < 1e-9) break;
    weights += step / std::max(1.0, size);  // Far from the top, a whole Newton step can overshoot.
    slopes = slopes_at(weights, units, contests);
  }

  const MatrixXd pull_by_pool = slopes.curvature.llt().solve(slopes.by_pool);
  const auto pools = static_cast<double>(pull_by_pool.cols());
  // Boost would work in long double, and set that up before main with numbers that valgrind lacks.
  using InDouble = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
  const double t =
      quantile(boost::math::students_t_distribution<double, InDouble>(pools - 1), 0.975);
  Weights fit{{weights.begin(), weights.end()}};
  for (Index i = 0; i < weights.size(); ++i) {
    const double ratio = weights[i] / weights[0];
    const double spread = ((pull_by_pool.row(i) - ratio * pull_by_pool.row(0)) / weights[0]).norm();
    fit.relative.push_back(ratio);
    fit.relative_intervals.push_back(
        Estimate{ratio, spread * std::sqrt(pools / (pools - 1))}.interval(t));
  }
  return fit;
}

std::vector<double> fit_linear(const Features& features, std::span<const double> values,
                               std::span<const double> doubts) {
  MatrixXd units = columns_of(features);
  units.colwise() -= VectorXd(units.rowwise().mean());
  MatrixXd squares = units * units.transpose();
  squares.diagonal().array() += ridge;
  for (Index i = 0; const double doubt : doubts) squares.diagonal()[i++] += doubt;
  const VectorXd weights =
      squares.llt().solve(units * Eigen::Map<const VectorXd>(values.data(), std::ssize(values)));
  return {weights.begin(), weights.end()};
}

}  // namespace sandtable::detail
