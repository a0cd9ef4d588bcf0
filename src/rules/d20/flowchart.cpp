#include "rules/d20/flowchart.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <iterator>
#include <limits>
#include <map>
#include <queue>
#include <tuple>
#include <utility>

#include "base/assert.hpp"
#include "rules/d20/aim.hpp"

namespace sandtable::detail::d20 {
namespace {

constexpr int most_chances = 10;
constexpr int most_numbers = std::numeric_limits<std::int16_t>::max();

int beat_of(const TurnState& turn) {
  constexpr int a_turn = 1 << 20;  // Far more than a turn can have blows.
  int beat = turn.due == Attack::none ? 0 : turn.is_unanswered ? 3 : 1;
  if (turn.is_extra) beat = a_turn - 2 - turn.extra_attacks;
  if (turn.due == Attack::retaliation) beat = turn.is_early ? 2 : a_turn - 1;
  if (turn.acting != turn.leader) beat += a_turn;
  // A blow and its two ticks may each have a toss before them.
  return 6 * beat + 2 * static_cast<int>(turn.aftermath) + (turn.is_toss_due ? 0 : 1);
}

/// Visits a duel's turn states, the earliest first, and then numbers them. Until then, a link holds
/// an index into `found_`.
class FlowchartMaker {
 public:
  explicit FlowchartMaker(const Duel& duel) : duel_(duel) {
    const bool a = duel.effects.asks(State::diminished, Side::a);
    const bool b = duel.effects.asks(State::diminished, Side::b);
    chart_.versions.stride = {narrow(a ? 1 : 0), narrow(b ? (a ? 2 : 1) : 0)};
    chart_.versions.diminished_at = {narrow(duel.units[Side::a].diminished_at),
                                     narrow(duel.units[Side::b].diminished_at)};
    for (const Side side : every<Side>())
      chart_.health[side] = narrow(duel.units[side].health_left);
    chart_.max_rounds = narrow(duel.max_rounds);

    constexpr std::size_t usual_steps = 8;
    found_.reserve(usual_steps);
    steps_.reserve(usual_steps);
  }

  std::optional<Flowchart> chart(Side leader) && {
    chart_.start = follow(opening(duel_, leader), 0, Result::miss);
    while (!queue_.empty()) {
      const auto [round, index] = queue_.top();
      queue_.pop();
      if (round == found_[index].round) visit(index);
      if (found_.size() >= most_numbers || steps_.size() + ticks_.size() > most_numbers ||
          is_too_large_)
        return std::nullopt;
    }
    number_all();
    return std::move(chart_);
  }

 private:
  struct Found {
    const TurnState* turn;
    int round;              ///< The earliest in which a trial can be there.
    std::size_t first = 0;  ///< Its versions, in `steps_` or `ticks_`.
    std::size_t versions = 0;
    std::int16_t number = 0;
  };

  static std::int16_t narrow(auto number) { return static_cast<std::int16_t>(number); }

  [[nodiscard]] Link never() const { return {0, narrow(duel_.max_rounds + 1)}; }

  Link follow(TurnState turn, int round, Result result) {
    const std::optional<int> rounds = play_on(duel_, turn, counted_, result);
    if (!rounds) return never();
    // `round` is the earliest, so what is out of time from there is out of time in every trial.
    if (round + *rounds > duel_.max_rounds) {
      chart_.is_cut_short = chart_.is_cut_short || !indexes_.contains(turn);
      return never();
    }

    const auto [place, is_new] = indexes_.try_emplace(std::move(turn), found_.size());
    if (is_new) found_.push_back({&place->first, std::numeric_limits<int>::max()});
    if (round + *rounds < found_[place->second].round) {
      found_[place->second].round = round + *rounds;
      queue_.emplace(round + *rounds, place->second);
    }
    return {narrow(place->second), narrow(*rounds)};
  }

