#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "experiments/balance/ladder.hpp"

namespace sandtable::detail {

/// How closely a ladder is measured.
enum class Accuracy : std::uint8_t {
  rough,   ///< To drop a hopeless fix, or to choose among fixes.
  medium,  ///< For rivals, levels, and a crowd that decides nothing.
  full,    ///< As closely as `--trials` and `--method` ask, or else as a verdict needs.
};

/// Makes ladders under a study's balance settings, and decides how many trials they get. The rules
/// that it is given must outlive them.
class Judge {
 public:
  /// Throws InputError if the panel cannot be built.
  Judge(const Study& study, OddsFinder& finder);

  /// Throws InputError unless the subject is legal in every kit.
  void require_buildable(const Subject& subject) const { (void)in_every_kit(subject); }
  [[nodiscard]] std::vector<Unit> in_every_kit(const Subject& subject) const;

  /// Those of its qualities and effects that count in no duel, but may in a battle.
  [[nodiscard]] std::vector<std::string> battle_traits_of(const Subject& subject) const;

  /// In the order of `balance_scenarios`.
  [[nodiscard]] const std::vector<Scenario>& scenarios() const { return scenarios_; }
  /// The scenario that its verdict in that system rests on.
  [[nodiscard]] Scenario deciding_for(const Subject& subject, System system = System::d20) const;

  [[nodiscard]] Ladder ladder(const Rules& rules, const Subject& subject, const Scenario& scenario,
                              Accuracy accuracy) const;
  /// A ladder on which the worth is known well enough for a verdict, with at least this `multiple`
  /// of the usual trials.
  [[nodiscard]] Ladder judge(const Rules& rules, const Subject& subject, const Scenario& scenario,
                             std::int64_t multiple = 1) const;
  /// The same if the scenario decides, and else perhaps a rougher one.
  [[nodiscard]] Ladder measure(const Subject& subject, const Scenario& scenario,
                               bool decides) const;

  [[nodiscard]] const Study& study() const { return study_; }
  [[nodiscard]] const std::vector<Build>& kits() const { return kits_; }
  [[nodiscard]] OddsFinder& finder() const { return finder_; }

 private:
  [[nodiscard]] Ladder::Fight fight_for(const Scenario& scenario, Accuracy accuracy,
                                        std::int64_t multiple) const;

  const Study& study_;
  OddsFinder& finder_;
  std::vector<Build> kits_;
  std::vector<Scenario> scenarios_;
};

}  // namespace sandtable::detail
