#include "study/read/read_campaign.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/contains.hpp"
#include "base/text.hpp"
#include "battle/force.hpp"
#include "campaign/quartermaster.hpp"
#include "rules/muster.hpp"
#include "study/read/read_armies.hpp"
#include "study/schema/study_schema.hpp"

namespace sandtable::detail {
namespace {

constexpr Range cycle_range{1, limits::cycles};

class CampaignReader {
 public:
  CampaignReader(const Study& study, bool has_sound_units)
      : study_(study), rules_(study.rules.d20), has_sound_units_(has_sound_units) {}

  Campaign read(Reader& field) {
    field.number("cycles", campaign_.cycles, cycle_range);
    CampaignPlan common;
    read_plan(field, common);
    const Node* plans = field.node().find("plans");
    if (plans != nullptr && std::ssize(plans->children) > limits::plans) {
      field.complain(*field.take("plans"),
                     fmt::format("there are more than the limit of {}", limits::plans));
      return {};
    }
    field.each("plans", [&](Reader& keys) {
      CampaignPlan plan = common;
      plan.name = keys.node().key;
      read_plan(keys, plan);
      campaign_.plans.push_back(std::move(plan));
    });
    if (campaign_.plans.empty()) campaign_.plans.push_back(std::move(common));
    for (CampaignPlan& plan : campaign_.plans) put_in_order(plan);
    if (field.problems().count() == 0) check_whole(field);
    return std::move(campaign_);
  }

 private:
  /// A unit that an event names, and what the rest of the campaign must then provide.
  struct Mention {
    std::size_t unit;
    Origin origin;
    std::string unless_armored;  // The rule that it breaks if no refit gives the unit armor.
  };

  /// A plan's own events come before those that it has from the campaign.
  void read_plan(Reader& field, CampaignPlan& plan) {
    field.number("treasury", plan.treasury, range::price);
    field.number("income", plan.income, range::price);
    field.portion("recovery", plan.recovery, 0);
    field.choice("pay_order", plan.pay_order);
    std::vector<std::size_t> force = read_unit_list(field, "force", study_);
    if (field.node().find("force") != nullptr) plan.force = std::move(force);
    if (const Node* deploy = field.take("deploy")) {
      plan.deploys_as_listed = fold(deploy->value) == "as_listed";
      if (!plan.deploys_as_listed)
        field.complain(*deploy, R"(must be "as_listed", or be left out)");
    }
    const Node* list = field.node().find("events");
    if (list != nullptr && std::ssize(list->children) + std::ssize(plan.events) > limits::events) {
      return field.complain(
          *field.take("events"),
          fmt::format("there are more than the limit of {}", with_commas(limits::events)));
    }
    std::vector<CampaignEvent> own;
    field.each(
        "events", [&](Reader& keys) { own.push_back(read_event(keys)); }, Node::Kind::list);
    plan.events.insert(plan.events.begin(), own.begin(), own.end());
  }

  /// Seniority, and who is formed while the gold lasts, must not hang on the order of a list.
  void put_in_order(CampaignPlan& plan) const {
    const auto sort = [&](std::vector<std::size_t>& units) {
      if (!plan.deploys_as_listed)
        std::ranges::sort(units, goes_before,
                          [&](std::size_t unit) -> const Unit& { return study_.units[unit]; });
    };
    sort(plan.force);
    for (CampaignEvent& event : plan.events) sort(event.units);
  }