  Step step_at(const TurnState& turn, int round) {
    if (turn.is_toss_due) return toss_at(turn, round);
    Step step{aim(duel_, turn, counted_), turn.striker() == Side::a};
    step.after_miss = follow(turn, round, Result::miss);
    step.after_harmless_hit = hit_moves_striker(duel_, turn) || duel_.effects.has_triggers
                                  ? follow(turn, round, Result::harmless_hit)
                                  : step.after_miss;
    step.after_wound = how_many(counted_, EffectKind::inflicts) > 0
                           ? follow(turn, round, Result::wound)
                           : step.after_harmless_hit;
    step.forks_on_hit = step.after_harmless_hit != step.after_miss;
    step.forks_on_wound = step.after_wound != step.after_harmless_hit;
    if (!counted_.empty() || duel_.units[turn.striker()].has_dice())
      add_extra_dice(turn, round, step);
    return step;
  }

  Step toss_at(const TurnState& turn, int round) {
    const Nerves nerves = nerves_in(duel_, turn, is_diminished_, counted_);
    std::vector<Tossed> ways;
    for (TossWay& way : ways_of_toss(counted_, nerves, most_chances))
      ways.push_back({std::move(way.failed)});
    std::vector<ExtraDie> dice = list_dice(dice_of_toss(counted_, nerves), ways);

    const EffectList all = counted_;
    std::vector<Link> links;
    for (Tossed& way : ways) {
      TurnState after = turn;
      after.tossed = std::move(way);
      after.tossed.strike_out(counted_);
      links.push_back(follow(std::move(after), round, Result::miss));
      counted_ = all;
    }
    Step step;
    step.after_miss = step.after_harmless_hit = step.after_wound = links.front();
    if (dice.size() == 1) return step;
    if (chart_.dice.empty()) chart_.dice.emplace_back();
    step.first_die = place_in(chart_.dice, dice_, dice, [&] { return dice; });
    step.first_damage = no_damage;
    step.first_wound = place_in(chart_.wounds, wounds_, links, [&] { return links; });
    step.forks_on_wound = true;
    return step;
  }

  /// `ways` comes with those of the chances, and is repeated for each amount that can be bled or
  /// healed.
  std::vector<ExtraDie> list_dice(std::span<const TossedDie> tossed, std::vector<Tossed>& ways) {
    std::vector<ExtraDie> dice;
    for (const TossedDie& die : tossed) {
      const std::size_t bit = std::min<std::size_t>(dice.size(), most_chances);
      is_too_large_ = is_too_large_ || (die.at_most >= 0 && bit == most_chances);
      dice.push_back({narrow(die.sides), narrow(die.at_most), narrow(1 << bit)});
    }
    for (const auto& [kind, total] : {std::pair(EffectKind::bleeds, &Tossed::bled),
                                      std::pair(EffectKind::heals, &Tossed::healed)}) {
      const std::size_t stride = ways.size();
      for (std::size_t die = 0; die < tossed.size() && !is_too_large_; ++die) {
        if (tossed[die].at_most >= 0 || tossed[die].effect->kind != kind) continue;
        dice[die].stride = narrow(stride);
        for (Tossed& way : ways) ++(way.*total);
        for (std::size_t more = stride * static_cast<std::size_t>(tossed[die].sides - 1); more > 0;
             --more) {
          Tossed next = ways[ways.size() - stride];
          ++(next.*total);
          ways.push_back(std::move(next));
        }
        is_too_large_ = ways.size() > std::size_t{1} << most_chances;
      }
    }
    dice.emplace_back();
    return dice;
  }

