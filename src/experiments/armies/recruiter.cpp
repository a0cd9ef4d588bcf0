#include "experiments/armies/recruiter.hpp"

#include <algorithm>
#include <array>

namespace sandtable::detail {
namespace {

int count_in(const ArmyList& list, std::size_t recruit) {
  return list.contains(recruit) ? list.at(recruit) : 0;
}

}  // namespace

Gold cost_of(const ArmyList& list, std::span<const Recruit> pool) {
  Gold cost = 0;
  for (const auto& [recruit, count] : list) cost += count * pool[recruit].price;
  return cost;
}

Recruiter::Recruiter(std::span<const Recruit> pool, std::optional<Gold> budget, int most_units,
                     bool spends_all, std::uint64_t seed)
    : pool_(pool),
      budget_(budget),
      most_units_(most_units),
      spends_all_(spends_all),
      random_(seed) {
  for (std::size_t i = 0; i < pool.size(); ++i) {
    if (pool[i].least > 0) required_[i] = pool[i].least;
  }
}

int Recruiter::room_for(std::size_t recruit, const ArmyList& list) const {
  Gold room = std::min(pool_[recruit].most - count_in(list, recruit), most_units_ - size_of(list));
  if (budget_ && pool_[recruit].price > 0)
    room = std::min(room, (*budget_ - cost_of(list, pool_)) / pool_[recruit].price);
  return static_cast<int>(std::max<Gold>(0, room));
}

void Recruiter::add(ArmyList& list, std::size_t recruit, int count) const {
  if (const int added = std::min(count, room_for(recruit, list)); added > 0) list[recruit] += added;
}

int Recruiter::dismiss(ArmyList& list, std::size_t recruit, int count) const {
  const int gone = std::min(count, list.at(recruit) - pool_[recruit].least);
  list.at(recruit) -= gone;
  if (list.at(recruit) == 0) list.erase(recruit);
  return gone;
}

ArmyList Recruiter::raise(const Mix& mix, int more) const {
  ArmyList list = required_;
  for (; more > 0; --more) {
    const auto claim = [&](const auto& part) {
      return room_for(part.first, list) > 0 ? part.second / (count_in(list, part.first) + 0.5) : 0;
    };
    const auto next = std::ranges::max_element(mix, {}, claim);
    if (claim(*next) == 0) break;
    ++list[next->first];
  }
  return list;
}

std::size_t Recruiter::any_of(const ArmyList& list) {
  return std::next(list.begin(), static_cast<std::ptrdiff_t>(random_below(list.size())))->first;
}

// Half of all draws are from the likeliest few, and any recruit may come up.
std::size_t Recruiter::any_recruit() {
  constexpr std::size_t likeliest = 48;
  return random_below(random_below(2) == 0 ? std::min(likeliest, pool_.size()) : pool_.size());
}

std::size_t Recruiter::dearest_within(Gold price) {
  constexpr int draws = 8;
  std::size_t dearest = any_recruit();
  for (int draw = 0; draw < draws; ++draw) {
    const std::size_t next = any_recruit();
    if (pool_[next].price <= price &&
        (pool_[dearest].price > price || pool_[next].price > pool_[dearest].price))
      dearest = next;
  }
  return dearest;
}

Recruiter::Mix Recruiter::random_mix() {
  Mix mix;
  for (std::size_t parts = 2 + random_below(2); parts > 0; --parts) {
    const std::size_t recruit = any_recruit();
    mix.emplace_back(recruit, 1U << random_below(3));
  }
  return mix;
}

ArmyList Recruiter::vary(ArmyList list, const ArmyList& other) {
  const std::size_t leaving = any_of(list);
  const int had = list.at(leaving);
  const int few = std::max(2, had / 20);
  const std::array losses{0, 1, 1, few, (had + 1) / 2, had};
  const std::array sources{any_of(list), any_of(other), any_recruit(), any_recruit()};
  std::size_t joining = sources.at(random_below(sources.size()));
  const int gone = dismiss(list, leaving, losses.at(random_below(losses.size())));
  if (!spends_all_) {
    const std::array gains{0, 1, 1, few, gone, 2 * gone, gone / 2};
    add(list, joining, gains.at(random_below(gains.size())));
    return list;
  }

  if (gone > 0 && random_below(3) == 0)
    joining = dearest_within((*budget_ - cost_of(list, pool_)) / gone);
  for (int tries = size_of(list); tries > 0 && !list.empty() && room_for(joining, list) == 0;
       --tries)
    dismiss(list, any_of(list), 1);
  add(list, joining, random_below(3) == 0 ? 1 : most_units_);
  if (!list.empty()) add(list, any_of(list), most_units_);
  if (random_below(2) == 0) add(list, dearest_within(*budget_ - cost_of(list, pool_)), most_units_);
  for (const auto& [recruit, count] : ArmyList(list)) add(list, recruit, most_units_);
  return list;
}

}  // namespace sandtable::detail
