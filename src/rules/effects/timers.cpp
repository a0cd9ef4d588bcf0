#include "rules/effects/timers.hpp"

#include <algorithm>

namespace sandtable::detail {

const Timers::Timer* Timers::find(Name name, int number) const {
  const auto found = std::ranges::find_if(
      timers_, [&](const Timer& timer) { return timer.name == name && timer.number == number; });
  return found != timers_.end() ? &*found : nullptr;
}

bool Timers::counts_down() const {
  return std::ranges::any_of(timers_,
                             [](const Timer& timer) { return timer.turns != whole_fight; });
}

void Timers::start(Timer timer) {
  const auto place = std::ranges::lower_bound(timers_, Timer{timer.name, timer.number, 0});
  if (place != timers_.end() && place->name == timer.name && place->number == timer.number) {
    place->turns = std::max(place->turns, timer.turns);
    place->uses_left = std::min(place->uses_left, timer.uses_left);
  } else {
    timers_.insert(place, timer);
  }
}

void Timers::spend(const CodedEffect& effect) {
  if (effect.rest == 0) return;
  const Timer* const used = find(effect.source, effect.number);
  start({effect.source, effect.number, effect.rest,
         (used != nullptr ? std::max(1, used->uses_left) : effect.times) - 1});
}

void Timers::use_up(const CodedEffect& effect) {
  if (effect.rest > 0) start({effect.source, effect.number, effect.rest});
}

// It lasts through its turns, and so ends as the one after them begins.
void Timers::inflict(const CodedEffect& effect) {
  start({effect.quality, inflicted, effect.turns == whole_fight ? whole_fight : effect.turns + 1});
}

void Timers::cure(Name quality) {
  std::erase_if(timers_, [&](const Timer& timer) {
    return timer.name == quality && timer.number == inflicted;
  });
}

bool Timers::has_used(Name source) const {
  return std::ranges::any_of(timers_, [&](const Timer& timer) {
    return timer.name == source && timer.number != inflicted;
  });
}

void Timers::restore(Name source) {
  std::erase_if(timers_, [&](const Timer& timer) {
    return timer.name == source && timer.number != inflicted;
  });
}

void Timers::begin_turn(const std::function<void(Name)>& on_recovery) {
  for (Timer& timer : timers_) {
    if (timer.turns != whole_fight) --timer.turns;
    if (timer.turns == 0 && timer.number == inflicted && on_recovery) on_recovery(timer.name);
  }
  std::erase_if(timers_, [](const Timer& timer) { return timer.turns == 0; });
}

}  // namespace sandtable::detail
