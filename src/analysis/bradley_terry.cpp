#include "analysis/bradley_terry.hpp"

#include <algorithm>

#include <Eigen/Cholesky>
#include <Eigen/IterativeLinearSolvers>
#include <Eigen/SparseCore>

#include "analysis/logistic.hpp"

namespace sandtable::detail {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;
using Sparse = Eigen::SparseMatrix<double>;

class Fit {
 public:
  Fit(int units, std::span<const Comparison> comparisons)
      : comparisons_(comparisons), strength_(VectorXd::Zero(units)) {}

  // Newton's method, damped by halving any step that overshoots the maximum along its line.
  void converge() {
    constexpr int most_steps = 200;
    constexpr double settled = 1e-10;
    VectorXd slope = gradient(strength_);
    for (int i = 0; i < most_steps; ++i) {
      const VectorXd step = newton_step(slope);
      if (step.lpNorm<Eigen::Infinity>() < settled) break;
      const double climb = slope.dot(step);
      double size = 2;
      do {
        size /= 2;
        slope = gradient(strength_ + size * step);
      } while (slope.dot(step) < -climb / 2 && size > settled);
      strength_ += size * step;
    }
    strength_.array() -= strength_.mean();
  }

  [[nodiscard]] const VectorXd& strength() const { return strength_; }

  // The delta method: the covariance is H⁺ V H⁺, for the Hessian H and the scores' variances V.
  [[nodiscard]] VectorXd errors() const {
    const Eigen::Index units = strength_.size();
    // H is singular only along a shift of all strengths, which V ignores. Adding a constant to it
    // gives an inverse that serves for H⁺.
    MatrixXd inverse = hessian();
    inverse.array() += 1.0 / static_cast<double>(units);
    inverse = inverse.llt().solve(MatrixXd::Identity(units, units));
    const Sparse noise = laplacian([](const Comparison& c) { return c.variance; });
    return (inverse * noise).cwiseProduct(inverse).rowwise().sum().cwiseMax(0).cwiseSqrt();
  }

 private:
  [[nodiscard]] VectorXd gradient(const VectorXd& strength) const {
    VectorXd slope = VectorXd::Zero(strength.size());
    for (const Comparison& c : comparisons_) {
      const double surprise = c.score - logistic(strength[c.a] - strength[c.b]);
      slope[c.a] += surprise;
      slope[c.b] -= surprise;
    }
    return slope;
  }

  /// Holding the first unit still makes the matrix regular.
  template <class Weigh>
  [[nodiscard]] Sparse laplacian(Weigh weigh, bool holds_first = false) const {
    VectorXd diagonal = VectorXd::Zero(strength_.size());
    std::vector<Eigen::Triplet<double>> entries;
    entries.reserve(2 * comparisons_.size() + static_cast<std::size_t>(diagonal.size()));
    for (const Comparison& c : comparisons_) {
      const double weight = weigh(c);
      entries.emplace_back(c.a, c.b, -weight);
      entries.emplace_back(c.b, c.a, -weight);
      diagonal[c.a] += weight;
      diagonal[c.b] += weight;
    }
    if (holds_first) diagonal[0] *= 2;
    for (int i = 0; i < diagonal.size(); ++i) entries.emplace_back(i, i, diagonal[i]);
    Sparse matrix(diagonal.size(), diagonal.size());
    matrix.setFromTriplets(entries.begin(), entries.end());
    return matrix;
  }

  [[nodiscard]] Sparse hessian(bool holds_first = false) const {
    return laplacian(
        [&](const Comparison& c) {
          const double chance = logistic(-std::abs(strength_[c.a] - strength_[c.b]));
          return chance * (1 - chance);
        },
        holds_first);
  }

  // Conjugate gradients need no more memory than the comparisons, however those are linked.
  VectorXd newton_step(const VectorXd& slope) {
    constexpr double tolerance = 1e-10;
    constexpr int both_halves = Eigen::Lower | Eigen::Upper;
    const Sparse matrix = hessian(true);
    if (!is_strung_out_) {
      constexpr int enough_if_closely_linked = 100;
      Eigen::ConjugateGradient<Sparse, both_halves> solver(matrix);
      VectorXd step =
          solver.setTolerance(tolerance).setMaxIterations(enough_if_closely_linked).solve(slope);
      if (solver.info() == Eigen::Success) return step;
      is_strung_out_ = true;
    }
    // Alone, they would take an iteration for each link of a chain. This factor solves one
    // outright, but is too dear for a round robin.
    Eigen::ConjugateGradient<Sparse, both_halves, Eigen::IncompleteCholesky<double>> solver(matrix);
    return solver.setTolerance(tolerance).solve(slope);
  }

  std::span<const Comparison> comparisons_;
  VectorXd strength_;
  bool is_strung_out_ = false;
};

std::vector<double> to_vector(const VectorXd& values) { return {values.begin(), values.end()}; }

}  // namespace

Strengths fit_bradley_terry(int units, std::span<const Comparison> comparisons) {
  Fit fit(units, comparisons);
  fit.converge();
  Strengths strengths{to_vector(fit.strength()), {}};
  if (std::ranges::all_of(comparisons, [](const Comparison& c) { return c.variance == 0; })) {
    strengths.errors.resize(strengths.log_odds.size());
  } else if (units <= most_units_with_errors) {
    strengths.errors = to_vector(fit.errors());
  }
  return strengths;
}

}  // namespace sandtable::detail
