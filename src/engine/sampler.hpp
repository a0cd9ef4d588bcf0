#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "engine/kernel/kernel.hpp"
#include "rules/engagement.hpp"

namespace sandtable::detail {

struct TrialRange {
  std::int64_t first = 0;  ///< A multiple of `block_size`.
  std::int64_t count = 0;
};

/// Plays the trials of one match-up, on one thread.
class Sampler {
 public:
  using Visit = std::function<void(const Heat&, const Endings&)>;

  Sampler(const Engagement& engagement, Stream stream, const Kernel& kernel);

  /// Hands `visit` every trial's ending, a heat at a time and block after block.
  void play(TrialRange trials, const Visit& visit) const;

 private:
  struct D20Plans {
    First first;
    BySide<d20::Plan> by_leader;
  };

  std::variant<D20Plans, us3d6::Plan> plans_;
  Stream stream_;
  const Kernel& kernel_;
};

}  // namespace sandtable::detail