  CampaignEvent read_event(Reader& field) {
    const std::size_t problems_before = field.problems().count();
    CampaignEvent event{.line = field.node().origin.line};
    field.require({"action"});
    field.choice("action", event.action);
    const bool has_action = field.problems().count() == problems_before;
    read_timing(field, event);
    if (field.node().find("unit") != nullptr && field.node().find("units") != nullptr)
      field.complain("give unit or units, not both");
    for (const char* key : {"unit", "units"}) {
      for (const std::size_t unit : read_unit_list(field, key, study_)) {
        if (contains(event.units, unit) && event.action != Action::form) {
          field.complain(*field.node().find(key),
                         "name each unit once; the key count picks some of them");
          break;
        }
        event.units.push_back(unit);
      }
    }
    if (event.action != Action::battle && event.units.empty() &&
        field.problems().count() == problems_before)
      field.complain(R"(needs a unit, as in unit = "guard")");

    // With no action to go by, any action's keys pass.
    const auto is = [&](Action action) { return !has_action || event.action == action; };
    field.number("count", event.count, {1, limits::army});
    if (is(Action::form)) read_forming(field, event);
    if (is(Action::refit)) read_refit(field, event);
    if (is(Action::train)) field.choice("training", event.training);
    if (is(Action::promote)) field.word("veterancy", event.veterancy, rules_.veterancy);
    if (is(Action::train) || is(Action::promote)) field.number("cost", event.cost, range::price);
    if (is(Action::battle)) read_encounter(field, event.encounter);
    if (has_action && event.action == Action::battle) field.require({"against"});
    // The rules cannot be applied to a unit, or by a table, that was itself refused.
    if (field.problems().count() == problems_before && has_sound_units_) {
      for (const std::size_t unit : event.units) check_event(field, event, unit);
    }
    return event;
  }

  void read_timing(Reader& field, CampaignEvent& event) const {
    if (field.node().find("every") == nullptr)
      field.require({"cycle"}, "; or every = 1 repeats it");
    field.number("cycle", event.cycle, cycle_range);
    field.number("every", event.every, cycle_range);
    field.number("until", event.until, {event.cycle, limits::cycles});
    if (event.until && !event.every) event.every = 1;
    if (event.cycle > campaign_.cycles)
      field.problems().note(
          field.node().origin,
          fmt::format("this event never happens, as the campaign ends with cycle {}",
                      campaign_.cycles));
  }

  static void read_forming(Reader& field, CampaignEvent& event) {
    field.number("up_to", event.up_to, {1, limits::army});
    if (event.up_to && field.node().find("count") != nullptr)
      field.complain("give count or up_to, not both");
  }

  void read_refit(Reader& field, CampaignEvent& event) const {
    Refit& refit = event.refit;
    field.word("melee", refit.melee, rules_.melee);
    field.word("ranged", refit.ranged, rules_.ranged);
    field.word("armor", refit.armor, rules_.armor);
    const auto read_tier = [&](const char* key, const std::vector<GearTier>& tiers) {
      int tier = 0;
      field.tier(key, tier, {1, std::ssize(tiers)});
      return tier > 0 ? std::optional(tier) : std::nullopt;
    };
    refit.weapon_tier = read_tier("weapon_tier", rules_.weapon_tiers);
    refit.armor_tier = read_tier("armor_tier", rules_.armor_tiers);
    field.flag("store", refit.store);
    for (const char* key : {"ancestry", "type"}) {
      if (const Node* node = field.take(key))
        field.complain(*node,
                       "a unit's type and ancestry never change; disband it, and form another");
    }
  }

  void read_encounter(Reader& field, Encounter& encounter) const {
    encounter.terms = default_terms(study_.rules);
    if (const Node* against = field.take_name("against", {"units", "armies", "matchups"});
        against != nullptr && !find_enemy(against->value, encounter)) {
      field.complain(*against, "there is no such unit, army, or match-up of armies" +
                                   field.problems().suggest(
                                       against->value, listed_names(study_.units, study_.armies)));
    }
    if (encounter.field.position)
      field.complain(*field.node().find("against"),
                     "is a battle in progress, which the campaign's force cannot join");
    field.number("distance", encounter.terms.distance, range::distance);
    field.choice("first", encounter.terms.first);
    schema::ground(field, encounter.terms, study_.rules);
    field.choice("doctrine", encounter.doctrine);
    schema::retreat(field, encounter.retreat);
  }