  void add_extra_dice(const TurnState& turn, int round, Step& step) {
    const DamageDice damage = damage_dice(duel_.units[turn.striker()], turn.due, counted_);
    const std::ptrdiff_t chances = std::ranges::count_if(counted_, is_chancy);
    is_too_large_ = is_too_large_ || chances > most_chances;
    std::vector<ExtraDie> dice;
    damage.for_each([&](int sides) { dice.push_back({narrow(sides)}); });
    if (is_too_large_ || (dice.empty() && chances == 0)) return;
    int ways = 1;
    for (const CodedEffect* effect : counted_) {
      if (is_chancy(effect))
        dice.push_back({narrow(effect->chance.sides), narrow(effect->chance.faces),
                        narrow(std::exchange(ways, 2 * ways))});
    }
    dice.emplace_back();

    if (chart_.dice.empty()) chart_.dice.emplace_back();
    step.first_die = place_in(chart_.dice, dice_, dice, [&] { return dice; });
    const DamageTerms terms = damage_terms(situation_in(duel_, turn, counted_));
    step.first_damage = place_in(
        chart_.damages, damages_, std::tuple(terms, damage.lowest(), damage.highest()), [&] {
          std::vector<Damage> rows;
          for (int rolled = damage.lowest(), last = damage.highest(); rolled <= last; ++rolled)
            rows.push_back(damage_table(duel_.damage, terms, rolled));
          return rows;
        });
    std::vector<Link> links = links_after_wound(turn, round, step.after_wound, ways);
    step.first_wound = place_in(chart_.wounds, wounds_, links, [&] { return links; });
    step.forks_on_wound = step.forks_on_wound || ways > 1;
  }

  /// By the chances that fail, which are the bits of a link's place.
  std::vector<Link> links_after_wound(const TurnState& turn, int round, Link if_none_fails,
                                      int ways) {
    std::vector<Link> links{if_none_fails};
    const EffectList all = counted_;
    for (int failing = 1; failing < ways; ++failing) {
      int bit = 1;
      roll_chances(counted_, [&](const CodedEffect& effect) {
        return (failing & std::exchange(bit, 2 * bit)) != 0 ? effect.chance.sides : 1;
      });
      links.push_back(follow(turn, round, Result::wound));
      counted_ = all;
    }
    return links;
  }

  /// Where the items for that key begin in the list. Steps with one key share them.
  template <class Item, class Key>
  std::int16_t place_in(std::vector<Item>& list, std::map<Key, std::int16_t>& places,
                        const Key& key, auto make_items) {
    const auto [place, is_new] = places.try_emplace(key, narrow(list.size()));
    if (is_new) std::ranges::copy(make_items(), std::back_inserter(list));
    is_too_large_ = is_too_large_ || list.size() > most_numbers;
    return place->second;
  }

  Tick tick_at(const TurnState& turn, int round) {
    const Side side = turn.ticked();
    const bool breaks = how_many(counted_, EffectKind::checks_morale) > 0;
    // Pursuit comes after the healing, so it lowers that and its ceiling.
    const int pursuit = breaks ? pursuit_of(duel_, turn, side) : 0;
    return {side == Side::a, health_from(counted_, EffectKind::bleeds, turn.tossed.bled),
            narrow(health_from(counted_, EffectKind::heals, turn.tossed.healed) - pursuit),
            narrow(duel_.units[side].health - pursuit),
            breaks ? Link{narrow(~static_cast<int>(win_for(enemy_of(side))))}
                   : follow(turn, round, Result::miss)};
  }

  void visit(std::size_t index) {
    const TurnState& turn = *found_[index].turn;
    const int round = found_[index].round;
    const auto add_versions = [&](auto& list, auto make) {
      const std::size_t first = list.size();
      const Healths<std::int16_t> stride = chart_.versions.stride;
      for (int version = 0; version <= stride.a + stride.b; ++version) {
        is_diminished_ = {{(version & stride.a) != 0, (version & stride.b) != 0}};
        count_due(duel_, turn, is_diminished_, counted_);
        list.push_back(std::invoke(make, this, turn, round));
      }
      const auto versions = std::span(list).subspan(first);
      if (std::ranges::count(versions, versions.front()) == std::ssize(versions))
        list.resize(first + 1);
      found_[index].first = first;
      found_[index].versions = list.size() - first;
    };
    if (turn.is_at_tick()) {
      add_versions(ticks_, &FlowchartMaker::tick_at);
    } else {
      add_versions(steps_, &FlowchartMaker::step_at);
    }
  }

