#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "experiments/balance/judge.hpp"

namespace sandtable::detail {

/// The effects whose numbers a fix for this ancestry may change, each with a change of 0.
std::vector<EffectChange> changeable_effects(const Study& study, const std::string& ancestry);

/// Every change of those effects and of the unlocked stats, by rising points up to `most_points`.
std::vector<Fix> changes_up_to(int most_points, std::span<const Stat> lock,
                               std::span<const EffectChange> effects = {});

/// False if it takes a number out of its range. The change goes into the rules, as the user's
/// would, so it reaches the panel too if the ancestry is a peer.
bool apply(const Fix& fix, const std::string& ancestry, Rules& rules);

/// "damage -1; troll: heals 2 (was 3)".
std::string changes_text(const Fix& fix);

/// Plays out some changes of equal points, and gives those that make the ancestry fair.
using TryFixes = std::function<std::vector<Fix>(std::vector<Fix>)>;

/// Tries each of `changes` that does not contain a fix already found. It cannot go greedily: one
/// point of health may do nothing where two do much.
std::vector<Fix> search_fixes(std::vector<Fix> changes, int target_tier, const TryFixes& try_fixes);

struct FoundFixes {
  std::vector<Fix> fixes;
  std::optional<int> stopped_at;  ///< As in Remedy.
};

/// Those that make the ancestry fair at `tier` under these rules.
FoundFixes fixes_for(const Judge& judge, const Rules& rules, const std::string& ancestry, int tier);

/// Those past `max_changes` that move one stat, or all that fight, toward the tier from `worth`.
std::vector<Fix> larger_fixes_for(const Judge& judge, const Rules& rules,
                                  const std::string& ancestry, int tier, const Worth& worth);

}  // namespace sandtable::detail
