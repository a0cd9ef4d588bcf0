#pragma once

#include <optional>

#include "battle/force.hpp"
#include "engine/engagement.hpp"
#include "sandtable/study/study.hpp"

namespace sandtable::detail {

/// The match-up whose ground a search against this army uses: the first of the army's own that has
/// a position, or else a map, or else any with a map, or else the army's first.
std::optional<std::size_t> usual_matchup_for(const Study& study, std::size_t army);

/// Where armies that the study does not list meet an opponent: on the map and terms of one of its
/// match-ups, or else on open ground.
class Battleground {
 public:
  /// An `opponent` that fights in the match-up keeps its side, its places and its part of any
  /// position. The raised army is fresh.
  Battleground(const Study& study, System system, std::optional<std::size_t> matchup,
               std::optional<std::size_t> opponent);

  /// Adds one that effects may ask about, such as night.
  void add_setting(const std::string& setting) { matchup_.terms.setting.push_back(setting); }

  [[nodiscard]] BySide<Force> forces(Force opponent, Force raised) const;
  /// With no name or armies yet. Empty if they do not fit, or the attacker could never win.
  [[nodiscard]] std::optional<Matchup> matchup_for(const BySide<Force>& forces) const;
  /// They must have a match-up.
  [[nodiscard]] SharedBattle battle_of(const BySide<Force>& forces) const;

  /// How many units like this one a raised army has room for.
  [[nodiscard]] int room_for(const Force& opponent, const Unit& unit) const;

  [[nodiscard]] Side opponents_side() const { return opponents_side_; }
  [[nodiscard]] System system() const { return system_; }
  [[nodiscard]] const Study& study() const { return study_; }

 private:
  const Study& study_;
  System system_;
  Matchup matchup_;
  bool has_opponent_;  // Without one, raised armies fight on both sides.
  Side opponents_side_ = Side::a;
};

/// How many small battles one of these armies costs.
double weight_of_battle(const BySide<Force>& forces);

}  // namespace sandtable::detail
