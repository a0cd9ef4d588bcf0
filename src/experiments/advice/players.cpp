#include "experiments/advice/players.hpp"

#include <algorithm>
#include <atomic>

#include "battle/grid/mix.hpp"
#include "platform/threads.hpp"

namespace sandtable::detail {

Players::Players(const Machine& machine)
    : matches_(static_cast<std::size_t>(thread_count(machine.threads))),
      own_meter_(machine.on_progress),
      progress_(machine.meter != nullptr ? *machine.meter : own_meter_) {}

void Players::go_to(const Moment& moment) { bring_to(moment, matches_.front()); }

std::vector<PlayedOut> Players::play(std::size_t count, double part,
                                     const std::function<PlayedOut(Match&, std::size_t)>& play) {
  constexpr std::size_t batch = 16;
  std::vector<PlayedOut> played(count);
  const std::size_t workers = std::clamp<std::size_t>(count / (4 * batch), 1, matches_.size());
  std::atomic<std::size_t> next = 0;
  parallel_for(workers, static_cast<int>(workers), [&](std::size_t worker) {
    if (worker > 0) bring_to(first().now(), matches_[worker]);
    for (std::size_t from = next.fetch_add(batch); from < count; from = next.fetch_add(batch)) {
      const std::size_t to = std::min(count, from + batch);
      for (std::size_t number = from; number < to; ++number)
        played[number] = play(*matches_[worker], number);
      progress_.report(part * static_cast<double>(to - from) / static_cast<double>(count));
    }
  });
  return played;
}

std::uint64_t seed_of_playout(std::uint64_t seed, std::size_t number) {
  return grid::mix(grid::mix(seed), number);
}

double score_for(Side side, Outcome outcome) {
  if (outcome == win_for(side)) return 1;
  return outcome == win_for(enemy_of(side)) ? 0 : 0.5;
}

Odds odds_from(Players& players, const Choice* first, std::int64_t battles, std::uint64_t seed) {
  Odds odds;
  if (const std::optional<Outcome> outcome = players.first().now().outcome) {
    odds.chance[*outcome] = 1;
    return odds;
  }
  odds.trials = battles;
  const auto play = [&](Match& match, std::size_t number) {
    return match.play_out(first, seed_of_playout(seed, number), true);
  };
  for (const PlayedOut& played : players.play(static_cast<std::size_t>(battles), 1, play))
    ++odds.chance[played.outcome.value_or(Outcome::stalemate)];
  for (double& chance : odds.chance.values) chance /= static_cast<double>(battles);
  return odds;
}

}  // namespace sandtable::detail
