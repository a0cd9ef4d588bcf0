#pragma once

#include "sandtable/study/study.hpp"
#include "study/schema/reader.hpp"

// The keys of the searches for armies, which name the study's armies, match-ups and units.
namespace sandtable::detail {

/// `against` and `matchup`, which `encounter` and `loadouts` share.
void read_opposition(Reader& field, const Study& study, std::optional<std::size_t>& against,
                     std::optional<std::size_t>& matchup);

EncounterSettings read_encounter(Reader& field, const Study& study);

PriceSettings read_prices(Reader& field, const Study& study);

}  // namespace sandtable::detail
