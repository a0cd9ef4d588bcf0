#pragma once

#include <mutex>
#include <utility>

#include "engine/schedule/packing.hpp"
#include "engine/schedule/relay.hpp"
#include "engine/tally/tally.hpp"
#include "sandtable/base/errors.hpp"
#include "sandtable/engine/options.hpp"

namespace sandtable::detail {

/// Numbered results that threads add to, by `add_trials(whole, part)`.
template <class Result>
class Slots {
 public:
  explicit Slots(std::size_t count) : results(count), guards_(count) {}

  void add(std::size_t slot, Result part) {
    const std::scoped_lock lock(guards_[slot]);
    if (results[slot]) return add_trials(*results[slot], std::move(part));
    results[slot] = std::move(part);
  }

  /// Leaves `parts` empty.
  void take(std::vector<std::optional<Result>>& parts) {
    for (std::size_t slot = 0; slot < parts.size(); ++slot) {
      if (parts[slot]) add(slot, std::move(*parts[slot]));
      parts[slot].reset();
    }
  }

  std::vector<std::optional<Result>> results;

 private:
  std::vector<std::mutex> guards_;
};

/// Has each of `items` played once, by this process or another, and returns `slots` sums.
///
/// `play(share, slots)` plays some here, and `credit(item)` is told of each that was played
/// elsewhere.
template <class Result, class Play, class Credit>
std::vector<std::optional<Result>> gather(const Machine& machine, std::size_t slots,
                                          std::size_t items, Play play, Credit credit) {
  Slots<Result> sums(slots);
  if (machine.relay == nullptr) {
    play(RankShare{0, items}, sums);
    return std::move(sums.results);
  }
  Slots<Result> latest(slots);
  const auto unpack = [&](const std::string& packed) {
    std::vector<std::optional<Result>> parts;
    unpack_into(packed, parts);
    if (parts.size() != slots)
      throw EnvironmentError("results have come in that are of another job");
    latest.take(parts);
  };
  const auto finish = [&](const Chunk& chunk, RankShare mine) {
    sums.take(latest.results);
    for (std::size_t item = chunk.begin, nth = 0; item < chunk.end; ++item) {
      if (nth < mine.count && mine[nth] == item) {
        ++nth;
      } else {
        credit(item);
      }
    }
  };
  machine.relay->run({items, machine.threads, [&](RankShare share) { play(share, latest); },
                      [&] { return pack(latest.results); }, unpack, finish});
  return std::move(sums.results);
}

}  // namespace sandtable::detail
