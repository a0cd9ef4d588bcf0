#pragma once

#include <algorithm>
#include <functional>
#include <limits>
#include <optional>
#include <tuple>

#include "campaign/battle_cache.hpp"
#include "campaign/career.hpp"
#include "campaign/quartermaster.hpp"
#include "sandtable/experiments/campaign.hpp"

namespace sandtable::detail::campaign {

/// One unit of the force.
struct Member {
  std::size_t kind;  ///< The study's unit that it was made as.
  int number;        ///< From 1, among those.
  int formed_in;     ///< 0 if it was there at the start.
  const Unit* unit;  ///< As it is now. Null once it is gone.
  Career career;
  int health;
  Gold debt = 0;
  /// What its gear may yet fetch, if it has a `cost` of its own, which may be below list price.
  std::optional<Gold> most_refund{};
  bool lacks_equipment = false;  ///< It has lost it, and could not yet pay for more.

  /// It keeps its share of full health, rounded up.
  void become(const Unit* changed) {
    health = (health * changed->health + unit->health - 1) / unit->health;
    unit = changed;
  }

  [[nodiscard]] Deal within_worth(Deal deal) const {
    deal.refunded = std::min(deal.refunded, most_refund.value_or(deal.refunded));
    return deal;
  }
};

/// Where a campaign stands.
struct CampaignState {
  int cycle = 0;
  Gold treasury = 0;
  Gold spent = 0;
  int victories = 0;
  int battles = 0;
  std::int64_t entries = 0;   ///< Of its ledger, whether or not that is kept.
  bool is_broke = false;      ///< Some upkeep has gone unpaid.
  std::vector<Member> force;  ///< The oldest first.
};

struct Observer {
  std::function<void(const CampaignState&)> on_cycle_end;
  std::function<void(std::size_t event, Hindrance)> on_skip;
  std::function<void(LedgerEntry)> on_entry;
  std::int64_t most_entries = std::numeric_limits<std::int64_t>::max();
};

/// A campaign has passed its observer's `most_entries`.
struct LedgerTooLong : std::exception {};

/// Plays campaigns from their first cycle to their last, one after another on one thread.
class Season {
 public:
  explicit Season(const Study& study);

  /// The result holds until the next call.
  const CampaignState& play(const CampaignPlan& plan, std::uint64_t trial,
                            const Observer& observer);

 private:
  /// An enemy of a plan's battles.
  struct Foe {
    Stream dice;
    std::int64_t last_met = 0;  ///< In `cycles_played_`.
    int times_met = 0;          ///< In that cycle.
  };

  void begin(const CampaignPlan& plan);
  void play_cycle();
  void choose_for(const CampaignEvent& event);
  const Foe& meet(const CampaignEvent& battle);
  void carry_out(const CampaignEvent& event);
  void form(const CampaignEvent& event);
  void enlist(std::size_t kind);
  void refit(Member& member, const CampaignEvent& event);
  void advance(Member& member, const CampaignEvent& event);
  void disband(Member& member, std::string_view note);
  void fight(const CampaignEvent& event, const Foe& foe);
  void return_from(const BattleEnding& battle, const UnitEnding& ending, Member& member,
                   std::string_view enemy);
  void re_equip(Member& member);
  /// As it goes into battle.
  const Unit* fielded(const Member& member);
  void pay_upkeep();
  void recover(Portion rate);

  /// The member as `build` and its career make it, or null if that is illegal.
  const Unit* rebuilt(const Member& member, const Build& build);
  /// Gives the member its career's rank, unless that is past a limit.
  void take_rank(Member& member);
  [[nodiscard]] bool can_afford(Deal deal) const {
    return deal.paid <= state_.treasury + deal.refunded;
  }
  /// Counts an entry of the ledger. True if somebody wants it written out.
  bool counts_entry();
  [[nodiscard]] LedgerEntry entry_for(const Member* member, std::string_view action, Deal deal,
                                      std::string_view note) const;
  void book(const Member* member, std::string_view action, Deal deal, std::string_view note = "");
  void skip(const CampaignEvent& event, const Member* member, Hindrance reason);
  void lose(Member& member);
  void strike_off_the_gone();
  [[nodiscard]] std::size_t number_of(const CampaignEvent& event) const {
    return static_cast<std::size_t>(&event - plan_->events.data());
  }

  const Study& study_;
  Ranks ranks_;
  Quartermaster quartermaster_;
  BattleCache battles_;
  using Makeup =
      std::tuple<std::size_t, std::size_t, std::string, std::string, std::string, int, int, bool>;
  std::map<Makeup, std::optional<Unit>> built_;
  std::map<std::string_view, Foe> foes_;                     // By name.
  std::map<const CampaignPlan*, std::vector<Foe*>> met_in_;  // By event.

  const CampaignPlan* plan_ = nullptr;
  std::span<Foe* const> foe_by_event_;
  const Observer* observer_ = nullptr;
  std::uint64_t trial_ = 0;
  std::int64_t cycles_played_ = 0;  // In all trials.
  CampaignState state_;
  std::vector<int> formed_;  // Of each of the study's units, as are the next two.
  std::vector<int> serving_;
  std::vector<std::uint8_t> is_named_;  // By the event at hand.
  bool has_losses_ = false;             // Some of the force are gone, and not yet struck off.
  std::vector<Member*> chosen_;
  std::vector<const Unit*> fielded_;
  std::vector<int> healths_;  // Of those fielded.
};

}  // namespace sandtable::detail::campaign
