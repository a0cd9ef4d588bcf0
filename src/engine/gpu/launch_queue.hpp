#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "engine/gpu/launch_data.hpp"
#include "engine/sampler.hpp"

namespace sandtable::detail::gpu {

/// Gathers batches of many duels into few launches.
class LaunchQueue {
 public:
  /// Takes the tally of one job's batches in one launch.
  using Deliver = std::function<void(std::size_t slot, Distribution)>;

  explicit LaunchQueue(Deliver deliver) : deliver_(std::move(deliver)) {}

  /// Whether the device has a kernel for its kind.
  static bool takes(const Engagement& engagement);

  /// `number` and `slot` are the caller's for this batch and its job. It launches once it has
  /// enough. False if the device cannot play it.
  bool add(std::size_t number, std::size_t slot, const Engagement& engagement, Stream stream,
           TrialRange trials);

  /// Launches what is left.
  void send();

  /// The batches that it has taken and not delivered, as after a launch that has failed.
  [[nodiscard]] const std::vector<std::size_t>& unplayed() const { return numbers_; }

 private:
  struct Receipt {
    std::size_t slot;
    Stakes stakes;
  };

  bool add_charts(const d20::Duel& duel, DeviceJob& job);
  bool add_job(std::size_t slot, const Engagement& engagement, Stream stream);

  Deliver deliver_;
  std::vector<DeviceBatch> batches_;
  std::vector<std::size_t> numbers_;  // Of those batches.
  std::vector<DeviceJob> jobs_;
  std::vector<Receipt> receipts_;
  FlowchartLists<OnHost> lists_;
  std::optional<std::size_t> refused_slot_;
  unsigned counters_ = 0;
};

}  // namespace sandtable::detail::gpu
