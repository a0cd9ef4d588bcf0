#include "battle/grid/called_dice.hpp"

#include <algorithm>

#include "base/assert.hpp"
#include "rules/behaviours.hpp"

namespace sandtable::detail::grid {
namespace {

using For = CalledRoll::For;

constexpr auto row_words = words("miss", "glancing", "hit", "critical", "natural");
constexpr int row_of_a_hit = 2;

int row_of(const BlowInHand& at, const D20Faces<int>& faces) {
  d20::Blow numbered = at.blow;
  numbered.damage = d20::rows_for(at.struck_by.stats.type, {4, 3, 2, 1});
  return strike(numbered, faces, at.striker_health, at.target_health).damage;
}

std::vector<CalledRoll::Result> rows_of(const BlowInHand& at) {
  std::vector<CalledRoll::Result> results;
  for (int face = 1; face <= 20; ++face) {
    const std::string_view word =
        row_words.at(static_cast<std::size_t>(row_of(at, {face, 20, face})));
    if (results.empty() || results.back().word != word) results.push_back({word, face, face});
    results.back().most = face;
  }
  return results;
}

std::vector<CalledRoll::Result> low_or_high(std::string_view low, int at_most,
                                            std::string_view high, int sides) {
  std::vector<CalledRoll::Result> results{{low, 1, std::min(at_most, sides)},
                                          {high, std::max(1, at_most + 1), sides}};
  std::erase_if(results,
                [](const CalledRoll::Result& result) { return result.least > result.most; });
  return results;
}

CalledRoll roll_for_chance(const CodedEffect& effect, int unit) {
  const auto [faces, sides] = effect.chance;
  return {For::chance, sides, 1, unit, effect.source_name, low_or_high("yes", faces, "no", sides)};
}

}  // namespace

D20Faces<int> CalledDice::roll(const UnitState& /*striker*/) { SANDTABLE_UNREACHABLE(); }

int CalledDice::roll_die(int /*sides*/) { SANDTABLE_UNREACHABLE(); }

D20Faces<int> CalledDice::roll_blow(const BlowInHand& blow) {
  striker_ = blow.striker.id;
  D20Faces<int> faces{1, 20, 1};
  if (!blow.is_stray) {
    const CalledTotal first = caller_({For::attack, 20, 1, striker_, "", rows_of(blow)});
    faces.attack = faces.advantage = first.total;
    if (blow.blow.advantage != blow.blow.disadvantage && !first.is_result)
      faces.advantage = caller_({For::second_attack, 20, 1, striker_,
                                 blow.blow.advantage ? "advantage" : "disadvantage"})
                            .total;
  }
  row_ = row_of(blow, faces);
  return faces;
}

// A total stands in the place of its first die.
int CalledDice::roll_damage(const d20::DamageDice& dice, std::vector<int>* faces) {
  int sum = 0;
  dice.for_each_sort([&](const sandtable::Dice& sort) {
    if (sort.count == 0) return;
    const int total = row_ > 0 ? caller_({For::damage, sort.sides, sort.count, striker_}).total : 0;
    sum += total;
    for (int die = 0; faces != nullptr && die < sort.count; ++die)
      faces->push_back(die == 0 ? total : 0);
  });
  return sum;
}

int CalledDice::roll_to_inflict(const CodedEffect& effect) {
  return row_ >= row_of_a_hit ? caller_(roll_for_chance(effect, striker_)).total
                              : effect.chance.sides;
}

void CalledDice::roll_morale(const BlowInHand& blow, D20Faces<int>& faces) {
  const d20::Struck<int> struck = strike(blow.blow, faces, blow.striker_health, blow.target_health);
  if (struck.checks_morale && struck.damage < blow.target_health &&
      !has(blow.target_kind.unit, Behaviour::fearless))
    faces.morale = caller_({For::morale, 20, 1, blow.target, "",
                            low_or_high("fails", blow.blow.morale_face - 1, "passes", 20)})
                       .total;
}

int CalledDice::roll_tossed(std::span<const d20::TossedDie> left, int striker, int target) {
  const d20::TossedDie& die = left.front();
  const CodedEffect& effect = *die.effect;
  const bool is_targets = is_the_targets(effect.occasion);
  if (die.is_check) {
    const int unit = is_targets && !d20::is_second_morale_die(effect) ? striker : target;
    return caller_({For::morale, 20, 1, unit, effect.source_name,
                    low_or_high("fails", die.at_most, "passes", 20)})
        .total;
  }
  if (die.at_most >= 0)
    return caller_(roll_for_chance(effect, is_targets ? target : striker)).total;
  if (summed_ > 0) {
    --summed_;
    return 0;
  }
  summed_ = effect.dice.count - 1;
  return caller_({For::amount, die.sides, effect.dice.count, target, effect.source_name}).total;
}

Direction CalledDice::roll_scatter(const UnitState& shooter,
                                   const std::array<Direction, 4>& /*ways*/, int /*spare_die*/) {
  CalledRoll roll{For::scatter, 4, 1, shooter.id};
  for (const Direction way : every<Direction>()) {
    const int face = static_cast<int>(way) + 1;
    roll.results.push_back({name_of(way), face, face});
  }
  return static_cast<Direction>(caller_(roll).total - 1);
}

Side CalledDice::roll_initiative(Side /*leader*/) {
  const CalledRoll roll{For::initiative, 2,  1,
                        nobody,          "", low_or_high(name_of(Side::a), 1, name_of(Side::b), 2)};
  return caller_(roll).total == 1 ? Side::a : Side::b;
}

}  // namespace sandtable::detail::grid