  // Steps come before ticks, and those with versions in the middle, so a number's range tells its
  // kind.
  void number_all() {
    const auto add = [&](auto& list, const auto& visited, bool ticks, bool with_versions) {
      for (Found& found : found_) {
        if (found.turn->is_at_tick() != ticks || (found.versions > 1) != with_versions) continue;
        found.number = narrow(chart_.beats.size());
        const auto versions = std::span(visited).subspan(found.first, found.versions);
        list.insert(list.end(), versions.begin(), versions.end());
        chart_.beats.insert(chart_.beats.end(), found.versions, beat_of(*found.turn));
      }
      return narrow(chart_.beats.size());
    };
    chart_.beats.reserve(steps_.size() + ticks_.size());
    chart_.steps.reserve(steps_.size());
    chart_.versions.first = add(chart_.steps, steps_, false, false);
    chart_.first_tick = add(chart_.steps, steps_, false, true);
    chart_.versions.end = add(chart_.ticks, ticks_, true, true);
    add(chart_.ticks, ticks_, true, false);

    renumber(chart_.start, std::numeric_limits<int>::max());
    auto beat = chart_.beats.begin();
    for (Step& step : chart_.steps) {
      for (Link* link : {&step.after_miss, &step.after_harmless_hit, &step.after_wound})
        renumber(*link, *beat);
      ++beat;
    }
    for (Tick& tick : chart_.ticks) renumber(tick.after, *beat++);
    for (Link& link : chart_.wounds) renumber(link, -1);
  }

  void renumber(Link& link, int from_beat) const {
    if (link == never() || link.step < 0) return;
    link.step = found_[static_cast<std::size_t>(link.step)].number;
    SANDTABLE_ASSERT(link.rounds > 0 ||
                     chart_.beats[static_cast<std::size_t>(link.step)] > from_beat);
  }

  using Due = std::pair<int, std::size_t>;  // A round, and an index.

  const Duel& duel_;
  Flowchart chart_;
  std::map<TurnState, std::size_t> indexes_;
  std::vector<Found> found_;
  std::priority_queue<Due, std::vector<Due>, std::greater<>> queue_;
  std::vector<Step> steps_;
  std::vector<Tick> ticks_;
  std::map<std::vector<ExtraDie>, std::int16_t> dice_;
  std::map<std::tuple<DamageTerms, int, int>, std::int16_t> damages_;
  std::map<std::vector<Link>, std::int16_t> wounds_;
  bool is_too_large_ = false;
  BySide<bool> is_diminished_{};  // In the version in hand, as is the next.
  EffectList counted_;
};

}  // namespace

bool Flowchart::forks() const {
  return !versions.empty() || std::ranges::any_of(steps, [](const Step& step) {
    return step.forks_on_hit || step.forks_on_wound;
  });
}

bool Flowchart::stays_in_step(int number) const {
  const Step& first = steps[static_cast<std::size_t>(number)];
  const auto goes_on_alike = [&](const Step& step) {
    return !step.forks_on_hit && !step.forks_on_wound && step.first_damage != no_damage &&
           step.after_miss == first.after_miss && step.a_strikes == first.a_strikes;
  };
  const auto is_plain = [](const Step& step) { return step.blow.rare_parts == RareParts{}; };
  if (!versions.has(number))
    return goes_on_alike(first) && (first.first_die == 0 || is_plain(first));
  return std::all_of(&first, &first + versions.stride.a + versions.stride.b + 1,
                     [&](const Step& step) {
                       return goes_on_alike(step) && step.first_die == 0 && is_plain(step);
                     });
}

bool may_fork(const Duel& duel) {
  const auto& [a, b] = duel.units.values;
  return !duel.effects.empty() || a.has_dice() || b.has_dice() || wheels_away(a, b) ||
         wheels_away(b, a);
}

std::optional<Flowcharts> flowchart_of(const Duel& duel) {
  Flowcharts charts{duel.first};
  for (const Side leader : leaders_of(duel.first)) {
    std::optional<Flowchart> chart = FlowchartMaker(duel).chart(leader);
    if (!chart) return std::nullopt;
    charts.by_leader[leader] = std::move(*chart);
  }
  return charts;
}

}  // namespace sandtable::detail::d20
