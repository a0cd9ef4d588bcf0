#include "campaign/season.hpp"

#include <algorithm>
#include <utility>

#include "base/limits.hpp"
#include "rules/muster.hpp"
#include "rules/parts.hpp"

namespace sandtable::detail::campaign {
namespace {

Gold owed_by(const Member& member) { return member.debt + member.unit->upkeep; }

/// The lowest is paid first, and of equals the oldest.
Gold place_in(PayOrder order, const Member& member, std::ptrdiff_t seniority) {
  switch (order) {
    case PayOrder::newest:
      return -seniority;
    case PayOrder::dearest:
      return -member.unit->cost;
    case PayOrder::least_owed:
      return owed_by(member);
    case PayOrder::most_owed:
      return -owed_by(member);
    case PayOrder::oldest:
      break;
  }
  return 0;
}

}  // namespace

Season::Season(const Study& study)
    : study_(study),
      ranks_(study.rules.d20),
      quartermaster_(study.rules.d20),
      battles_(study),
      is_named_(study.units.size()) {}

const CampaignState& Season::play(const CampaignPlan& plan, std::uint64_t trial,
                                  const Observer& observer) {
  observer_ = &observer;
  trial_ = trial;
  begin(plan);
  while (state_.cycle < study_.campaign.cycles) {
    play_cycle();
    if (observer.on_cycle_end) observer.on_cycle_end(state_);
  }
  return state_;
}

void Season::begin(const CampaignPlan& plan) {
  plan_ = &plan;
  std::vector<Foe*>& foes = met_in_[&plan];
  for (const CampaignEvent& event : std::span(plan.events).subspan(foes.size())) {
    const std::string& name = event.encounter.enemy.name;
    // Plans share their dice: these follow from the enemy and the cycle, and not from the event.
    const Foe foe{stream_of(static_cast<std::uint64_t>(study_.seed), "campaign", name)};
    foes.push_back(&foes_.try_emplace(name, foe).first->second);
  }
  foe_by_event_ = foes;

  state_ = {.treasury = plan.treasury, .force = std::move(state_.force)};
  state_.force.clear();
  formed_.assign(study_.units.size(), 0);
  serving_.assign(study_.units.size(), 0);
  quartermaster_.empty_store();
  for (const std::size_t kind : plan.force) enlist(kind);
}

void Season::play_cycle() {
  ++state_.cycle;
  ++cycles_played_;
  state_.treasury += plan_->income;
  if (plan_->income > 0 && counts_entry()) {
    LedgerEntry entry = entry_for(nullptr, "income", {}, "");
    entry.income = plan_->income;
    observer_->on_entry(std::move(entry));
  }
  for (const CampaignEvent& event : plan_->events) {
    if (event.falls_in(state_.cycle)) carry_out(event);
  }
  pay_upkeep();
  if (plan_->recovery) recover(*plan_->recovery);
}

void Season::choose_for(const CampaignEvent& event) {
  chosen_.clear();
  for (const std::size_t kind : event.units) is_named_[kind] = 1;
  for (Member& member : state_.force) {
    if (std::ssize(chosen_) == event.count) break;
    if (event.units.empty() || is_named_[member.kind] != 0) chosen_.push_back(&member);
  }
  for (const std::size_t kind : event.units) is_named_[kind] = 0;
}

const Season::Foe& Season::meet(const CampaignEvent& battle) {
  Foe& foe = *foe_by_event_[number_of(battle)];
  foe.times_met =
      std::exchange(foe.last_met, cycles_played_) == cycles_played_ ? foe.times_met + 1 : 1;
  return foe;
}

void Season::carry_out(const CampaignEvent& event) {
  if (event.action == Action::form) return form(event);
  choose_for(event);
  const Foe* const foe = event.action == Action::battle ? &meet(event) : nullptr;
  if (chosen_.empty()) return skip(event, nullptr, Hindrance::no_unit);

  if (foe != nullptr) {
    fight(event, *foe);
  } else {
    for (Member* const member : chosen_) {
      if (event.action == Action::train || event.action == Action::promote) {
        advance(*member, event);
      } else if (member->debt > 0) {
        skip(event, member, Hindrance::in_debt);
      } else if (event.action == Action::refit) {
        refit(*member, event);
      } else {
        disband(*member, "");
      }
    }
  }
  strike_off_the_gone();
}

void Season::form(const CampaignEvent& event) {
  for (const std::size_t kind : event.units) {
    const int wanted = event.up_to ? *event.up_to - serving_[kind] : event.count.value_or(1);
    for (int i = 0; i < wanted; ++i) {
      const Deal deal = quartermaster_.quote_forming(study_.units[kind]);
      if (!can_afford(deal) || std::ssize(state_.force) >= limits::army) {
        skip(event, nullptr, can_afford(deal) ? Hindrance::no_room : Hindrance::no_gold);
        continue;
      }
      quartermaster_.accept();
      enlist(kind);
      book(&state_.force.back(), name_of(Action::form), deal);
    }
  }
}

void Season::enlist(std::size_t kind) {
  const Unit& unit = study_.units[kind];
  ++serving_[kind];
  state_.force.push_back({kind,
                          ++formed_[kind],
                          state_.cycle,
                          &unit,
                          {ranks_, ranks_.of(unit.build.veterancy)},
                          unit.health_left()});
  if (unit.build.given.cost) state_.force.back().most_refund = quartermaster_.resale_of(unit.cost);
}

void Season::refit(Member& member, const CampaignEvent& event) {
  const Unit* const before = member.unit;
  const Unit* const after = rebuilt(member, refitted(before->build, event.refit));
  if (after == nullptr) return skip(event, &member, Hindrance::illegal);
  if (after->build == before->build) return skip(event, &member, Hindrance::no_change);
  const Deal deal = member.within_worth(
      quartermaster_.quote_refit(before->build, after->build, event.refit.store));
  if (!can_afford(deal)) return skip(event, &member, Hindrance::no_gold);
  quartermaster_.accept();
  if (member.most_refund)
    *member.most_refund += quartermaster_.resale_of(deal.paid) - deal.refunded;
  member.become(after);
  member.career.refit(before->build, after->build);
  take_rank(member);
  book(&member, name_of(Action::refit), deal);
}

void Season::advance(Member& member, const CampaignEvent& event) {
  const std::size_t rank = event.veterancy ? ranks_.of(*event.veterancy) : member.career.rank() + 1;
  const bool is_decree = event.action == Action::promote;
  if (is_decree ? rank <= member.career.rank() || rank >= ranks_.size()
                : member.career.has_had(event.training))
    return skip(event, &member, Hindrance::no_change);
  if (!can_afford({event.cost})) return skip(event, &member, Hindrance::no_gold);
  is_decree ? member.career.decree(rank) : member.career.train(event.training);
  take_rank(member);
  book(&member, name_of(event.action), {event.cost}, is_decree ? "" : name_of(event.training));
}

void Season::disband(Member& member, std::string_view note) {
  const Deal deal = member.debt > 0
                        ? Deal{}
                        : member.within_worth(quartermaster_.quote_disbanding(member.unit->build));
  member.debt = 0;
  book(&member, name_of(Action::disband), deal, note);
  lose(member);
}

void Season::fight(const CampaignEvent& event, const Foe& foe) {
  // In one order, forces that are alike share a battle's setup.
  if (!plan_->deploys_as_listed && chosen_.size() > 1) {
    std::ranges::sort(chosen_, {}, [](const Member* member) {
      return std::tuple(member->kind, member->career.rank(), member->number);
    });
  }
  fielded_.clear();
  healths_.clear();
  for (Member* const member : chosen_) {
    re_equip(*member);
    fielded_.push_back(fielded(*member));
    healths_.push_back(member->health);
  }

  const int occasion = foe.times_met * limits::cycles + state_.cycle;
  const Stream stream = substream(foe.dice, static_cast<std::uint64_t>(occasion));
  const BattleEnding* const battle =
      battles_.fight(event.encounter, plan_->deploys_as_listed, fielded_, healths_, stream, trial_);
  if (battle == nullptr) return skip(event, nullptr, Hindrance::no_room);
  ++state_.battles;
  state_.victories += battle->outcome == Outcome::a_win ? 1 : 0;
  for (std::size_t i = 0; i < chosen_.size(); ++i)
    return_from(*battle, battle->units[i], *chosen_[i], event.encounter.enemy.name);
}

void Season::return_from(const BattleEnding& battle, const UnitEnding& ending, Member& member,
                         std::string_view enemy) {
  const CampaignRules& rules = study_.rules.d20.campaign;
  const bool is_lost = ending.fate == Fate::shattered || ending.fate == Fate::destroyed;
  member.health = plan_->recovery || is_lost ? ending.left : member.unit->health;
  if (ending.saw_combat && !is_lost) {
    const std::size_t rank = member.career.rank();
    member.career.gain(battle.outcome == Outcome::a_win ? rules.victory : rules.other_battle);
    if (member.career.rank() != rank) take_rank(member);
  }
  if (counts_entry()) {
    constexpr ByEnum<Outcome, const char*> results{
        {"victory over ", "defeat by ", "draw with ", "stalemate with "}};
    observer_->on_entry(entry_for(&member, name_of(Action::battle), {},
                                  results[battle.outcome] + std::string(enemy)));
  }
  if (is_lost) {
    member.debt = 0;
    book(&member, "lost", {}, name_of(ending.fate));
    lose(member);
  } else if (member.career.is_conscript()) {
    disband(member, "conscripts go home");
  } else if (ending.equipment_lost == 1) {
    member.lacks_equipment = true;
    re_equip(member);
  }
}

void Season::re_equip(Member& member) {
  if (!member.lacks_equipment) return;
  const std::string& name = *equipment_of(member.unit->build);
  const Deal deal{study_.rules.d20.equipment.at(name).cost};
  if (!can_afford(deal))
    return book(&member, "skipped", {}, "re_equip: " + std::string(name_of(Hindrance::no_gold)));
  member.lacks_equipment = false;
  book(&member, "re_equip", deal, name);
}

const Unit* Season::fielded(const Member& member) {
  if (!member.lacks_equipment) return member.unit;
  Build bare = member.unit->build;
  bare.mans.reset();
  bare.carries.reset();
  return rebuilt(member, bare);
}

void Season::pay_upkeep() {
  chosen_.clear();
  Gold owed = 0;
  for (Member& member : state_.force) {
    if (member.formed_in == state_.cycle || owed_by(member) == 0) continue;
    chosen_.push_back(&member);
    owed += owed_by(member);
  }
  if (owed > state_.treasury) {
    state_.is_broke = true;
    std::ranges::sort(chosen_, {}, [&](const Member* member) {
      return std::pair(place_in(plan_->pay_order, *member, member - state_.force.data()), member);
    });
  }
  for (Member* const member : chosen_) {
    const Gold paid = std::min(owed_by(*member), state_.treasury);
    const Gold unpaid = owed_by(*member) - paid;
    member->debt = unpaid > 0 ? (study_.rules.d20.campaign.debt_multiple * unpaid).ceil() : 0;
    book(member, "upkeep", {paid});
    if (member->debt > member->unit->cost) disband(*member, "its debt has passed its cost");
  }
  strike_off_the_gone();
}

void Season::recover(Portion rate) {
  for (Member& member : state_.force) {
    const int full = member.unit->health;
    if (member.health == full || rate.amount == 0) continue;
    const Decimal regained = rate.is_percent ? rate.amount * full / 100 : rate.amount;
    member.health = std::min(full, member.health + static_cast<int>(regained.ceil()));
    book(&member, "recover", {});
  }
}

const Unit* Season::rebuilt(const Member& member, const Build& build) {
  const auto [place, is_new] = built_.try_emplace(
      {member.kind, member.career.rank(), build.melee.value_or(""), build.ranged.value_or(""),
       build.armor, build.weapon_tier, build.armor_tier, equipment_of(build).has_value()});
  if (is_new) {
    Build ranked = build;
    ranked.health_left = ranked.strength_left =
        std::nullopt;  // The member keeps count of its wounds.
    ranked.veterancy = ranks_.name(member.career.rank());
    Mustered mustered = muster(study_.rules, study_.units[member.kind].name, ranked);
    if (mustered.broken.empty()) place->second = std::move(mustered.unit);
  }
  return place->second ? &*place->second : nullptr;
}

void Season::take_rank(Member& member) {
  if (const Unit* const unit = rebuilt(member, member.unit->build)) {
    member.become(unit);
  } else {
    member.career.decree(ranks_.of(member.unit->build.veterancy));
  }
}

bool Season::counts_entry() {
  if (++state_.entries > observer_->most_entries) throw LedgerTooLong();
  return observer_->on_entry != nullptr;
}

LedgerEntry Season::entry_for(const Member* member, std::string_view action, Deal deal,
                              std::string_view note) const {
  LedgerEntry entry{.cycle = state_.cycle,
                    .action = std::string(action),
                    .paid = deal.paid,
                    .refunded = deal.refunded,
                    .treasury = state_.treasury,
                    .note = std::string(deal.draws_on_store ? "with gear from the store" : note)};
  if (member == nullptr) return entry;
  entry.unit =
      member->unit->name + (member->number > 1 ? ' ' + std::to_string(member->number) : "");
  entry.debt = member->debt;
  entry.health = member->health;
  entry.veterancy = member->unit->build.veterancy;
  return entry;
}

void Season::book(const Member* member, std::string_view action, Deal deal, std::string_view note) {
  state_.treasury += deal.refunded - deal.paid;
  state_.spent += deal.paid - deal.refunded;
  if (counts_entry()) [[unlikely]]
    observer_->on_entry(entry_for(member, action, deal, note));
}

void Season::skip(const CampaignEvent& event, const Member* member, Hindrance reason) {
  if (observer_->on_skip) observer_->on_skip(number_of(event), reason);
  if (!counts_entry()) return;
  LedgerEntry entry =
      entry_for(member, "skipped", {},
                std::string(name_of(event.action)) + ": " + std::string(name_of(reason)));
  if (member == nullptr && event.units.size() == 1)
    entry.unit = study_.units[event.units.front()].name;
  observer_->on_entry(std::move(entry));
}

void Season::lose(Member& member) {
  --serving_[member.kind];
  member.unit = nullptr;
  has_losses_ = true;
}

void Season::strike_off_the_gone() {
  if (std::exchange(has_losses_, false))
    std::erase_if(state_.force, [](const Member& member) { return member.unit == nullptr; });
}

}  // namespace sandtable::detail::campaign
