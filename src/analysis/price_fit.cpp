#include "analysis/price_fit.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include <Eigen/LU>

#include "analysis/logistic.hpp"
#include "base/contains.hpp"

namespace sandtable::detail {

namespace {

/// The weights are the logs of how far the steepness, all the pinned prices together, and each
/// other price have moved from the start.
class PriceModel {
 public:
  PriceModel(const PriceFit& start, const std::vector<bool>& is_pinned,
             std::span<const ArmyContest> contests)
      : start_(start), fit_(start), contests_(contests) {
    Eigen::Index size = of_pins + 1;
    for (const bool pinned : is_pinned) weight_of_.push_back(pinned ? of_pins : size++);
    weights_ = Eigen::VectorXd::Zero(size);
  }

  /// Newton's method, with a step cut short where it could overshoot.
  PriceFit converge() && {
    constexpr int most_steps = 30;
    constexpr double longest_step = 0.5;
    constexpr double settled = 1e-5;
    for (int i = 0; i < most_steps; ++i) {
      measure();
      const Eigen::VectorXd step = information_.partialPivLu().solve(gradient_);
      const double length = step.lpNorm<Eigen::Infinity>();
      if (length < settled) break;
      move_by(step / std::max(1.0, length / longest_step));
    }
    add_errors();
    if (has_pins()) {
      for (double& price : fit_.prices) price /= std::exp(weights_[of_pins]);
    }
    return std::move(fit_);
  }

 private:
  static constexpr Eigen::Index of_steepness = 0;
  static constexpr Eigen::Index of_pins = 1;
  /// Keeps a price finite if its armies always win, and as it was if it has none.
  static constexpr double pull_of_start = 2;

  using Slopes = std::vector<std::pair<Eigen::Index, double>>;
  struct Prediction {
    double score = 0;
    Slopes slopes;  ///< How its log-odds move with each weight.
    Slopes blame;   ///< How much of a surprise each weight answers for.
  };

  [[nodiscard]] bool has_pins() const { return contains(weight_of_, of_pins); }

  void move_by(const Eigen::VectorXd& step) {
    weights_ += step;
    fit_.steepness = start_.steepness * std::exp(weights_[of_steepness]);
    for (std::size_t unit = 0; unit < weight_of_.size(); ++unit)
      fit_.prices[unit] = start_.prices[unit] * std::exp(weights_[weight_of_[unit]]);
  }

  // The likeliest fit would blame each unit by its share of the gold, and so favour massed armies.
  // Blamed alike, they come out even however many are taken. An army that was chosen is its dearest
  // units' doing.
  void predict(const ArmyContest& contest, Prediction& prediction) const {
    std::array<double, 2> gold{};
    std::array<double, 2> kinds{};
    for (const auto [unit, count] : contest.contingents) {
      gold.at(count < 0 ? 1 : 0) += std::abs(count) * fit_.prices[unit];
      ++kinds.at(count < 0 ? 1 : 0);
    }
    const double log_odds = fit_.steepness * std::log(gold[0] / gold[1]);
    prediction.score = logistic(log_odds);
    prediction.slopes.assign({{of_steepness, log_odds}});
    prediction.blame = prediction.slopes;
    for (const auto [unit, count] : contest.contingents) {
      const double share = count * fit_.prices[unit] / gold.at(count < 0 ? 1 : 0);
      const double alike = count < 0 ? -1 / kinds[1] : 1 / kinds[0];
      prediction.slopes.emplace_back(weight_of_[unit], fit_.steepness * share);
      prediction.blame.emplace_back(weight_of_[unit],
                                    fit_.steepness * (contest.series > 0 ? share : alike));
    }
  }

  static void add_product(Eigen::MatrixXd& matrix, const Slopes& rows, const Slopes& columns,
                          double times) {
    for (const auto& [row, one] : rows) {
      for (const auto& [column, other] : columns) matrix(row, column) += times * one * other;
    }
  }

  void measure() {
    gradient_ = -pull_of_start * weights_;
    information_ = pull_of_start * Eigen::MatrixXd::Identity(weights_.size(), weights_.size());
    for (Prediction of; const ArmyContest& contest : contests_) {
      predict(contest, of);
      for (const auto& [weight, blame] : of.blame)
        gradient_[weight] += (contest.score - of.score) * blame;
      add_product(information_, of.blame, of.slopes, of.score * (1 - of.score));
    }
  }

  /// Armies surprise the model far more than their dice do, so the errors come from the surprises.
  [[nodiscard]] Eigen::MatrixXd noise() const {
    Eigen::MatrixXd noise = Eigen::MatrixXd::Zero(weights_.size(), weights_.size());
    std::map<Eigen::Index, double> pull;
    Prediction of;
    for (std::size_t i = 0; i < contests_.size(); ++i) {
      const ArmyContest& contest = contests_[i];
      predict(contest, of);
      for (const auto& [weight, blame] : of.blame)
        pull[weight] += (contest.score - of.score) * blame;
      if (contest.series > 0 && i + 1 < contests_.size() &&
          contests_[i + 1].series == contest.series)
        continue;
      const Slopes whole(pull.begin(), pull.end());
      add_product(noise, whole, whole, 1);
      pull.clear();
    }
    // A price that no battle bears on is as unsure as its start.
    noise.diagonal().array() += pull_of_start;
    return noise;
  }

  void add_errors() {
    const auto solver = information_.partialPivLu();
    const Eigen::MatrixXd covariance = solver.solve(solver.solve(noise()).transpose());
    Eigen::VectorXd level = Eigen::VectorXd::Unit(weights_.size(), of_pins);
    if (!has_pins()) {
      const double sum = std::accumulate(fit_.prices.begin(), fit_.prices.end(), 0.0);
      level[of_pins] = 0;
      for (std::size_t unit = 0; unit < weight_of_.size(); ++unit)
        level[weight_of_[unit]] = fit_.prices[unit] / sum;
    }
    const Eigen::VectorXd with_level = covariance * level;
    fit_.errors.clear();
    for (const Eigen::Index own : weight_of_)
      fit_.errors.push_back(std::sqrt(
          std::max(0.0, covariance(own, own) - 2 * with_level[own] + level.dot(with_level))));
  }

  const PriceFit& start_;
  PriceFit fit_;
  std::span<const ArmyContest> contests_;
  std::vector<Eigen::Index> weight_of_;  // For each unit.
  Eigen::VectorXd weights_, gradient_;
  Eigen::MatrixXd information_;
};

}  // namespace

ArmyContest::ArmyContest(const ArmyList& first, const ArmyList& second, double score_of_first)
    : score(score_of_first) {
  contingents.reserve(first.size() + second.size());
  for (const auto& [unit, count] : first)
    contingents.push_back({static_cast<std::uint32_t>(unit), count});
  for (const auto& [unit, count] : second)
    contingents.push_back({static_cast<std::uint32_t>(unit), -count});
}

PriceFit fit_prices(const PriceFit& start, const std::vector<bool>& is_pinned,
                    std::span<const ArmyContest> contests) {
  return PriceModel(start, is_pinned, contests).converge();
}

}  // namespace sandtable::detail
