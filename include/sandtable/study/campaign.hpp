#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sandtable/rules/terms.hpp"
#include "sandtable/rules/unit.hpp"
#include "sandtable/study/army.hpp"

namespace sandtable {

/// The gear that a refit changes. A new type of weapon or armor comes at tier 1 unless a tier is
/// given.
struct Refit {
  std::optional<std::string> melee;
  std::optional<std::string> ranged;
  std::optional<std::string> armor;
  std::optional<int> weapon_tier;
  std::optional<int> armor_tier;
  bool store = false;  ///< Keep the old gear for another unit, rather than sell it.
};

/// Whom a campaign's force meets, and where. The force is side a.
struct Encounter {
  Army enemy;                ///< Always as the study describes it. Its name picks the dice.
  bool is_one_unit = false;  ///< One unit against such an enemy is a duel.
  Terms terms;
  Field field;
  Doctrine doctrine = Doctrine::combined;
  Retreat retreat;
};

struct CampaignEvent {
  Action action = Action::form;
  int cycle = 1;
  std::optional<int> every;  ///< It comes again after so many cycles,
  std::optional<int> until;  ///< up to this one.
  /// Indexes into the study's units. It befalls all of the force that were made as these. A battle
  /// with none takes the whole force.
  std::vector<std::size_t> units;

  std::optional<int>
      count;  ///< How many to form, or else 1. Of other actions: only so many, the oldest first.
  std::optional<int> up_to;  ///< form: as many as bring their number to this.
  Refit refit;
  Training training = Training::advanced;  ///< train.
  std::optional<std::string> veterancy;    ///< promote: the next, if empty.
  Gold cost = 0;                           ///< train and promote: for each unit.
  Encounter encounter;                     ///< battle.

  int line = 0;  ///< Where it was written.

  [[nodiscard]] bool falls_in(int now) const {
    return every ? now >= cycle && now <= until.value_or(now) && (now - cycle) % *every == 0
                 : now == cycle;
  }
};

/// One way to run a force.
struct CampaignPlan {
  std::string name = "campaign";
  Gold treasury = 0;
  Gold income = 0;
  PayOrder pay_order = PayOrder::oldest;
  std::vector<std::size_t> force;  ///< Indexes into the study's units, once for each copy.
  std::vector<CampaignEvent> events;
  /// The health that a unit regains at the end of each cycle. If empty, it leaves every battle
  /// whole.
  std::optional<Portion> recovery;
  bool deploys_as_listed = false;  ///< Its oldest units deploy first, and not its strongest.
};

struct Campaign {
  int cycles = 10;
  std::vector<CampaignPlan> plans;  ///< Empty if the study has no campaign.
};

}  // namespace sandtable