  bool find_enemy(const std::string& name, Encounter& encounter) const {
    if (const auto unit = index_of(name, study_.units)) {
      encounter.enemy = {name, {*unit}};
      encounter.is_one_unit = true;
      return true;
    }
    if (const auto army = index_of(name, study_.armies)) {
      encounter.enemy = study_.armies[*army];
      return true;
    }
    const auto matchup = std::ranges::find(study_.matchups, name, &Matchup::name);
    if (matchup == study_.matchups.end() || matchup->between != Between::armies ||
        matchup->b >= study_.armies.size())
      return false;
    encounter = {study_.armies[matchup->b], false, matchup->terms,
                 matchup->field ? *matchup->field : Field()};
    encounter.field.places[Side::a].clear();
    encounter.field.missions[Side::b].destroys.reset();
    return true;
  }

  void check_event(Reader& field, const CampaignEvent& event, std::size_t index) {
    const Unit& unit = study_.units[index];
    const int tier = rules_.veterancy.at(unit.build.veterancy).tier;
    const auto forbid = [&](bool is_broken, std::string_view rule) {
      if (is_broken)
        field.complain(
            fmt::format("cannot {} {}: {}", name_of(event.action), in_quotes(unit.name), rule));
    };
    const bool advances = event.action == Action::train || event.action == Action::promote;
    forbid(event.action == Action::form && tier > 1,
           "new units are conscripts or recruits; put it in the force, or promote it");
    forbid(advances && tier == 0, "conscripts never advance");
    forbid(event.action == Action::train && event.training == Training::none,
           "training is advanced or extensive");
    forbid(event.veterancy && rules_.veterancy.at(*event.veterancy).tier <= 1,
           "a promotion is to a veterancy above recruit");
    Mention& mention = mentions_.emplace_back(Mention{index, field.node().origin});
    if (event.action != Action::refit) return;

    const Refit& refit = event.refit;
    forbid(!refit.melee && !refit.ranged && !refit.armor && !refit.weapon_tier && !refit.armor_tier,
           "name the new melee, ranged, armor, weapon_tier or armor_tier");
    for (const BrokenRule& broken :
         muster(study_.rules, unit.name, campaign::refitted(unit.build, refit)).broken) {
      const bool lacks_armor =
          broken.key == "armor_tier" && !refit.armor && tier > 0 && !unit.build.engine;
      if (lacks_armor) mention.unless_armored = broken.rule;
      forbid(!lacks_armor, broken.rule);
    }
  }

  void check_whole(Reader& field) const {
    std::set<std::size_t> owned;
    std::set<std::size_t> armored;
    for (const CampaignPlan& plan : campaign_.plans) {
      owned.insert(plan.force.begin(), plan.force.end());
      for (const CampaignEvent& event : plan.events) {
        if (event.action == Action::form) owned.insert(event.units.begin(), event.units.end());
        if (event.refit.armor) armored.insert(event.units.begin(), event.units.end());
      }
    }
    if (owned.empty() && mentions_.empty())
      field.complain("has no unit; list some in force, or form them in [[campaign.events]]");
    for (const auto& [unit, origin, unless_armored] : mentions_) {
      const std::string name = in_quotes(study_.units[unit].name);
      if (!owned.contains(unit))
        field.problems().add(
            origin, name + " is never in the campaign's force; list it in force, or form it");
      if (!unless_armored.empty() && !armored.contains(unit))
        field.problems().add(origin, fmt::format("cannot refit {}: {}", name, unless_armored));
    }
  }

  const Study& study_;
  const D20Rules& rules_;
  Campaign campaign_;
  std::vector<Mention> mentions_;
  bool has_sound_units_;
};

}  // namespace

Campaign read_campaign(Reader& top, const Study& study) {
  Campaign campaign;
  top.table("campaign", [&](Reader& field) {
    campaign = CampaignReader(study, top.problems().count() == 0).read(field);
  });
  return campaign;
}

}  // namespace sandtable::detail
