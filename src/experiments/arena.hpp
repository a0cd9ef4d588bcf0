#pragma once

#include <span>
#include <vector>

#include "engine/runner.hpp"
#include "sandtable/experiments/effort.hpp"

namespace sandtable::detail {

/// The engine as the experiments use it: it turns an Effort into orders, and keeps account of the
/// Work.
class Arena {
 public:
  Arena(const Machine& machine, const Effort& effort, Method usual_method);

  /// Finds each job's odds, with `usual_trials` unless the effort says otherwise. This is `share`
  /// of the whole experiment.
  std::vector<Distribution> fight(std::span<const Job> jobs, std::int64_t usual_trials,
                                  double share);

  [[nodiscard]] Method method() const { return method_; }
  /// True if `usual_trials` makes no difference, so that a second look would learn nothing.
  [[nodiscard]] bool is_settled() const {
    return effort_.trials || effort_.precision || (method_ != Method::sample && work_.sampled == 0);
  }
  [[nodiscard]] Runner& runner() { return runner_; }
  [[nodiscard]] Work work() const;

 private:
  void count(const Distribution& result, const Orders& orders);

  Runner runner_;
  Effort effort_;
  Method method_;
  Work work_;
};

}  // namespace sandtable::detail
