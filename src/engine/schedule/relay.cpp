#include "engine/schedule/relay.hpp"

#include <algorithm>

#include "engine/schedule/packing.hpp"
#include "sandtable/base/errors.hpp"

namespace sandtable::detail {

void Relay::run(const Errand& errand) {
  constexpr Seconds full_leg{1};
  constexpr Seconds worth_keeping{0.1};
  constexpr double most_growth = 16;
  const double fewest =
      static_cast<double>(errand.threads) * (cluster_ != nullptr ? cluster_->ranks() : 1);

  double length = 2 * fewest;
  for (Leg leg{errands_++, errand.items}; leg.begin < leg.items; leg.begin = leg.end) {
    leg.end = std::min(leg.items, leg.begin + static_cast<std::uint64_t>(length));
    if (const std::optional<std::string> known = agree_on(leg)) {
      errand.unpack(*known);
      errand.finish(leg, {});
      continue;
    }
    const auto start = std::chrono::steady_clock::now();
    const Stint mine = play(errand, leg);
    const Seconds took = std::chrono::steady_clock::now() - start;
    if (journal_ != nullptr && took >= worth_keeping) journal_->keep(leg, errand.pack());
    errand.finish(leg, mine);
    // At least 4 items a thread, or threads would wait long for the last.
    length = std::max(4 * fewest, static_cast<double>(leg.end - leg.begin) *
                                      std::min(most_growth, full_leg / took));
  }
}

std::optional<std::string> Relay::agree_on(Leg& leg) {
  std::optional<std::string> known = journal_ != nullptr ? journal_->recall(leg) : std::nullopt;
  if (cluster_ == nullptr) return known;
  std::uint64_t items = 0;
  unpack_into(
      cluster_->exchange(cluster_->rank() == 0 ? pack(leg.items, leg.end, known) : "").front(),
      items, leg.end, known);
  if (items != leg.items) throw EnvironmentError("the ranks do not have the same work to share");
  return known;
}

Stint Relay::play(const Errand& errand, const Leg& leg) {
  const auto rank = static_cast<std::size_t>(cluster_ != nullptr ? cluster_->rank() : 0);
  const auto ranks = static_cast<std::size_t>(cluster_ != nullptr ? cluster_->ranks() : 1);
  const Stint mine{leg.begin + rank, (leg.end - leg.begin + ranks - 1 - rank) / ranks, ranks};
  errand.play(mine);
  if (cluster_ == nullptr) return mine;
  const std::vector<std::string> results = cluster_->exchange(errand.pack());
  for (std::size_t other = 0; other < ranks; ++other) {
    if (other != rank) errand.unpack(results[other]);
  }
  return mine;
}

}  // namespace sandtable::detail
