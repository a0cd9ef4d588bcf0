#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "sandtable/study/study.hpp"

namespace sandtable::detail {

/// Finds what units have been given that can change none of the fights they are in. It errs toward
/// silence: what might count is taken to count.
class IdleFinder {
 public:
  using Units = std::span<const Unit* const>;

  explicit IdleFinder(const Rules& rules) : rules_(rules) {}

  /// The units must outlive the finder. For a duel, each of `a` may meet each of `b`. With no
  /// `terrains`, the field may have any.
  void add_fight(System system, bool is_battle, Units a, Units b,
                 std::span<const std::string> setting, std::span<const std::string> terrains = {});

  void add_matchups(const Study& study, std::span<const System> systems,
                    std::span<const Matchup> matchups);

  /// Empty if nothing is idle. With `of_any_holder` it names what some units use and others do not.
  [[nodiscard]] std::optional<std::string> note(bool of_any_holder = true) const;

  /// For each trait that none of these units uses, the quality or ancestry that it belongs to.
  [[nodiscard]] std::multiset<std::string> idle_for_all(System system, Units units) const;

  /// The unit's phrases and built-in behaviours that belong to the system, and are idle there.
  [[nodiscard]] std::vector<std::string> idle_traits_of(System system, const Unit& unit) const;

 private:
  /// A quality, one of its phrases, or a key of the unit.
  struct Trait {
    std::string name;
    const Effect* effect = nullptr;
    bool is_quality = false;

    [[nodiscard]] std::string label() const;
  };
  struct Holder {
    const Unit* unit;
    std::vector<std::string> names;
    std::vector<Trait> idle;  ///< So far.
  };
  class Fight;

  Holder& holder_of(System system, const Unit& unit);

  [[nodiscard]] std::vector<std::string> idle_in(System system, bool of_any_holder) const;

  const Rules& rules_;
  ByEnum<System, std::vector<const Unit*>> order_{};
  ByEnum<System, std::set<std::string>> used_{};  // The labels of the traits that some unit uses.
  ByEnum<System, std::map<const Unit*, Holder>> holders_{};
};

std::optional<std::string> idle_in_matchups(const Study& study, std::span<const System> systems,
                                            std::span<const Matchup> matchups);

inline std::optional<std::string> idle_in_matchups(const Study& study) {
  return idle_in_matchups(study, study.systems, study.matchups);
}

/// For the campaign's battles.
std::optional<std::string> idle_in_campaign(const Study& study);

/// For the battles that price the study's units.
std::optional<std::string> idle_in_prices(const Study& study);

/// For an analysis, in which each of `subjects` meets any of `panel`.
std::optional<std::string> idle_against_panel(const Rules& rules, std::span<const System> systems,
                                              std::span<const Unit> subjects,
                                              std::span<const Unit> panel,
                                              bool has_battles = false);

/// The qualities and ancestries of `subjects` that have a part that only a d20 battle can use.
std::vector<std::string> idle_but_in_battles(const Rules& rules, std::span<const Unit> subjects,
                                             std::span<const Unit> panel);

}  // namespace sandtable::detail
