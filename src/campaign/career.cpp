#include "campaign/career.hpp"

#include <algorithm>

#include "rules/legality.hpp"

namespace sandtable::detail::campaign {
namespace {

bool have_same_types(const Build& x, const Build& y) {
  return x.melee == y.melee && x.ranged == y.ranged && x.armor == y.armor;
}

}  // namespace

Ranks::Ranks(const D20Rules& rules) : names_(rules.veterancy.names()) {
  std::ranges::stable_sort(names_, {},
                           [&](const std::string& name) { return rules.veterancy.at(name).tier; });
  for (const std::string& name : names_) rows_.push_back(rules.veterancy.at(name));
  recruit_ = static_cast<std::size_t>(std::ranges::count_if(rows_, is_conscript));
}

std::size_t Ranks::of(std::string_view veterancy) const {
  return static_cast<std::size_t>(std::ranges::find(names_, veterancy) - names_.begin());
}

bool Career::Record::earns(const Veterancy& veterancy) const {
  if (veterancy.experience && experience >= *veterancy.experience) return true;
  return veterancy.training && training >= *veterancy.training &&
         experience >= veterancy.trained_experience.value_or(0);
}

void Career::gain(Decimal experience) {
  for (Record* record : {&whole_, &with_this_gear_})
    record->experience = record->experience + experience;
  advance();
}

void Career::train(Training training) {
  for (Record* record : {&whole_, &with_this_gear_})
    record->training = std::max(record->training, training);
  advance();
}

void Career::decree(std::size_t rank) {
  rank_ = rank;
  std::erase_if(lost_, [&](const LostRank& lost) { return lost.rank <= rank; });
}

void Career::refit(const Build& before, const Build& after) {
  if (have_same_types(before, after)) return;
  with_this_gear_ = {};
  const auto mastered = std::ranges::find_if(
      lost_, [&](const LostRank& lost) { return have_same_types(*lost.held_with, after); });
  if (mastered != lost_.end()) {
    decree(mastered->rank);
    advance();
  } else if (rank_ > ranks_->recruit()) {
    lost_.push_back({rank_--, &before});
  }
}

void Career::advance() {
  if (is_conscript()) return;
  for (; !lost_.empty(); lost_.pop_back()) {
    const std::size_t asked = std::max(lost_.back().rank - 1, ranks_->recruit() + 1);
    if (!with_this_gear_.earns((*ranks_)[asked])) return;
    rank_ = lost_.back().rank;
  }
  for (std::size_t rank = rank_ + 1; rank < ranks_->size(); ++rank) {
    if (whole_.earns((*ranks_)[rank])) rank_ = rank;
  }
}

}  // namespace sandtable::detail::campaign
