#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "sandtable/rules/fighter.hpp"
#include "sandtable/rules/terms.hpp"
#include "sandtable/rules/unit.hpp"
#include "sandtable/study/army.hpp"
#include "sandtable/study/campaign.hpp"
#include "sandtable/study/settings.hpp"

namespace sandtable {

/// The newest format of study that this version reads.
inline constexpr int study_format = 1;

/// What a match-up is between.
enum class Between : std::uint8_t { units, armies, fighters };

template <>
struct detail::Words<Between> {
  static constexpr auto list = words("units", "armies", "fighters");
};

struct Matchup {
  std::string name;   ///< Picks the match-up's dice, with the seed and the system.
  std::size_t a = 0;  ///< An index into the study's units, armies or fighters.
  std::size_t b = 0;
  Terms terms;
  Between between = Between::units;
  std::shared_ptr<const Field> field;  ///< For armies. If null, it is all automatic.

  [[nodiscard]] std::size_t unit(Side side) const { return side == Side::a ? a : b; }
};

/// A study that has passed validation, with every default filled in and every unit built.
struct Study {
  std::int64_t seed = 1;
  std::int64_t trials = 100'000;
  std::vector<System> systems{System::d20, System::us3d6};
  Rules rules;
  std::vector<Unit> units;
  std::vector<Army> armies;
  std::vector<Fighter> fighters;
  std::vector<Matchup> matchups;
  CalibrationSettings calibration;
  CheckSettings check;
  BalanceSettings balance;
  LoadoutSettings loadouts;
  AuditSettings audit;
  Campaign campaign;
  std::vector<std::string> notes;  ///< Things that are legal but that its author may not expect.
  Play play = Play::as_written;    ///< For the analyses, and for a match-up that does not say.
  EncounterSettings encounter;
  SearchSettings search;
  PriceSettings prices;
};

/// The terms of a match-up of this study that sets none.
inline Terms default_terms(const Study& study) {
  Terms terms = default_terms(study.rules);
  terms.play = study.play;
  return terms;
}

}  // namespace sandtable
