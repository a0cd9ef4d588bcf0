#include "campaign/battle_cache.hpp"
#include "engine/sampler.hpp"
#include "sandtable/study/load.hpp"
#include "support/support.hpp"

namespace sandtable::test {

TEST_CASE("a campaign's duel ends as it does turn by turn, with wounds or without") {
  const Study study = parse_study(R"(
    units = {riders = {type = "cavalry", qualities = "charge"}, wall = {ancestry = "dwarf"}})");
  const Encounter encounter{{"wall", {1}}, true, default_terms(study)};
  d20::Duel duel = d20::make_duel(study.rules, study.units[0], study.units[1], encounter.terms);
  const Stream stream = stream_of(1, "campaign", "wall");
  campaign::BattleCache cache(study);
  int unlike = 0;
  for (std::uint64_t trial = 0; trial < 300; ++trial) {
    const int health = duel.units[Side::a].health_left =
        study.units[0].health - (trial % 2 == 0 ? 0 : 3);
    const Ending ending =
        *cache.fight(encounter, false, {study.units.data()}, {&health, 1}, stream, trial);
    unlike += ending == play_turn_by_turn(duel, stream, trial) ? 0 : 1;
  }
  CHECK(unlike == 0);
}

}  // namespace sandtable::test
