#include <algorithm>

#include "base/contains.hpp"
#include "game/matches.hpp"

namespace sandtable::detail {
namespace {

class LineMatch final : public Match {
 public:
  explicit LineMatch(const line::Setup& setup)
      : setup_(setup),
        ids_(setup.unit_params.size()),
        line_(setup, [this] { return d6_faces<int>(dice_.draw(d6_outcomes)); }) {
    for (line::Id id = 0; id < ids_.size(); ++id) {
      ids_[setup.unit_params[id].listed] = id;
      typical_strength_ +=
          static_cast<double>(setup.unit_params[id].full) / static_cast<double>(ids_.size());
    }
  }

  std::string foul_in(const Choice& choice) override {
    if (now().outcome) return "the battle is over";
    if (choice.verb == Verb::fight)
      return now().choosers.empty() ? "" : "some units have yet to choose their enemies";
    if (!choice.unit || !choice.target || choice.to || choice.verb == Verb::use)
      return R"(a 3d6 line has no tiles: its units "attack" or "shoot" an enemy, and "fight" plays the round)";
    const line::Id id = id_of(*choice.unit);
    if (choice.verb != verb_of(id))
      return choice.verb == Verb::shoot ? "it does not shoot" : "a shooter seeks no melee";
    if (!contains(now().choosers, *choice.unit)) return why_it_waits(id);
    load();
    if (contains(line_.enemies_open_to(id), id_of(*choice.target))) return "";
    const line::UnitState& enemy = line_.state().units[id_of(*choice.target)];
    if (setup_.unit_params[id_of(*choice.target)].side == now().to_act || !enemy.stands() ||
        is_awaited(id_of(*choice.target)))
      return "that is no enemy on the field";
    return enemy.open_angle() ? "while some of the enemy's line are free, it must face one of those"
                              : "that enemy has no side free";
  }

  Moment after(const Choice& choice, const Caller& caller, AnyBattleLog* log) override {
    load();
    Moment next{now().battle};
    if (choice.verb == Verb::begin) {
      next.outcome = line_.begin();
    } else if (choice.verb == Verb::fight) {
      next.outcome = line_.fight_round(
          &caller,
          log != nullptr ? &log->emplace<line::BattleLog>(line::BattleLog{&setup_}) : nullptr);
    } else {
      take(choice);
    }
    next.state = line_.state();
    next.round = line_.state().rounds_fought + (next.outcome ? 0 : 1);
    for (const line::Id id : next.outcome ? std::vector<line::Id>() : line_.choosers()) {
      next.choosers.push_back(listed(id));
      next.to_act = setup_.unit_params[id].side;
    }
    return next;
  }

  std::vector<Choice> legal_choices(int unit) override {
    std::vector<Choice> choices;
    if (!contains(now().choosers, unit)) return choices;
    load();
    for (const line::Id enemy : line_.enemies_open_to(id_of(unit)))
      choices.push_back(choice_of({id_of(unit), enemy}));
    return choices;
  }

  Choice own_choice() override {
    load();
    return now().choosers.empty() ? Choice{Verb::fight} : choice_of(line_.own_pick());
  }

  std::vector<Proposal> candidates(int unit, Breadth breadth) override {
    constexpr std::size_t most_likely = 6;
    std::vector<Proposal> all;
    for (Choice& choice : legal_choices(unit)) {
      if (breadth != Breadth::likely || all.size() < most_likely)
        all.push_back({std::move(choice)});
    }
    return all;
  }

  PlayedOut play_out(const Choice* first, std::uint64_t seed, bool /*to_the_end*/) override {
    start(first, seed);
    const BattleEnding& ending = line_.play_on();
    const double lead =
        (ending.left[now().to_act] - ending.left[enemy_of(now().to_act)]) / typical_strength_;
    return {.lead = lead, .early_actions = 1, .outcome = ending.outcome, .actions = 1};
  }

  std::vector<Plight> try_out(const Choice& choice, int trial) override {
    start(&choice, static_cast<std::uint64_t>(trial));
    line_.fight_round();
    return plights_in(line_.state(), setup_);
  }

  std::vector<int> threats_to(int /*unit*/, std::optional<Tile> /*there*/) override { return {}; }

 private:
  [[nodiscard]] line::Id id_of(int unit) const { return ids_[static_cast<std::size_t>(unit)]; }
  [[nodiscard]] int listed(line::Id id) const {
    return static_cast<int>(setup_.unit_params[id].listed);
  }
  [[nodiscard]] Verb verb_of(line::Id id) const {
    return is_shooter(setup_.unit_params[id].stats.type) ? Verb::shoot : Verb::attack;
  }
  [[nodiscard]] const line::LineState& state() const {
    return std::get<line::LineState>(now().state);
  }
  [[nodiscard]] bool is_awaited(line::Id id) const {
    return contains(state().awaited[setup_.unit_params[id].side], id);
  }

  [[nodiscard]] Choice choice_of(line::BattleLine::Pick pick) const {
    return {.verb = verb_of(pick.unit), .unit = listed(pick.unit), .target = listed(pick.enemy)};
  }

  [[nodiscard]] std::string why_it_waits(line::Id id) const {
    const line::UnitState& unit = state().units[id];
    if (!unit.stands() || is_awaited(id)) return "it is not on the field";
    if (unit.foe != line::nobody)
      return "it is in a melee, and stays there until one of the two is destroyed";
    if (unit.aim != line::nobody) return "it has chosen its target for this round";
    return now().choosers.empty() ? "it has no enemy to go for in this round"
                                  : "it is another unit's turn to choose";
  }

  void load() { line_.load(state()); }

  void take(const Choice& choice) {
    if (choice.unit && choice.target) line_.choose({id_of(*choice.unit), id_of(*choice.target)});
  }

  void start(const Choice* first, std::uint64_t seed) {
    load();
    dice_ = {Stream{seed, 0}, 0};
    if (first != nullptr) take(*first);
  }

  const line::Setup& setup_;
  std::vector<line::Id> ids_;  // By a unit's place in the lists.
  double typical_strength_ = 0;
  TrialDice<ScalarLanes> dice_;
  line::BattleLine line_;
};

}  // namespace

std::unique_ptr<Match> match_of(const line::Setup& setup) {
  return std::make_unique<LineMatch>(setup);
}

std::vector<Plight> plights_in(const line::LineState& state, const line::Setup& setup) {
  std::vector<Plight> plights(state.units.size());
  for (line::Id id = 0; id < state.units.size(); ++id) {
    const line::UnitState& unit = state.units[id];
    const line::Setup::UnitParams& params = setup.unit_params[id];
    Plight& its = plights[params.listed] = {unit.strength, unit.stands(),
                                            contains(state.awaited[params.side], id)};
    if (unit.aim != line::nobody) its.aim = static_cast<int>(setup.unit_params[unit.aim].listed);
  }
  return plights;
}

}  // namespace sandtable::detail
