#pragma once

#include <map>
#include <span>

#include "battle/battle.hpp"
#include "engine/engagement.hpp"
#include "rules/d20/flowchart.hpp"
#include "sandtable/study/study.hpp"

namespace sandtable::detail::campaign {

/// Fights a campaign's battles on one thread. The same survivors come up again and again, so it
/// keeps their set-ups.
class BattleCache {
 public:
  explicit BattleCache(const Study& study) : study_(study) {}

  /// Null if the force does not fit on the field. The result holds until the next call, and the
  /// units must outlive the cache.
  const BattleEnding* fight(const Encounter& encounter, bool deploys_as_listed,
                            const std::vector<const Unit*>& force, std::span<const int> healths,
                            Stream stream, std::uint64_t trial);

 private:
  struct Duel {
    d20::Duel duel;
    Stakes stakes = stakes_of(duel);
    std::optional<d20::Flowcharts> charts = flowchart_of(duel);

    Ending play(int health, Stream stream, std::uint64_t trial);
  };
  struct Entry {
    std::optional<Duel> duel;
    std::optional<Battle> battle;
    std::optional<BattlePlayer> player;
  };

  void set_up(Entry& entry, const Encounter& encounter, bool deploys_as_listed,
              const std::vector<const Unit*>& force);
  const BattleEnding& fight_duel(Duel& duel, int health, Stream stream, std::uint64_t trial);

  const Study& study_;
  std::map<const Encounter*, std::map<std::vector<const Unit*>, Entry>> entries_;
  std::size_t bytes_ = 0;  // About what they hold.
  BattleEnding duel_ending_;
};

}  // namespace sandtable::detail::campaign
